// Package verdict turns what the parser found into results, and results into
// words and JSON. Discord and the terminal share it, so they cannot disagree.
// It knows no markup: package reply dresses results as Discord posts.
package verdict

import (
	"errors"
	"slices"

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
	Uncertain  Status = "uncertain" // cells are in doubt, and no sure digit repeats
	Unreadable Status = "unreadable"
)

// A Result is one board or near miss, with whatever has been asked about it.
type Result struct {
	parser.Match
	Spoiler bool     // it came behind a spoiler
	Outcome *Outcome // set once the solver has been asked about the board
	Review  *Review  // set once the entries have been held against the puzzle
}

// The codes of failures that arise outside the parser.
const (
	CannotOpen     parser.Code = "cannot-open"
	PuzzleMismatch parser.Code = "puzzle-mismatch"
	PuzzleUnsound  parser.Code = "puzzle-unsound"
)

// Failure returns the result for input that gave no board.
func Failure(code parser.Code, sentence string) Result {
	return Result{Match: parser.Match{Err: &parser.Error{Code: code, Message: sentence}}}
}

// One reads text that must hold exactly one board. The error is a sentence for
// a person, and quotes at most one character of the text.
func One(text string) (Result, error) {
	matches := parser.Find(text)
	for _, match := range matches {
		if match.Err != nil {
			return Result{}, sentence(match.Err.Message)
		}
	}
	switch len(matches) {
	case 0:
		return Result{}, sentence(NoBoard)
	case 1:
		return Result{Match: matches[0]}, nil
	}
	return Result{}, sentence("I found " + Counted(len(matches), "board", "boards") + " there, and I need just one.")
}

// sentence makes an error that is shown to a person as it stands.
func sentence(text string) error { return errors.New(text) }

// Status sums up the result. Duplicates among sure cells outweigh any doubt.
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

// Grid returns what to draw. It marks wrong entries only if asked to.
func (r Result) Grid(markWrong bool) render.Grid {
	grid := render.Grid{Board: r.Board, Unsure: r.Unsure, Unchecked: r.Unchecked}
	if markWrong && r.Review != nil {
		grid.Wrong = r.Review.Wrong
	}
	return grid
}

// WithExtras returns the result under more rules.
func (r Result) WithExtras(extras validator.Extras) Result {
	if r.Err == nil && extras != 0 {
		r.Board, _ = r.Board.WithRules(r.Board.Rules().With(extras)) // the size is the same
	}
	return r
}

// WithPuzzle returns the result with the rules and givens of its original
// puzzle. If the givens do not fit, Review says why. The rules hold even then:
// a slip in one given must not have a jigsaw judged by boxes.
func (r Result) WithPuzzle(puzzle Result) Result {
	if r.Err != nil {
		return r
	}
	if r = r.withRulesOf(puzzle); len(r.Unsure) > 0 {
		return r
	}
	clues, known := puzzle.Board.Puzzle()
	if !known {
		clues = puzzle.Board
	}
	if clues.Empty() == clues.Size()*clues.Size() {
		r.Review = &Review{Puzzle: Several}
	} else if board, err := r.Board.WithGivens(clues); err != nil {
		r.Review = &Review{Mismatch: err}
	} else {
		r.Board = board
	}
	return r
}

func (r Result) withRulesOf(puzzle Result) Result {
	rules, added := r.Board.Rules(), puzzle.Board.Rules()
	if rules.Size() != added.Size() {
		return r
	}
	if added.Jigsaw() {
		rules, added = added, rules
	}
	r.Board, _ = r.Board.WithRules(rules.With(added.Extras())) // the size is the same
	for _, name := range puzzle.Unchecked {
		if !slices.Contains(r.Unchecked, name) {
			r.Unchecked = append(slices.Clip(r.Unchecked), name)
		}
	}
	return r
}

// ruleNames lists the checked rules that plain sudoku does not have.
func (r Result) ruleNames() []string {
	rules := r.Board.Rules()
	names := rules.Extras().Names()
	if rules.Jigsaw() {
		names = append(names, "jigsaw")
	}
	return names
}
