package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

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
	board(Grid)
}

// unfold reads a piece that is a whole board, and cuts up one of several rows.
func unfold(p piece, out sink) {
	m := measureOf(p.text)
	if (m.chars == 2*4 || m.chars == 2*6) && strings.Contains(p.text, ".") && addRows(cutSmallPair(p), p.gap, out) {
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
	switch {
	case addRows(cutAtLabels(p), p.gap, out):
	case addRows(cutIntoRows(p), p.gap, out):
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
	return (wide > 0 || count >= longestRow-2 && count <= longestRow) && measureOf(text).fields < wholeBoard
}

// cutSmallPair cuts apart the rows of two small boards that stand side by side,
// or returns nil. Together they are no longer than one row of a large board.
func cutSmallPair(p piece) []piece {
	room := widestRoom(p.text)
	if len(room) < 3 {
		return nil
	}
	rows := seam{room, 0, gapWide}.cut(p)
	isSmallRow := func(row piece) bool { return measureOf(row.text).chars*2 == measureOf(p.text).chars }
	if len(rows) != 2 || countFunc(rows, isSmallRow) != 2 || strings.Count(rows[0].text, "|") != strings.Count(rows[1].text, "|") {
		return nil
	}
	return rows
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

// A seam is what may stand between two rows on one line.
type seam struct {
	text string
	keep int // how many bytes at either end of text belong to the rows
	gap  gap
}

// seamsOf lists the seams to try in a text, the widest first.
func seamsOf(text string) []seam {
	seams := []seam{{"| |", 1, gapWide}, {"\t\t", 0, gapWide}, {"\t", 0, gapWide}}
	if room := widestRoom(text); len(room) > 1 {
		seams = slices.Insert(seams, 0, seam{"|" + room + "|", 1, gapWide})
		seams = append(seams, seam{room, 0, gapWide})
	}
	seams = append(seams, seam{"||", 0, gapWide}, seam{"|", 0, gapWide}, seam{", ", 0, 0}, seam{",", 0, 0}, seam{" ", 0, 0})
	if strings.Contains(text, "0") {
		seams = append(seams, seam{".", 0, 0})
	}
	if strings.ContainsAny(text, "0.") {
		seams = append(seams, seam{"-", 0, 0})
	}
	return seams
}

// widestRoom returns the longest run of spaces inside a text.
func widestRoom(text string) string {
	widest := ""
	for text = strings.Trim(text, " "+markup.Word); ; {
		i := strings.Index(text, widest+" ")
		if i < 0 {
			return widest
		}
		rest := strings.TrimLeft(text[i:], " ")
		widest, text = text[i:len(text)-len(rest)], rest
	}
}

// cutIntoRows cuts a piece at the seam that leaves the most rows of one length, or
// returns nil if none leaves mostly such rows.
func cutIntoRows(p piece) (best []piece) {
	most := 0
	for _, s := range seamsOf(p.text) {
		if strings.Contains(p.text, s.text) {
			parts := s.cut(p)
			if cells := cellsInRows(parts); cells > most {
				best, most = parts, cells
			}
		}
	}
	return best
}

// cut returns the parts between seams and rules that are long enough for rows.
func (s seam) cut(p piece) []piece {
	var rows []piece
	for i, band := range p.cutAtAny(markup.Rule) {
		before := s.gap
		if i > 0 {
			before |= gapRule
		}
		for _, part := range band.cutAt(s.find) {
			if !isScrap(part) {
				part.gap, before = before, s.gap
				rows = append(rows, plainNumbers(part))
			}
		}
	}
	return rows
}

func (s seam) find(text string) (start, end int) {
	i := strings.Index(text, s.text)
	if i < 0 {
		return -1, -1
	}
	return i + s.keep, i + len(s.text) - s.keep
}

// cellsInRows counts the cells in those parts that are rows of one size. It returns
// 0 unless at least half of them are, and no part is much longer.
func cellsInRows(parts []piece) int {
	if len(parts) < 2 {
		return 0
	}
	measures := make([]measure, len(parts))
	for i, part := range parts {
		measures[i] = measureOf(part.text)
	}
	most := 0
	for _, size := range sizes {
		exact := countFunc(measures, func(m measure) bool { return m.is(size) })
		// With a label, a row is one longer.
		rows := max(exact, countFunc(measures, func(m measure) bool { return m.words == size+1 }))
		long := countFunc(measures, func(m measure) bool { return m.words > 2*size+2 })
		// The four boxes of a 16x16 row could pass for short rows.
		if (size >= 9 || len(parts) > 4) && long == 0 && 2*rows >= len(parts) {
			most = max(most, rows*size)
		}
	}
	if boxed := countFunc(parts, isBoxedRow); boxed >= 8 || boxed == len(parts) {
		most = max(most, boxed*9)
	}
	return most
}

// isBoxedRow reports whether a piece has the bars of one row of a 9x9 grid.
func isBoxedRow(p piece) bool {
	text := strings.Trim(p.text, " "+markup.Word)
	return strings.HasPrefix(text, "|") && strings.HasSuffix(text, "|") && strings.Count(text, "|") == 4
}

// isWrappedList reports whether the lines of a list break where its printer ran
// out of room, and not after each row.
func isWrappedList(lines []piece) bool {
	total := 0
	for i, p := range lines {
		if i > 0 && p.gap&^gapWords != gapLine {
			return false
		}
		total += measureOf(p.text).words
	}
	width, _ := commonest(lines, func(p piece) int { return measureOf(p.text).words })
	if width == 1 { // one cell to a line, or one packed row
		return 2*countFunc(lines, isScrap) > len(lines)
	}
	if total <= 11 {
		return true
	}
	isRows := near(width, 9, 1) || len(lines) >= width-1 && len(lines) <= width+1 || isRowLength(width) && total%(width*width) == 0
	return !isRows && (near(total, 81, 2) || total == 16 || total == 36 || total == 256)
}
