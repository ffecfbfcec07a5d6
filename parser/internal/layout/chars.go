package layout

import (
	"strings"

	"sudokubot/parser/internal/markup"
)

// The marks of plain text, as bytes.
var (
	blankMark  = markup.Blank[0]
	ruleMark   = markup.Rule[0]
	wordMark   = markup.Word[0]
	symbolMark = markup.Symbol[0]
)

const (
	// commonBlanks are taken for blanks wherever they turn up more than once.
	commonBlanks = "._-*xX"
	// rareBlanks are blanks only as the one symbol that a board uses throughout.
	rareBlanks = "?oO#~^@$" + markup.Symbol
	// blankSymbols holds all that a board may use for a blank, other than 0.
	blankSymbols = commonBlanks + rareBlanks + markup.Blank

	brackets = "[]{}()"
	// fieldDelimiters have an empty cell between two of them.
	fieldDelimiters = "\t,;|"
)

// A joint says what stands between two cells.
type joint uint16

const (
	jointSpace joint = 1 << iota
	jointWide        // two spaces or more
	jointComma       // or a tab
	jointBar
	jointBars // two or more
	jointSemicolon
	jointStop // a slash, colon, bracket or the like
	jointRule
	jointOther // says nothing about shape
)

// joints holds what each separator adds to a joint, and 0 for other bytes.
var joints = func() (table [256]joint) {
	for j, separators := range map[joint]string{
		jointSpace:     " ",
		jointComma:     ",\t",
		jointBar:       "|",
		jointSemicolon: ";",
		jointStop:      "/:=" + brackets + markup.Break,
		jointRule:      markup.Rule,
		jointOther:     `"` + markup.Word,
	} {
		for _, c := range []byte(separators) {
			table[c] = j
		}
	}
	return table
}()

// with returns the joint with one more separator.
func (j joint) with(separator byte) joint {
	next := joints[separator]
	if next&j&(jointSpace|jointBar) != 0 {
		next <<= 1 // a second space is wide, and a second bar is bars
	}
	return j | next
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

var (
	isBlankSymbol = setOf(blankSymbols)
	isDelimiter   = setOf(fieldDelimiters)
	isHexLetter   = setOf("ABCDEFGabcdefg")
)

func isSeparator(c byte) bool { return joints[c] != 0 }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isLetter(c byte) bool    { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == markup.Letter[0] }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
func hasDigit(text string) bool       { return strings.ContainsAny(text, "123456789") }
func isNumber(text string) bool       { return text != "" && strings.Trim(text, "0123456789") == "" }

// A word is a run of text between separators.
type word struct {
	text   string
	start  int
	before joint
}

func (w word) end() int { return w.start + len(w.text) }

// words yields the words of a text.
func words(text string) func(yield func(word) bool) {
	return func(yield func(word) bool) {
		var before joint
		for i := 0; i < len(text); {
			if isSeparator(text[i]) {
				before = before.with(text[i])
				i++
				continue
			}
			start := i
			for i < len(text) && !isSeparator(text[i]) {
				i++
			}
			if !yield(word{text[start:i], start, before}) {
				return
			}
			before = 0
		}
	}
}

// A measure counts a text's cells in each way that they may be written.
type measure struct {
	chars, words int
	fields       int // by the commonest delimiter
}

func measureOf(text string) measure {
	var m measure
	for w := range words(text) {
		m.words++
		m.chars += len(w.text) - strings.Count(w.text, "+")
	}
	for _, delimiter := range []byte(fieldDelimiters) {
		n := strings.Count(text, string(delimiter))
		switch {
		case delimiter != '|' || n == 0:
		case n == 2*strings.Count(text, "||") && m.words > minRow: // spoilers
			n = 0
		default: // bars may also frame the row
			n = strings.Count(strings.TrimSuffix(strings.TrimPrefix(strings.Trim(text, " "), "|"), "|"), "|")
		}
		if n > 0 {
			m.fields = max(m.fields, n+1)
		}
	}
	return m
}

// most returns the most cells that the text could hold.
func (m measure) most() int { return max(m.chars, m.fields) }

// is reports whether the text holds n cells, read in some way.
func (m measure) is(n int) bool { return m.chars == n || m.words == n || m.fields == n }

// commonest returns the key that most items have, and how many have it.
// Of keys that are equally common, it returns the first to get that far.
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

func countFunc[T any](items []T, ok func(T) bool) int {
	n := 0
	for _, item := range items {
		if ok(item) {
			n++
		}
	}
	return n
}
