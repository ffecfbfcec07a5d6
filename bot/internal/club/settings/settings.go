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

// Settings are those of every server. They are safe for concurrent use.
type Settings struct {
	store   *store.Store
	discord *discord.Client
	log     *slog.Logger
	now     func() time.Time
	writes  keylock.Locks // by server, so that the store and the mirror change in the same order

	mu      sync.RWMutex
	servers map[discord.ID]store.Server // a Modes in here never changes
}

// Load reads every server's settings.
func Load(ctx context.Context, db *store.Store, client *discord.Client, log *slog.Logger, now func() time.Time) (*Settings, error) {
	servers, err := db.Servers(ctx)
	return &Settings{store: db, discord: client, log: log, now: now, servers: servers}, err
}

// Of returns a server's settings, which are zero if it has none.
func (s *Settings) Of(guild discord.ID) store.Server {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.servers[guild]
}

// Mode returns the mode of a place: its own, or else its parent's, or else the server's default.
func (s *Settings) Mode(at discord.Place) Mode {
	v := s.Of(at.Guild)
	return Mode(cmp.Or(v.Modes[at.Channel], v.Modes[at.Parent], v.Mode, string(CodeBlocks)))
}

// LogChannel returns a server's log channel, or "" if it has none.
func (s *Settings) LogChannel(guild discord.ID) discord.ID { return s.Of(guild).LogChannel }

// Language returns the language of public posts in a server.
func (s *Settings) Language(guild discord.ID) msg.Language {
	if locale := s.Of(guild).Language; locale != "" {
		return msg.ForLocale(locale)
	}
	return s.discord.Language(guild)
}

// Change changes a server's settings, if the store takes them.
func (s *Settings) Change(ctx context.Context, guild discord.ID, change func(*store.Server)) error {
	return s.writes.Do(ctx, guild, func() error {
		v := s.Of(guild)
		v.Guild, v.Modes = guild, maps.Collect(maps.All(v.Modes))
		change(&v)
		err := s.store.SaveSettings(ctx, v)
		if err == nil {
			s.mu.Lock()
			defer s.mu.Unlock()
			v.Left = s.servers[guild].Left // an event may have changed it meanwhile
			s.servers[guild] = v
		}
		return err
	})
}
