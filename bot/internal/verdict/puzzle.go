package verdict

import (
	"slices"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// KnowsGivens reports whether the board's givens can be told from its entries.
// A variant's link tells them apart even if there is no given at all.
func (r Result) KnowsGivens() bool {
	_, marked := r.Board.Puzzle()
	_, hasSolution := r.SettersSolution()
	return marked || hasSolution || r.rulesInDoubt() || r.HasClues() || r.Link != nil && r.Link.Fog
}

// Givens returns the board without its entries, or whole if they are not known.
func (r Result) Givens() validator.Board {
	if !r.KnowsGivens() {
		return r.Board
	}
	return onlyGivens(r.Board)
}

func (r Result) countEntries() int { return r.Givens().Empty() - r.Board.Empty() }

// mayShowEntries reports whether a link has digits that may not be givens. Some
// links do not say which are, and some mark a whole solution as given.
func (r Result) mayShowEntries() bool {
	return r.countEntries() > 0 || 2*r.Board.Empty() < r.Board.Size()*r.Board.Size()
}

// WithExtras returns the result under more rules.
func (r Result) WithExtras(extras validator.Extras) Result {
	if r.Err == nil && extras != 0 {
		r.Board = withRules(r.Board, r.Board.Rules().With(extras))
		r.Unchecked = without(r.Unchecked, source.RulesOf(validator.Rules{}.With(extras)))
	}
	return r
}

// WithoutSolution returns the result without the solution that its link stores.
func (r Result) WithoutSolution() Result {
	return r.withLink(func(l *source.Link) { l.Solution = nil })
}

// WithPuzzle returns the result with the rules, givens and link of its original
// puzzle, which also settles the unsure cells that are its givens. If the givens
// do not fit, Review says why. The rules hold even then, unless it is plainly
// another puzzle: a mistake in one given must not have a jigsaw judged by boxes.
func (r Result) WithPuzzle(puzzle Result) Result {
	sameSize := r.Board.Size() == puzzle.Board.Size()
	if r.LacksOnlyRegions() && sameSize {
		r.Err = nil
	}
	if r.Err != nil {
		return r
	}
	r.Spoiler, r.hasPuzzle = r.Spoiler || puzzle.Spoiler, true
	givens := puzzle.withUnsureCellsFrom(r).Givens()
	if nearlyFits(givens, r) {
		r = r.withRulesOf(puzzle)
	} else if puzzle.isVariant() {
		r = r.withUnknownRules()
	}
	settled := r.Board
	if sameSize {
		for _, cell := range r.Unsure {
			settled = settled.WithDigit(cell, givens.Digit(cell))
		}
	}
	switch board, err := settled.WithGivens(givens); {
	case err != nil:
		r.Review = &Review{Mismatch: err}
	case r.OtherPuzzle:
		r.Review = &Review{Mismatch: msg.New("That picture shows another puzzle.")}
	case !puzzle.KnowsGivens() && givens.Empty() == givens.Size()*givens.Size():
		r.Review = &Review{Puzzle: Several}
	default:
		r.Board = board
		r.Unsure = slices.DeleteFunc(slices.Clone(r.Unsure), board.Given)
	}
	return r
}

// missingDigits counts the digits of a board that a result of its size surely lacks.
func missingDigits(board validator.Board, r Result) (missing int) {
	for cell := range board.Rules().Cells() {
		if digit := board.Digit(cell); digit != 0 && digit != r.Board.Digit(cell) && !slices.Contains(r.Unsure, cell) {
			missing++
		}
	}
	return missing
}

func hasDigitsOf(board validator.Board, r Result) bool { return missingDigits(board, r) == 0 }

// nearlyFits reports whether a result has a puzzle's givens, but for a few slips.
func nearlyFits(givens validator.Board, r Result) bool {
	size := givens.Size()
	return size == r.Board.Size() && !r.OtherPuzzle && missingDigits(givens, r) <= max(1, (size*size-givens.Empty())/4)
}

// withUnsureCellsFrom takes a puzzle's unsure cells from progress on it. If such a
// digit is really a wrong entry, the puzzle has no solution, and nothing is blamed.
func (r Result) withUnsureCellsFrom(progress Result) Result {
	if len(r.Unsure) == 0 || r.Board.Size() != progress.Board.Size() {
		return r
	}
	return r.WithGivensFrom(progress.Board, func(cell validator.Cell) bool { return slices.Contains(r.Unsure, cell) })
}

// WithGivensFrom returns the puzzle without entries, and with the givens of some
// cells taken from another board of its size.
func (r Result) WithGivensFrom(other validator.Board, take func(validator.Cell) bool) Result {
	givens := r.Givens()
	for cell := range givens.Rules().Cells() {
		if take(cell) {
			givens = givens.WithDigit(cell, other.Digit(cell))
		}
	}
	r.Board, _ = givens.WithGivens(givens) // a board has its own digits
	r.Unsure = nil
	return r
}

// LacksOnlyRegions reports whether the result is a whole grid of a size without
// boxes, such as 7x7, that came with no regions.
func (r Result) LacksOnlyRegions() bool {
	return r.Err != nil && r.Err.Code == parser.BadSize && r.Board.Rules().Boxless()
}

func (r Result) withRulesOf(puzzle Result) Result {
	own, lent := r.Board.Rules(), puzzle.Board.Rules()
	rules := own
	if r.Picture && puzzle.Link != nil {
		own, rules = lent, lent // it was read with all the link's rules, even those in doubt
	} else if lent.Jigsaw() {
		rules = lent
	}
	clues := lent.Clues()
	if len(clues) == 0 {
		clues = own.Clues()
	}
	rules, _ = rules.With(own.Extras() | lent.Extras()).WithClues(clues) // they fit a board of this size
	r.Board = withRules(r.Board, rules)

	// A grid copied from a reply names the clues that its text could not carry,
	// and a variant's link accounts for whatever a picture or a footer showed.
	if r.Link == nil && puzzle.Link != nil && puzzle.isVariant() {
		r.Unchecked = nil
	}
	r.Unchecked = union(without(r.Unchecked, source.RulesOf(rules)), puzzle.Unchecked)
	if puzzle.Link != nil {
		r.Link, r.linkRules = puzzle.Link, puzzle.linkRules
		r = r.withLink(func(l *source.Link) { l.Fog, l.Hidden = false, nil }) // the digits are not the link's
	}
	return r
}
