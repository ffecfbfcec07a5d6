package parser

import (
	"strings"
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
		end, hasOther := start, false
		for ; end < len(line) && !endsField[line[end]]; end++ {
			hasOther = hasOther || !isRecordCell[line[end]]
		}
		field := line[start:end]
		// With both 0 and a dot, one of them may be punctuation.
		switch hasBoth := strings.Contains(field, "0") && strings.Contains(field, "."); {
		case field == "":
		case len(field) == recordCells && n < maxRecordBoards && !hasOther && !hasBoth:
			starts[n] = start
			n++
		case len(field) <= maxNoteSize && notes < maxRecordNotes && strings.Trim(field, "0123456789.abcdef+") == "":
			notes++
		default:
			return starts, 0
		}
		start += len(field)
	}
	return starts, n
}

var (
	endsField    = [256]bool{' ': true, '\t': true, ',': true, ';': true, ':': true}
	isRecordCell = [256]bool{'.': true, '0': true, true, true, true, true, true, true, true, true, true}
)
