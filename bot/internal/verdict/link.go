package verdict

import (
	"context"
	"slices"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// CheckLink decides how far a link can be trusted, by solving its givens. The
// result's board has just the rules that the puzzle surely has, and Unchecked
// names all else. Call it on each result before anything else; it does nothing to
// one that is not from a link, or has been decided.
//
// If ctx is done, nothing is solved, and fewer rules may be sure.
// docs/variants.md explains the cases.
func (s *Solver) CheckLink(ctx context.Context, r Result) Result {
	if r.Err != nil || r.Link == nil || r.Link.Trust != source.Undecided {
		return r
	}
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	c := newLinkCheck(r, func(puzzle validator.Board) Outcome { return s.solveRemembering(ctx, puzzle) })
	d := c.decide()
	hidden := c.settleHidden()

	r = r.withLink(func(l *source.Link) { l.Trust, l.Solution, l.Hidden, l.Proposal = d.trust, d.solution, hidden, nil })
	if r.rulesInDoubt() {
		r.linkRules = new(r.Board.Rules())
	}
	r.Board, r.Unchecked = withRules(r.Board, d.rules), d.unchecked
	return r
}

// A decision is what can be relied on in a link.
type decision struct {
	trust     source.Trust
	rules     validator.Rules
	unchecked []source.Rule
	solution  *validator.Board
}

// A linkCheck has the facts of one link.
type linkCheck struct {
	*source.Link
	proposal  source.Proposal
	data      validator.Rules // that the link holds as data
	unchecked []source.Rule   // beside those
	givens    validator.Board
	stored    *validator.Board // the link's solution, unless it differs from a given
	solve     func(validator.Board) Outcome
}

func newLinkCheck(r Result, solve func(validator.Board) Outcome) linkCheck {
	c := linkCheck{Link: r.Link, data: r.Board.Rules(), unchecked: r.Unchecked, givens: onlyGivens(r.Board), solve: solve}
	c.proposal = source.Proposal{Rules: c.data, Unexplained: c.unchecked}
	if c.Proposal != nil {
		c.proposal = *c.Proposal
		c.proposal.Rules = c.proposal.Rules.With(c.data.Extras()) // the caller may have added some
	}
	if c.Hidden != nil {
		c.givens, c.proposal.Rules = *c.Hidden, c.data // a proposed clue would show what the fog hides
	}
	if c.Solution != nil {
		if _, err := c.Solution.WithGivens(withRules(c.givens, c.Solution.Rules())); err == nil {
			c.stored = c.Solution
		}
	}
	return c
}

func (c linkCheck) decide() decision {
	outcome := Outcome{Count: Unknown}
	if c.needsSolver() {
		outcome = c.solve(withRules(c.givens, c.proposal.Rules))
	}
	switch {
	case c.isProof(outcome):
		return decision{c.trustIn(c.proposal.Rules), c.proposal.Rules, c.proposal.Unexplained, c.stored}
	case c.stored != nil:
		return c.byStoredSolution(outcome.Count)
	}
	return c.byDataAlone(outcome.Count)
}

// settleHidden returns what fog hides, with the proposed rules if those leave just one solution.
func (c linkCheck) settleHidden() *validator.Board {
	if c.Hidden == nil || c.Proposal == nil || c.Proposal.Rules.Equal(c.Hidden.Rules()) {
		return c.Hidden
	}
	if proposed := withRules(*c.Hidden, c.Proposal.Rules); c.isProof(c.solve(proposed)) {
		return &proposed
	}
	return c.Hidden
}

// isProof reports whether an outcome shows that its rules are the puzzle's. A full
// grid has one solution under any rules, and so proves nothing.
func (c linkCheck) isProof(outcome Outcome) bool {
	return outcome.Count == Unique && c.givens.Empty() > 0 && (c.stored == nil || c.stored.String() == outcome.Solution.String())
}

// needsSolver reports whether a count of solutions could change the decision.
func (c linkCheck) needsSolver() bool {
	hasGivens := c.givens.Empty() < c.data.Size()*c.data.Size()
	hasClues := len(c.proposal.Rules.ClueKinds()) > 0
	mayHaveMoreRules := len(c.unchecked) > 0 || c.mayBeToldElsewhere()
	return !c.Fog && (hasClues || c.Solution != nil || hasGivens && mayHaveMoreRules)
}

// statesAllRules reports whether the link has a rules text, and holds as data all
// that the text and the drawing say. Any fault in such a puzzle is the setter's.
func (c linkCheck) statesAllRules() bool { return c.Rules != "" && len(c.unchecked) == 0 }

// mayBeToldElsewhere reports whether the puzzle's rules may be in a video, say: it has no rules
// text, and is either on SudokuPad's own server or shows no rule at all.
func (c linkCheck) mayBeToldElsewhere() bool {
	return c.Published && c.Rules == "" && (c.LongURL != "" || c.data.Equal(onlyRegions(c.data)))
}

// byStoredSolution keeps the rules that the stored solution bears out.
func (c linkCheck) byStoredSolution(count Count) decision {
	d := decision{source.FromData, c.data, c.unchecked, c.stored}
	broken := brokenRules(withRules(*c.stored, c.proposal.Rules))
	// Rules that lead to another solution are not wrong by chance, so the stored one may be stale.
	if len(broken) > 0 && (count == Unique || count == Unknown && !c.Fog) {
		d.solution = nil
	}

	switch brokenData := brokenRules(withRules(*c.stored, c.data)); {
	case len(brokenData) > 0:
		d.trust, d.rules, d.unchecked = source.Contradicted, withoutRules(c.data, brokenData), union(c.unchecked, brokenData)
	case !c.proposal.Rules.Equal(c.data):
		kept := withoutRules(c.proposal.Rules, broken)
		kept, _ = kept.WithClues(slices.Concat(kept.Clues(), c.dataClues(broken))) // all are the proposal's
		d.trust, d.rules, d.unchecked = c.trustIn(kept), kept, orOtherRules(union(c.proposal.Unexplained, broken))
	case count == Several && c.statesAllRules():
		d.solution = nil // the others are as right as this one
	case count == Several, count == Unknown && c.mayBeToldElsewhere():
		d.unchecked = orOtherRules(c.unchecked) // something must single out the setter's solution
	}
	return d
}

// dataClues returns the clues of some kinds that the link holds as data.
func (c linkCheck) dataClues(kinds []source.Rule) []validator.Clue {
	return slices.DeleteFunc(c.data.Clues(), func(clue validator.Clue) bool { return !slices.Contains(kinds, source.Rule(clue.Kind)) })
}

// byDataAlone is for a link in which nothing confirms the proposal.
func (c linkCheck) byDataAlone(count Count) decision {
	if count == None && !c.proposal.Rules.Equal(c.data) {
		count = c.solve(withRules(c.givens, c.data)).Count
	}
	givensBreakRule := !validator.Check(withRules(c.givens, c.data)).Valid()
	isSettersSlip := c.statesAllRules() || givensBreakRule && len(c.unchecked) == 0

	d, dropped := decision{trust: source.FromData, unchecked: c.unchecked}, c.proposal.Questioned
	switch {
	case count == None && !isSettersSlip:
		d.trust, dropped = source.Unsolvable, union(dropped, without(source.RulesOf(c.data), source.RulesOf(onlyRegions(c.data))))
	case (count == Several || count == Unknown) && c.mayBeToldElsewhere():
		d.unchecked = orOtherRules(c.unchecked)
	}
	d.rules, d.unchecked = withoutRules(c.data, dropped), union(d.unchecked, dropped)
	return d
}

func (c linkCheck) trustIn(rules validator.Rules) source.Trust {
	if rules.Equal(c.data) {
		return source.FromData
	}
	return source.FromDrawing
}

func orOtherRules(names []source.Rule) []source.Rule {
	if len(names) == 0 {
		return []source.Rule{source.OtherRules}
	}
	return names
}

// onlyGivens returns a board without its entries. It is empty if no digit is marked as a given.
func onlyGivens(board validator.Board) validator.Board {
	puzzle, _ := board.Puzzle()
	return puzzle
}

// withLink changes a copy of the link, if there is one: other results may share it.
func (r Result) withLink(change func(*source.Link)) Result {
	if r.Link != nil {
		r.Link = new(*r.Link)
		change(r.Link)
	}
	return r
}

// rulesInDoubt reports whether the link's data has no solution or disagrees
// with the setter's, so that a rule may mean something else.
func (r Result) rulesInDoubt() bool {
	return r.Link != nil && (r.Link.Trust == source.Contradicted || r.Link.Trust == source.Unsolvable)
}

// linkNotes says what a reader should know about how a link's rules were settled.
func (r Result) linkNotes() []msg.Text {
	switch {
	case r.Link == nil:
	case r.Link.Trust == source.FromDrawing:
		return []msg.Text{msg.New("I read the rules from the puzzle's drawing and text.")}
	case r.Link.Trust == source.Contradicted:
		return []msg.Text{msg.New("The setter's own solution breaks the link's rules as I know them.")}
	case r.Link.Trust == source.Unsolvable:
		return []msg.Text{msg.New("Under the usual rules, the link's puzzle has no solution.")}
	}
	return nil
}

// SettersSolution returns the solution that the link stores, if [Solver.CheckLink]
// found that it can be relied on. It has the board's rules.
func (r Result) SettersSolution() (validator.Board, bool) {
	if r.Link == nil || r.Link.Solution == nil || r.Link.Trust == source.Undecided {
		return validator.Board{}, false
	}
	solution, err := r.Link.Solution.WithRules(r.Board.Rules())
	if err == nil {
		_, err = solution.WithGivens(onlyGivens(r.Board)) // the board may be another puzzle's
	}
	return solution, err == nil
}
