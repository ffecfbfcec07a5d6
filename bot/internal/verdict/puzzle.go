package verdict

import (
	"strings"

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
	if puzzle, marked := r.Board.Puzzle(); marked {
		return puzzle
	}
	if !r.KnowsGivens() {
		return r.Board
	}
	size := r.Board.Size()
	empty, _ := validator.NewBoard(r.Board.Rules(), strings.Repeat(".", size*size)) // blanks always fit
	return empty
}

// WithExtras returns the result under more rules.
func (r Result) WithExtras(extras validator.Extras) Result {
	if r.Err == nil && extras != 0 {
		r.Board, _ = r.Board.WithRules(r.Board.Rules().With(extras)) // the size is the same
	}
	return r
}

// WithPuzzle returns the result with the rules, givens and link of its original
// puzzle. If the givens do not fit, Review says why. The rules hold even then:
// a mistake in one given must not have a jigsaw judged by boxes.
func (r Result) WithPuzzle(puzzle Result) Result {
	if r.LacksOnlyRegions() && r.Board.Size() == puzzle.Board.Size() {
		r.Err = nil
	}
	if r.Err != nil {
		return r
	}
	if r.Board.Size() == puzzle.Board.Size() {
		r = r.withRulesOf(puzzle)
	}
	if len(r.Unsure) > 0 {
		return r
	}
	givens := puzzle.Givens()
	if !puzzle.KnowsGivens() && givens.Empty() == givens.Size()*givens.Size() {
		r.Review = &Review{Puzzle: Several}
	} else if board, err := r.Board.WithGivens(givens); err != nil {
		r.Review = &Review{Mismatch: err}
	} else {
		r.Board = board
	}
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
	if lent.Jigsaw() {
		rules = lent
	}
	clues := lent.Clues()
	if len(clues) == 0 {
		clues = own.Clues()
	}
	rules, _ = rules.With(own.Extras() | lent.Extras()).WithClues(clues) // they fit a board of this size
	r.Board, _ = r.Board.WithRules(rules)

	// A grid copied from a reply names the clues that its text could not carry.
	explained := source.RulesOf(rules)
	if puzzle.Link != nil && (puzzle.HasClues() || len(puzzle.Unchecked) > 0) {
		explained = append(explained, source.DrawnClues)
	}
	r.Unchecked = union(without(r.Unchecked, explained), puzzle.Unchecked)
	if puzzle.Link != nil {
		r.Link, r.linkRules, r.solved = puzzle.Link, puzzle.linkRules, puzzle.solved
		r = r.withLink(func(l *source.Link) { l.Fog, l.Hidden = false, nil }) // the digits are not the link's
	}
	return r
}
