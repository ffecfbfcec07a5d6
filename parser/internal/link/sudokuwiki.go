package link

import (
	"math/bits"
	"strconv"
	"strings"

	"sudokubot/validator"
)

const wikiDomain = "sudokuwiki.org"

// readWikiLink reads SudokuWiki's ?bd=. Each variant has a page of its own.
func readWikiLink(a address) (*draft, error) {
	board := strings.ToUpper(a.param("bd")) // no format of the site tells the cases apart
	if board == "" || isOtherGame(a) {
		return nil, ErrNotPuzzle
	}
	d, err := readWikiBoard(board, mentions(a.path, "killer"))
	if err != nil {
		return nil, err
	}
	if err := d.addPageRules(a); err != nil {
		return nil, err
	}
	if shape := a.param("shape"); shape != "" && shape != "0" && d.regions == nil {
		return nil, errNoJigsaw
	}
	return d, nil
}

func readWikiBoard(board string, killer bool) (*draft, error) {
	cageColours, rest, _ := strings.Cut(board, ",")
	switch {
	case isWikiPacked(board) && (board[1] == '9' || len(board) != 2*classicCells): // pairs can start with S6B
		return readWikiPacked(board)
	case len(cageColours) >= classicCells && rest != "":
		return readWikiKiller(cageColours, rest)
	case killer && (len(board) != classicCells || consistsOf(board, "123456789")):
		return nil, errDamaged // the colours of the cages, which are not digits
	case len(board) == 2*classicCells:
		return readWikiPairs(board)
	}
	return readCells(strings.ToLower(board))
}

// readWikiKiller reads the two parts of a killer: colours and sums, which leave
// every cell empty, or packed cages and the cells.
func readWikiKiller(first, second string) (d *draft, err error) {
	switch {
	case len(first) == classicCells && len(second) == 2*classicCells:
		d = newClassicDraft()
	case len(first) == 2*classicCells && len(second) == 2*classicCells:
		if d, err = readWikiPairs(second); err != nil {
			return nil, err
		}
	default:
		return nil, errDamaged
	}
	d.leaveUnchecked(killerCages)
	return d, nil
}

// readWikiPairs reads two base-32 characters for each cell: bit 0 marks a
// given, and bit n is the candidate n. A lone candidate fills the cell.
func readWikiPairs(pairs string) (*draft, error) {
	d := newClassicDraft()
	for i := range d.cells {
		n, err := strconv.ParseUint(pairs[2*i:2*i+2], 32, 0)
		if err != nil {
			return nil, errDamaged
		}
		if bits.OnesCount64(n>>1) == 1 {
			d.cells[i] = cell{bits.Len64(n >> 1), n&1 != 0}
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
	unchecked rule
}

var wikiKinds = map[byte]wikiKind{
	'S': {},
	'X': {extras: validator.Diagonals},
	'W': {unchecked: windows},
	'J': {jigsaw: true},
	'L': {cageBits: 9, unchecked: killerCages},
	'M': {cageBits: 9, unchecked: killerCages, jigsaw: true},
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

func readWikiPacked(text string) (*draft, error) {
	kind, size := wikiKinds[text[0]], digitOf(text[1])
	d, err := newDraft(size)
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
	if len(fields) != width*len(d.cells) {
		return nil, errDamaged
	}
	for i := range d.cells {
		n, err := strconv.ParseUint(fields[i*width:][:width], 36, 0)
		if err != nil {
			return nil, errDamaged
		}
		if kind.jigsaw {
			d.regions = append(d.regions, int(n>>regionShift))
		}
		if kind.jigsaw || kind.cageBits > 0 {
			n &= 1<<contentBits - 1
		}
		if content := int(n); 0 < content && content <= 2*size {
			d.cells[i] = cell{(content-1)%size + 1, content <= size}
		}
	}
	d.extras = kind.extras
	if kind.unchecked != "" {
		d.leaveUnchecked(kind.unchecked)
	}
	return d, nil
}
