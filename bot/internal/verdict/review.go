package verdict

import (
	"context"
	"slices"

	"sudokubot/parser"
	"sudokubot/validator"
)

// The codes of [Result.PuzzleError].
const (
	PuzzleMismatch parser.Code = "puzzle-mismatch"
	PuzzleUnsound  parser.Code = "puzzle-unsound"
)

// A Review compares a board's entries and candidates with the solution of its puzzle.
type Review struct {
	Mismatch error // the puzzle is not this board's; nothing else is set
	Puzzle   Count // the fields below are set only if it has one solution
	BySetter bool  // the solution is the one in the puzzle's link, not the solver's
	Entries  int
	Wrong    []validator.Cell
	// Eliminated has the blank cells whose candidates lack the right digit.
	Eliminated []validator.Cell
}

// FoundMistake reports whether a review found a wrong entry or a missing candidate.
func (r Result) FoundMistake() bool {
	return r.Reviewed() && len(r.Review.Wrong)+len(r.Review.Eliminated) > 0
}

// Reviewed reports whether the entries have been compared with a solution.
func (r Result) Reviewed() bool { return r.Review != nil && r.Review.Puzzle == Unique }

// Diagnose returns the result with its Outcome, and with its Review if it has
// givens, and entries or candidates.
func (s *Solver) Diagnose(ctx context.Context, r Result) Result {
	if r.Err != nil {
		return r
	}
	r.Outcome = &Outcome{Count: Unknown}
	if len(r.Unsure) == 0 || r.Status() == Invalid {
		*r.Outcome = s.solveFor(ctx, r, r.withAllLinkData())
	}
	if r.countEntries()+len(r.Marks.Candidates) > 0 {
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
	return withRules(board, rules.With(r.Board.Rules().Extras()))
}

// Review returns the result with its Review, unless it has one already or does
// not know its givens. Unsure cells are left out of it.
func (s *Solver) Review(ctx context.Context, r Result) Result {
	if r.Err != nil || !r.KnowsGivens() || r.Review != nil {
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
	for _, list := range r.Marks.Candidates {
		if r.Board.Digit(list.Cell) == 0 && !slices.Contains(list.Digits, solution.Digit(list.Cell)) {
			r.Review.Eliminated = append(r.Review.Eliminated, list.Cell)
		}
	}
	return r
}
