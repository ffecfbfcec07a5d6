package layout

import (
	"math/bits"
	"slices"
	"strings"
)

// Evidence says how surely a grid was meant as a sudoku.
type Evidence int

// The degrees of evidence, from none up.
const (
	None      Evidence = iota
	Faint              // only if there is nothing better
	Plausible          // to somebody who expects a sudoku
	Small              // a bare 4x4 or 6x6 block, which any word of sudoku confirms
	Sure
)

// A census counts what a grid holds.
type census struct {
	cells, filled, unread int
	distinct, most        int // digits, and the cells that the commonest one fills
	highest               int
}

func censusOf(symbols string) census {
	c := census{cells: len(symbols)}
	var counts [17]int
	for _, symbol := range []byte(symbols) {
		if symbol == unread {
			c.unread++
		}
		counts[digitOf(symbol)]++
	}
	for digit, n := range counts {
		if digit > 0 && n > 0 {
			c.filled, c.distinct, c.most, c.highest = c.filled+n, c.distinct+1, max(c.most, n), digit
		}
	}
	return c
}

func (c census) blanks() int { return c.cells - c.filled - c.unread }

// digitOf returns the digit that a symbol stands for, or 0.
func digitOf(symbol byte) int {
	switch {
	case isDigit(symbol):
		return int(symbol - '0')
	case 'A' <= symbol && symbol <= 'G':
		return int(symbol-'A') + 10
	}
	return 0
}

// repeats counts the cells whose digit came before in the same group.
func repeats(symbols string, group func(cell int) int) int {
	var seen [16]uint32
	n := 0
	for i, symbol := range []byte(symbols) {
		bit := uint32(1) << digitOf(symbol) &^ 1
		n += bits.OnesCount32(seen[group(i)] & bit)
		seen[group(i)] |= bit
	}
	return n
}

// Weigh returns the evidence for a whole board that is written without boxes, with
// 0 or another symbol for its blanks.
func Weigh(cells string, size int, zeros bool) Evidence {
	return weighBoard(Grid{Size: size, Cells: cells}, false, zeros)
}

func weighBoard(g Grid, boxed, onlyDigits bool) Evidence {
	c, size := censusOf(g.Cells), g.Size
	switch {
	case size < 9 && !boxed && (c.filled < 3 || c.distinct < 2) && c.most < 2:
		return Faint
	case c.filled == 0, c.most > max(16, 2*size-2): // a blank form, minesweeper, a 0/1 matrix
		return Plausible
	case boxed:
		return Sure
	case size >= 9 && c.highest > 4 && (!onlyDigits || 5*c.blanks() >= c.cells):
		return Sure
	}
	height, width := boxShape(size)
	inRows := repeats(g.Cells, func(i int) int { return i / size })
	inColumns := repeats(g.Cells, func(i int) int { return i % size })
	inBoxes := repeats(g.Cells, func(i int) int { return i/size/height*height + i%size/width })
	switch {
	case size < 9 && inRows+inColumns+inBoxes > 0:
		return Small
	case c.highest <= 4 && c.filled > 16 && 3*inBoxes >= c.filled: // a sparse minesweeper
		return Plausible
	case 6*min(inRows, inColumns) >= c.cells: // as many as random digits have
		return Plausible
	}
	return Sure
}

// weigh returns the evidence for a grid that the table made of the rows.
func (t *table) weigh(g Grid, rows []row) Evidence {
	boxed := t.showsBoxes(rows, g.Tall)
	// Numbers in a table that happen to line up leave most columns empty.
	if !boxed || breaksOf(rows, gapRule) == 0 {
		if isPositional(rows) && emptyColumns(rows, t.size) > t.size/4 {
			return None
		}
	}
	if g.Fault == nil {
		e := weighBoard(g, boxed, t.hasOnlyDigits(rows))
		if e == Small && t.labelled && isFirstLabel(outerWord(rows[0].text, left).text) && outerWord(rows[0].text, left).text != "0" && t.hasHeader() {
			return Sure
		}
		return e
	}
	damaged, inRows := 0, 0
	for _, r := range rows {
		if !t.reads(r) {
			damaged++
		}
		inRows += repeats(r.symbols, func(int) int { return 0 })
	}
	missing := (len(rows) + t.size/2) / t.size * t.size
	missing = max(len(rows)-max(missing, t.size), max(missing, t.size)-len(rows))
	return weighNearMiss(censusOf(g.Cells), t.size, damage{rows: damaged, missingRows: missing, repeats: inRows, boxed: boxed})
}

