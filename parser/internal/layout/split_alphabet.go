package layout

import (
	"math/bits"
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
	"sudokubot/parser/source"
)

// isCellMark holds what may stand on either side of a digit: to stress it, or to say
// that it is a given or an entry.
var isCellMark = setOf("*#+^~_u!@")

// An alphabet says how one board writes its blanks and its digits.
type alphabet struct {
	main    byte   // its blank symbol, or 0 if it has none
	scarce  bool   // it has hardly any of those, so spaces may be blanks too
	doubled bool   // it writes them twice, as wide as a number
	others  string // more symbols that it uses often enough to be blanks too
	letters uint32 // those that it uses in place of digits: bit 1 is A
}

// alphabetOf finds the symbols that the texts use. Lines without digits count towards
// the blank only if the others have none, since they may be borders. A line that alone
// has slashes never counts: it is a rating or a date.
func alphabetOf(texts []string) *alphabet {
	hasSlash := func(text string) bool { return strings.Contains(text, "/") }
	if len(texts) >= minSize && countFunc(texts, hasSlash) == 1 {
		texts = slices.DeleteFunc(slices.Clone(texts), hasSlash)
	}
	var all symbolCounts
	a := &alphabet{}
	for _, withDigits := range [...]bool{true, false} {
		for _, text := range texts {
			if hasDigit(text) == withDigits {
				for _, c := range []byte(text) {
					all[c&127]++
				}
			}
		}
		if a.main == 0 {
			a.chooseBlanks(&all, len(texts))
		}
	}
	if a.letters = lettersIn(&all); a.letters != 0 && isLetter(a.main) && all[a.main] <= maxSameLetter {
		a.main = 0
	}
	a.scarce = all[a.main] < minSize
	pair := strings.Repeat(string(rune(a.main)), 2)
	a.doubled = a.main != 0 && mostly(texts, func(text string) bool {
		return strings.Contains(text, pair) && 2*strings.Count(text, pair) == strings.Count(text, pair[:1])
	})
	return a
}

// maxSameLetter is the most cells that a letter can fill and not be the blank.
const maxSameLetter = 20

type symbolCounts [128]int32

func (a *alphabet) chooseBlanks(all *symbolCounts, rows int) {
	var highest int32
	for _, c := range []byte("0" + markup.Blank + commonBlanks + rareBlanks) {
		if all[c] > highest && (all[c] >= minSize || !isOneOf(c, rareBlanks)) {
			a.main, highest = c, all[c]
		}
	}
	for c := byte('A'); c <= 'z'; c++ {
		if all[c] > max(highest, maxSameLetter) && isLetter(c) {
			a.main, highest = c, all[c]
		}
	}
	a.others = ""
	for _, c := range []byte(commonBlanks) {
		if c != a.main && c != '*' && int(all[c]) > max(2, rows) { // so neither bold type nor bullets
			a.others += string(rune(c))
		}
	}
}

// lettersIn returns the letters of a grid that is written in them, or 0. A to G alone
// may be the high digits of a large board.
func lettersIn(all *symbolCounts) (set uint32) {
	const minDistinct, aToG = 7, 0xff
	var letters, digits int32
	for c := byte('a'); c <= 'z'; c++ {
		if n := all[c] + all[c&^0x20]; n > 0 && n <= 2*maxSameLetter {
			set, letters = set|1<<(c&31), letters+n
		}
	}
	for c := '1'; c <= '9'; c++ {
		digits += all[c]
	}
	if letters <= 2*digits || bits.OnesCount32(set) < minDistinct || set <= aToG {
		return 0
	}
	return set
}

// isAToP reports whether the board is 16x16, with A to P for 1 to 16. Other letters
// are read only to tell that they make a grid.
func (a *alphabet) isAToP(size int) bool { return size == 16 && a.letters != 0 && a.letters < 1<<17 }

// isBlank reports whether a character stands for an empty cell. A dot always
// does, since that is what people are told to type.
func (a *alphabet) isBlank(c byte) bool {
	return c == a.main || isOneOf(c, "."+markup.Blank+markup.Marks) || isOneOf(c, a.others)
}

// symbol returns what a cell stands for on a board of the size: a digit,
// [Empty], [Query], unread, or '0', whose meaning only the whole board decides.
func (a *alphabet) symbol(text string, size int) byte {
	switch len(text) {
	case 1:
		return a.charSymbol(text[0], size)
	case len(emptyField):
		return Empty
	}
	core := isCellMark.trim(text)
	isRepeated := len(text) <= 3 && text[0] == text[1] && text[0] == text[len(text)-1]
	mayRepeat := size > 9 || a.doubled || text[0] == '_'
	isCentred := len(text)%2 == 1 && core == text[len(text)/2:][:1]
	switch n := smallNumber(core); {
	case isRepeated && mayRepeat && (text[0] == '0' || a.isBlank(text[0])):
		return Empty // written as wide as the numbers
	case len(core) == 1 && (strings.IndexByte(text, a.main) < 0 || isCentred):
		return a.charSymbol(core[0], size)
	case size > 9 && 1 <= n && n <= size && len(core) == 2:
		return digitSymbols[n-1]
	case size == 9 && a.main != '0' && PackedMarks(text).count() > 1:
		return Empty // pencil marks
	}
	return unread
}

func (a *alphabet) charSymbol(c byte, size int) byte {
	digit := size + 1
	switch {
	case c == '0':
		return c
	case isDigit(c) && a.letters == 0:
		digit = int(c - '0')
	case c == Query:
		return Query
	case a.isBlank(c) && !(isHexLetter[c] && 9+int(c&31) <= size): // a digit is one however often it repeats
		return Empty
	case !isLetter(c) || c == letterMark:
	case a.isAToP(size):
		digit = int(c & 31)
	case a.letters != 0:
		digit = 1 + bits.OnesCount32(a.letters&(1<<(c&31)-1))
	default:
		digit = 9 + int(c&31)
	}
	if digit > size {
		return unread
	}
	return digitSymbols[digit-1]
}

// isForeign reports whether a text is not surely a cell.
func (a *alphabet) isForeign(text string, size int) bool {
	isOtherBlank := len(text) == 1 && text[0] != a.main && (text[0] == Query || isOneOf(text[0], a.others))
	return isOtherBlank || a.symbol(text, size) == unread
}

// resolveZeros decides what 0 means. It is a blank, unless a board above 9x9 counts
// from 0, as hexadoku does with 0-F. That shows in high digits without the highest,
// and in another blank or, on a full board, about one 0 to a row.
func resolveZeros(cells string, size int) (string, source.Symbols) {
	zeros := strings.Count(cells, "0")
	if size > 9 && zeros > 0 {
		highest := countDigits(cells).highest
		lacksHighest := min(10, size-1) <= highest && highest < size
		if lacksHighest && (near(zeros, size, size/2) || strings.ContainsAny(cells, ".?")) {
			return strings.Map(countFromOne, cells), source.Hex[:size]
		}
	}
	return strings.ReplaceAll(cells, "0", string(Empty)), ""
}

func countFromOne(symbol rune) rune {
	if i := strings.IndexRune("0123456789ABCDEF", symbol); i >= 0 {
		return rune(digitSymbols[i])
	}
	return symbol
}
