package layout

import (
	"strconv"
	"strings"
)

// plainNumbers rewrites the numbers that programs print for cells: 5.0 and 5.
// from arrays of floats, -1 for a blank, character codes, and 05. Each needs the
// whole piece to be written that way, since 5. is otherwise two cells.
func plainNumbers(p piece) piece {
	for _, read := range [...]notation{asFloat, asNegative, asCode} {
		if isWrittenIn(p.text, read) {
			return rewritten(p, read)
		}
	}
	// In a row of any other length, 05 may be the two cells of a small box.
	if isWrittenIn(p.text, asPadded) && measureOf(p.text).words == 9 {
		return rewritten(p, asPadded)
	}
	return p
}

func rewritten(p piece, read notation) piece {
	text := []byte(p.text)
	for w := range words(p.text) {
		fill(text[w.start:w.end()], ' ')
		text[w.start], _ = read(w.text)
	}
	p.text = string(text)
	return p
}

// areDecimals reports whether a text is a run of numbers such as 0.25, whose
// points would otherwise be taken for blanks.
func areDecimals(text string) bool {
	count, long := 0, 0
	for w := range words(text) {
		whole, fraction, _ := strings.Cut(strings.TrimPrefix(w.text, "-"), ".")
		if !isNumber(whole) || !isNumber(fraction) || near(len(w.text), 9, 1) && whole != "0" {
			return false
		}
		if count++; len(whole) == 1 && len(fraction) > 10 && len(fraction) < 24 {
			long++
		}
	}
	return count > minRow || long > 1
}

// isWrittenIn reports whether a notation reads every word, and is needed.
func isWrittenIn(text string, read notation) bool {
	count, specials := 0, 0
	for w := range words(text) {
		cell, special := read(w.text)
		if cell == 0 {
			return false
		}
		if count++; special {
			specials++
		}
	}
	return specials > 0 && count >= minRow || specials > 0 && measureOf(text).fields >= minRow && !strings.Contains(text, "|")
}

// A notation returns the cell that a word stands for, or 0 if it stands for
// none, and whether it would be misread without the notation.
type notation func(word string) (cell byte, special bool)

func asFloat(text string) (cell byte, special bool) {
	if len(text) == 1 {
		return asIs(text), false
	}
	fraction := strings.TrimSuffix(strings.TrimSuffix(text[1:], "e+00"), "E+00")
	if !isDigit(text[0]) || fraction != "" && strings.TrimRight(fraction, "0") != "." {
		return 0, false
	}
	return text[0], true
}

func asNegative(text string) (cell byte, special bool) {
	if text == "-1" {
		return blankMark, true
	}
	return asIs(text), false
}

func asCode(text string) (cell byte, special bool) {
	if !(len(text) == 2 && isNumber(text) || len(text) == 4 && strings.HasPrefix(text, "0x3") || text == "0x2e") {
		return 0, false
	}
	if code, err := strconv.ParseUint(text, 0, 8); err == nil && (code == '.' || isDigit(byte(code))) {
		return byte(code), true
	}
	return 0, false
}

func asPadded(text string) (cell byte, special bool) {
	if len(text) != 2 || text[0] != '0' || !isDigit(text[1]) {
		return 0, false
	}
	return text[1], true
}

// asIs lets through the words that need no notation: digits and sure blanks.
func asIs(text string) byte {
	if len(text) == 1 && (isDigit(text[0]) || text[0] == blankMark) {
		return text[0]
	}
	return 0
}
