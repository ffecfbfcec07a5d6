package store

import (
	"context"
	"database/sql"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Server is one that has been greeted or has used the club. Others have no record.
type Server struct {
	Guild      discord.ID
	LogChannel discord.ID // empty if there is none
	Mode       string     // of channels without their own; empty for the bot's default
	Language   string     // of public posts; empty to follow Discord's setting
	Left       time.Time  // when it removed the bot; zero while the bot is there
}

// Servers returns every server that has a record.
func (s *Store) Servers(ctx context.Context) ([]Server, error) {
	into := func(v *Server) []any { return []any{&v.Guild, &v.LogChannel, &v.Mode, &v.Language, millis{&v.Left}} }
	return all(ctx, s.reader(), into, `SELECT guild, log_channel, mode, language, left_at FROM servers`)
}

// A Channel has a mode of its own.
type Channel struct {
	Guild, Channel discord.ID
	Mode           string
}

// Channels returns every channel whose mode has been set.
func (s *Store) Channels(ctx context.Context) ([]Channel, error) {
	into := func(c *Channel) []any { return []any{&c.Guild, &c.Channel, &c.Mode} }
	return all(ctx, s.reader(), into, `SELECT guild, channel, mode FROM channels`)
}

// SetMode records a channel's mode.
func (s *Store) SetMode(ctx context.Context, c Channel) error {
	return s.writeFor(ctx, c.Guild, func(tx *sql.Tx) error {
		return exec(ctx, tx, `INSERT OR REPLACE INTO channels (guild, channel, mode) VALUES (?, ?, ?)`, c.Guild, c.Channel, c.Mode)
	})
}

// SetLogChannel records a server's log channel; an empty one clears it.
func (s *Store) SetLogChannel(ctx context.Context, guild, channel discord.ID) error {
	return s.exec(ctx, `INSERT INTO servers (guild, log_channel) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET log_channel = ?2`, guild, channel)
}

// SetDefaultMode records [Server.Mode].
func (s *Store) SetDefaultMode(ctx context.Context, guild discord.ID, mode string) error {
	return s.exec(ctx, `INSERT INTO servers (guild, mode) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET mode = ?2`, guild, mode)
}

// SetLanguage records [Server.Language].
func (s *Store) SetLanguage(ctx context.Context, guild discord.ID, language string) error {
	return s.exec(ctx, `INSERT INTO servers (guild, language) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET language = ?2`, guild, language)
}

// ClaimGreeting reports true the first time that it is called for a server.
func (s *Store) ClaimGreeting(ctx context.Context, guild discord.ID) (claimed bool, err error) {
	err = s.writeFor(ctx, guild, func(tx *sql.Tx) error {
		claimed, _, err = first(ctx, tx, only[bool], `UPDATE servers SET greeted = 1 WHERE guild = ? AND NOT greeted RETURNING greeted`, guild)
		return err
	})
	return claimed && err == nil, err
}

// MarkLeft starts the count towards erasing a server, unless it is under way.
func (s *Store) MarkLeft(ctx context.Context, guild discord.ID, at time.Time) error {
	return s.exec(ctx, `UPDATE servers SET left_at = ? WHERE guild = ? AND left_at IS NULL`, at.UnixMilli(), guild)
}

// MarkPresent calls off the erasing of a server.
func (s *Store) MarkPresent(ctx context.Context, guild discord.ID) error {
	return s.exec(ctx, `UPDATE servers SET left_at = NULL WHERE guild = ?`, guild)
}
