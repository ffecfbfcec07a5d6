// Package verdict turns what the parser found into results, and results into
// words and JSON. Discord and the terminal share it, so they cannot disagree.
// It knows no markup: package reply lays results out as Discord posts.
package verdict

import (
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/parser"
	"sudokubot/validator"
)

// A Status sums up a result. All but Unreadable are values of the JSON field.
type Status string

const (
	Invalid           = Status(validator.Invalid)
	Incomplete        = Status(validator.Incomplete)
	Solved            = Status(validator.Solved)
	Uncertain  Status = "uncertain" // cells are in doubt, and the sure ones break no rule
	Unreadable Status = "unreadable"
)

// A Result is one board or near miss, with whatever has been asked about it.
type Result struct {
	parser.Match
	Spoiler bool     // it came behind a spoiler
	Outcome *Outcome // set once the solver has been asked about the board
	Review  *Review  // set once the entries have been compared with the puzzle's solution

	failure   msg.Text         // why there is no board, if the parser was not the one to say
	linkRules *validator.Rules // all that the link holds as data, if Board has fewer
	solved    *solvedBoard     // an earlier search, which need not be repeated
}

// The codes of failures that arise outside the parser.
const (
	CannotOpen     parser.Code = "cannot-open"
	PuzzleMismatch parser.Code = "puzzle-mismatch"
	PuzzleUnsound  parser.Code = "puzzle-unsound"
)

// Failed returns the result for input that gave no board.
func Failed(code parser.Code, why msg.Text) Result {
	return Result{Match: parser.Match{Err: &parser.Error{Code: code, Message: why.In(msg.English)}}, failure: why}
}

// One reads text that must hold exactly one board. The error is that of [Only].
func One(text string, opts ...parser.Option) (Result, error) {
	var results []Result
	for _, match := range parser.Find(text, opts...) {
		results = append(results, Result{Match: match})
	}
	return Only(results)
}

// Only returns the result if there is exactly one, and it is a board. The error
// is a [msg.Text] that may quote a little of the input.
func Only(results []Result) (Result, error) {
	for _, r := range results {
		if r.Err != nil {
			return Result{}, r.Reason()
		}
	}
	switch len(results) {
	case 0:
		return Result{}, NothingFound()
	case 1:
		return results[0], nil
	}
	return Result{}, msg.New("I found several boards there, and I need just one.")
}

// Status sums up the result. A rule broken by sure cells outweighs any doubt.
func (r Result) Status() Status {
	if r.Err != nil {
		return Unreadable
	}
	status := Status(validator.Check(r.Board).Status())
	if status != Invalid && len(r.Unsure) > 0 {
		return Uncertain
	}
	return status
}

// HasClues reports whether the board is checked against any cage, line or other clue.
func (r Result) HasClues() bool { return len(r.Board.Rules().ClueKinds()) > 0 }

// Grid returns what to draw. It marks wrong entries only if asked to.
func (r Result) Grid(markWrong bool) render.Grid {
	grid := render.Grid{Board: r.Board, Unsure: r.Unsure, Unchecked: r.Unchecked, Symbols: r.Symbols}
	if r.Link != nil {
		grid.Drawing = r.Link.Drawing
	}
	if markWrong && r.Review != nil {
		grid.Wrong = r.Review.Wrong
	}
	return grid
}
