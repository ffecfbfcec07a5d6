package club

import (
	"context"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/discord"
	"sudokubot/parser"
)

// Announced returns the puzzle of the contest that a message announces, without its solution.
func (c *Club) Announced(ctx context.Context, guild, message discord.ID) (parser.Match, bool) {
	contest, found, err := c.store.AnnouncedContest(ctx, guild, message)
	if err != nil {
		c.log.Warn("club: cannot look an announcement up", "guild", guild, "message", message, "error", err)
	}
	if !found {
		return parser.Match{}, false
	}
	p, err := puzzle.FromRecord(contest.Puzzle)
	return p.Match(), err == nil
}
