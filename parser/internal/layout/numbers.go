package layout

import (
	"strconv"
	"strings"
)

// plainNumbers rewrites the numbers that programs print for cells: 5.0 and 5.
// from arrays of floats, -1 for a blank, and character codes. Each needs the
// whole piece to be written that way, since 5. is otherwise two cells.
func plainNumbers(p piece) piece {
	for _, notation := range [...]func(string) (cell byte, special bool){asFloat, asNegative, asCode} {
		if isWrittenIn(p.text, notation) {
			text := []byte(p.text)
			for w := range words(p.text) {
				fill(text[w.start:w.end()], ' ')
				text[w.start], _ = notation(w.text)
			}
			p.text = string(text)
			break
		}
	}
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
func isWrittenIn(text string, notation func(string) (cell byte, special bool)) bool {
	count, specials := 0, 0
	for w := range words(text) {
		cell, special := notation(w.text)
		if cell == 0 {
			return false
		}
		if count++; special {
			specials++
		}
	}
	return specials > 0 && count >= minRow || specials > 0 && measureOf(text).fields >= minRow && !strings.Contains(text, "|")
}

// The notations return the cell that a word stands for, or 0 if it stands for
// none, and whether it would be misread without the notation.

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

// asIs lets through the words that need no notation: digits and sure blanks.
func asIs(text string) byte {
	if len(text) == 1 && (isDigit(text[0]) || text[0] == blankMark) {
		return text[0]
	}
	return 0
}
