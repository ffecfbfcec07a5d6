package chat

import (
	"slices"

	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// pair returns one board with known givens, if the batch is just a puzzle and
// progress on it, in either order.
func pair(batch *reply.Batch) (verdict.Result, bool) {
	if batch.Tally.Total() != 2 {
		return verdict.Result{}, false
	}
	entries := batch.Entries()
	puzzle, progress := entries[0].Result, entries[1].Result
	if !isProgressOn(puzzle, progress) {
		puzzle, progress = progress, puzzle
	}
	if !isProgressOn(puzzle, progress) {
		return verdict.Result{}, false
	}
	progress.Spoiler = progress.Spoiler || puzzle.Spoiler
	progress.Picture = progress.Picture || puzzle.Picture
	return withPuzzle(progress, withGivensSeenIn(progress, puzzle)), true
}

// isProgressOn reports whether a board has every digit of a puzzle and adds to
// them, so that a verdict on it covers the puzzle too.
func isProgressOn(puzzle, board verdict.Result) bool {
	if puzzle.Err != nil || board.Err != nil && !board.LacksOnlyRegions() {
		return false
	}
	size, rules := puzzle.Board.Size(), puzzle.Board.Rules()
	otherLayout := hasOwnLayout(puzzle) && hasOwnLayout(board) && !board.Board.Rules().Equal(rules)
	if board.Board.Size() != size || otherLayout {
		return false
	}
	for cell := range rules.Cells() {
		digit := puzzle.Board.Digit(cell)
		if digit != 0 && digit != board.Board.Digit(cell) && !slices.Contains(board.Unsure, cell) {
			return false
		}
	}
	if isVariantLink(puzzle) && board.Link == nil {
		return true // it lends its rules, and may have no givens at all
	}
	enoughGivens := size*size-puzzle.Board.Empty() >= size // fewer could agree by chance
	return enoughGivens && board.Board.Empty() < puzzle.Board.Empty()
}

func hasOwnLayout(r verdict.Result) bool {
	return r.Err == nil && (r.Board.Rules().Jigsaw() || r.HasClues())
}

// givensAreFromLink holds for a board from a button too, which may have lost its Link.
func givensAreFromLink(r verdict.Result) bool { return r.Link != nil || r.HasClues() }

func isVariantLink(r verdict.Result) bool {
	return r.Link != nil && len(source.RulesOf(r.Board.Rules()))+len(r.Unchecked) > 0
}

// withGivensSeenIn takes the puzzle's unsure cells from the progress. If such a
// digit is really a wrong entry, the puzzle has no solution, and nothing is blamed.
func withGivensSeenIn(progress, puzzle verdict.Result) verdict.Result {
	if len(puzzle.Unsure) == 0 {
		return puzzle
	}
	return withGivens(puzzle, func(cell validator.Cell, given int) int {
		if slices.Contains(puzzle.Unsure, cell) {
			return progress.Board.Digit(cell)
		}
		return given
	})
}

// withGivens returns a puzzle without entries, with each given (0 for none)
// passed through change.
func withGivens(puzzle verdict.Result, change func(cell validator.Cell, given int) int) verdict.Result {
	givens := puzzle.Givens()
	var cells []rune
	for cell := range givens.Rules().Cells() {
		cells = append(cells, validator.Symbol(change(cell, givens.Digit(cell))))
	}
	board, _ := validator.NewBoard(givens.Rules(), string(cells)) // the digits come from boards of this size
	puzzle.Board, _ = board.WithGivens(board)
	puzzle.Unsure = nil
	return puzzle
}

// withPuzzle is [verdict.Result.WithPuzzle] for a board that may have unsure
// cells. The puzzle settles those that are its givens, if it matches the rest.
func withPuzzle(r, puzzle verdict.Result) verdict.Result {
	if r.Err != nil || r.Board.Size() != puzzle.Board.Size() {
		return r.WithPuzzle(puzzle)
	}
	unsure, givens := r.Unsure, puzzle.Givens()
	for _, cell := range unsure {
		r.Board = r.Board.WithDigit(cell, givens.Digit(cell))
	}
	r.Unsure = nil
	r = r.WithPuzzle(puzzle)
	mismatch := r.Review != nil && r.Review.Mismatch != nil
	for _, cell := range unsure {
		if mismatch || givens.Digit(cell) == 0 {
			r.Board, r.Unsure = r.Board.WithDigit(cell, 0), append(r.Unsure, cell)
		}
	}
	return r
}
