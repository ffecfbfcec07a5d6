package builder

import (
	"strings"

	"sudokubot/validator"
)

// These helpers take arguments that are known to fit, and so return no errors.

func boardOf(rules validator.Rules, cells string) validator.Board {
	board, _ := validator.NewBoard(rules, cells)
	return board
}

func emptyBoard(rules validator.Rules) validator.Board {
	return boardOf(rules, strings.Repeat(".", rules.Size()*rules.Size()))
}

func withRules(board validator.Board, rules validator.Rules) validator.Board {
	board, _ = board.WithRules(rules)
	return board
}

func givensOf(board validator.Board) validator.Board {
	if puzzle, known := board.Puzzle(); known {
		return puzzle
	}
	return emptyBoard(board.Rules())
}
