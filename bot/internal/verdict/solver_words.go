package verdict

import (
	"sudokubot/bot/internal/msg"
	"sudokubot/parser"
)

// SolverWords puts the Outcome and the Review into lines. None of them gives
// away a right digit, and none names a wrong entry.
func (r Result) SolverWords() msg.Text {
	var outcome, review, bySetter msg.Text
	if r.Outcome != nil {
		outcome = r.outcomeWords()
	}
	if r.Review != nil {
		review = r.reviewWords()
	}
	if r.Review != nil && r.Review.BySetter && r.Review.Entries+len(r.Marks.Candidates) > 0 {
		bySetter = msg.New("I compared your board with the setter's solution.")
	}
	return msg.Lines(outcome, review, bySetter)
}

func (r Result) outcomeWords() msg.Text {
	partial := len(r.Unchecked) > 0
	switch count := r.Outcome.Count; {
	case r.rulesInDoubt():
		return msg.New("I can't tell: the link's rules may not mean what they usually do.")
	case count == None && partial:
		return msg.Lines(msg.New("By the rules that I check, it has no solution. But its extra rules were not checked, and could change that."), r.describeDeadEnd())
	case count == None:
		return msg.Lines(msg.New("No: as it stands, this board has no solution."), r.describeDeadEnd())
	case count == Unique && partial:
		return msg.New("By the rules that I check, it has exactly one solution. Its extra rules were not checked, and could rule that one out.")
	case count == Unique:
		return msg.New("Yes: this board has exactly one solution.")
	case count == Several && partial:
		return msg.New("I can't tell: the rules that I check allow several solutions, and its extra rules were not checked.")
	case count == Several:
		return msg.New("Yes, but it has several solutions. Two of them differ at {cells}.", CellList(r.Outcome.Differ, 4))
	case len(r.Unsure) > 0:
		return msg.New("I can't tell whether it can be solved while I am not sure of some cells.")
	}
	return msg.New("I couldn't decide in time whether it can be solved.")
}

func (r Result) reviewWords() msg.Text {
	if _, why := r.reviewFailure(); !why.IsZero() {
		return why
	}
	review := r.Review
	var entries, candidates, unsure, marks msg.Text
	if len(r.Unsure) > 0 {
		unsure = msg.Plural("I could not check {count} unsure cell.", "I could not check {count} unsure cells.", len(r.Unsure))
	}
	if r.Marks.Unchecked && !r.FoundMistake() {
		marks = msg.New("Your board has pencil marks that I did not check, so a mistake may be there.")
	}
	switch {
	case len(review.Wrong) > 0:
		entries = msg.Plural("{count} entry is wrong.", "{count} entries are wrong.", len(review.Wrong))
	case len(review.Eliminated) > 0 || !unsure.IsZero() || !marks.IsZero():
		entries = msg.New("I found no wrong entry.")
	case review.Entries > 0:
		entries = msg.Plural("Your entry is right.", "All {count} entries are right.", review.Entries)
	default:
		entries = msg.New("There are no entries yet, only givens.")
	}
	if n := len(review.Eliminated); n > 0 {
		candidates = msg.Plural("In {count} cell, the right digit is missing from your candidates.", "In {count} cells, the right digit is missing from your candidates.", n)
	} else if n := len(r.Marks.Candidates); n > 0 && !r.FoundMistake() && marks.IsZero() {
		candidates = msg.New("Each of your lists of candidates has the right digit.")
	}
	if len(review.Wrong) == 0 && len(review.Eliminated) > 0 {
		entries, candidates = candidates, entries // the mistake comes first
	}
	return msg.Lines(entries, candidates, unsure, marks)
}

// PuzzleError says why the entries could not be compared with the puzzle's
// solution. It is nil if they could, or if nobody asked.
func (r Result) PuzzleError() *parser.Error {
	code, why := r.reviewFailure()
	if why.IsZero() {
		return nil
	}
	return &parser.Error{Code: code, Message: why.In(msg.English)}
}

func (r Result) reviewFailure() (parser.Code, msg.Text) {
	switch {
	case r.Review == nil || r.Review.Puzzle == Unique:
		return "", msg.Text{}
	case r.Review.Mismatch != nil:
		return PuzzleMismatch, DescribeError(r.Review.Mismatch)
	case r.rulesInDoubt():
		return PuzzleUnsound, msg.New("A rule of the original puzzle may mean something else, so I can't say which entries are wrong.")
	case len(r.Unsure) > 0 && !r.hasPuzzle && r.Link == nil: // one of them may be a given
		return PuzzleUnsound, msg.New("I can't look for wrong entries until I know every cell. Please fix the unsure cells first.")
	case r.Review.Puzzle == None && len(r.Unchecked) == 0:
		return PuzzleUnsound, msg.New("The original puzzle has no solution, so I can't say which entries are wrong.")
	case r.Review.Puzzle == Unknown:
		return PuzzleUnsound, msg.New("I couldn't solve the original puzzle in time, so I can't say which entries are wrong.")
	case len(r.Unchecked) > 0:
		return PuzzleUnsound, msg.New("The original puzzle has no single solution without the rules that were not checked, so I can't say which entries are wrong.")
	}
	return PuzzleUnsound, msg.New("The original puzzle has no single solution (it has several), so I can't say which entries are wrong.")
}

// MistakeCells names the cells in which a Review found a mistake.
func (r Result) MistakeCells() msg.Text {
	var wrong, eliminated msg.Text
	if len(r.Review.Wrong) > 0 {
		wrong = msg.New("Look again at {cells}.", CellList(r.Review.Wrong, 12))
	}
	if len(r.Review.Eliminated) > 0 {
		eliminated = msg.New("Look again at the candidates in {cells}.", CellList(r.Review.Eliminated, 12))
	}
	return msg.Lines(wrong, eliminated)
}
