package verdict

import (
	"context"
	"runtime"
	"time"

	"sudokubot/validator"
)

// A Count says how many solutions a board has. These are values of the JSON field.
type Count string

const (
	None    Count = "none"
	Unique  Count = "one"
	Several Count = "several"
	Unknown Count = "unknown" // the search ran out of time
)

// An Outcome is what the solver found out about a board.
type Outcome struct {
	Count    Count
	Solution validator.Board  // when there is exactly one; never for a member's eyes
	Differ   []validator.Cell // when there are several: where two of them differ
}

// A Review holds a board's entries against the solution of its puzzle.
type Review struct {
	Mismatch error // the puzzle is not this board's; nothing else is set
	Puzzle   Count // Entries and Wrong are set only if it has one solution
	Entries  int
	Wrong    []validator.Cell
}

const (
	solveTimeout = 2 * time.Second // waiting for a turn included
	mostSolves   = 32              // running or waiting; more are turned away at once
)

// A Solver shares out at most half of the processors, so that plain verdicts
// never wait for it.
type Solver struct {
	admitted, running chan struct{}
}

// NewSolver returns a Solver that is safe for concurrent use.
func NewSolver() *Solver {
	return &Solver{
		admitted: make(chan struct{}, mostSolves),
		running:  make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
	}
}

// Solve counts a board's solutions, up to two.
func (s *Solver) Solve(ctx context.Context, board validator.Board) Outcome {
	select {
	case s.admitted <- struct{}{}:
		defer func() { <-s.admitted }()
	default:
		return Outcome{Count: Unknown}
	}
	ctx, cancel := context.WithTimeout(ctx, solveTimeout)
	defer cancel()
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
	case <-ctx.Done():
		return Outcome{Count: Unknown}
	}
	solutions, err := validator.Solutions(ctx, board, 2)
	switch {
	case err != nil:
		return Outcome{Count: Unknown}
	case len(solutions) == 0:
		return Outcome{Count: None}
	case len(solutions) == 1:
		return Outcome{Count: Unique, Solution: solutions[0]}
	}
	return Outcome{Count: Several, Differ: differences(solutions[0], solutions[1])}
}

// Diagnose returns the result with its Outcome, and with its Review if it has
// both givens and entries.
func (s *Solver) Diagnose(ctx context.Context, r Result) Result {
	if r.Err != nil {
		return r
	}
	if r.Status() == Uncertain {
		r.Outcome = &Outcome{Count: Unknown}
		return r
	}
	outcome := s.Solve(ctx, r.Board)
	r.Outcome = &outcome
	if puzzle, known := r.Board.Puzzle(); known && puzzle != r.Board {
		return s.Review(ctx, r)
	}
	return r
}

// Review returns the result with its Review, unless it has one already or does
// not know its givens.
func (s *Solver) Review(ctx context.Context, r Result) Result {
	puzzle, known := r.Board.Puzzle()
	if !known || r.Review != nil || len(r.Unsure) > 0 {
		return r
	}
	outcome := s.Solve(ctx, puzzle)
	r.Review = &Review{Puzzle: outcome.Count}
	if outcome.Count == Unique {
		r.Review.Entries = puzzle.Empty() - r.Board.Empty()
		r.Review.Wrong = differences(r.Board, outcome.Solution)
	}
	return r
}

// differences lists the filled cells of a board that the solution fills otherwise.
func differences(board, solution validator.Board) []validator.Cell {
	var cells []validator.Cell
	for cell := range board.Rules().Cells() {
		if digit := board.Digit(cell); digit != 0 && digit != solution.Digit(cell) {
			cells = append(cells, cell)
		}
	}
	return cells
}
