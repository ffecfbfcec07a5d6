package parser

import (
	"regexp"
	"strings"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/reason"
)

// roundedPattern matches a board that a spreadsheet took for a number, of which it keeps
// 15 digits: 5.34679E+80, a solution that ends in zeros, or one with points between thousands.
var roundedPattern = regexp.MustCompile(`\b(\d[.,]\d+[eE]\+(7\d|80)|[1-9]{15}0{66}|([1-9]{3}\.){5}(000(\.000){21}|[1-9]{3}(\.[1-9]{3}){21}))\b`)

var lostDigits = strings.Repeat("0", 66)

// readRounded reads a line that has such a number, and reports whether it is one.
func (f *finder) readRounded(line string) bool {
	const maxLine = 400                                                  // of a sheet; the pattern is too slow for links
	mayBeGrouped := len(line) >= 81+26 && strings.Count(line, ".") >= 26 // 81 digits in threes have 26 points
	if len(line) > maxLine || !mayBeGrouped && !strings.Contains(line, "+") && !strings.Contains(line, lostDigits) {
		return false
	}
	at := roundedPattern.FindStringIndex(line)
	if at == nil {
		return false
	}
	f.readText(line[:at[0]], f.offset)
	f.flush()
	err := newError(CellCount, f.line, reason.New("A spreadsheet turned a board into a number, and its digits are lost. Format the cell as text, and fill it in again."))
	f.add(&find{evidence: layout.Plausible, Match: Match{Line: f.line, Start: f.offset + at[0], End: f.offset + at[1], Err: err}})
	f.readText(line[at[1]:], f.offset+at[1])
	return true
}
