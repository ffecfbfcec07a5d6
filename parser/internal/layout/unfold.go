package layout

import "strings"

const (
	// longestRow is the most cells that a piece has if it is just one row.
	longestRow = 16
	// longWord is the fewest cells of a word that stands apart from the numbers
	// around it, such as ids and ratings. It is more than three rows.
	longWord = 30
	// wholeBoard is the fewest cells of a piece that cannot be part of a board.
	wholeBoard = 70
)

// unfold reads a piece that is a whole board, and cuts up one of several rows.
func (r *Reader) unfold(p piece) {
	m := measureOf(p.text)
	if r.rows(cutPair(p, m), p.gap) {
		return
	}
	if m.most() <= longestRow || isPencilRow(p.text) || isWideRow(p.text) {
		r.row(p)
		return
	}
	if g, ok := readSavedGame(p); ok {
		r.board(g)
		return
	}
	if parts := cutAtLongWords(p); len(parts) > 1 {
		for _, part := range parts {
			r.unfold(part)
		}
		return
	}
	flat := readFlat(p)
	if flat.Fault == nil && flat.Size > 4 {
		r.board(flat)
		return
	}
	if rows := cutAtLabels(p); rows != nil {
		r.grid(rows)
		return
	}
	switch rows := cutIntoRows(p); {
	case len(rows) == 9:
		r.grid(rows)
	case r.rows(rows, p.gap):
	case m.most() >= wholeBoard && !near(m.words, 9, 2) || m.words == 1 && m.chars >= wholeBoard:
		r.board(flat)
	default:
		r.row(p)
	}
}

// rows adds rows to the block, the first with the gap, and reports whether there are any.
func (r *Reader) rows(rows []piece, before gap) bool {
	for i, row := range rows {
		if i == 0 {
			row.gap = before
		}
		r.row(row)
	}
	return len(rows) > 0
}

// isWideRow reports whether a text is about one row of a 16x16 board, with a word
// for each cell.
func isWideRow(text string) bool {
	count, wide := 0, 0
	for w := range words(text) {
		core := strings.Trim(w.text, cellMarks)
		digits := len(core)
		if count++; digits > 2 && (count > 1 || digits > 3) || count > longestRow+2 {
			return false
		}
		if digits == 2 && isNumber(core) {
			wide++
		}
	}
	// Any more single cells could be two rows of nine.
	fields := measureOf(text).fields
	return fields < wholeBoard && (wide > 0 || count >= longestRow-2 && count <= longestRow+1 || fields == longestRow+1 && strings.ContainsAny(text, "ABCDEFG"))
}

// cutAtLongWords returns the long words of a piece, and what lies between them.
func cutAtLongWords(p piece) []piece {
	var parts []piece
	from := 0
	keep := func(end int) {
		if part := p.slice(from, end); measureOf(part.text).chars > 0 {
			parts = append(parts, part)
		}
		from = end
	}
	for w := range words(p.text) {
		if len(w.text) >= longWord {
			keep(w.start)
			keep(w.end())
		}
	}
	if keep(len(p.text)); len(parts) > 0 {
		parts[0].gap = p.gap
	}
	return parts
}
