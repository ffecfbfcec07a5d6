package store

import (
	"context"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Result is how one member did in one contest.
type Result struct {
	Contest   int // its number
	Kind      Kind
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
		return []any{&r.Tries, &r.Solved, &r.Place, &r.Unranked, &r.Disqualified, &r.Elapsed,
			&r.Contest, &r.Kind, &r.Title, &r.Channel, millis{&r.Deadline}, &r.Live, &r.Cancelled, &r.Season, &r.Member, millis{&r.LastTry}}
	}
	results, err := all(ctx, s.reader(), into, `
		SELECT ifnull(entrants.tries, 0), ifnull(finish > 0, 0), ifnull(`+isFinisher+` AND `+hasPlaces+`, 0),
			ifnull(unranked, 0), ifnull(disqualified, 0), ifnull(elapsed, 0) * 1000000,
			number, kind, title, channel, deadline, stage = 'live', cancelled, iif(`+counts+`, season, 0), ifnull(member, ''), last_try
		FROM contests LEFT JOIN entrants ON contest = id AND NOT forgotten AND entrants.tries > 0
		WHERE guild = ? AND stage != 'announcing'
		ORDER BY number DESC, NOT (`+isFinisher+`), finish = 0, `+inPlaceOrder+`, last_try LIMIT ?`, guild, limit)
	// The query gives everybody with a place the first.
	for i := 1; i < len(results); i++ {
		if results[i].Place > 0 && results[i].Contest == results[i-1].Contest {
			results[i].Place += results[i-1].Place
		}
	}
	return results, err
}
