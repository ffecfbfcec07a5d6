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

// Weigh returns the evidence for a whole board that is written without boxes.
func Weigh(cells string, size int) Evidence { return weighBoard(cells, size, false) }

func weighBoard(cells string, size int, boxed bool) Evidence {
	c := censusOf(cells)
	switch {
	case size < 9 && !boxed && c.filled < 3 && c.most < 2:
		return Faint
	case c.filled == 0, c.most > max(16, 2*size-2): // a blank form, minesweeper, a 0/1 matrix
		return Plausible
	case boxed:
		return Sure
	case size >= 9 && c.filled > size && isGraph(cells, size):
		return Plausible
	case size == 9 && c.highest > 4 && 3*c.blanks() >= c.cells:
		return Sure
	}
	height, width := boxShape(size)
	inRows := repeats(cells, func(i int) int { return i / size })
	inColumns := repeats(cells, func(i int) int { return i % size })
	inBoxes := repeats(cells, func(i int) int { return i/size/height*height + i%size/width })
	switch {
	case size < 9 && (inRows+inColumns+inBoxes > 0 || c.distinct < 2 || c.filled < size):
		return Small
	case size == 16 && c.blanks() > 0 && (6*inRows > c.filled || c.filled > size && c.distinct < size/2): // a dump
		return Plausible
	case c.filled <= 16:
		return Sure
	case c.highest <= 4 && 3*inBoxes >= c.filled: // a sparse minesweeper
		return Plausible
	case 6*min(inRows, inColumns) >= c.filled: // random digits
		return Plausible
	}
	return Sure
}

// isGraph reports whether cells are symmetric about an empty diagonal, as the
// weights of a graph's edges are.
func isGraph(cells string, size int) bool {
	for row := range size {
		for col := range row + 1 {
			if cell := cells[row*size+col]; cell != cells[col*size+row] || row == col && digitOf(cell) > 0 {
				return false
			}
		}
	}
	return true
}

// weigh returns the evidence for a grid that the table made of the rows.
func (t *table) weigh(g Grid, rows []row) Evidence {
	boxed := t.showsBoxes(rows, g.Tall)
	if g.Fault != nil {
		return min(t.damageOf(rows, boxed).weigh(censusOf(g.Cells), t.size), t.tidiness(rows, boxed))
	}
	boxed = boxed || t.showsLabels(rows)
	return min(weighBoard(g.Cells, t.size, boxed), t.tidiness(rows, boxed))
}

// tidiness returns the most evidence that rows can give, by how they are written.
// A few low digits turn up by chance in any text, so a small board must look like one.
func (t *table) tidiness(rows []row, boxed bool) Evidence {
	zeros, blanks, untidy := 0, 0, 0
	for i, r := range rows {
		zeros += strings.Count(r.symbols, "0")
		blanks += strings.Count(r.symbols, string(Empty))
		if styleOf(r) != styleOf(rows[0]) || i > 0 && r.gap&gapProse != 0 || !hasPlainGroups(r.cells, t.size) {
			untidy++
		}
	}
	twoBlanks := min(zeros, blanks)
	switch {
	case boxed || t.size == 16:
	case t.size < 9 && (untidy > 0 || twoBlanks > 1):
		return Faint
	case twoBlanks >= t.size, len(rows) == 1 && blanks == 1 && zeros > 1 && len(rows[0].cells) != 81: // a long decimal
		return Plausible
	}
	return Sure
}

// hasPlainGroups reports whether cells are all apart, or packed in rows, or are one
// row packed in boxes.
func hasPlainGroups(cells []cell, size int) bool {
	_, width := boxShape(size)
	groups := groupsOf(cells, ^joint(0))
	if len(groups) == 0 || slices.Max(groups) == 1 || slices.Min(groups) >= size-1 {
		return true
	}
	return len(cells) <= size+1 && len(groups) == size/width
}

// showsLabels reports whether rows and columns are both named as solvers name
// them. Programs count from 0.
func (t *table) showsLabels(rows []row) bool {
	first := outerWord(rows[0].text, left).text
	return rows[0].labelled && isFirstLabel(first) && first != "0" &&
		slices.ContainsFunc(t.rows, func(r row) bool { return !r.labelled && countsUp(r.cells) })
}

// weighFlat returns the evidence for a grid that the table made of its one row.
func (t *table) weighFlat(g Grid) Evidence {
	r := t.rows[0]
	boxed := strings.IndexByte(r.text, ruleMark) >= 0
	limit := t.tidiness(t.rows, boxed)
	if t.size < 9 && !boxed && !measureOf(r.text).is(len(r.cells)) {
		limit = None // picked out of other numbers
	}
	if g.Fault == nil {
		return min(weighBoard(g.Cells, t.size, boxed), limit)
	}
	c := censusOf(g.Cells)
	d := damage{rows: max(1, c.unread), unread: c.unread, boxed: boxed}
	switch off := distance(c.cells, t.size*t.size); {
	case t.size < 9 && c.unread > 0 && !boxed, c.cells < 3*t.size-2, c.cells > 3*t.size*t.size:
		return None
	case off <= slack(t.size):
	case c.blanks() > 0 && 4*c.blanks() < c.cells && !strings.Contains(r.symbols, string(Empty)):
		return None // a long number
	case off == t.size && len(groupsOf(r.cells, ^joint(0))) > 1:
		d.missingRows = 1
	default:
		d.missingRows = 2
	}
	return min(d.weigh(c, t.size), limit)
}
