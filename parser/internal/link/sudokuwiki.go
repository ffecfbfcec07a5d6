package link

import (
	"math/bits"
	"strconv"
	"strings"

	"sudokubot/parser/internal/link/draft"
	"sudokubot/parser/internal/link/linkerr"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const wikiDomain = "sudokuwiki.org"

// readWikiLink reads SudokuWiki's ?bd=. Each variant has a page of its own.
func readWikiLink(a address) (*draft.Draft, error) {
	board := strings.ToUpper(a.param("bd")) // no format of the site tells the cases apart
	if board == "" || isOtherGame(a) {
		return nil, ErrNotPuzzle
	}
	d, err := readWikiBoard(board, mentions(a.path, "killer"))
	if err != nil {
		return nil, err
	}
	if err := addPageRules(d, a); err != nil {
		return nil, err
	}
	if shape := a.param("shape"); shape != "" && shape != "0" && d.Regions == nil {
		return nil, linkerr.NoRegions
	}
	return d, nil
}

func readWikiBoard(board string, killer bool) (*draft.Draft, error) {
	cageColours, rest, _ := strings.Cut(board, ",")
	switch {
	case isWikiPacked(board) && (board[1] == '9' || len(board) != 2*classicCells): // pairs can start with S6B
		return readWikiPacked(board)
	case len(cageColours) >= classicCells && rest != "":
		return readWikiKiller(cageColours, rest)
	case killer && (len(board) != classicCells || consistsOf(board, "123456789")):
		return nil, linkerr.Damaged // the colours of the cages, which are not digits
	case len(board) == 2*classicCells:
		return readWikiPairs(board)
	}
	return readCells(strings.ToLower(board))
}

// readWikiKiller reads the two parts of a killer: colours and sums, which leave
// every cell empty, or packed cages and the cells.
func readWikiKiller(first, second string) (d *draft.Draft, err error) {
	switch {
	case len(first) == classicCells && len(second) == 2*classicCells:
		d = draft.NewClassic()
	case len(first) == 2*classicCells && len(second) == 2*classicCells:
		if d, err = readWikiPairs(second); err != nil {
			return nil, err
		}
	default:
		return nil, linkerr.Damaged
	}
	d.Unread(source.KillerCages)
	return d, nil
}

// readWikiPairs reads two base-32 characters for each cell: bit 0 marks a
// given, and bit n is the candidate n. A lone candidate fills the cell.
func readWikiPairs(pairs string) (*draft.Draft, error) {
	d := draft.NewClassic()
	for i := range d.Cells {
		n, err := strconv.ParseUint(pairs[2*i:2*i+2], 32, 0)
		if err != nil {
			return nil, linkerr.Damaged
		}
		if bits.OnesCount64(n>>1) == 1 {
			d.Cells[i] = draft.Cell{Digit: bits.Len64(n >> 1), Given: n&1 != 0}
		}
	}
	return d, nil
}

// A packed board starts with its kind, its size in base 36 and its version, as
// in "S9B". Then each cell is a base-36 number of a fixed width, whose low bits
// are the cell's content.
const wikiHeaderLength = 3

type wikiKind struct {
	cageBits  int // above the content
	jigsaw    bool
	extras    validator.Extras
	unchecked source.Rule
}

var wikiKinds = map[byte]wikiKind{
	'S': {},
	'X': {extras: validator.Diagonals},
	'W': {unchecked: source.Windoku},
	'J': {jigsaw: true},
	'L': {cageBits: 9, unchecked: source.KillerCages},
	'M': {cageBits: 9, unchecked: source.KillerCages, jigsaw: true},
}

func isWikiPacked(text string) bool {
	if len(text) < wikiHeaderLength || text[2] != 'B' {
		return false
	}
	kind, ok := wikiKinds[text[0]]
	anySize := kind.cageBits == 0 && !kind.jigsaw
	return ok && (text[1] == '9' || anySize && strings.IndexByte("468GP", text[1]) >= 0)
}

// isBareWikiPacked is stricter, since many a random token has such a header.
func isBareWikiPacked(text string) bool {
	return isWikiPacked(text) && consistsOf(text[wikiHeaderLength:], digits+lowerCase)
}

func readWikiPacked(text string) (*draft.Draft, error) {
	kind, size := wikiKinds[text[0]], draft.DigitOf(text[1])
	d, err := draft.New(size)
	if err != nil {
		return nil, err
	}
	// Content counts through the givens, the entries and the sets of candidates.
	contentBits := bits.Len(uint(2*size + 1<<size - 1))
	regionShift := contentBits + kind.cageBits
	largest := 1<<regionShift - 1
	if kind.jigsaw {
		largest = size<<regionShift - 1
	}
	width := len(strconv.FormatInt(int64(largest), 36))
	fields := text[wikiHeaderLength:]
	if len(fields) != width*len(d.Cells) {
		return nil, linkerr.Damaged
	}
	for i := range d.Cells {
		n, err := strconv.ParseUint(fields[i*width:][:width], 36, 0)
		if err != nil {
			return nil, linkerr.Damaged
		}
		if kind.jigsaw {
			d.Regions = append(d.Regions, int(n>>regionShift))
		}
		if kind.jigsaw || kind.cageBits > 0 {
			n &= 1<<contentBits - 1
		}
		if content := int(n); 0 < content && content <= 2*size {
			d.Cells[i] = draft.Cell{Digit: (content-1)%size + 1, Given: content <= size}
		}
	}
	d.Extras = kind.extras
	if kind.unchecked != "" {
		d.Unread(kind.unchecked)
	}
	return d, nil
}