func (t *table) hasHeader() bool {
	return slices.ContainsFunc(t.rows, func(r row) bool { return !r.labelled && countsUp(r.cells) })
}

// hasOnlyDigits reports whether the rows could be plain numbers.
func (t *table) hasOnlyDigits(rows []row) bool {
	return !slices.ContainsFunc(rows, func(r row) bool { return strings.ContainsAny(r.symbols, string(Empty)+string(Query)) })
}

func isPositional(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		return len(r.cells) > 1 && r.cells[1].before == jointOther && !strings.Contains(r.text, `"`)
	})
}

func emptyColumns(rows []row, size int) int {
	empty := 0
	for col := range size {
		if !slices.ContainsFunc(rows, func(r row) bool { return col < len(r.symbols) && digitOf(r.symbols[col]) > 0 }) {
			empty++
		}
	}
	return empty
}

// weighFlat returns the evidence for a grid that the table made of its one row.
func (t *table) weighFlat(g Grid) Evidence {
	if g.Fault == nil {
		return weighBoard(g, t.size < 9 && t.rows[0].hasRules(), t.hasOnlyDigits(t.rows))
	}
	c := censusOf(g.Cells)
	off := max(c.cells-t.size*t.size, t.size*t.size-c.cells)
	d := damage{rows: max(1, c.unread), boxed: t.rows[0].hasRules()}
	switch {
	case off <= slack(t.size):
	case off == t.size && len(groupsOf(t.rows[0].cells, ^joint(0))) > 1:
		d.missingRows = 1
	case c.cells < 3*t.size-2 || c.cells > 3*t.size*t.size:
		return None
	default:
		d.missingRows = 2
	}
	// With no rows to look in, a long number shows by having few blanks.
	if t.hasOnlyDigits(t.rows) && c.blanks() > 0 && 4*c.blanks() < c.cells && d.missingRows > 0 {
		return None
	}
	return weighNearMiss(c, t.size, d)
}

func (r row) hasRules() bool { return strings.IndexByte(r.text, ruleMark) >= 0 }

// damage says how far a near miss is from a board.
type damage struct {
	rows        int // that have the wrong length or a bad cell
	missingRows int // or extra ones
	repeats     int // within rows
	boxed       bool
}

// weighNearMiss reports a near miss only if nearly all of it has a sudoku's shape,
// and its digits are spread as a puzzle's are.
func weighNearMiss(c census, size int, d damage) Evidence {
	boards := max(1, (c.cells+size*size/2)/(size*size))
	spread := c.distinct >= size/2 && c.filled >= size-1 && c.most <= (size+size/3)*boards && 8*d.repeats <= c.filled+8
	hasBlanks := 5*c.blanks() >= c.cells
	nearly := d.rows+d.missingRows <= slack(size)*boards && d.missingRows <= 1 && c.unread <= slack(size)*boards
	switch {
	case c.unread > size*boards || c.filled == 0 && !nearly:
		return None
	case nearly && spread && d.boxed, nearly && spread && hasBlanks && size >= 9:
		return Sure
	case nearly && spread && hasBlanks:
		return Small
	case nearly && (size >= 9 || d.boxed), size >= 9 && spread && 2*c.cells > size*size && c.unread <= slack(size):
		return Plausible
	case spread && c.unread <= slack(size) && (hasBlanks || nearly) && (size >= 9 || d.missingRows <= 1):
		return Faint
	}
	return None
}
