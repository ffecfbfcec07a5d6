package club

import (
	"context"
	"fmt"
	"slices"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
)

// mostRanked keeps the standings to about one screen of a phone.
const mostRanked = 20

// standings answers /sudoku-club standings.
func (c *Club) standings(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	standings, err := c.store.Standings(ctx, string(in.Guild))
	if err != nil {
		return discord.Response{}, err
	}
	if len(standings) == 0 {
		return say("There are no standings yet. They start when a contest that somebody solved has closed."), nil
	}
	const heading = "🏆 **Standings**: by contests solved, then wins, then places"
	var lines []string
	for _, standing := range standings[:min(len(standings), mostRanked)] {
		lines = append(lines, standingLine(standing))
	}
	var own string
	if i := slices.IndexFunc(standings, func(s store.Standing) bool { return s.Member == string(in.User) }); i >= mostRanked {
		own = standingLine(standings[i])
	}
	return say(heading, fitList(lines, len(standings), roomBeside(heading, own)), own), nil
}

func standingLine(s store.Standing) string {
	return fmt.Sprintf("%s %s: %d solved, %s", ordinal(s.Rank), mention(s.Member), s.Solved, verdict.Counted(s.Wins, "win", "wins"))
}
