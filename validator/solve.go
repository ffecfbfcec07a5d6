package validator

import (
	"context"

	"sudokubot/validator/internal/learn"
)

// Solutions returns up to limit solutions of a board, each with the board's
// rules and givens. Entries bind it as givens do, and a board with duplicates
// has no solution. A limit of 2 tells none, one and several apart.
//
// The same call always gives the same solutions in the same order. The only
// error is the context's, and it means "unknown", never "no solution".
func Solutions(ctx context.Context, b Board, limit int) ([]Board, error) {
	if limit <= 0 || !Check(b).Valid() {
		return nil, nil
	}
	var solutions []Board
	p := learn.Puzzle{Size: b.Size(), Digits: b.cells()}
	for _, g := range b.rules.layout().groups {
		p.Groups = append(p.Groups, g.cells)
	}
	_, err := learn.Search(ctx, p, func(digits []uint8) bool {
		solution := b
		copy(solution.digits[:], digits)
		solutions = append(solutions, solution)
		return len(solutions) < limit
	})
	if err != nil {
		return nil, err
	}
	return solutions, nil
}
