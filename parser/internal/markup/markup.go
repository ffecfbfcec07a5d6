// Package markup strips a line down to what a reader sees, in a small alphabet.
//
// Emoji, full-width forms, box drawing, Discord's markup, HTML, LaTeX and the
// ways in which programming languages write "nothing" all end here. What is
// left is plain text: ASCII and the few marks below, one byte for each thing
// on the screen, so that columns still line up.
package markup

import (
	"strings"
	"unicode/utf8"
)

// The marks of plain text.
const (
	Blank  = "\x01" // certainly an empty cell, such as null or ""
	Rule   = "\x02" // part of a horizontal line
	Word   = "\x03" // certainly no cell, such as a link, a mention or an arrow
	Letter = "\x04" // a letter outside ASCII
	Symbol = "\x05" // any other picture or sign, which a board may use for its blanks
	Break  = "\n"   // the end of a row within a line, such as <br>
)

// Strip returns a line as plain text, and for each byte of that and for its
// end, the place in the input. The line starts at offset.
func Strip(line string, offset int) (plain []byte, at []int) {
	plain, at = make([]byte, 0, len(line)), make([]int, 0, len(line)+1)
	for i := 0; i < len(line); {
		text, size := Next(line, i)
		for k := range len(text) {
			plain, at = append(plain, text[k]), append(at, offset+i)
		}
		i += size
	}
	return plain, append(at, offset+len(line))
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
		return glyph(r), size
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
		return opening(rest)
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
		return arrow(text, i)
	case '/':
		if strings.HasPrefix(rest, "//") || strings.HasPrefix(rest, "/* ") {
			return Word, 2
		}
	case '#':
		if next := byteAt(rest, 1); 'a' <= next && next <= 'z' { // a comment, straight after a board
			return Word, 1
		}
	case '!':
		return "|", 1
	case '%':
		return Word, 1
	case '\x1b':
		return "", ansiSize(rest)
	default:
		if c < ' ' && c != '\t' && c != '\n' || c == 0x7f {
			return " ", 1
		}
	}
	return "", 0
}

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

// arrow reads ->, --> and =>.
func arrow(text string, i int) (plain string, size int) {
	if byteAt(text, i-1) == ' ' {
		for _, arrow := range [...]string{"->", "-->", "=>", "==>"} {
			if strings.HasPrefix(text[i:], arrow) {
				return Word, len(arrow)
			}
		}
	}
	return "", 0
}

// ansiSize returns the size of a terminal's colour code.
func ansiSize(text string) int {
	if byteAt(text, 1) != '[' {
		return 1
	}
	end := 2 + span(head(text[2:], 32), "0123456789;")
	if !isLetter(byteAt(text, end)) {
		return 1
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
