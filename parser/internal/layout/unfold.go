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

// A sink takes what a piece unfolds to, in reading order.
type sink interface {
	row(piece)
	grid(rows []piece) // all of one board
	board(Grid)
}

// unfold reads a piece that is a whole board, and cuts up one of several rows.
func unfold(p piece, out sink) {
	m := measureOf(p.text)
	if addRows(cutPair(p, m), p.gap, out) {
		return
	}
	if m.most() <= longestRow || isPencilRow(p.text) || isWideRow(p.text) {
		out.row(p)
		return
	}
	if g, ok := readSavedGame(p); ok {
		out.board(g)
		return
	}
	if parts := cutAtLongWords(p); len(parts) > 1 {
		for _, part := range parts {
			unfold(part, out)
		}
		return
	}
	flat := readFlat(p)
	if flat.Fault == nil && flat.Size > 4 {
		out.board(flat)
		return
	}
	if rows := cutAtLabels(p); rows != nil {
		out.grid(rows)
		return
	}
	switch rows := cutIntoRows(p); {
	case len(rows) == 9:
		out.grid(rows)
	case addRows(rows, p.gap, out):
	case m.most() >= wholeBoard && !near(m.words, 9, 2) || m.words == 1 && m.chars >= wholeBoard:
		out.board(flat)
	default:
		out.row(p)
	}
}

// addRows passes on rows, the first with the gap, and reports whether there are any.
func addRows(rows []piece, before gap, out sink) bool {
	for i, row := range rows {
		if i == 0 {
			row.gap = before
		}
		out.row(row)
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
