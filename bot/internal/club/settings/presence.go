package settings

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"sudokubot/bot/internal/discord"
)

// IsAbsent reports whether a server has removed the bot.
func (s *Settings) IsAbsent(guild discord.ID) bool { return !s.Of(guild).Left.IsZero() }

// Joined returns the job that saves a server's data from being erased, or nil
// if it was not going to be.
func (s *Settings) Joined(guild discord.ID) discord.Job {
	if !s.IsAbsent(guild) {
		return nil
	}
	return s.setLeft(guild, time.Time{})
}

// Left returns the job that starts the count towards erasing a server's data.
func (s *Settings) Left(guild discord.ID) discord.Job { return s.setLeft(guild, s.now()) }

// setLeft changes the mirror at once, and returns the job that changes the store.
func (s *Settings) setLeft(guild discord.ID, at time.Time) discord.Job {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := s.servers[guild]
	v.Left = at
	s.servers[guild] = v
	return func(ctx context.Context) {
		if err := s.saveLeft(ctx, guild); err != nil {
			s.log.Warn("club: cannot record that the bot was added or removed", "guild", guild, "error", err)
		}
	}
}

// saveLeft stores the latest state of a server, in whatever order its jobs run.
func (s *Settings) saveLeft(ctx context.Context, guild discord.ID) error {
	return s.writes.Do(ctx, guild, func() error { return s.store.SetLeft(ctx, guild, s.Of(guild).Left) })
}

// Reconcile compares the records with the servers that the bot is really in:
// one may have removed the bot, or added it again, while it was down.
func (s *Settings) Reconcile(ctx context.Context) error {
	servers, err := s.store.Servers(ctx)
	guilds, complete := s.discord.Guilds()
	if err != nil || !complete {
		return cmp.Or(err, errors.New("not every shard is connected"))
	}
	slices.Sort(guilds)
	for guild, record := range servers {
		switch _, present := slices.BinarySearch(guilds, guild); {
		case !present && record.Left.IsZero():
			s.Left(guild)(ctx)
		case present && !record.Left.IsZero():
			s.setLeft(guild, time.Time{})
			err = cmp.Or(err, s.saveLeft(ctx, guild)) // if this fails, the caller must not go on to erase the server
		}
	}
	return err
}

// Drop forgets a server that the store has erased.
func (s *Settings) Drop(guild discord.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.servers, guild)
}
