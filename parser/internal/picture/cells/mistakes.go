package cells

import (
	"context"

	"sudokubot/validator"
)

// sureOfMistake is the odds that a handwritten digit needs if it may be a mistake.
const sureOfMistake = 0.998

// doubtMistakes asks for higher odds of a handwritten digit that breaks a rule, or may.
// Most players are right, so a misreading would look like a mistake. It changes no digit.
func (b *board) doubtMistakes(ctx context.Context) {
	if b.count(func(c *cell) bool { return c.handwritten }) == 0 {
		return
	}
	report := validator.Check(b.digits((*cell).filled))
	conflicts := map[*cell]bool{}
	for i := range b.cells {
		if report.InConflict(b.place(i)) {
			conflicts[&b.cells[i]] = true
		}
	}
	ignoresRules := len(conflicts) > b.count((*cell).filled)/2

	solution, solved := OnlySolution(ctx, b.digits(func(c *cell) bool { return c.filled() && !c.handwritten }))
	if !solved && !ignoresRules { // a given is unclear, or the puzzle was copied by hand
		solution, solved = OnlySolution(ctx, b.digits(func(c *cell) bool {
			return c.filled() && !conflicts[c] && (!c.handwritten || c.odds >= sureOfMistake)
		}))
	}
	for i := range b.cells {
		c := &b.cells[i]
		fits := solved && solution.Digit(b.place(i)) == b.alphabet[c.class]
		switch {
		case c.state == likely:
			c.state = unsureIf(!fits, filled)
		case !c.filled() || !c.handwritten || fits:
			continue
		case b.size > 9: // the networks know no handwritten letters, and may take a G for a 6
			c.state = unsure
		case c.mayBeContinentalOne(), !ignoresRules && (solved || conflicts[c]):
			b.requireOdds(c, sureOfMistake)
		case !ignoresRules:
			b.requireOdds(c, plainOdds)
		}
	}
}

// mayBeContinentalOne reports whether a 7 has any odds of being a 1 with a long upstroke.
func (c *cell) mayBeContinentalOne() bool { return c.class == 7 && c.mean.Class[1] > 1-sureOfMistake }

// requireOdds takes all the views of a digit, and doubts it unless they agree that well.
func (b *board) requireOdds(c *cell, odds float32) {
	read := c.class
	b.takeViews(c, func() bool { return false })
	c.state = unsureIf(c.class != read || c.odds < odds, filled)
}
