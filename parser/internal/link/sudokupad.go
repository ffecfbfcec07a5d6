package link

import (
	"strings"

	"sudokubot/validator"
)

// padFormats are the prefixes of the SudokuPad ids that hold their puzzle.
// A prefix comes before those that it starts with.
var padFormats = [...]struct {
	prefix string
	read   func(packed string) (*draft, error)
}{
	{"fpuzzles", readPadFPuzzles}, {"fpuz", readPadFPuzzles},
	{"scl", readSCL}, {"ctc", readSCL},
}

const (
	scfPrefix = "scf"
	// objectStart is "{" in lz-string.
	objectStart = "N4"
)

func isPadSite(a address) bool {
	return a.on("sudokupad.app") || a.on("sudokupad.svencodes.com") ||
		a.on("crackingthecryptic.com") || a.on("cracking-the-cryptic.web.app")
}

func readPadLink(a address) (*draft, error) {
	id, named := a.param("puzzleid"), true
	if id == "" {
		id, named = strings.CutPrefix(unescape(a.path), "sudoku/")
	}
	d, err := readPadID(id)
	if err != ErrNotPuzzle {
		return d, err
	}
	if d, err := readAnySite(a); err != ErrNotPuzzle {
		return d, err
	}
	// The channel's main site has ordinary pages, and every site has files.
	mainSite := a.on("www.crackingthecryptic.com") || strings.EqualFold(a.host, "crackingthecryptic.com")
	if id == "" || !named && (mainSite || strings.Contains(id, ".")) {
		return nil, ErrNotPuzzle
	}
	return nil, errOnlyID
}

// readPadID returns ErrNotPuzzle for an id that only the site can look up.
func readPadID(id string) (*draft, error) {
	for _, format := range padFormats {
		if packed, ok := strings.CutPrefix(id, format.prefix); ok && strings.HasPrefix(packed, objectStart) {
			return format.read(packed)
		}
	}
	if runs, ok := strings.CutPrefix(id, scfPrefix); ok && len(id) >= minStateLength {
		return readSCF(unescape(runs))
	}
	return nil, ErrNotPuzzle
}

// readBarePadID reads an id away from its site, where "scf" may start any word.
func readBarePadID(id string) (*draft, error) {
	d, err := readPadID(id)
	if err != nil && strings.HasPrefix(id, scfPrefix) {
		return nil, ErrNotPuzzle
	}
	return d, err
}

// readPadFPuzzles reads f-puzzles data as SudokuPad does, which takes a grid
// that the setter filled in for the solution and shows only its givens.
func readPadFPuzzles(packed string) (*draft, error) {
	d, err := readFPuzzles(packed)
	if err != nil {
		return nil, err
	}
	p, err := d.puzzle()
	if err != nil {
		return nil, err
	}
	if validator.Check(p.Board).Status() == validator.Solved && (d.hasGivens() || len(d.unchecked) > 0) {
		for i, c := range d.cells {
			if !c.given {
				d.cells[i] = cell{}
			}
		}
	}
	return d, nil
}

// readSCF reads 81 givens as digit runs, then a letter for each rule or text.
func readSCF(text string) (*draft, error) {
	cells, options := expandRuns(text, classicCells)
	if len(cells) != classicCells {
		return nil, errCellCount(len(cells))
	}
	d := newClassicDraft()
	for options != "" {
		option := options[0]
		options = options[1:]
		switch {
		case option == '*' || option == '/':
		case option == 'x':
			d.extras |= validator.Diagonals
		case option == 'w':
			d.leaveUnchecked(windows)
		case option == 't' || option == 'a':
			options = afterSCFText(options)
		case 'a' <= option && option <= 'z':
			d.leaveUnchecked(otherRules)
		default:
			return nil, errDamaged // more cells, most likely
		}
	}
	return d, d.fill(cells, true)
}

// afterSCFText skips a title or an author, which ends at a star that is not doubled.
func afterSCFText(text string) string {
	for {
		_, text, _ = strings.Cut(text, "*")
		if !strings.HasPrefix(text, "*") {
			return text
		}
		text = text[1:]
	}
}
