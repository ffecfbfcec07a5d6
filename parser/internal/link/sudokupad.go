package link

import (
	"strings"

	"sudokubot/parser/internal/link/draft"
	"sudokubot/parser/internal/link/jsonformat"
	"sudokubot/parser/internal/link/linkerr"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// padFormats are the prefixes of the SudokuPad ids that hold their puzzle.
var padFormats = [...]struct {
	prefix string
	read   jsonReader
}{
	{"fpuzzles", jsonformat.FPuzzles}, {"fpuz", jsonformat.FPuzzles},
	{"scl", jsonformat.SCL}, {"ctc", jsonformat.SCL},
}

const (
	scfPrefix = "scf"
	// minUnprefixedLength tells packed data from a short id that starts like it.
	minUnprefixedLength = 100
)

// A shortID is the error for a SudokuPad link that only the site can look up.
type shortID string

func (shortID) Error() string { return "a short SudokuPad link" }

func isPadSite(a address) bool {
	return a.on("sudokupad.app") || a.on("sudokupad.svencodes.com") ||
		a.on("crackingthecryptic.com") || a.on("cracking-the-cryptic.web.app")
}

func (r *reader) readPadLink(a address) (*draft.Draft, error) {
	id, isID := a.param("puzzleid"), true
	if id == "" {
		id, isID = strings.CutPrefix(unescape(a.path), "sudoku/")
	}
	if d, err := r.readPadID(id); err != ErrNotPuzzle {
		return d, err
	}
	if d, err := r.readAnySite(a); err != ErrNotPuzzle {
		return d, err
	}
	// The site's oldest puzzles are stored without a prefix, and some unpacked.
	if strings.HasPrefix(id, objectStart) && len(id) >= minUnprefixedLength {
		return r.readLZ(id, jsonformat.SCL)
	}
	if strings.HasPrefix(id, "{") {
		return r.readJSON(id, func(text string, _ int) (string, error) { return text, nil }, jsonformat.SCL)
	}
	// The channel's main site has ordinary pages, and every site has files.
	mainSite := a.on("www.crackingthecryptic.com") || strings.EqualFold(a.host, "crackingthecryptic.com")
	if id == "" || !isID && (mainSite || strings.Contains(id, ".")) {
		return nil, ErrNotPuzzle
	}
	return nil, shortID(strings.TrimSuffix(id, "/"))
}

// readPadID returns ErrNotPuzzle for an id that only the site can look up.
func (r *reader) readPadID(id string) (*draft.Draft, error) {
	for _, format := range padFormats {
		if packed, ok := strings.CutPrefix(id, format.prefix); ok && strings.HasPrefix(packed, objectStart) {
			return r.readLZ(packed, format.read)
		}
	}
	if runs, ok := strings.CutPrefix(id, scfPrefix); ok && len(id) >= minStateLength {
		return readSCF(unescape(runs))
	}
	return nil, ErrNotPuzzle
}

// readBarePadID reads an id away from its site, where "scf" may start any word.
func (r *reader) readBarePadID(id string) (*draft.Draft, error) {
	d, err := r.readPadID(id)
	if err != nil && strings.HasPrefix(id, scfPrefix) {
		return nil, ErrNotPuzzle
	}
	return d, err
}

// readSCF reads 81 givens as digit runs, then a letter for each rule or text.
func readSCF(text string) (*draft.Draft, error) {
	cells, options := expandRuns(text, classicCells)
	if len(cells) != classicCells {
		return nil, linkerr.CellCount(len(cells), classicCells)
	}
	d := draft.NewClassic()
	for options != "" {
		option := options[0]
		options = options[1:]
		switch {
		case option == '*' || option == '/':
		case option == 'x':
			d.Extras |= validator.Diagonals
		case option == 'w':
			d.Unread(source.Windoku)
		case option == 't':
			d.Title, options = cutSCFText(options)
		case option == 'a':
			d.Setter, options = cutSCFText(options)
		case 'a' <= option && option <= 'z':
			d.Unread(source.OtherRules)
		default:
			return nil, linkerr.Damaged // more cells, most likely
		}
	}
	return d, d.Fill(cells, true)
}

// cutSCFText cuts off a title or an author, which ends at a star that is not doubled.
func cutSCFText(options string) (text, rest string) {
	for rest = options; ; rest = rest[1:] {
		var ended bool
		if _, rest, ended = strings.Cut(rest, "*"); !ended {
			return strings.ReplaceAll(options, "**", "*"), ""
		}
		if !strings.HasPrefix(rest, "*") {
			return strings.ReplaceAll(options[:len(options)-len(rest)-1], "**", "*"), rest
		}
	}
}
