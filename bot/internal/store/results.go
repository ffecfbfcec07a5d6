package store

import (
	"context"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Result is how one member did in one contest.
type Result struct {
	Contest   int // its number
	Title     string
	Channel   discord.ID
	Deadline  time.Time
	Live      bool
	Cancelled bool
	Season    int        // 0 unless the contest counts in one
	Member    discord.ID // empty for a contest that nobody answered
	Progress
	LastTry time.Time
}

// Results returns up to limit of a server's results: the newest contest first,
// and in each the finishers in order before the others. Calls take turns, so
// that they never hold up other reads.
func (s *Store) Results(ctx context.Context, guild discord.ID, limit int) ([]Result, error) {
	if err := s.exporting.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.exporting.Release(1)
	into := func(r *Result) []any {
		return append(progressColumns(&r.Progress),
			&r.Contest, &r.Title, &r.Channel, millis{&r.Deadline}, &r.Live, &r.Cancelled, &r.Season, &r.Member, millis{&r.LastTry})
	}
	return all(ctx, s.reader(), into, `
		SELECT ifnull(entrants.tries, 0), ifnull(place, 0), ifnull(unranked, 0), ifnull(disqualified, 0),
			number, title, channel, deadline, stage = 'live', cancelled, iif(`+counts+`, season, 0), ifnull(member, ''), last_try
		FROM contests LEFT JOIN entrants ON contest = id AND NOT forgotten AND entrants.tries > 0
		WHERE guild = ? AND stage != 'announcing'
		ORDER BY number DESC, NOT (`+hasPlace+`), place = 0, place, last_try LIMIT ?`, guild, limit)
}
