package layout

import (
	"slices"
	"strings"
)

const (
	// longWord is the fewest cells of a word that stands apart from the numbers
	// around it, such as ids and ratings. It is more than three rows.
	longWord = 30
	// nearlyBoard is the fewest cells of a fragment that cannot be part of a board.
	nearlyBoard = 70
)

// unfold reads a fragment that is a whole board, cuts up one of several rows, and
// adds any other to the block.
func (r *Reader) unfold(f fragment) {
	switch {
	case r.addRows(r.cutPair(f), f.separator):
	case f.counts.max() <= maxSize, isWideRow(f) && strings.ContainsAny(f.text, "56789"):
		r.addRow(f)
	case !isPencilRow(f.text) && !isWideRow(f):
		r.unfoldLong(f)
	case !r.addLabelled(f, atBareLabels): // a small board with its labels is as short as a wide row
		r.addRow(f)
	}
}

func (r *Reader) unfoldLong(f fragment) {
	for _, read := range [...]func(*fragment) (Grid, bool){readCandidateSlots, readOpenSudoku} {
		if g, ok := read(&f); ok {
			g.place(&f, &f)
			r.addBoard(g)
			return
		}
	}
	if parts := cutAtLongWords(f); len(parts) > 1 {
		for _, part := range parts {
			r.unfold(part)
		}
		return
	}
	r.budget.charge(f)
	// With its labels, a board has about as many cells as one of the next size.
	if r.addLabelled(f, atBareLabels) {
		return
	}
	flat := readFlat(f)
	if flat.Fault == nil && flat.Size > minSize && hasBoxes(flat.Size) && !flat.isNoise() {
		r.addBoard(flat)
		return
	}
	switch rows := cutIntoRows(f, flat); {
	case len(rows) == 9 && r.addFlattened(rows):
	case r.addRows(rows, f.separator):
	case f.counts.max() >= nearlyBoard && !near(f.counts.words, 9, 2):
		r.addBoard(flat)
	default:
		r.addRow(f)
	}
}

// addRows adds rows to the block, the first with the separator, and reports whether
// there are any.
func (r *Reader) addRows(rows []fragment, before fragmentSeparator) bool {
	for i, row := range rows {
		if i == 0 {
			row.separator = before
		}
		r.addRow(row)
	}
	return len(rows) > 0
}

// isWideRow reports whether a fragment is about one row of a large board, with a word
// for each cell and perhaps a label.
func isWideRow(f fragment) bool {
	n := f.counts
	if n.words > maxSize+2 || n.fields >= longWord {
		return isOversizeRow(f)
	}
	hasWideCell := false
	for w := range words(f.text) {
		core := isCellMark.trim(w.text)
		if len(core) > 3 || len(core) > 2 && w.start > wordAt(f.text, 0).start {
			return false
		}
		isDoubledBlank := len(w.text) == 2 && w.text[0] == w.text[1] && isBlankSymbol[w.text[0]]
		isHigh, isBold := len(core) == 2 && isNumber(core) && core <= "16", len(core) == 1 && w.text == "**"+core+"**"
		hasWideCell = hasWideCell || isDoubledBlank || isHigh || isBold
	}
	// Any more single cells could be two rows of nine.
	hasLabelledFields := n.fields == maxSize+1 && strings.ContainsAny(f.text, "ABCDEFG")
	return hasWideCell || hasLabelledFields || n.words >= maxSize-2 && n.words <= maxSize+1
}

// isOversizeRow reports whether a fragment is a row of a 25x25 board or a larger one,
// with digits that no other has.
func isOversizeRow(f fragment) bool {
	if n := f.counts; !slices.Contains([]int{25, 36, 49}, n.words) || n.chars > 2*n.words {
		return false
	}
	digits, _ := oversizeDigits(&f)
	return digits>>(maxSize+1) != 0 && digits>>(f.counts.words+1) == 0
}

// cutAtLongWords returns the long words of a fragment, and what lies between them.
func cutAtLongWords(f fragment) (parts []fragment) {
	from, before := 0, f.separator
	keep := func(end int) {
		if part := f.slice(from, end); part.counts.chars > 0 {
			part.separator, before = before, 0
			parts = append(parts, part)
		}
		from = end
	}
	for w := range words(f.text) {
		if len(w.text) >= longWord {
			keep(int(w.start))
			keep(w.end())
		}
	}
	keep(len(f.text))
	return parts
}
