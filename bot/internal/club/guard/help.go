package guard

import (
	"context"
	"iter"
	"slices"

	"sudokubot/bot/internal/discord"
	"sudokubot/parser"
	"sudokubot/parser/source"
)

// MayHelp reports whether a member may learn anything about a board's solution,
// from the solver or from its link. A live contest forbids that to the members of
// its server, wherever they ask. It may take some milliseconds, and asks Discord
// only if the board resembles a puzzle that is live in another server.
func (g *Guard) MayHelp(ctx context.Context, member discord.ID, at discord.Place, m parser.Match) bool {
	for range g.binding(ctx, member, at, resemblance(m)) {
		return false
	}
	return true
}

// MayCheck reports whether a member may have a board checked as a new puzzle.
// Unlike [Guard.MayHelp] it allows a live puzzle that is bare: that is known to
// have one solution, and two clubs may run the same one.
func (g *Guard) MayCheck(ctx context.Context, member discord.ID, at discord.Place, m parser.Match) bool {
	board := m.Board
	if m.Link != nil && m.Link.Proposal != nil { // a drawn clue could hold a guess too
		board, _ = board.WithRules(m.Link.Proposal.Rules) // the size is the same
	}
	b := newBoard(board, nil)
	for w := range g.binding(ctx, member, at, resemblance(m)) {
		if !w.announced.isBare(b) {
			return false
		}
	}
	return true
}

// Settle decides a link without solving it, if its givens and rules are exactly those
// of a contest that was announced as having one solution. That tells nothing new.
func (g *Guard) Settle(m parser.Match) parser.Match {
	if m.Link.Trust != source.Undecided || m.Link.Fog {
		return m
	}
	link, rules, unchecked := *m.Link, m.Board.Rules(), m.Unchecked
	if link.Trust = source.FromData; link.Proposal != nil {
		if rules, unchecked = link.Proposal.Rules, link.Proposal.Unexplained; !rules.Equal(m.Board.Rules()) {
			link.Trust = source.FromDrawing
		}
	}
	givens, _ := m.Board.Puzzle()
	cells := givens.String()
	if slices.ContainsFunc(g.contests.all(), func(w *watched) bool {
		return len(w.Puzzle.Unchecked) == 0 && w.announced.cells == cells && w.announced.rules.Equal(rules)
	}) {
		m.Board, _ = m.Board.WithRules(rules) // the size is the same
		link.Proposal, m.Link, m.Unchecked = nil, &link, unchecked
	}
	return m
}

// RunningIn returns a server's live contest whose puzzle a board resembles.
func (g *Guard) RunningIn(guild discord.ID, m parser.Match) (Contest, bool) {
	resembles, now := resemblance(m), g.Now()
	for _, w := range g.contests.in(guild) {
		if w.liveAt(now) && resembles(w) {
			return w.Contest, true
		}
	}
	return Contest{}, false
}

// Earlier lists the live contests of a member's other servers that had a contest's
// puzzle before it. An answer to the later one would be a free try at those.
func (g *Guard) Earlier(ctx context.Context, member, guild discord.ID, id int64) (earlier []Contest) {
	own := g.contests.in(guild)
	i := slices.IndexFunc(own, hasID(id))
	if i < 0 {
		return nil
	}
	resembles := own[i].Puzzle.resemblance()
	for w := range g.binding(ctx, member, discord.Place{Guild: guild}, func(w *watched) bool {
		return w.Guild != guild && w.Opened.Before(own[i].Opened) && resembles(w)
	}) {
		earlier = append(earlier, w.Contest)
	}
	return earlier
}

// HoldsBack reports whether a closed contest's solution must stay out of its
// results, because the puzzle is still live in the same server, or in a contest
// that opened earlier. A later one elsewhere does not count: anybody can open one.
func (g *Guard) HoldsBack(closed Contest) bool {
	resembles, now := closed.Puzzle.resemblance(), g.Now()
	return slices.ContainsFunc(g.contests.all(), func(w *watched) bool {
		here := w.Guild == closed.Guild
		if w.ID == closed.ID || !w.isSecretIn(discord.Place{}, now) || !here && w.Opened.After(closed.Opened) {
			return false
		}
		// Where nobody can check a grid by the rules, holding it back would confirm a stranger's guess.
		return resembles(w) || (here || len(w.Puzzle.Unchecked) == 0) && w.Puzzle.solvesLike(closed.Puzzle)
	})
}

// binding yields the live contests that pass a test and bind a member. If Discord
// cannot say whether they are in a contest's server, they are taken to be.
func (g *Guard) binding(ctx context.Context, member discord.ID, at discord.Place, test func(*watched) bool) iter.Seq[*watched] {
	return func(yield func(*watched) bool) {
		now := g.Now()
		for _, w := range g.contests.all() {
			if !w.isSecretIn(at, now) || !test(w) {
				continue
			}
			if w.Guild != at.Guild {
				if is, err := g.isMember(ctx, w.Guild, member); !is && err == nil {
					continue
				}
			}
			if !yield(w) {
				return
			}
		}
	}
}

// resemblance returns a test of whether a contest's puzzle is in a board, in its
// givens alone, or in the solution that its link stores.
func resemblance(m parser.Match) func(*watched) bool {
	boards := []*board{newBoard(m.Board, m.Link)}
	if givens, known := m.Board.Puzzle(); known && givens.Empty() > m.Board.Empty() {
		boards = append(boards, newBoard(givens, m.Link))
	}
	if m.Link != nil && m.Link.Solution != nil {
		boards = append(boards, newBoard(*m.Link.Solution, nil))
	}
	return func(w *watched) bool { return slices.ContainsFunc(boards, w.announced.resembles) }
}

func (p Puzzle) resemblance() func(*watched) bool {
	bare, solved := resemblance(p.Match), newBoard(p.Solution, nil)
	return func(w *watched) bool { return bare(w) || w.announced.resembles(solved) }
}

// minUniqueSize is the least size at which unrelated puzzles hardly ever share
// a solution. There are only 288 grids of size 4.
const minUniqueSize = 6

// solvesLike reports whether two puzzles have the same solution.
func (p Puzzle) solvesLike(other Puzzle) bool {
	return p.Solution.Size() >= minUniqueSize && p.Solution.String() == other.Solution.String()
}
