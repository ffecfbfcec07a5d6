package store

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Server is one that has been greeted or has used the club. Others have no record.
type Server struct {
	Guild      discord.ID
	LogChannel discord.ID            `db:"log_channel"` // empty if there is none
	Mode       string                // of channels without their own; empty for the bot's default
	Modes      map[discord.ID]string `db:"-"` // of those with their own
	Language   string                // of public posts; empty to follow Discord's setting
	Left       time.Time             `db:"left_at"` // when it removed the bot; zero while the bot is there
}

// insertServer goes before a statement that needs :guild to have a record.
const insertServer = `INSERT INTO servers (guild) VALUES (:guild) ON CONFLICT DO NOTHING;`

// Servers returns every server that has a record.
func (s *Store) Servers(ctx context.Context) (map[discord.ID]Server, error) {
	type row struct {
		Server
		Channels []byte
	}
	rows, err := all[row](ctx, s.reader(), `SELECT *, (SELECT json_group_object(channel, mode) FROM channels WHERE guild = servers.guild) AS channels FROM servers`)
	servers := map[discord.ID]Server{}
	for _, r := range rows {
		err = cmp.Or(err, json.Unmarshal(r.Channels, &r.Modes))
		servers[r.Guild] = r.Server
	}
	return servers, err
}

// SaveSettings records all of v but [Server.Left].
func (s *Store) SaveSettings(ctx context.Context, v Server) error {
	return s.write(ctx, func(t *tx) {
		t.exec(insertServer+`UPDATE servers SET log_channel = :log_channel, mode = :mode, language = :language WHERE guild = :guild`, fields(&v))
		for channel, mode := range v.Modes {
			t.exec(`INSERT OR REPLACE INTO channels (guild, channel, mode) VALUES (?, ?, ?)`, v.Guild, channel, mode)
		}
	})
}

// ClaimGreeting reports true the first time that it is called for a server.
func (s *Store) ClaimGreeting(ctx context.Context, guild discord.ID) (claimed bool, err error) {
	err = s.write(ctx, func(t *tx) {
		claimed = get[bool](t, `INSERT INTO servers (guild, greeted) VALUES (?, 1) ON CONFLICT DO UPDATE SET greeted = 1 WHERE NOT greeted RETURNING 1`, guild)
	})
	return claimed && err == nil, err
}

// SetLeft starts the count towards erasing a server, unless it is under way. The zero time calls it off.
func (s *Store) SetLeft(ctx context.Context, guild discord.ID, at time.Time) error {
	return s.exec(ctx, `UPDATE servers SET left_at = ?1 WHERE guild = ?2 AND (left_at IS NULL OR ?1 IS NULL)`, at, guild)
}
