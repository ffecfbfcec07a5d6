package link

import (
	"slices"
	"strings"

	"sudokubot/validator"
)

const (
	// nearMiss is how many cells a board may be off by and still be reported.
	nearMiss = 2
	// maxField is the length of 81 escaped cells with escaped separators.
	maxField = 6 * classicCells
	// A puzzle has this many blanks; a random number of 81 digits has 8 zeros.
	manyBlanks = 25
	// No digit is this common in a sudoku; in a bit string one is.
	tooCommon = 17
)

// Fields with these keys may look like a board, but are not the one to check.
var (
	solutionKeys = []string{"solution", "sol", "soln", "solved", "answer"}
	regionKeys   = []string{"jigmap", "regions"}
)

// readAnySite reads the first field of a link that holds a board.
func readAnySite(a address) (*draft, error) {
	failure := ErrNotPuzzle
	for key, field := range a.fields {
		if len(field) < minStateLength || isOneOf(key, solutionKeys) || isOneOf(key, regionKeys) {
			continue
		}
		d, err := readState(field)
		if err == ErrNotPuzzle {
			d, err = readLooseCells(a, field)
		}
		if err == nil {
			return d, nil
		}
		if failure == ErrNotPuzzle {
			failure = err
		}
	}
	return nil, failure
}

func isOneOf(key string, keys []string) bool {
	return slices.ContainsFunc(keys, func(k string) bool { return strings.EqualFold(k, key) })
}

// readLooseCells reads a field that is a board only if it looks like one.
func readLooseCells(a address, field string) (*draft, error) {
	if len(field) < classicCells-nearMiss || len(field) > maxField || !consistsOf(field, digits+blanks+"%ABCDEFabcdef,;:|+/") {
		return nil, ErrNotPuzzle
	}
	text := withoutSeparators(unescape(field))
	if len(text) < classicCells-nearMiss || len(text) > classicCells+nearMiss || !isCells(text) {
		return nil, ErrNotPuzzle
	}
	if isOtherGame(a) || !mentions(a.host, "sudoku") && !mentions(a.path, "sudoku") && !looksLikeSudoku(text) {
		return nil, ErrNotPuzzle
	}
	d, err := readCells(text)
	if err != nil {
		return nil, err
	}
	return d, d.addPageRules(a)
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
	if len(text)-filled >= manyBlanks {
		return filled > 0
	}
	if len(text) != classicCells {
		return false
	}
	// Nearly all of a number's digits repeat in their row, column or box.
	return !consistsOf(text, digits) || duplicates(text) < filled/2
}

// duplicates counts the cells in conflict among 81 digits.
func duplicates(text string) (count int) {
	board, err := validator.NewBoard(validator.Rules{}, text)
	if err != nil {
		return len(text)
	}
	report := validator.Check(board)
	for c := range board.Rules().Cells() {
		if report.InConflict(c) {
			count++
		}
	}
	return count
}

// isOtherGame reports whether the page is for a puzzle that only looks like sudoku.
func isOtherGame(a address) bool {
	return mentions(a.path, "kenken", "kendoku", "str8ts", "kakuro", "futoshiki")
}

// addPageRules adds the rules that the page's name and parameters tell of.
func (d *draft) addPageRules(a address) error {
	if mentions(a.path, "sudokux", "sudoku_x", "sudoku-x", "xsudoku", "x_sudoku", "x-sudoku", "diagonal") {
		d.extras |= validator.Diagonals
	}
	if mentions(a.path, "killer") {
		d.leaveUnchecked(killerCages)
	}
	if mentions(a.path, "windoku", "hypersudoku", "hyper-sudoku") {
		d.leaveUnchecked(windows)
	}
	if mentions(a.path, "coloursudoku", "colour_sudoku") {
		d.leaveUnchecked(disjointGroups)
	}
	if d.regions != nil {
		return nil
	}
	for _, key := range regionKeys {
		if labels := a.param(key); labels != "" {
			return d.setRegions(withoutSeparators(labels))
		}
	}
	if mentions(a.path, "jigsaw", "irregular", "squiggly") {
		return errNoJigsaw
	}
	return nil
}
