package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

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
	if strings.Contains(text, "0") && !strings.Contains(text, "..") {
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
