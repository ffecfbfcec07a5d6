package link

import (
	"regexp"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/jsonformat"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/lzstring"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// padFormats has a reader for each prefix of a SudokuPad id that holds its puzzle.
var padFormats = map[string]jsonReader{"fpuzzles": jsonformat.FPuzzles, "fpuz": jsonformat.FPuzzles, "scl": jsonformat.SCL, "ctc": jsonformat.SCL}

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

func (dec *Decoder) readPadLink(a address) (*builder.Builder, error) {
	id, isID := a.param("puzzleid"), true
	if id == "" {
		id, isID = strings.CutPrefix(unescape(a.path), "sudoku/")
	}
	if b, err := dec.readPadID(id); err != ErrNotPuzzle {
		return b, err
	}
	if b, err := dec.readAnySite(a); err != ErrNotPuzzle {
		return b, err
	}
	if b, err := dec.readUnprefixed(id); err != ErrNotPuzzle {
		return b, err
	}
	// The channel's main site has ordinary pages, and every site has files.
	mainSite := a.on("www.crackingthecryptic.com") || strings.EqualFold(a.host, "crackingthecryptic.com")
	if id == "" || !isID && (mainSite || strings.Contains(id, ".")) {
		return nil, ErrNotPuzzle
	}
	return nil, shortID(strings.TrimSuffix(id, "/"))
}

// readPadID returns ErrNotPuzzle for an id that only the site can look up.
func (dec *Decoder) readPadID(id string) (*builder.Builder, error) {
	if prefix, _, isPacked := strings.Cut(id, objectStart); isPacked && padFormats[prefix] != nil {
		return dec.readLZ(id[len(prefix):], padFormats[prefix])
	}
	if runs, ok := strings.CutPrefix(id, scfPrefix); ok && len(id) >= minStateLength {
		return readSCF(unescape(runs))
	}
	return nil, ErrNotPuzzle
}

// readUnprefixed reads the site's oldest puzzles, some of which are not even packed.
func (dec *Decoder) readUnprefixed(data string) (*builder.Builder, error) {
	switch {
	case strings.HasPrefix(data, objectStart) && len(data) >= minUnprefixedLength:
		return dec.readLZ(data, readPadData)
	case strings.HasPrefix(data, "{"):
		return dec.readJSON(data, func(text string, _ int) (string, error) { return text, nil }, readPadData)
	}
	return nil, ErrNotPuzzle
}

func readPadData(puzzle loosejson.Value) (*builder.Builder, error) {
	if puzzle.Get("grid").Exists() {
		return jsonformat.FPuzzles(puzzle)
	}
	return jsonformat.SCL(puzzle)
}

// DecodeLookup reads SudokuPad's answer to the look-up of a short id. The puzzle's
// URL is one that holds the answer. An error is a [reason.Sentence].
func DecodeLookup(data string) (builder.Puzzle, error) {
	var dec Decoder
	data = strings.TrimSpace(data)
	dec.earn(data)
	b, err := dec.readPadID(data)
	if err == ErrNotPuzzle {
		b, err = dec.readUnprefixed(data)
	}
	if err == ErrNotPuzzle {
		err = reason.New("SudokuPad sent a puzzle that I can't read. Paste the digits instead.")
	}
	if err == nil {
		b.Published = true
	}
	if err == nil && strings.HasPrefix(data, "{") {
		prefix := "scl"
		if dec.unpacked.Get("grid").Exists() {
			prefix = "fpuz"
		}
		data = prefix + lzstring.Compress(data)
	}
	return dec.finish("https://sudokupad.app/"+data, b, err)
}

// readBarePadID reads an id away from its site, where "scf" may start any word.
func (dec *Decoder) readBarePadID(id string) (*builder.Builder, error) {
	b, err := dec.readPadID(id)
	if err != nil && strings.HasPrefix(id, scfPrefix) {
		return nil, ErrNotPuzzle
	}
	return b, err
}

// readSCF reads 81 givens as digit runs, then a letter for each rule or text.
func readSCF(text string) (*builder.Builder, error) {
	cells, options := expandRuns(text, classicCells)
	if len(cells) != classicCells {
		return nil, reason.LinkCellCount(len(cells), classicCells)
	}
	b := builder.NewClassic()
	for options != "" {
		option := options[0]
		options = options[1:]
		switch {
		case option == '*' || option == '/':
		case option == 'x':
			b.Extras |= validator.Diagonals
		case option == 'w':
			b.Unread(source.Windoku)
		case option == 't':
			b.Title, options = cutSCFText(options)
		case option == 'a':
			b.Setter, options = cutSCFText(options)
		case 'a' <= option && option <= 'z':
			b.Unread(source.OtherRules)
		default:
			return nil, reason.LinkDamaged // more cells, most likely
		}
	}
	return b, b.Fill(cells, true)
}

// scfText matches a title or an author, which ends at a star that is not doubled.
var scfText = regexp.MustCompile(`^(?:[^*]|\*\*)*`)

func cutSCFText(options string) (text, rest string) {
	text = scfText.FindString(options)
	return strings.ReplaceAll(text, "**", "*"), options[len(text):]
}
