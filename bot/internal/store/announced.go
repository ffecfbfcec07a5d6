package store

import (
	"context"

	"sudokubot/bot/internal/discord"
)

// AnnouncedContest returns the contest that a message announces, and whether there is one.
func (s *Store) AnnouncedContest(ctx context.Context, guild, message discord.ID) (Contest, bool, error) {
	return first(ctx, s.reader(), contestColumns, selectContests+`WHERE guild = ? AND message = ? AND stage != 'announcing'`, guild, message)
}
