package link

import (
	"strings"

	"sudokubot/validator"
)

// A Puzzle is what a link holds.
type Puzzle struct {
	Board validator.Board
	// Unchecked names the rules that the puzzle has and Board's rules lack, such
	// as "killer cages". The names are this package's, never the link's text.
	Unchecked []string
}

// Decode reads one URL, with or without its scheme, or one bare state string
// such as "SCv7_32_...". Punctuation after it is forgiven.
//
// It returns [ErrNotPuzzle], without allocating, for an ordinary link or word.
// Any other error is written for the person who pasted the link.
func Decode(text string) (Puzzle, error) {
	text = trimPunctuation(text)
	d, err := readState(text)
	if err == ErrNotPuzzle {
		d, err = readAddress(text)
	}
	if err != nil {
		return Puzzle{}, err
	}
	return d.puzzle()
}

// trimPunctuation drops what a sentence put after the link. Final dots are
// blanks, unless the cells before them have another blank or are complete.
func trimPunctuation(text string) string {
	text = strings.TrimRight(strings.TrimSpace(text), `,;:!)]'"`)
	stem := strings.TrimRight(text, ".?")
	if stem == text {
		return text
	}
	last := stem[strings.LastIndexAny(stem, "/=#")+1:]
	if strings.ContainsAny(last, ".?") || len(last) != classicCells && consistsOf(last, "123456789") {
		return text
	}
	return stem
}

// readState reads the formats that announce themselves, and so need no site.
func readState(text string) (*draft, error) {
	if len(text) < minStateLength {
		return nil, ErrNotPuzzle
	}
	switch {
	case isCoachState(text):
		return readCoachState(text)
	case isBareWikiPacked(text):
		return readWikiPacked(text)
	case strings.HasPrefix(text, fpuzzlesStart):
		return readFPuzzles(text)
	}
	return readBarePadID(text)
}

// minStateLength keeps words and short codes from passing as cut-off states.
const minStateLength = 17

func readAddress(text string) (*draft, error) {
	a, ok := parseAddress(text)
	if !ok {
		return nil, ErrNotPuzzle
	}
	d, err := readSite(a)
	if err == ErrNotPuzzle {
		return readAnySite(a)
	}
	return d, err
}

// readSite reads a link from the place where a known site keeps its puzzle.
func readSite(a address) (*draft, error) {
	switch {
	case a.on(wikiDomain):
		return readWikiLink(a)
	case a.on("sudokuexchange.com"):
		return readExchangeLink(a)
	case a.on("sudoku.coach"):
		return readCoachLink(a)
	case a.on("f-puzzles.com"):
		return readFPuzzlesLink(a)
	case isPadSite(a):
		return readPadLink(a)
	}
	return nil, ErrNotPuzzle
}
