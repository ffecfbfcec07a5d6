package link

import (
	"math"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
)

const (
	classicSize  = 9
	classicCells = classicSize * classicSize
)

// isCells reports whether text has only digits and one kind of blank.
func isCells(text string) bool {
	rest := strings.TrimLeft(text, "123456789")
	return rest == "" || strings.Contains(builder.Blanks, rest[:1]) && consistsOf(rest, "123456789"+rest[:1])
}

// withoutSeparators drops a separator that stands between every two cells, or
// every two rows, of a 9x9 board. It returns any other text as it is.
func withoutSeparators(text string) string {
	for _, width := range [...]int{1, classicSize} {
		if len(text) != classicCells+classicCells/width-1 || builder.DigitOf(text[width]) >= 0 {
			continue
		}
		var cells strings.Builder
		for i := 0; i < len(text); i += width + 1 {
			if i > 0 && text[i-1] != text[width] {
				return text
			}
			cells.WriteString(text[i : i+width])
		}
		return cells.String()
	}
	return text
}

// readCells reads what should be the 81 cells of a board.
func readCells(text string) (*builder.Builder, error) {
	text = withoutSeparators(text)
	if !isCells(text) {
		return nil, reason.LinkDamaged
	}
	if len(text) != classicCells {
		return nil, reason.LinkCellCount(len(text), classicCells)
	}
	b := builder.NewClassic()
	return b, b.Fill(text, false)
}

// runSymbols spells digit runs: symbol n is the digit n%10, then n/10 zeros.
const runSymbols = digits + upperCase + "abcdefghijklmnopqrstuvwx"

// expandRuns expands digit runs until it has limit cells or meets another symbol.
func expandRuns(runs string, limit int) (cells, rest string) {
	var expanded []byte
	for runs != "" && len(expanded) < limit {
		n := strings.IndexByte(runSymbols, runs[0])
		if n < 0 {
			break
		}
		expanded = append(expanded, digits[n%10])
		expanded = append(expanded, "00000"[:n/10]...)
		runs = runs[1:]
	}
	return string(expanded), runs
}

// readExchangeLink reads Sudoku Exchange's ?s=, in its long or its short form.
func readExchangeLink(a address) (*builder.Builder, error) {
	text := withoutSeparators(a.param("s"))
	if text == "" {
		return nil, ErrNotPuzzle
	}
	if len(text) < classicCells && consistsOf(text, runSymbols) {
		text, _ = expandRuns(text, math.MaxInt)
	}
	return readCells(text)
}
