package builder

import (
	"slices"

	"sudokubot/validator"
)

// storedSolution reports false unless every cell has a digit of the board. Sites
// also store blank and partial solutions.
func (b *Builder) storedSolution(rules validator.Rules) (validator.Board, bool) {
	if len(b.Solution) != len(b.Cells) || slices.Min(b.Solution) < 1 || slices.Max(b.Solution) > b.Size {
		return validator.Board{}, false
	}
	cells := make([]byte, len(b.Solution))
	for i, digit := range b.Solution {
		cells[i] = byte(validator.Symbol(digit))
	}
	return boardOf(rules, string(cells)), true
}

// solves reports whether a full grid keeps its rules and a board's givens.
func solves(solution, board validator.Board) bool {
	_, err := solution.WithGivens(givensOf(board))
	return err == nil && validator.Check(solution).Valid()
}
