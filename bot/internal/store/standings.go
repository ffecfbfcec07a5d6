package store

import (
	"context"
	"database/sql"

	"sudokubot/bot/internal/discord"
)

// counts is true for a row of contests that counts towards standings and streaks.
const counts = `stage NOT IN ('announcing', 'live') AND NOT cancelled`

// addToStandings adds (+1) or subtracts (-1) a contest's places, if it counts.
func addToStandings(ctx context.Context, tx *sql.Tx, contest int64, sign int) error {
	return exec(ctx, tx, `
		INSERT INTO standings (guild, season, member, solved, wins, places)
		SELECT guild, season, member, ?1, ?1 * (place = 1), ?1 * place
		FROM contests JOIN entrants ON contest = id WHERE id = ?2 AND `+counts+` AND `+hasPlace+`
		ON CONFLICT DO UPDATE SET solved = solved + excluded.solved, wins = wins + excluded.wins, places = places + excluded.places`,
		sign, contest)
}

// A Standing is a member's record over the contests that closed in one season.
type Standing struct {
	Member discord.ID
	Rank   int // from 1; equal records share one
	Solved int
	Wins   int
}

// Standings ranks those who have a place in any of a season's contests: by
// contests solved, then by wins, then by the lowest sum of places.
func (s *Store) Standings(ctx context.Context, guild discord.ID, season int) ([]Standing, error) {
	into := func(v *Standing) []any { return []any{&v.Member, &v.Rank, &v.Solved, &v.Wins} }
	return all(ctx, s.reader(), into, `
		SELECT member, rank() OVER (ORDER BY solved DESC, wins DESC, places) AS standing, solved, wins
		FROM standings WHERE guild = ? AND season = ? AND solved > 0 ORDER BY standing, member`, guild, season)
}

// Streak counts how many of a server's latest contests a member has solved in a
// row. One in which they were unranked neither counts nor ends it.
func (s *Store) Streak(ctx context.Context, guild, member discord.ID) (streak int, err error) {
	rows, err := s.reader().QueryContext(ctx, `
		SELECT ifnull(`+hasPlace+`, 0) FROM contests LEFT JOIN entrants ON contest = id AND member = ?
		WHERE guild = ? AND `+counts+` AND unranked IS NOT 1 ORDER BY deadline DESC, id DESC`, member, guild)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		var solved bool
		if err := rows.Scan(&solved); err != nil || !solved {
			return streak, err
		}
		streak++
	}
	return streak, rows.Err()
}

// A Season is a span of a server's contests with standings of its own.
type Season struct {
	Number int    // from 1
	Name   string // empty for the first
}

// Seasons returns a server's seasons, oldest first. There is always one.
func (s *Store) Seasons(ctx context.Context, guild discord.ID) ([]Season, error) {
	into := func(v *Season) []any { return []any{&v.Number, &v.Name} }
	later, err := all(ctx, s.reader(), into, `SELECT number, name FROM seasons WHERE guild = ? ORDER BY number`, guild)
	return append([]Season{{Number: 1}}, later...), err
}

// StartSeason ends a server's season. It fails if the next one has already started.
func (s *Store) StartSeason(ctx context.Context, guild discord.ID, next Season) error {
	return s.writeFor(ctx, guild, func(tx *sql.Tx) error {
		return execAll(ctx, tx, []string{
			`INSERT INTO seasons (guild, number, name) VALUES (:guild, :number, :name)`,
			`UPDATE servers SET season = :number WHERE guild = :guild`,
		}, sql.Named("guild", guild), sql.Named("number", next.Number), sql.Named("name", next.Name))
	})
}
