package layout

import (
	"math/bits"
	"strings"

	"sudokubot/parser/internal/reason"
)

// faultIn returns the first fault in the shape of a board's rows, or nil.
func (t *table) faultIn(rows []row, tall bool) *Fault {
	height, width := BoxShape(t.size, tall)
	for i, r := range rows {
		if f := t.faultInRow(r, i+1, width); f != nil {
			f.Line = r.line.number
			return f
		}
	}
	// Lines between rows must run along the boxes, or else rows are missing in one
	// band and extra in another.
	everyRow, bands := every(1, t.size), every(height, t.size)
	for _, kind := range [...]fragmentSeparator{borderLine, listEnd, proseLine, nextColumn} {
		breaks := breaksOf(rows, kind)
		stray := breaks &^ bands
		switch {
		case kind == nextColumn:
			stray = breaks
		case bits.OnesCount(uint(everyRow&^breaks)) <= 1:
			stray = 0
		case kind == borderLine && breaks == 1<<1 && strings.Count(rows[0].text, "|") >= t.size-1: // Markdown's, under the first row
			stray = 0
		case kind == borderLine && t.alphabet.main == '-' && breaks != bands: // a lone one may be an empty row
			stray = breaks
		case kind == proseLine: // a remark may stand anywhere, but not cut off one row
			stray &= 1<<1 | 1<<(t.size-1)
		}
		if stray != 0 {
			return bandFault(bits.TrailingZeros(uint(stray)))
		}
	}
	if t.alphabet.letters != 0 && !t.alphabet.isAToP(t.size) {
		return &Fault{Kind: BadCell, Why: reason.New("That grid is written in letters. Write it with the digits 1 to {size}, and I can check it.", t.size)}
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
	case bars&^every(boxWidth, t.size) != 0 && bits.OnesCount(uint(bars)) <= t.size/2 && hasBoxes(t.size):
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
	for n := 1; n < min(len(r.cells), maxSize); n++ {
		if r.cells[n].before&(bar|doubleBar) == bar {
			p |= 1 << n
		}
	}
	return p
}

// breaksOf returns where a kind of separator stands between rows.
func breaksOf(rows []row, kind fragmentSeparator) (p places) {
	for n := 1; n < min(len(rows), maxSize); n++ {
		if rows[n].separator&kind != 0 {
			p |= 1 << n
		}
	}
	return p
}

// isTall reports whether the boxes are drawn higher than they are wide: with bars or,
// failing those, with borders or empty lines.
func (t *table) isTall(rows []row) bool {
	height, width := BoxShape(t.size, true)
	bars, _ := commonest(rows, barsOf)
	switch bands := every(height, t.size); {
	case height == width, width == 1:
		return false
	case bars != 0 && bars != every(1, t.size):
		return bars == every(width, t.size)
	default:
		return breaksOf(rows, borderLine) == bands || breaksOf(rows, emptyLine) == bands
	}
}

// showsBoxes reports whether rows are drawn as only a sudoku is: with bars or borders
// along the boxes or, at a size that other games seldom have, with borders all through.
func (t *table) showsBoxes(rows []row, tall bool) bool {
	if !hasBoxes(t.size) {
		return false
	}
	height, width := BoxShape(t.size, tall)
	barred := countFunc(rows, func(r row) bool { return barsOf(r) == every(width, t.size) })
	borders := breaksOf(rows, borderLine)
	return barred >= max(2, len(rows)-tolerance(t.size)) || borders == every(height, t.size) || borders == every(1, t.size) && isCommonSize(t.size)
}
