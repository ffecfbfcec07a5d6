// Package parser reads sudoku boards from whatever a person pastes.
package parser

import (
	"context"
	"fmt"
	"io"
	"iter"
	"strings"

	"sudokubot/validator"
)

// A Match is one board, or one near miss, found in the input.
type Match struct {
	Board      validator.Board
	Err        *Error
	Line       int
	Start, End int
	Unchecked  []string
	Unsure     []validator.Cell
	Picture    bool
}

// An Option changes how input is read.
type Option func(*options)

type options struct{ unasked bool }

// Unasked says that nobody asked for a check.
func Unasked() Option { return func(o *options) { o.unasked = true } }

// Parse reads exactly one board.
func Parse(text string, opts ...Option) (validator.Board, error) {
	switch found := Find(text, opts...); {
	case len(found) == 0:
		return validator.Board{}, &Error{Code: NoBoard, Message: "I found no sudoku board."}
	case found[0].Err != nil:
		return validator.Board{}, found[0].Err
	case len(found) > 1:
		return validator.Board{}, &Error{Code: SeveralBoards, Message: "I found several boards; I need just one."}
	default:
		return found[0].Board, nil
	}
}

// Find returns the boards and near misses of a text in reading order.
func Find(text string, opts ...Option) []Match {
	var found []Match
	var rows []string
	var grid Match
	add := func(m Match, cells string) {
		m.Board, _ = validator.NewBoard(validator.Rules{}, cells)
		found = append(found, m)
	}
	number, end := 0, 0
	for line := range strings.Lines(text) {
		number, end = number+1, end+len(line)
		here := Match{Line: number, Start: end - len(line), End: end}
		cells := cellsOf(line)
		switch n := len(cells); {
		case n == 81:
			add(here, cells)
		case n == 80 || n == 82:
			here.Err = &Error{Code: CellCount, Line: number, Message: fmt.Sprintf("I count %d cells; I need 81. Use . for a blank.", n)}
			found = append(found, here)
		case n >= 8 && n <= 10 && !strings.HasPrefix(line, "   1  2  3"):
			if len(rows) == 0 {
				grid = here
			}
			if n == 10 && cells[0] == byte('1'+len(rows)) && line[1] == ' ' {
				cells = cells[1:]
			}
			if len(cells) != 9 && grid.Err == nil {
				grid.Err = &Error{Code: RowLength, Line: number, Row: len(rows) + 1,
					Message: fmt.Sprintf("Row %d has %d cells; I need 9. Use . for a blank.", len(rows)+1, n)}
			}
			if rows = append(rows, cells); len(rows) == 9 {
				grid.End = end
				add(grid, strings.Join(rows, ""))
				rows = nil
			}
		}
	}
	return found
}

// cellsOf returns the digits and dots of a line's words that have no letter.
func cellsOf(line string) string {
	var cells []byte
	for word := range strings.FieldsSeq(line) {
		if strings.ContainsAny(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz@") {
			continue
		}
		for _, c := range []byte(word) {
			if c == '.' || '0' <= c && c <= '9' {
				cells = append(cells, c)
			}
		}
	}
	return string(cells)
}

// Scan yields the boards and near misses of a file.
func Scan(ctx context.Context, r io.Reader, opts ...Option) iter.Seq2[Match, error] {
	return func(yield func(Match, error) bool) {
		data, err := io.ReadAll(r)
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			yield(Match{}, err)
			return
		}
		for _, m := range Find(Decode(data), opts...) {
			if !yield(m, nil) {
				return
			}
		}
	}
}

// Decode returns the text of a small file, with \n line ends and no byte-order mark.
func Decode(data []byte) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(data))
}
