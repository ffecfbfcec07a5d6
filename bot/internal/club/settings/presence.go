package settings

import (
	"context"
	"errors"
	"slices"

	"sudokubot/bot/internal/discord"
)

// IsAbsent reports whether a server has removed the bot.
func (s *Settings) IsAbsent(guild discord.ID) bool { return s.get(guild).absent }

// Joined returns the job that saves a server's data from being erased, or nil
// if it was not going to be.
func (s *Settings) Joined(guild discord.ID) discord.Job {
	if !s.IsAbsent(guild) {
		return nil
	}
	return s.presenceChanged(guild, false)
}

// Left returns the job that starts the count towards erasing a server's data.
func (s *Settings) Left(guild discord.ID) discord.Job { return s.presenceChanged(guild, true) }

func (s *Settings) presenceChanged(guild discord.ID, absent bool) discord.Job {
	s.update(guild, func(v *server) { v.absent = absent })
	return func(ctx context.Context) {
		if err := s.savePresence(ctx, guild); err != nil {
			s.config.Log.Warn("club: cannot record that the bot was added or removed", "guild", guild, "error", err)
		}
	}
}

// savePresence stores the latest state of a server, in whatever order its jobs run.
func (s *Settings) savePresence(ctx context.Context, guild discord.ID) error {
	return s.writes.Do(ctx, guild, func() error {
		if s.IsAbsent(guild) {
			return s.config.Store.MarkLeft(ctx, guild, s.config.Now())
		}
		return s.config.Store.MarkPresent(ctx, guild)
	})
}

var errNotConnected = errors.New("not every shard is connected")

// Reconcile compares the records with the servers that the bot is really in:
// one may have removed the bot, or added it again, while it was down.
func (s *Settings) Reconcile(ctx context.Context) error {
	servers, err := s.config.Store.Servers(ctx)
	if err != nil {
		return err
	}
	guilds, complete := s.config.Discord.Guilds()
	if !complete {
		return errNotConnected
	}
	slices.Sort(guilds)
	for _, record := range servers {
		guild := record.Guild
		if _, present := slices.BinarySearch(guilds, guild); present != record.Left.IsZero() {
			s.update(guild, func(v *server) { v.absent = !present })
			if err := s.savePresence(ctx, guild); err != nil {
				return err
			}
		}
	}
	return nil
}

// Drop forgets a server that the store has erased.
func (s *Settings) Drop(guild discord.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.servers, guild)
}
