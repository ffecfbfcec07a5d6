package verdict

import (
	"strconv"

	"sudokubot/parser"
	"sudokubot/validator"
)

// Diagnosis puts the Outcome and the Review into sentences. None of them gives
// away a right digit, and none names a wrong entry.
func (r Result) Diagnosis() []string {
	var sentences []string
	if r.Outcome != nil {
		sentences = r.outcomeWords()
	}
	if r.Review != nil {
		sentences = append(sentences, r.reviewWords())
	}
	return sentences
}

func (r Result) outcomeWords() []string {
	partial := len(r.Unchecked) > 0
	switch r.Outcome.Count {
	case None:
		sentences := []string{"No: as it stands, this board has no solution."}
		if end, plain := validator.FindDeadEnd(r.Board); plain && r.Status() != Invalid {
			sentences = append(sentences, describeDeadEnd(r.Board.Size(), end))
		}
		return sentences
	case Unique:
		if partial {
			return []string{"By the rules that I check, it has exactly one solution. Its extra rules were not checked, and could rule that one out."}
		}
		return []string{"Yes: this board has exactly one solution."}
	case Several:
		if partial {
			return []string{"I can't tell: the rules that I check leave it open, and its extra rules were not checked."}
		}
		return []string{"Yes, but it has several solutions. Two of them differ at " + cellList(r.Outcome.Differ, 4) + "."}
	}
	if len(r.Unsure) > 0 {
		return []string{"I can't tell whether it can be solved while cells are in doubt."}
	}
	return []string{"I couldn't decide in time whether it can be solved."}
}

func describeDeadEnd(size int, end validator.DeadEnd) string {
	if end.Digit == 0 {
		return end.Cell.String() + " has no digit left."
	}
	return digitName(end.Digit) + " has no place " + inGroup(size, end.Kind, end.Index) + "."
}

func (r Result) reviewWords() string {
	if failure := r.PuzzleError(); failure != nil {
		return failure.Message
	}
	switch review := r.Review; {
	case len(review.Wrong) > 0:
		return Counted(len(review.Wrong), "entry is", "entries are") + " wrong."
	case review.Entries == 0:
		return "There are no entries yet, only givens."
	case review.Entries == 1:
		return "Your 1 entry is right."
	default:
		return "All " + strconv.Itoa(review.Entries) + " entries are right."
	}
}

// PuzzleError says why the entries could not be held against the puzzle.
// It is nil if they could, or if nobody asked.
func (r Result) PuzzleError() *parser.Error {
	if r.Review == nil || r.Review.Puzzle == Unique {
		return nil
	}
	if r.Review.Mismatch != nil {
		return &parser.Error{Code: PuzzleMismatch, Message: "That puzzle does not match this board: " + r.Review.Mismatch.Error() + "."}
	}
	var reason string
	switch {
	case r.Review.Puzzle == None:
		reason = "The original puzzle has no solution"
	case r.Review.Puzzle == Unknown:
		reason = "I couldn't solve the original puzzle in time"
	case len(r.Unchecked) > 0:
		reason = "The original puzzle has no single solution without the rules that were not checked"
	default:
		reason = "The original puzzle has no single solution (it has several)"
	}
	return &parser.Error{Code: PuzzleUnsound, Message: reason + ", so I can't say which entries are wrong."}
}

// WrongCells names the wrong entries of a Review that found some.
func (r Result) WrongCells() string {
	return "Marked in round brackets: " + cellList(r.Review.Wrong, 12) + "."
}
