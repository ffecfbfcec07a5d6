package guard

import (
	"slices"

	"sudokubot/bot/internal/discord"
	"sudokubot/parser"
)

// A Leak is a board that shows progress on a live contest. The zero value is no leak.
type Leak struct {
	contest *watched
	sure    bool // false for a picture with unsure cells
}

// Found reports whether there is a leak, whatever the contest's policy.
func (l Leak) Found() bool { return l.contest != nil }

// Worse returns whichever of two leaks calls for more to be done.
func (l Leak) Worse(other Leak) Leak {
	if !l.Found() || other.Found() && other.response().stricterThan(l.response()) {
		return other
	}
	return l
}

// response is the contest's policy, except that an unsure leak is never removed.
func (l Leak) response() Policy {
	if l.contest.Policy == Remove && !l.sure {
		return Report
	}
	return l.contest.Policy
}

// MayLeak is a quick look at whether a message must be read for leaks.
func (g *Guard) MayLeak(m discord.Message) bool {
	guarded, now := false, g.Now()
	for _, w := range g.contests.in(m.Guild) {
		if w.Policy != Off && w.isSecretIn(m.Place, now) {
			if guarded = true; w.rowsIn(m.Content) {
				return true
			}
		}
	}
	return guarded && (len(m.Attachments) > 0 || parser.MayHoldBoard(m.Content))
}

// FindLeak returns the worst leak in a message's text and in the boards that
// were read from it. A near miss counts too if it kept its cells, as when only
// the rules under it are unreadable.
func (g *Guard) FindLeak(at discord.Place, text string, matches ...parser.Match) (worst Leak) {
	now := g.Now()
	for _, w := range g.contests.in(at.Guild) {
		if !w.isSecretIn(at, now) {
			continue
		}
		if w.rowsIn(text) {
			worst = worst.Worse(Leak{w, true})
		}
		for _, m := range matches {
			if w.progressIn(m) {
				// A ? that somebody typed casts no doubt on the digits beside it.
				worst = worst.Worse(Leak{w, !m.Picture || len(m.Unsure) == 0})
			}
		}
	}
	return worst
}

// NeedsSpoiler reports whether a board shows progress on a casual puzzle that is live in its server.
func (g *Guard) NeedsSpoiler(at discord.Place, m parser.Match) bool {
	now := g.Now()
	return slices.ContainsFunc(g.contests.in(at.Guild), func(w *watched) bool { return w.Casual && w.liveAt(now) && w.progressIn(m) })
}

// progressIn reports whether a board is the puzzle with an entry, right or wrong.
func (w *watched) progressIn(m parser.Match) bool {
	p := w.announced
	if m.Board.Size() != p.size {
		return false
	}
	b := newBoard(m.Board, m.Link)
	cells := []byte(b.cells)
	for _, c := range m.Unsure {
		cells[c.Row*p.size+c.Col] = unsure
	}
	b.cells = string(cells)
	entries, right, fillsBlank := 0, 0, false
	for i, symbol := range cells {
		if symbol != blank && symbol != unsure && symbol != p.cells[i] {
			fillsBlank = fillsBlank || p.cells[i] == blank
			if entries++; symbol == w.solution[i] {
				right++
			}
		}
	}
	// With few givens, digits that come without their clues are known only by the solution.
	// It takes many, and some may be wrong, so that no single guess decides.
	if many := 2 * p.size; p.filled < many && entries >= many && 5*right >= 4*entries {
		return true
	}
	return fillsBlank && p.isOn(b, fitToLeak)
}
