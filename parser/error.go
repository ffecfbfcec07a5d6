package parser

import "sudokubot/parser/internal/reason"

// A Code names a kind of [Error] for programs. Its values never change.
type Code string

// The kinds of error.
const (
	NoBoard       Code = "no-board"       // nothing that looks like a sudoku
	SeveralBoards Code = "several-boards" // more than the one board that [Parse] reads
	RowLength     Code = "row-length"     // a row has too few or too many cells
	RowCount      Code = "row-count"      // a grid has too few or too many rows
	CellCount     Code = "cell-count"     // a board without rows has too few or too many cells
	BadCell       Code = "bad-cell"       // a cell is neither a digit of the board nor a blank
	BadSize       Code = "bad-size"       // a board is too large, or of a size that needs regions and has none
	BadRules      Code = "bad-rules"      // the rules or regions under a grid cannot be read
	BadLink       Code = "bad-link"       // a puzzle link is damaged, or holds only an id
	BadPicture    Code = "bad-picture"    // an image is damaged, too unclear, or of a kind that is not read
	BadEncoding   Code = "bad-encoding"   // a file is neither UTF-8 nor UTF-16 with a byte-order mark
	TooLarge      Code = "too-large"      // the input is past a limit

	// UncheckedRules comes from [Parse] with a board that lacks some of its puzzle's rules.
	UncheckedRules Code = "unchecked-rules"
)

// An Error says why input could not be read as a board.
// Duplicates are never an Error: such a board is read as it was written.
type Error struct {
	Code Code
	Line int // the line of the input, from 1, or 0 if none applies
	Row  int // the row of the board, from 1, or 0 if none applies

	// Message is a sentence for a person.
	// Of the input it quotes at most one character, a short number or a cell's name.
	Message string

	reason reason.Sentence
}

func newError(code Code, line int, why reason.Sentence) *Error {
	return &Error{Code: code, Line: line, Message: why.Error(), reason: why}
}

// Reason returns the Message in parts, for translating it: an English format
// with placeholders such as {row}, and the value of each by its name. Where the
// wording depends on a number, that is {count}, and the format is the plural one.
// Formats are wording, and may change. The format is empty for an Error that
// this package did not make.
func (e *Error) Reason() (format string, args map[string]string) {
	return e.reason.Format(), e.reason.Args()
}

// Error returns the Message.
func (e *Error) Error() string { return e.Message }
