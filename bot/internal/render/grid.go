// Package render shows a checked board: as a text grid that can be copied and
// pasted back, and as a picture.
//
// Nothing depends on colour alone:
//
//	             text   picture
//	duplicate    [8]    in a red frame, its group tinted
//	wrong entry  (8)    on a purple disc
//	unsure cell   ?     a question mark on yellow
//	given         8     bold and black, as is every digit if the givens are unknown
//	entry         8     lighter and blue
//
// A picture is put together from tiles, one for each look of a cell, which are
// painted when first needed and then kept. It has 16 colours, so two pixels
// fit in a byte and there is little to compress.
package render

import "sudokubot/validator"

// maxSize is the number of rows of the largest board.
const maxSize = 16

// A Grid is a board and what is known about it beyond its duplicates, which
// are found here. Its cells must lie on the board.
type Grid struct {
	Board     validator.Board
	Wrong     []validator.Cell // entries that differ from the solution
	Unsure    []validator.Cell // cells that could not be read; they duplicate nothing
	Unchecked []string         // the puzzle's rules that were not checked
}

// A mark is what singles out a cell. A later one hides an earlier one.
type mark uint8

const (
	unmarked mark = iota
	duplicate
	wrong
	unsure
)

// An annotated board has a mark for each cell.
type annotated struct {
	board  validator.Board // with the unsure cells blank
	report validator.Report
	marks  [maxSize][maxSize]mark
}

func annotate(g Grid) annotated {
	a := annotated{board: g.Board}
	for _, c := range g.Unsure {
		a.board = a.board.WithDigit(c, 0)
	}
	a.report = validator.Check(a.board)
	for c := range a.board.Rules().Cells() {
		if a.report.InConflict(c) {
			a.marks[c.Row][c.Col] = duplicate
		}
	}
	for _, c := range g.Wrong {
		a.marks[c.Row][c.Col] = wrong
	}
	for _, c := range g.Unsure {
		a.marks[c.Row][c.Col] = unsure
	}
	return a
}

// borderLeft reports whether a box or region ends to the left of an inner cell.
func borderLeft(rules validator.Rules, c validator.Cell) bool {
	return c.Col > 0 && rules.Region(c) != rules.Region(validator.Cell{Row: c.Row, Col: c.Col - 1})
}

// borderAbove reports whether a box or region ends above an inner cell.
func borderAbove(rules validator.Rules, c validator.Cell) bool {
	return c.Row > 0 && rules.Region(c) != rules.Region(validator.Cell{Row: c.Row - 1, Col: c.Col})
}
