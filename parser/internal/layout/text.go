package layout

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/markup"
)

// The marks of plain text, as bytes.
var (
	borderMark = markup.Border[0]
	wordMark   = markup.Word[0]
	letterMark = markup.Letter[0]
	symbolMark = markup.Symbol[0]
	listMark   = markup.Marks[0]
)

const (
	// commonBlanks are taken for blanks wherever they turn up more than once.
	commonBlanks = "._-*xX"
	// rareBlanks are blanks only as the one symbol that a board uses throughout.
	rareBlanks = "?oO#~^@$" + markup.Symbol

	brackets = "[]{}()"
	// fieldDelimiters have an empty cell between two of them.
	fieldDelimiters = "\t,;|"
)

// A cellSeparator is the set of things that stand between two cells.
type cellSeparator uint16

const (
	space     cellSeparator = 1 << iota
	wideSpace               // two spaces or more
	comma                   // or a tab
	bar
	doubleBar // or more
	semicolon
	colon // or a slash, a bracket or the like
	border
	quote // or prose, which says nothing about shape

)

// separatorOf is 0 for a byte that is no separator.
var separatorOf = [256]cellSeparator{
	' ': space, ',': comma, '\t': comma, '|': bar, ';': semicolon,
	'/': colon, ':': colon, '=': colon, '\n': colon,
	'[': colon, ']': colon, '{': colon, '}': colon, '(': colon, ')': colon,
	'\x02': border, '"': quote, '\x03': quote, // markup.Border and markup.Word
}

// with adds a byte. A second space makes a wide one, and a second bar a double one.
func (s cellSeparator) with(c byte) cellSeparator {
	next := separatorOf[c]
	return s | next | (next&s&(space|bar))<<1
}

// A charSet is a set of bytes that is quick to test.
type charSet [256]bool

func setOf(chars string) *charSet {
	var set charSet
	for _, c := range []byte(chars) {
		set[c] = true
	}
	return &set
}

// index returns the index of the first byte of a text that is in the set, or -1.
func (set *charSet) index(text string) int {
	return slices.IndexFunc([]byte(text), func(c byte) bool { return set[c] })
}

func (set *charSet) occursIn(text string) bool { return set.index(text) >= 0 }

func (set *charSet) count(text string) int {
	return countFunc([]byte(text), func(c byte) bool { return set[c] })
}

// trim returns a text without the bytes of the set at either end.
func (set *charSet) trim(text string) string {
	for text != "" && set[text[0]] {
		text = text[1:]
	}
	for text != "" && set[text[len(text)-1]] {
		text = text[:len(text)-1]
	}
	return text
}

var (
	isBlankSymbol = setOf(commonBlanks + rareBlanks + markup.Blank + markup.Marks)
	isDelimiter   = setOf(fieldDelimiters)
	isBracket     = setOf(brackets)
	isHexLetter   = setOf("ABCDEFGabcdefg")
	isNumeral     = setOf("0123456789")
	isNonZero     = setOf("123456789")
)

func isSeparator(c byte) bool { return separatorOf[c] != 0 }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isLetter(c byte) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == letterMark }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
func hasDigit(text string) bool       { return isNonZero.occursIn(text) }
func isNumber(text string) bool       { return text != "" && isNumeral.trim(text) == "" }

// smallNumber returns the value of a number of one or two digits, or -1.
func smallNumber(text string) int {
	if len(text) > 2 || !isNumber(text) {
		return -1
	}
	n, _ := strconv.Atoi(text)
	return n
}

// A word is a run of text between separators. As a cell, it may be a part of such a
// run, or a field.
type word struct {
	text   string
	start  int32
	before cellSeparator
}

func (w word) end() int { return int(w.start) + len(w.text) }

// words yields the words of a text.
func words(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		for w := wordAt(text, 0); w.text != "" && yield(w); w = wordAt(text, w.end()) {
		}
	}
}

// wordAt returns the first word from text[i] on. Its text is empty if there is none.
func wordAt(text string, i int) word {
	var before cellSeparator
	for ; i < len(text) && isSeparator(text[i]); i++ {
		before = before.with(text[i])
	}
	start := i
	for i < len(text) && !isSeparator(text[i]) {
		i++
	}
	return word{text[start:i], int32(start), before}
}

// lastWord returns the last word of a text, without the separator before it.
func lastWord(text string) word {
	end := len(text)
	for end > 0 && isSeparator(text[end-1]) {
		end--
	}
	start := end
	for start > 0 && !isSeparator(text[start-1]) {
		start--
	}
	return word{text: text[start:end], start: int32(start)}
}

// cellCounts counts a text's cells in each way that they may be written.
type cellCounts struct {
	chars, words int
	fields       int // by the commonest delimiter
}

func countCells(text string) (n cellCounts) {
	for w := range words(text) {
		n.words, n.chars = n.words+1, n.chars+len(w.text)
	}
	n.chars -= strings.Count(text, "+")
	// The bars of a frame, and those of spoilers, part no fields.
	bars := strings.Count(strings.TrimSuffix(strings.TrimPrefix(strings.Trim(text, " "), "|"), "|"), "|")
	if bars > 0 && n.words > minSize && strings.Count(text, "|") == 2*strings.Count(text, "||") {
		bars = 0
	}
	if most := max(bars, strings.Count(text, ","), strings.Count(text, ";"), strings.Count(text, "\t")); most > 0 {
		n.fields = most + 1
	}
	return n
}

// max returns the most cells that the text could hold.
func (n cellCounts) max() int { return max(n.chars, n.fields) }

// is reports whether the text holds so many cells, read in some way.
func (n cellCounts) is(cells int) bool {
	return n.chars == cells || n.words == cells || n.fields == cells
}

// widestSpace returns the longest run of spaces inside a text.
func widestSpace(text string) string {
	text = strings.Trim(text, " "+markup.Word)
	widest, start := "", 0
	for i := range len(text) {
		if text[i] != ' ' {
			start = i + 1
		} else if i-start >= len(widest) {
			widest = text[start : i+1]
		}
	}
	return widest
}

// commonest returns the key that most items have, and how many have it. Of keys that
// are equally common, it returns the first to get that far.
func commonest[T any, K comparable](items []T, key func(T) K) (best K, count int) {
	counts := map[K]int{}
	for _, item := range items {
		k := key(item)
		if counts[k]++; counts[k] > count {
			best, count = k, counts[k]
		}
	}
	return best, count
}

func countFunc[T any](items []T, ok func(T) bool) (n int) {
	for _, item := range items {
		if ok(item) {
			n++
		}
	}
	return n
}

// mostly reports whether ok holds for more than half of the items.
func mostly[T any](items []T, ok func(T) bool) bool { return 2*countFunc(items, ok) > len(items) }

func distance(a, b int) int { return max(a-b, b-a) }

func near(n, target, tolerance int) bool { return distance(n, target) <= tolerance }
