package verdict

import (
	"context"
	"crypto/sha256"
	"runtime"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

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

const (
	quickTimeout = 20 * time.Millisecond // nearly every puzzle takes less
	solveTimeout = 2 * time.Second       // waiting for a turn included
	maxSolves    = 32                    // slow searches running or waiting; more are turned away
)

// A Solver gives slow searches at most half of the processors, so that plain
// verdicts and quick searches never wait for them.
type Solver struct {
	admitted, running chan struct{}
	timeout           time.Duration
	links             *linkCache
}

// NewSolver returns a Solver that is safe for concurrent use.
func NewSolver() *Solver {
	links, _ := lru.New[[sha256.Size]byte, remembered](maxRemembered) // it fails only for a size below 1
	return &Solver{
		admitted: make(chan struct{}, maxSolves),
		running:  make(chan struct{}, max(1, runtime.GOMAXPROCS(0)/2)),
		timeout:  solveTimeout,
		links:    links,
	}
}

// WithTimeout returns a Solver that shares s's processors, and gives a search this long.
func (s *Solver) WithTimeout(timeout time.Duration) *Solver {
	return &Solver{s.admitted, s.running, timeout, s.links}
}

// Solve counts a board's solutions, up to two. A search that is not quick waits for its turn.
func (s *Solver) Solve(ctx context.Context, board validator.Board) Outcome {
	quick, cancel := context.WithTimeout(ctx, quickTimeout)
	defer cancel()
	if outcome := search(quick, board); outcome.Count != Unknown {
		return outcome
	}
	return s.searchInTurn(ctx, board)
}

func (s *Solver) searchInTurn(ctx context.Context, board validator.Board) Outcome {
	select {
	case s.admitted <- struct{}{}:
		defer func() { <-s.admitted }()
	default:
		return Outcome{Count: Unknown}
	}
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
		return search(ctx, board)
	case <-ctx.Done():
		return Outcome{Count: Unknown}
	}
}

func search(ctx context.Context, board validator.Board) Outcome {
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

// SolveGivens counts the solutions of a result's [Result.Givens].
func (s *Solver) SolveGivens(ctx context.Context, r Result) Outcome {
	return s.solveFor(ctx, r, r.Givens())
}

// solveFor solves one of a result's boards. [Solver.CheckLink] may have solved a link's already.
func (s *Solver) solveFor(ctx context.Context, r Result, board validator.Board) Outcome {
	if r.Link != nil {
		return s.solveRemembering(ctx, board)
	}
	return s.Solve(ctx, board)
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
