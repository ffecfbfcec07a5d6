package layout

import (
	"strings"
)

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

// isWrappedBoard reports whether pieces are about a board's cells, on lines of one
// length that is not a row's: one cell to a line, a band, or whatever fitted.
func isWrappedBoard(pieces []piece) bool {
	if len(pieces) < 2 || len(pieces) > 16*16 {
		return false
	}
	counts, total := make([]int, len(pieces)), 0
	for i, p := range pieces {
		if i > 0 && p.gap >= gapProse || !p.bare && i > 0 && i < len(pieces)-1 && p.gap&gapLine != 0 {
			return false
		}
		if strings.Contains(p.text, "|") || isWideRow(p.text) {
			return false
		}
		counts[i] = measureOf(p.text).chars
		total += counts[i]
	}
	width, same := commonest(counts, func(n int) int { return n })
	switch {
	case total == 16*16:
		return same == len(pieces) && (width == 1 || width > 16 && width%16 == 0)
	case !near(total, 81, 2) || width >= minRow && width <= longestRow+2:
		return false
	}
	return same >= len(pieces)-1 && (counts[0] == width || width == 27 || len(pieces) == 2) || len(pieces) == 3 && near(counts[0], 27, 2) && near(counts[1], 27, 2)
}

// joinLines joins the lines of a wrapped board. Where they are bands or boxes, the
// line ends stay, so that each is held to its length.
func joinLines(pieces []piece) piece {
	joined := join(pieces)
	if len(pieces) == 3 && near(measureOf(pieces[0].text).chars, 27, 2) || len(pieces) == 27 {
		text, at := []byte(joined.text), -1
		for _, p := range pieces[:len(pieces)-1] {
			at += len(p.text) + 1
			text[at] = ruleMark
		}
		joined.text = string(text)
	}
	return joined
}
