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
	LastTry time.Time `db:"last_try"`
}

// Results returns up to limit of a server's results: the newest contest first,
// and in each the finishers in order before the others. Calls take turns, so
// that they never hold up other reads.
func (s *Store) Results(ctx context.Context, guild discord.ID, limit int) ([]Result, error) {
	if err := s.exporting.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.exporting.Release(1)
	results, err := all[Result](ctx, s.reader(), `
		SELECT number AS contest, kind, title, channel, deadline, stage = 'live' AS live, cancelled, iif(`+counts+`, season, 0) AS season,
			ifnull(member, '') AS member, ifnull(entrants.tries, 0) AS tries, ifnull(finish > 0, 0) AS solved, ifnull(`+isFinisher+` AND `+isRanked+`, 0) AS place,
			unranked IS 1 AS unranked, disqualified IS 1 AS disqualified, ifnull(elapsed, 0) * 1000000 AS nanoseconds, last_try
		FROM contests LEFT JOIN entrants ON entrants.contest = id AND NOT forgotten AND entrants.tries > 0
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
