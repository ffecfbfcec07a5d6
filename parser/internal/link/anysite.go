package link

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/validator"
)

const (
	// maxCellsOff is how many cells a board may be off by and still be reported.
	maxCellsOff = 2
	// maxField is the length of 81 escaped cells with escaped separators.
	maxField = 6 * classicCells
	// A puzzle has at least this many blanks; a random number of 81 digits has 8 zeros.
	minBlanks = 25
	// No digit is this common in a sudoku; in a bit string one is.
	tooCommon = 17
)

// Fields with these keys may look like a board, but are not the one to check.
var (
	solutionKeys = []string{"solution", "sol", "soln", "solved", "answer"}
	regionKeys   = []string{"jigmap", "regions"}
)

// readAnySite reads the first field of a link that holds a board.
func (dec *Decoder) readAnySite(a address) (*builder.Builder, error) {
	aboutSudoku := mentions(a.host, "sudoku") || mentions(a.path, "sudoku")
	for key, field := range a.fields {
		if isOneOf(key, solutionKeys) || isOneOf(key, regionKeys) {
			continue
		}
		if b, err := dec.readState(field); err != ErrNotPuzzle {
			return b, err
		}
		if cells, ok := cellsOfField(field); ok && (aboutSudoku || looksLikeSudoku(cells)) {
			return readPageCells(a, cells)
		}
	}
	return nil, ErrNotPuzzle
}

func isOneOf(key string, keys []string) bool {
	return slices.ContainsFunc(keys, func(k string) bool { return strings.EqualFold(k, key) })
}

// cellsOfField returns a field's cells, if it has about 81 and nothing else.
func cellsOfField(field string) (cells string, ok bool) {
	const escapesAndSeparators = "%ABCDEFabcdef,;:|+/"
	if len(field) < classicCells-maxCellsOff || len(field) > maxField || !consistsOf(field, digits+builder.Blanks+escapesAndSeparators) {
		return "", false
	}
	cells = withoutSeparators(unescape(field))
	return cells, classicCells-maxCellsOff <= len(cells) && len(cells) <= classicCells+maxCellsOff && isCells(cells)
}

func readPageCells(a address, cells string) (*builder.Builder, error) {
	if isOtherGame(a) {
		return nil, ErrNotPuzzle
	}
	b, err := readCells(cells)
	if err != nil {
		return nil, err
	}
	return b, addPageRules(b, a)
}

// looksLikeSudoku tells cells from a long number, on a site that gives no hint.
func looksLikeSudoku(text string) bool {
	filled := 0
	for _, digit := range "123456789" {
		count := strings.Count(text, string(digit))
		if count >= tooCommon {
			return false
		}
		filled += count
	}
	if len(text)-filled >= minBlanks {
		return filled > 0
	}
	if len(text) != classicCells || !consistsOf(text, digits) {
		return len(text) == classicCells
	}
	// Nearly all of a number's digits repeat in their row, column or box.
	board, _ := validator.NewBoard(validator.Rules{}, text) // 81 digits always make a board
	report, duplicates := validator.Check(board), 0
	for c := range board.Rules().Cells() {
		if report.InConflict(c) {
			duplicates++
		}
	}
	return duplicates < filled/2
}
