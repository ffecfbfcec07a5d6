// Package render shows a checked board: as a text grid that can be copied and
// pasted back, and as a picture.
//
// Nothing depends on colour alone:
//
//	             text   picture
//	duplicate    [8]    in a red frame; its group is tinted, or a line joins it to the other
//	broken clue  [8]    red, with a "!"
//	wrong entry  (8)    on a purple disc
//	eliminated   {.}    a "!" on a purple diamond
//	unsure cell   ?     a question mark on yellow
//	given         8     bold and black, as is every digit if the givens are unknown
//	entry         8     lighter and blue
//
// A picture is a [drawing]: shapes in layers. A board with clues, or with what
// its setter drew, is painted whole, in full colour. Any other is put together
// from tiles (see [tiler]), which is many times faster. To draw a new kind of
// clue, add it to [clueDrawings].
package render

import (
	"cmp"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// maxSize is the number of rows of the largest board.
const maxSize = 16

// A Grid is a board and what is known about it beyond its duplicates and broken
// clues, which are found here. Its cells must lie on the board.
type Grid struct {
	Board     validator.Board
	Wrong     []validator.Cell // entries that differ from the solution
	Unsure    []validator.Cell // cells that could not be read; they break no rule
	Unchecked []source.Rule    // the puzzle's rules that were not checked

	Eliminated []validator.Cell // blank cells whose candidates lack the right digit
	Drawing    *source.Drawing  // what the setter drew, or nil
	Symbols    source.Symbols
}

// A mark is what singles out a cell. A cell that earns several has the greatest.
type mark uint8

const (
	unmarked     mark = iota
	inBrokenClue      // one of the digits that break a clue together
	clashing          // a duplicate, or one of two digits that a clue keeps apart
	wrong
	eliminated
	unsure
)

// An annotated board has been checked, and has a mark for each cell.
type annotated struct {
	board      validator.Board // with the unsure cells blank
	conflicts  []validator.Conflict
	violations []validator.Violation
	marks      [maxSize][maxSize]mark
	symbols    source.Symbols
	drawn      *source.Drawing // never nil
}

func annotate(g Grid) *annotated {
	a := &annotated{board: g.Board, symbols: g.Symbols, drawn: cmp.Or(g.Drawing, new(source.Drawing))}
	for _, c := range g.Unsure {
		a.board = a.board.WithDigit(c, 0)
	}
	report := validator.Check(a.board)
	a.conflicts, a.violations = report.Conflicts(), report.Violations()
	for _, v := range a.violations {
		// A dot shows its own two digits, and frames would hide it.
		isDot := len(v.Clue.Cells) == 2 && clueDrawings[v.Clue.Kind] != nil
		if v.Fault == validator.RepeatedDigit || v.Fault == validator.WrongPair && !isDot {
			a.mark(clashing, v.At...)
			continue
		}
		for _, c := range v.Cells {
			if a.board.Digit(c) != 0 {
				a.mark(inBrokenClue, c)
			}
		}
	}
	for _, conflict := range a.conflicts {
		a.mark(clashing, conflict.Cells...)
	}
	a.mark(wrong, g.Wrong...)
	a.mark(eliminated, g.Eliminated...)
	a.mark(unsure, g.Unsure...)
	return a
}

func (a *annotated) mark(m mark, cells ...validator.Cell) {
	for _, c := range cells {
		a.marks[c.Row][c.Col] = max(a.marks[c.Row][c.Col], m)
	}
}

// symbol returns what a cell shows.
func (a *annotated) symbol(c validator.Cell) rune {
	if a.marks[c.Row][c.Col] == unsure {
		return '?'
	}
	return a.symbols.Of(a.board.Digit(c))
}

func (a *annotated) hasDrawing() bool {
	return len(a.drawn.Lines)+len(a.drawn.Shapes)+len(a.drawn.Cages) > 0 || a.drawn.Partial
}

// borderLeft reports whether a box or region ends to the left of an inner cell.
func borderLeft(rules validator.Rules, c validator.Cell) bool {
	return c.Col > 0 && rules.Region(c) != rules.Region(validator.Cell{Row: c.Row, Col: c.Col - 1})
}

// borderAbove reports whether a box or region ends above an inner cell.
func borderAbove(rules validator.Rules, c validator.Cell) bool {
	return c.Row > 0 && rules.Region(c) != rules.Region(validator.Cell{Row: c.Row - 1, Col: c.Col})
}
