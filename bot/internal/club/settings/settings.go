// Package settings holds what moderators have chosen for each server: modes,
// the log channel and the language. It also knows which servers have removed the bot.
//
// The store is the truth. It is mirrored in memory, so that reading a setting costs no query.
package settings

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"sync"
	"time"

	"sudokubot/bot/internal/club/keylock"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Mode says what the bot answers unasked in a channel.
type Mode string

// The modes, by the names that moderators choose and the store keeps.
const (
	CodeBlocks Mode = "code-blocks" // boards in code blocks; the default
	Everything Mode = "everything"  // bare text, links and files too
	Problems   Mode = "problems"    // reads everything, and speaks only about duplicates and near misses
	Off        Mode = "off"         // no public replies
)

// Config is what [Settings] work with.
type Config struct {
	Store   *store.Store
	Discord *discord.Client
	Log     *slog.Logger
	Now     func() time.Time
}

// Settings are those of every server. They are safe for concurrent use.
type Settings struct {
	config Config
	writes keylock.Locks // by server, so that the store and the mirror change in the same order

	mu      sync.RWMutex
	servers map[discord.ID]server
}

// The zero value is a server with no settings.
type server struct {
	modes       map[discord.ID]Mode // by channel
	defaultMode Mode
	logChannel  discord.ID
	locale      string
	absent      bool // it has removed the bot
}

// Load reads every server's settings.
func Load(ctx context.Context, config Config) (*Settings, error) {
	s := &Settings{config: config, servers: map[discord.ID]server{}}
	servers, err := config.Store.Servers(ctx)
	if err != nil {
		return nil, err
	}
	for _, v := range servers {
		s.servers[v.Guild] = server{
			defaultMode: Mode(v.Mode), logChannel: v.LogChannel, locale: v.Language, absent: !v.Left.IsZero()}
	}
	channels, err := config.Store.Channels(ctx)
	for _, c := range channels {
		s.update(c.Guild, func(v *server) { v.setMode(c.Channel, Mode(c.Mode)) })
	}
	return s, err
}

// Mode returns the mode of a place: its own, or else its parent's, or else the server's default.
func (s *Settings) Mode(at discord.Place) Mode {
	s.mu.RLock()
	defer s.mu.RUnlock()
	v := s.servers[at.Guild]
	return cmp.Or(v.modes[at.Channel], v.modes[at.Parent], v.defaultMode, CodeBlocks)
}

// ChannelModes returns the channels of a server that have a mode of their own.
func (s *Settings) ChannelModes(guild discord.ID) map[discord.ID]Mode {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return maps.Clone(s.servers[guild].modes)
}

// DefaultMode returns the mode of a server's other channels.
func (s *Settings) DefaultMode(guild discord.ID) Mode { return s.Mode(discord.Place{Guild: guild}) }

// LogChannel returns a server's log channel, or "" if it has none.
func (s *Settings) LogChannel(guild discord.ID) discord.ID { return s.get(guild).logChannel }

// Locale returns the locale that a moderator chose, or "" if none has.
func (s *Settings) Locale(guild discord.ID) string { return s.get(guild).locale }

// Language returns the language of public posts in a server.
func (s *Settings) Language(guild discord.ID) msg.Language {
	if locale := s.Locale(guild); locale != "" {
		return msg.ForLocale(locale)
	}
	return s.config.Discord.Language(guild)
}

// SetMode sets a channel's mode.
func (s *Settings) SetMode(ctx context.Context, guild, channel discord.ID, mode Mode) error {
	return s.save(ctx, guild, func(v *server) { v.setMode(channel, mode) }, func() error {
		return s.config.Store.SetMode(ctx, store.Channel{Guild: guild, Channel: channel, Mode: string(mode)})
	})
}

// SetDefaultMode sets the mode of every channel that has none of its own.
func (s *Settings) SetDefaultMode(ctx context.Context, guild discord.ID, mode Mode) error {
	return s.save(ctx, guild, func(v *server) { v.defaultMode = mode }, func() error {
		return s.config.Store.SetDefaultMode(ctx, guild, string(mode))
	})
}

// SetLogChannel sets the log channel; "" clears it.
func (s *Settings) SetLogChannel(ctx context.Context, guild, channel discord.ID) error {
	return s.save(ctx, guild, func(v *server) { v.logChannel = channel }, func() error {
		return s.config.Store.SetLogChannel(ctx, guild, channel)
	})
}

// SetLocale sets the language of public posts; "" follows the server's own.
func (s *Settings) SetLocale(ctx context.Context, guild discord.ID, locale string) error {
	return s.save(ctx, guild, func(v *server) { v.locale = locale }, func() error {
		return s.config.Store.SetLanguage(ctx, guild, locale)
	})
}

// save changes the mirror if the write to the store succeeds.
func (s *Settings) save(ctx context.Context, guild discord.ID, change func(*server), write func() error) error {
	return s.writes.Do(ctx, guild, func() error {
		err := write()
		if err == nil {
			s.update(guild, change)
		}
		return err
	})
}

func (s *Settings) get(guild discord.ID) server {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.servers[guild]
}

func (s *Settings) update(guild discord.ID, change func(*server)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := s.servers[guild]
	change(&v)
	s.servers[guild] = v
}

func (v *server) setMode(channel discord.ID, mode Mode) {
	if v.modes == nil {
		v.modes = map[discord.ID]Mode{}
	}
	v.modes[channel] = mode
}
