package link

import "strings"

// blanks are the symbols that stand for an empty cell.
const blanks = "0._-*x?"

// digitOf returns the value of a base-36 character in either case, or -1.
func digitOf(symbol byte) int {
	switch {
	case '0' <= symbol && symbol <= '9':
		return int(symbol - '0')
	case 'a' <= symbol|0x20 && symbol|0x20 <= 'z':
		return int(symbol|0x20-'a') + 10
	}
	return -1
}

// fill takes one character for each cell. A blank leaves its cell as it was.
func (d *draft) fill(symbols string, given bool) error {
	if len(symbols) != len(d.cells) {
		return errDamaged
	}
	for i := range d.cells {
		if strings.IndexByte(blanks, symbols[i]) < 0 {
			d.cells[i] = cell{digitOf(symbols[i]), given}
		}
	}
	return nil
}

// isCells reports whether text has only digits and one kind of blank.
func isCells(text string) bool {
	rest := strings.TrimLeft(text, "123456789")
	if rest == "" {
		return true
	}
	blank := rest[0]
	for i := range len(rest) {
		if rest[i] != blank && (rest[i] < '1' || rest[i] > '9') {
			return false
		}
	}
	return strings.IndexByte(blanks, blank) >= 0
}

// withoutSeparators drops a separator that stands between every two cells, or
// every two rows, of a 9x9 board. It returns any other text as it is.
func withoutSeparators(text string) string {
	for _, width := range [...]int{1, classicSize} {
		if len(text) != classicCells+classicCells/width-1 || digitOf(text[width]) >= 0 {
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
func readCells(text string) (*draft, error) {
	text = withoutSeparators(text)
	if !isCells(text) {
		return nil, errDamaged
	}
	if len(text) != classicCells {
		return nil, errCellCount(len(text))
	}
	d := newClassicDraft()
	return d, d.fill(text, false)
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
func readExchangeLink(a address) (*draft, error) {
	text := withoutSeparators(a.param("s"))
	if text == "" {
		return nil, ErrNotPuzzle
	}
	if len(text) < classicCells && consistsOf(text, runSymbols) {
		text, _ = expandRuns(text, maxUnpacked)
	}
	return readCells(text)
}
