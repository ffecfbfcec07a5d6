package layout

import (
	"slices"
	"strings"
)

// isWrappedList reports whether the lines of a list break where its printer ran
// out of room, and not after each row.
func isWrappedList(lines []fragment) bool {
	total := 0
	for i := range lines {
		hasEmptyFields := lines[i].counts.fields > lines[i].counts.words+1
		if hasEmptyFields || i > 0 && lines[i].separator&^inlineProse != lineEnd {
			return false
		}
		total += lines[i].counts.words
	}
	width, _ := commonest(lines, func(f fragment) int { return f.counts.words })
	if width <= 1 || total <= 12 || total == 16 && len(lines) < 4 { // one row, or a cell to a line
		return width > 1 || mostly(lines, func(f fragment) bool { return f.isTooShort() })
	}
	areRows := near(width, 9, 1) || near(len(lines), width, 1)
	fillsBoard := slices.ContainsFunc(boxedSizes, func(size int) bool { return total == size*size })
	return !areRows && (near(total, 81, 2) || fillsBoard)
}

// isWrappedBoard reports whether fragments are about a board's cells, on lines of one
// length that is not a row's: one cell to a line, a band, or whatever fitted.
func isWrappedBoard(fragments []fragment) bool {
	total := charsIn(fragments)
	if len(fragments) < 2 || total != 16*16 && !near(total, 81, 2) {
		return false
	}
	// The first line may follow a title, and the last be followed by one.
	for i, f := range fragments[1:] {
		sharesLine := !f.alone && i < len(fragments)-2 && f.separator&lineEnd != 0
		if f.separator >= proseLine || sharesLine || strings.Contains(f.text, "|") || isWideRow(f) {
			return false
		}
	}
	width, same := commonest(fragments, func(f fragment) int { return f.counts.chars })
	isRowWidth := minSize <= width && width <= maxSize+2
	return !isRowWidth && same >= len(fragments)-1
}
