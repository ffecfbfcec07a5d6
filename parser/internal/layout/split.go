package layout

import (
	"slices"
	"strings"
)

// A method is a way to split text into cells.
type method int

const (
	byField method = iota
	byWord
	byChar
	byPosition
)

// methods lists the methods. Of two that do equally well, the first wins.
var methods = [...]method{byField, byWord, byChar, byPosition}

// split returns the cells of each of a view's texts, for a board of the size and
// texts that should have width cells. It returns nil if they are not written this way.
func (m method) split(v *view, size, width int) []row {
	switch m {
	case byField:
		return splitFields(v, width)
	case byPosition:
		return splitPositions(v, size)
	}
	rows, all := make([]row, len(v.texts)), make([]word, 0, len(v.texts)*width)
	for i, text := range v.texts {
		first := len(all)
		for w := range words(text) {
			all = m.appendCells(all, w)
		}
		cells := all[first:]
		if len(cells) > width {
			cells = withoutRemarks(cells, v.alphabet, size, width)
		}
		if n := len(cells); n > 0 {
			rows[i] = row{cells: cells, start: int(cells[0].start), end: cells[n-1].end()}
		}
	}
	return rows
}

// count returns how many cells the method makes of a text. It is not for byPosition.
func (m method) count(n cellCounts) int { return [...]int{n.fields, n.words, n.chars}[m] }

// appendCells appends a word as one cell, such as 5, 12 or the pencil marks 137, or
// else as a cell for each character. A plus goes with the digit after it.
func (m method) appendCells(cells []word, w word) []word {
	for m == byChar && len(w.text) > 1 && (w.text[0] != '+' || len(w.text) > 2) {
		n := 1 + strings.Count(w.text[:1], "+")
		cells, w = append(cells, word{w.text[:n], w.start, w.before}), word{w.text[n:], w.start + int32(n), 0}
	}
	return append(cells, w)
}

// withoutRemarks takes what is no cell off the ends of a row that is too long: bullets,
// the stars of italics or the start of a remark, and with such a sign any number beyond it.
// Stage account holds what is dropped to be a remark.
func withoutRemarks(cells []word, a *alphabet, size, width int) []word {
	const maxStray = 2 // possible cells outside the row
	isForeign := func(c word) bool { return a.isForeign(c.text, size) }
	// A letter that is packed with cells is a slip.
	isSign := func(i int) bool {
		isApart := (i == 0 || cells[i].before != 0) && (i == len(cells)-1 || cells[i+1].before != 0)
		return isForeign(cells[i]) && !isDigit(cells[i].text[0]) && (isApart || !isLetter(cells[i].text[0]))
	}
	if len(cells)-countFunc(cells, isForeign) > width+maxStray {
		return cells
	}
	for start := 0; start+width <= len(cells); start++ {
		end := start + width
		isSetOff := (start == 0 || isSign(start-1)) && (end == len(cells) || isSign(end))
		if isSetOff && !slices.ContainsFunc(cells[start:end], isForeign) {
			return cells[start:end]
		}
	}
	return cells
}
