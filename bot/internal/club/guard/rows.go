package guard

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"sudokubot/validator"
)

// rowsIn reports whether text holds one of the rows that the contest asks for,
// right or wrong. Such an answer is too short to be a board.
func (w *watched) rowsIn(text string) bool {
	size := w.announced.size
	if w.Rows == 0 || len(text) < size {
		return false
	}
	for _, run := range symbolRuns(text, size) {
		if len(run) >= size*(bits.OnesCount16(w.Rows)+1) {
			continue // it is some other grid, or is read as a board
		}
		for ; len(run) >= size; run = run[1:] {
			for row := range size {
				if w.Rows&(1<<row) != 0 && w.isRow(run[:size], row) {
					return true
				}
			}
		}
	}
	return false
}

// isRow reports whether cells hold each digit once, and either fit the givens or are mostly right.
func (w *watched) isRow(cells string, row int) bool {
	size, seen, right := len(cells), uint32(0), 0
	for i, symbol := range []byte(cells) {
		if seen |= 1 << digitOf(symbol); symbol == w.solution[row*size+i] {
			right++
		}
	}
	return bits.OnesCount32(seen) == size && (3*right >= 2*size || w.announced.fit(cells, row*size) >= fitToRefuse)
}

// symbolRuns returns the runs of a size's digits in text, without the punctuation and spaces within them.
func symbolRuns(text string, size int) []string {
	var runs strings.Builder
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if n, err := strconv.Atoi(word); err == nil && 1 <= n && n <= size {
			word = string(validator.Symbol(n))
		} else if strings.Trim(word, "123456789ABCDEFG"[:size]) != "" {
			word = " "
		}
		runs.WriteString(word)
	}
	return strings.Fields(runs.String())
}
