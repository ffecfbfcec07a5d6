package verdict

import (
	"context"
	"slices"

	"sudokubot/validator"
)

// A Review compares a board's entries with the solution of its puzzle.
type Review struct {
	Mismatch error // the puzzle is not this board's; nothing else is set
	Puzzle   Count // Entries and Wrong are set only if it has one solution
	BySetter bool  // the solution is the one in the puzzle's link, not the solver's
	Entries  int
	Wrong    []validator.Cell
}

// Reviewed reports whether the entries have been compared with a solution.
func (r Result) Reviewed() bool { return r.Review != nil && r.Review.Puzzle == Unique }

func (r Result) countEntries() int { return r.Givens().Empty() - r.Board.Empty() }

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
	r.Outcome = new(s.solveOnce(ctx, r, r.withAllLinkData()))
	if r.countEntries() > 0 {
		return s.Review(ctx, r)
	}
	return r
}

// withAllLinkData returns the board with what it is not shown or checked by: the
// rules that are in doubt, and whatever fog hides.
func (r Result) withAllLinkData() validator.Board {
	board, rules := r.Board, r.Board.Rules()
	if r.linkRules != nil {
		rules = *r.linkRules
	}
	if r.Link != nil && r.Link.Hidden != nil {
		board, rules = *r.Link.Hidden, r.Link.Hidden.Rules()
	}
	board, _ = board.WithRules(rules.With(r.Board.Rules().Extras())) // the size is the same
	return board
}

// Review returns the result with its Review, unless it has one already or does
// not know its givens.
func (s *Solver) Review(ctx context.Context, r Result) Result {
	if r.Err != nil || !r.KnowsGivens() || r.Review != nil || len(r.Unsure) > 0 {
		return r
	}
	outcome := Outcome{Count: None}
	solution, stored := r.SettersSolution()
	if trusted := !r.rulesInDoubt() && (!stored || len(r.Unchecked) == 0); trusted {
		outcome = s.SolveGivens(ctx, r)
	}
	r.Review = &Review{Puzzle: outcome.Count}
	switch {
	case outcome.Count == Unique:
		solution = outcome.Solution
	case stored:
		r.Review.Puzzle, r.Review.BySetter = Unique, true
	default:
		return r
	}
	r.Review.Entries = r.countEntries()
	r.Review.Wrong = slices.DeleteFunc(differences(r.Board, solution), r.Board.Given)
	return r
}
