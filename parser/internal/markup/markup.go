// Package markup strips a line down to what a reader sees, in a small alphabet.
//
// Emoji, full-width forms, box drawing, Discord's markup, HTML, LaTeX and the
// ways in which programming languages write "nothing" all end here. What is
// left is plain text: ASCII and the few marks below, one byte for each thing
// on the screen, so that columns still line up.
package markup

import (
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"
)

// The marks of plain text.
const (
	Blank  = "\x01" // certainly an empty cell, such as null or ""
	Border = "\x02" // part of a horizontal line
	Word   = "\x03" // certainly no cell, such as a link, a mention or an arrow
	Letter = "\x04" // a letter outside ASCII
	Symbol = "\x05" // any other picture or sign, which a board may use for its blanks
	Marks  = "\x06" // the pencil marks of one cell, in brackets
	Break  = "\n"   // the end of a row within a line, such as <br>
)

// Strip appends a line to plain as plain text. It also returns the way back from
// that text to the line.
func Strip(plain []byte, line string) ([]byte, Offsets) {
	var offsets Offsets
	for i := 0; i < len(line); {
		if standsForItself(line, i) {
			plain = append(plain, line[i])
			i++
			continue
		}
		text, size := Next(line, i)
		for k := 1; k < len(text); k++ {
			offsets = offsets.With(len(plain)+k, i)
		}
		plain, i = append(plain, text...), i+size
		if len(text) != 1 || size != 1 {
			offsets = offsets.With(len(plain), i)
		}
	}
	return plain, offsets
}

// standsForItself is a shortcut past [Next] for the bytes that most text is made of.
func standsForItself(text string, i int) bool {
	switch c := text[i]; {
	case isDigit(c), isLetter(c):
		startsWord := i == 0 || !isAlnum(text[i-1])
		return !startsWord || isSimple[byteAt(text, i+1)] && (isDigit(c) || text[i+1] != '.')
	case c == ';':
		return i > 1
	default:
		return isSimple[c]
	}
}

var isSimple = [256]bool{' ': true, '.': true, ',': true, '|': true, ';': true, '\t': true, '+': true}

// Offsets lead from indexes in plain text to indexes in the text that it was made
// from. They list only the places at which the two get out of step.
type Offsets []offset

type offset struct{ plain, source int32 }

// With adds a place, which must not lie before the last.
func (o Offsets) With(plain, source int) Offsets {
	if n := len(o); n > 0 && int(o[n-1].plain) == plain {
		o = o[:n-1]
	}
	return append(o, offset{int32(plain), int32(source)})
}

// Source returns the index in the source of an index in the plain text.
func (o Offsets) Source(plain int) int {
	n := sort.Search(len(o), func(i int) bool { return int(o[i].plain) > plain })
	if n == 0 {
		return plain
	}
	return int(o[n-1].source) + plain - int(o[n-1].plain)
}

// Next returns the plain text for what starts at text[i], and its size in text.
// It does not allocate, and looks only a bounded way past what it takes.
func Next(text string, i int) (plain string, size int) {
	c := text[i]
	switch {
	case c >= utf8.RuneSelf:
		r, size := utf8.DecodeRuneInString(text[i:])
		if isQuote(r) {
			return quoted(text, i)
		}
		if plain = glyph(r); plain == Letter && r != utf8.RuneError && standsAlone(text, i, r) {
			return Symbol, size
		}
		return plain, size
	case isDigit(c):
		plain, size = number(text, i)
	case isLetter(c):
		plain, size = identifier(text, i)
	default:
		plain, size = punctuation(text, i)
	}
	if size == 0 {
		return text[i : i+1], 1
	}
	return plain, size
}

