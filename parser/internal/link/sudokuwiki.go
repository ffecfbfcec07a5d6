package link

import (
	"math/bits"
	"strconv"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const wikiDomain = "sudokuwiki.org"

// readWikiLink reads SudokuWiki's ?bd=. Each variant has a page of its own.
func readWikiLink(a address) (*builder.Builder, error) {
	board := strings.ToUpper(a.param("bd")) // no format of the site tells the cases apart
	if board == "" || isOtherGame(a) {
		return nil, ErrNotPuzzle
	}
	b, err := readWikiBoard(board, mentions(a.path, "killer"))
	if err != nil {
		return nil, err
	}
	if err := addPageRules(b, a); err != nil {
		return nil, err
	}
	if shape := a.param("shape"); shape != "" && shape != "0" && b.Regions == nil {
		return nil, reason.LinkNoRegions
	}
	return b, nil
}

func readWikiBoard(board string, killer bool) (*builder.Builder, error) {
	cageColours, rest, _ := strings.Cut(board, ",")
	switch {
	case isWikiPacked(board) && (board[1] == '9' || len(board) != 2*classicCells): // pairs can start with S6B
		return readWikiPacked(board)
	case len(cageColours) >= classicCells && rest != "":
		return readWikiKiller(cageColours, rest)
	case killer && (len(board) != classicCells || consistsOf(board, "123456789")):
		return nil, reason.LinkDamaged // the colours of the cages, which are not digits
	case len(board) == 2*classicCells:
		return readWikiPairs(board)
	}
	return readCells(strings.ToLower(board))
}

// readWikiKiller reads the two parts of a killer: colours and sums, which leave
// every cell empty, or packed cages and the cells.
func readWikiKiller(first, second string) (b *builder.Builder, err error) {
	switch {
	case len(first) == classicCells && len(second) == 2*classicCells:
		b = builder.NewClassic()
	case len(first) == 2*classicCells && len(second) == 2*classicCells:
		if b, err = readWikiPairs(second); err != nil {
			return nil, err
		}
	default:
		return nil, reason.LinkDamaged
	}
	b.Unread(source.KillerCages)
	return b, nil
}

// readWikiPairs reads two base-32 characters for each cell: bit 0 marks a
// given, and bit n is the candidate n. A lone candidate fills the cell.
func readWikiPairs(pairs string) (*builder.Builder, error) {
	b := builder.NewClassic()
	for i := range b.Cells {
		n, err := strconv.ParseUint(pairs[2*i:2*i+2], 32, 0)
		if err != nil {
			return nil, reason.LinkDamaged
		}
		if bits.OnesCount64(n>>1) == 1 {
			b.Cells[i] = builder.Cell{Digit: bits.Len64(n >> 1), Given: n&1 != 0}
		} else {
			b.Cells[i].Candidates = int(n)
		}
	}
	return b, nil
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

func readWikiPacked(text string) (*builder.Builder, error) {
	kind, size := wikiKinds[text[0]], builder.DigitOf(text[1])
	b, err := builder.New(size)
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
	if len(fields) != width*len(b.Cells) {
		return nil, reason.LinkDamaged
	}
	for i := range b.Cells {
		n, err := strconv.ParseUint(fields[i*width:][:width], 36, 0)
		if err != nil {
			return nil, reason.LinkDamaged
		}
		if kind.jigsaw {
			b.Regions = append(b.Regions, int(n>>regionShift))
		}
		if kind.jigsaw || kind.cageBits > 0 {
			n &= 1<<contentBits - 1
		}
		if content := int(n); 0 < content && content <= 2*size {
			b.Cells[i] = builder.Cell{Digit: (content-1)%size + 1, Given: content <= size}
		} else if content > 0 {
			b.Cells[i].Candidates = (content - 2*size) << 1
		}
	}
	b.Extras = kind.extras
	if kind.unchecked != "" {
		b.Unread(kind.unchecked)
	}
	return b, nil
}
