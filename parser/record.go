package parser

import (
	"sudokubot/parser/internal/layout"
	"sudokubot/validator"
)

// A record is a line of a collection: one or two boards of 81 digits and dots,
// with at most a few short fields such as an id or a rating.
const (
	recordCells     = 81
	maxRecordBoards = 2
	maxRecordNotes  = 3
	maxNoteSize     = 12
)

// readRecord is the fast path for collections. It reports whether the line was a
// record, and then gives what package layout would.
func (f *finder) readRecord(line string) bool {
	if len(line) < recordCells || f.footer != nil {
		return false
	}
	starts, n := recordBoards(line)
	if n == 0 {
		return false
	}
	f.grids.PassBoard()
	f.takeGrids()
	for _, start := range starts[:n] {
		cells := line[start : start+recordCells]
		// Digits and dots always make a board.
		board, _ := validator.NewBoard(validator.Rules{}, cells)
		start += f.offset
		f.add(&find{
			Match:    Match{Board: board, Line: f.line, Start: start, End: start + recordCells},
			evidence: layout.Weigh(cells, 9),
		})
	}
	return true
}

// recordBoards returns where the n boards of a record start. For any other line,
// n is 0.
func recordBoards(line string) (starts [maxRecordBoards]int, n int) {
	notes := 0
	for start := 0; start < len(line); start++ {
		end, kinds := start, byte(0)
		for ; end < len(line) && recordBytes[line[end]] != recordSeparator; end++ {
			kinds |= recordBytes[line[end]]
		}
		// With both 0 and a dot, one of them may be punctuation.
		blanks := kinds &^ recordDigit
		switch size := end - start; {
		case size == 0:
		case size == recordCells && n < maxRecordBoards && (blanks == 0 || blanks == recordZero || blanks == recordDot):
			starts[n] = start
			n++
		case size <= maxNoteSize && notes < maxRecordNotes && kinds&recordOther == 0:
			notes++
		default:
			return starts, 0
		}
		start = end
	}
	return starts, n
}

// The kinds of byte in a record, as bits.
const (
	recordDigit = 1 << iota
	recordZero
	recordDot
	recordNote // only in a short field
	recordSeparator
	recordOther
)

var recordBytes = func() (kinds [256]byte) {
	for c := range kinds {
		kinds[c] = recordOther
	}
	for kind, chars := range map[byte]string{
		recordDigit: "123456789", recordZero: "0", recordDot: ".", recordNote: "abcdef+", recordSeparator: " \t,;:",
	} {
		for _, c := range []byte(chars) {
			kinds[c] = kind
		}
	}
	return kinds
}()