// punctuation reads what starts with an ASCII sign. Like all the functions that
// Next calls, it returns a size of 0 if the byte just stands for itself.
func punctuation(text string, i int) (plain string, size int) {
	rest := text[i:]
	switch c := rest[0]; c {
	case '`':
		if strings.HasPrefix(rest, "```") {
			return Break, 3
		}
		return quoted(text, i)
	case '"', '\'':
		return quoted(text, i)
	case '[', '(', '{':
		return opening(text, i)
	case ']', ')', '}':
		return closing(text, i)
	case ':':
		return shortcode(text, i)
	case '<':
		return angled(rest)
	case '>':
		return quoteMarker(text, i)
	case '&':
		return entity(rest)
	case '\\':
		return escape(rest)
	case '-', '=':
		if size := span(head(rest, 2), rest[:1]); byteAt(text, i-1) == ' ' && byteAt(rest, size) == '>' { // an arrow
			return Word, size + 1
		}
	case '/':
		return comment(text, i)
	case '#':
		if next := byteAt(rest, 1); 'a' <= next && next <= 'z' { // a comment, straight after a board
			return Word, 1
		}
		if isLetter(byteAt(rest, 1)) {
			return Word, len(sheetError.FindString(head(rest, 12)))
		}
	case '!':
		return exclamationMark(text, i)
	case ';':
		if i <= 1 && byteAt(text, 2) != ';' && strings.HasPrefix(strings.TrimLeft(head(rest, 4), "; "), "|") { // Lisp's comment sign
			return " ", 1
		}
	case '$', '^':
		if code, ok := strings.CutPrefix(rest, "^["); ok { // as cat -v shows the escape character
			return "", len("^[") + colourCodeSize(code)
		}
		return "", visibleLineEndSize(text, i)
	case 0: // half of a character of UTF-16
		return Letter, 1
	case '%':
		return Word, 1
	case '\x1b':
		return "", 1 + colourCodeSize(rest[1:])
	default:
		if c < ' ' && c != '\t' && c != '\n' || c == 0x7f {
			return " ", 1
		}
	}
	return "", 0
}

// sheetError matches a spreadsheet's #REF! or #DIV/0!, in any language.
var sheetError = regexp.MustCompile(`^#(N/[AV]|[A-Z/0]*[H-Z][A-Z/0]*[!?])`)

// quoteMarker reads the > that quotes a line. Any other > is prose.
func quoteMarker(text string, i int) (plain string, size int) {
	const reach = 12
	line := text[max(0, i-reach):i]
	line = line[strings.LastIndexAny(line, "\r\n")+1:]
	if len(line) < reach && strings.Trim(line, "> |") == "" {
		return " ", 1
	}
	return Word, 1
}

// exclamationMark reads the ! that marks a digit, as in 5!|3!. Any other is a bar.
func exclamationMark(text string, i int) (plain string, size int) {
	const around = " \t\n|,;"
	start := i - 1
	if byteAt(text, start-1) == '1' {
		start--
	}
	if isOneOf(byteAt(text, i-1), digits+"ABCDEFG") && isOneOf(byteAt(text, start-1), around) && isOneOf(byteAt(text, i+1), around) {
		return "", 0
	}
	return "|", 1
}

// visibleLineEndSize returns the size of a line end as cat -e shows it, or 0. Where
// the line has another $, that is a blank or LaTeX.
func visibleLineEndSize(text string, i int) int {
	rest := strings.TrimPrefix(text[i:], "^M")
	if byteAt(rest, 0) != '$' || byteAt(rest, 1) != '\n' {
		return 0
	}
	line := text[max(0, i-100):i]
	if strings.Contains(line[strings.LastIndexByte(line, '\n')+1:], "$") {
		return 0
	}
	return len(text) - i - len(rest) + 1
}

// colourCodeSize returns the size of a terminal's colour code after its escape
// character, or 0.
func colourCodeSize(text string) int {
	if strings.HasPrefix(text, "(B") { // tput sgr0 writes this
		return len("(B")
	}
	if byteAt(text, 0) != '[' {
		return 0
	}
	end := 1 + spanFunc(head(text[1:], 32), func(c byte) bool { return isDigit(c) || c == ';' })
	if !isLetter(byteAt(text, end)) {
		return 0
	}
	return end + 1
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// byteAt returns text[i], or a line end if that lies outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) || text[i] == '\r' {
		return '\n'
	}
	return text[i]
}

// head returns at most n bytes from the start of text.
func head(text string, n int) string { return text[:min(n, len(text))] }

// span counts the bytes at the start of text that are in set.
func span(text, set string) int { return len(text) - len(strings.TrimLeft(text, set)) }

// spanFunc counts the bytes at the start of text for which ok holds.
func spanFunc(text string, ok func(byte) bool) int {
	n := 0
	for n < len(text) && ok(text[n]) {
		n++
	}
	return n
}
