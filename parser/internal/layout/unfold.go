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
	if m.most() <= longestRow || isPencilRow(p.text) || isNumberRow(p.text) {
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
	rows := cutAtLabels(p)
	if rows == nil {
		rows = cutIntoRows(p)
	}
	switch {
	case rows != nil:
		rows[0].gap = p.gap
		for _, row := range rows {
			out.row(row)
		}
	case m.most() >= wholeBoard && !near(m.words, 9, 2) || m.words == 1 && m.chars >= wholeBoard:
		out.board(flat)
	default:
		out.row(p)
	}
}

// isNumberRow reports whether a text is about a row of a 16x16 board in numbers.
func isNumberRow(text string) bool {
	count, wide := 0, 0
	for w := range words(text) {
		if count++; len(w.text) > 2 || count > longestRow+2 {
			return false
		}
		wide += len(w.text) - 1
	}
	return count >= longestRow-2 && wide > 0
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

// cutIntoRows cuts a piece at the first seam that leaves mostly rows of one
// length, or returns nil.
func cutIntoRows(p piece) []piece {
	for _, s := range seamsOf(p.text) {
		if strings.Contains(p.text, s.text) {
			if rows := s.cut(p); areRows(rows) {
				return rows
			}
		}
	}
	return nil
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
			if m := measureOf(part.text); m.most() >= minRow || m.chars == 0 && isEmptyRow(part.text) {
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

// areRows reports whether at least half of the parts are rows of one size, and
// no part is much longer.
func areRows(parts []piece) bool {
	if len(parts) < 2 {
		return false
	}
	measures := make([]measure, len(parts))
	for i, part := range parts {
		measures[i] = measureOf(part.text)
	}
	for _, size := range sizes {
		exact := countFunc(measures, func(m measure) bool { return m.is(size) })
		// With a label, a row is one longer.
		labelled := countFunc(measures, func(m measure) bool { return m.words == size+1 })
		long := countFunc(measures, func(m measure) bool { return m.words > 2*size+2 })
		// The four boxes of a 16x16 row could pass for short rows.
		if (size >= 9 || len(parts) > 4) && long == 0 && max(exact, labelled)*2 >= len(parts) {
			return true
		}
	}
	return slices.ContainsFunc(parts, isBoxedRow) && countFunc(parts, isBoxedRow) >= 8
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
