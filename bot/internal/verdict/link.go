package verdict

import (
	"context"
	"slices"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// CheckLink decides how far a link's data can be trusted, by solving its
// givens. Call it on each result before anything else; it does nothing to one
// that is not from a link. docs/variants.md explains the cases.
func (s *Solver) CheckLink(ctx context.Context, r Result) Result {
	if r = s.solveLink(ctx, r); r.rulesInDoubt() {
		return r.withoutDoubtfulRules()
	}
	return r
}

// solveLink settles Unchecked, and whether the link contradicts itself.
func (s *Solver) solveLink(ctx context.Context, r Result) Result {
	// Entries that were taken for givens would prove nothing about the rules.
	if r.Err != nil || r.Link == nil || r.Link.Contradicted || !r.KnowsGivens() {
		return r
	}
	isVariant, hasSolution := r.HasClues() || len(r.Unchecked) > 0, r.Link.Solution != nil
	if !isVariant && !hasSolution {
		return r // no count of solutions would change what can be said
	}

	puzzle := r.Givens()
	outcome := s.solveOnce(ctx, r, puzzle)
	r.solved = &solvedBoard{puzzle, outcome}
	switch {
	case outcome.Count == None:
		return r.withLink(func(l *source.Link) { l.Contradicted = true })
	case outcome.Count == Unique && r.Link.MayBeComplete && puzzle.Empty() > 0: // a full grid has one solution under any rules
		r.Unchecked = nil
	case outcome.Count == Several && hasSolution && len(r.Unchecked) == 0:
		r.Unchecked = []source.Rule{source.OtherRules} // something must single out the setter's solution
	}
	return r
}

// withLink changes a copy of the link, which other results may share.
func (r Result) withLink(change func(*source.Link)) Result {
	r.Link = new(*r.Link)
	change(r.Link)
	return r
}

// withoutDoubtfulRules moves the rules that may mean something else from the
// board to Unchecked, so that no entry is called wrong because of them.
func (r Result) withoutDoubtfulRules() Result {
	if len(r.Unchecked) == 0 && !validator.Check(r.Givens()).Valid() {
		return r // the setter's own digits break a rule, and nothing hints at another meaning
	}
	rules := r.Board.Rules()
	trusted := onlyRegions(rules)
	if stored := r.Link.Solution; stored != nil && !breaksExtras(*stored) {
		trusted = trusted.With(rules.Extras())
	}
	if trusted.Equal(rules) {
		return r
	}
	r.linkRules = &rules
	r.Board, _ = r.Board.WithRules(trusted) // the size is the same
	r.Unchecked = union(r.Unchecked, without(source.RulesOf(rules), source.RulesOf(trusted)))
	return r
}

func breaksExtras(solution validator.Board) bool {
	return slices.ContainsFunc(validator.Check(solution).Conflicts(), func(c validator.Conflict) bool {
		return c.Kind == validator.Diagonal || c.Kind == validator.KnightMove || c.Kind == validator.KingMove
	})
}

// onlyRegions returns some rules without their extras and clues.
func onlyRegions(rules validator.Rules) validator.Rules {
	var regions []int
	for cell := range rules.Cells() {
		regions = append(regions, rules.Region(cell))
	}
	plain, _ := validator.NewRules(rules.Size(), regions) // they are the regions of valid rules
	return plain
}

// rulesInDoubt reports whether the link's data has no solution or disagrees
// with the setter's, so that a rule may mean something else.
func (r Result) rulesInDoubt() bool { return r.Link != nil && r.Link.Contradicted }

// SettersSolution returns the solution that the link stores, if it has one. One
// that differs from a given is left over from another puzzle, and does not count.
func (r Result) SettersSolution() (validator.Board, bool) {
	if r.Link == nil || r.Link.Solution == nil {
		return validator.Board{}, false
	}
	givens, _ := r.Board.Puzzle()
	_, err := r.Link.Solution.WithGivens(givens)
	return *r.Link.Solution, err == nil
}
