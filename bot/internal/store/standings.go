package store

import (
	"cmp"
	"context"
	"fmt"

	"sudokubot/bot/internal/discord"
)

// counts is true for a row of contests that counts towards standings and streaks.
const counts = `stage NOT IN ('announcing', 'live') AND NOT cancelled`

// addToStandings returns a statement that adds (+1) or subtracts (-1) the places
// of the contests that meet a condition, if they count.
func addToStandings(condition string, sign int) string {
	return fmt.Sprintf(`
		INSERT INTO standings (guild, season, channel, member, solved, wins, places)
		SELECT guild, season, home, member, %[2]d * count(*), %[2]d * sum(place = 1), %[2]d * sum(place) FROM (
			SELECT guild, season, home, member, iif(`+isRanked+`, row_number() OVER (PARTITION BY id ORDER BY `+inPlaceOrder+`), 0) AS place
			FROM contests JOIN entrants ON contest = id WHERE %[1]s AND `+counts+` AND `+isFinisher+`
		) GROUP BY guild, season, home, member
		ON CONFLICT DO UPDATE SET solved = solved + excluded.solved, wins = wins + excluded.wins, places = places + excluded.places`,
		condition, sign)
}

// keepingStandings returns statements that change the entrants of some contests, and the standings with them.
func keepingStandings(condition, change string) string {
	return addToStandings(condition, -1) + `;` + change + `;` + addToStandings(condition, +1)
}

// A Standing is a member's record over some contests.
type Standing struct {
	Member discord.ID
	Rank   int // from 1; equal records share one
	Solved int
	Wins   int
}

// Standings ranks those who have finished any closed contest of a season and a
// [Contest.Home]: by contests solved, then by wins, then by the lowest sum of
// places. Season 0 means all, and so does an empty at.Channel.
func (s *Store) Standings(ctx context.Context, at discord.Place, season int) ([]Standing, error) {
	return all[Standing](ctx, s.reader(), `
		SELECT member, rank() OVER (ORDER BY sum(solved) DESC, sum(wins) DESC, sum(places)) AS rank, sum(solved) AS solved, sum(wins) AS wins
		FROM standings WHERE guild = ? AND ? IN (season, 0) AND ? IN (channel, '') AND standings.solved > 0
		GROUP BY member ORDER BY rank, member`, at.Guild, season, at.Channel)
}

// Streak counts how many of a channel's latest contests a member has solved in a
// row, across seasons. For no channel, it returns the longest of their streaks.
func (s *Store) Streak(ctx context.Context, guild, channel, member discord.ID) (longest int, err error) {
	channels, err := all[discord.ID](ctx, s.reader(), `SELECT DISTINCT channel FROM standings WHERE member = ? AND +guild = ? AND ? IN (channel, '')`, member, guild, channel)
	for _, channel := range channels {
		streak, streakErr := s.streakIn(ctx, guild, channel, member)
		longest, err = max(longest, streak), cmp.Or(err, streakErr)
	}
	return longest, err
}

// streakIn passes over a contest in which the member was unranked, and one that was cut short before they solved it.
func (s *Store) streakIn(ctx context.Context, guild, channel, member discord.ID) (streak int, err error) {
	rows, err := s.reader().QueryContext(ctx, `
		SELECT ifnull(`+isFinisher+`, 0) FROM contests LEFT JOIN entrants ON contest = id AND member = ?
		WHERE guild = ? AND home = ? AND `+counts+` AND unranked IS NOT 1 AND (finish > 0 OR NOT cut_short) ORDER BY number DESC`, member, guild, channel)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for solved := false; rows.Next(); streak++ {
		if err := rows.Scan(&solved); err != nil || !solved {
			return streak, err
		}
	}
	return streak, rows.Err()
}

// A Season is a span of a server's contests with standings of its own.
type Season struct {
	Number int    // from 1
	Name   string // empty for the first, until it is renamed
}

// Seasons returns a server's seasons, oldest first. There is always one.
func (s *Store) Seasons(ctx context.Context, guild discord.ID) ([]Season, error) {
	return all[Season](ctx, s.reader(), `
		SELECT number, max(name) AS name FROM (SELECT number, name FROM seasons WHERE guild = ? UNION ALL SELECT 1, '') GROUP BY number ORDER BY number`, guild)
}

// RenameSeason records the name of a season that has started.
func (s *Store) RenameSeason(ctx context.Context, guild discord.ID, season Season) error {
	return s.exec(ctx, insertServer+`INSERT OR REPLACE INTO seasons VALUES (:guild, :number, :name)`, fields(&season), named{"guild": guild})
}

// StartSeason ends a server's season. It fails if the next one has already started.
func (s *Store) StartSeason(ctx context.Context, guild discord.ID, next Season) error {
	return s.exec(ctx, insertServer+`
		INSERT INTO seasons VALUES (:guild, :number, :name);
		UPDATE servers SET season = :number WHERE guild = :guild`, fields(&next), named{"guild": guild})
}
