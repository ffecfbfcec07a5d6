package layout

import (
	"math/bits"
	"strings"
)

// grid makes a board, or a near miss, of as many rows as the table's size.
func (t *table) grid(rows []row) Grid {
	g := t.draft(rows)
	g.Fault = t.faultIn(rows, g.Tall)
	if g.Fault == nil {
		g.Givens = givensOf(g.Cells, "u", rows...)
	}
	g.Evidence = t.weigh(g, rows)
	g.place(rows[0].piece, rows[len(rows)-1].piece)
	return g
}

func (t *table) draft(rows []row) Grid {
	var symbols strings.Builder
	for _, r := range rows {
		symbols.WriteString(r.symbols)
	}
	bars, _ := commonest(rows, barsOf)
	tall := t.size == 6 && (bars == every(2, 6) || bars == 0 && breaksOf(rows, gapRule) == every(3, 6))
	return Grid{Size: t.size, Cells: resolveZeros(symbols.String(), t.size), Tall: tall}
}

// givensOf returns the cells without those marked as entries, or "" if none is.
func givensOf(symbols, entryMark string, rows ...row) string {
	var givens []byte
	i := 0
	for _, r := range rows {
		for _, c := range r.cells {
			if strings.HasPrefix(c.text, entryMark) {
				if givens == nil {
					givens = []byte(symbols)
				}
				givens[i] = Empty
			}
			i++
		}
	}
	return string(givens)
}

// drawnBox returns the rows and columns of a box, which a tall one has swapped.
func (t *table) drawnBox(tall bool) (height, width int) {
	if height, width = boxShape(t.size); tall {
		return width, height
	}
	return height, width
}

// faultIn returns the first fault in a board's rows, or nil.
func (t *table) faultIn(rows []row, tall bool) *Fault {
	height, width := t.drawnBox(tall)
	for i, r := range rows {
		if f := t.faultInRow(r, i+1, width); f != nil {
			f.Line = r.line
			return f
		}
	}
	// Lines between rows must run along the boxes, or else rows are missing in one
	// band and extra in another. Markdown rules off its first row.
	everyRow, bands := every(1, t.size), every(height, t.size)
	for _, kind := range [...]gap{gapRule, gapNest, gapProse, gapColumn} {
		breaks := breaksOf(rows, kind)
		stray := breaks &^ bands
		switch {
		case kind == gapColumn:
			stray = breaks
		case bits.OnesCount(uint(everyRow&^breaks)) <= 1:
			stray = 0
		case kind == gapRule && breaks == 1<<1:
			stray = 0
		case kind == gapProse: // a remark may stand anywhere, but not cut off one row
			stray &= 1<<1 | 1<<(t.size-1)
		}
		if stray != 0 {
			return bandFault(bits.TrailingZeros(uint(stray)))
		}
	}
	return nil
}

func (t *table) faultInRow(r row, number, boxWidth int) *Fault {
	switch bars := barsOf(r); {
	case r.isMisaligned():
		return misalignedFault(number)
	case !t.fits(r):
		return rowLengthFault(number, len(r.cells), t.size)
	case !t.reads(r):
		col := strings.IndexByte(r.symbols, unread)
		return badCellFault(number, col+1, r.cells[col].text, t.size)
	case bars&^every(boxWidth, t.size) != 0 && bits.OnesCount(uint(bars)) <= t.size/2:
		return misalignedFault(number)
	}
	return nil
}

// places is a set of places between rows or cells: bit n is the place after n.
type places uint32

// every returns the places after each step rows or cells, within the board.
func every(step, size int) (p places) {
	for n := step; n < size; n += step {
		p |= 1 << n
	}
	return p
}

// barsOf returns where a row has single bars. Double ones may be a spoiler's.
func barsOf(r row) (p places) {
	for n := 1; n < min(len(r.cells), longestRow); n++ {
		if r.cells[n].before&(jointBar|jointBars) == jointBar {
			p |= 1 << n
		}
	}
	return p
}

// breaksOf returns where a kind of gap stands between rows.
func breaksOf(rows []row, kind gap) (p places) {
	for n := 1; n < min(len(rows), longestRow); n++ {
		if rows[n].gap&kind != 0 {
			p |= 1 << n
		}
	}
	return p
}

// showsBoxes reports whether rows are drawn as only a sudoku is: with bars or
// rules along the boxes, or with rules all through.
func (t *table) showsBoxes(rows []row, tall bool) bool {
	height, width := t.drawnBox(tall)
	barred := countFunc(rows, func(r row) bool { return barsOf(r) == every(width, t.size) })
	rules := breaksOf(rows, gapRule)
	return barred >= len(rows)-slack(t.size) || rules == every(height, t.size) || rules == every(1, t.size)
}
