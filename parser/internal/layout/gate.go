package layout

import "sudokubot/parser/internal/markup"

// MayHoldGrid reports whether a text has enough that could be cells to be worth
// reading. It does not allocate, and says no to ordinary chat.
func MayHoldGrid(text string) bool {
	var t tally
	depth := 0
	for i := 0; i < len(text); {
		plain, size := markup.Next(text, i)
		i += size
		for _, c := range []byte(plain) {
			t.add(c)
			if c == '[' || c == '{' {
				depth++
			}
		}
	}
	t.endRun()
	return t.suffices() || depth > MaxDepth
}

// A tally counts possible cells, in the runs between words that could be rows.
type tally struct {
	total, run counts
	letters    int // in a row, just now
	previous   byte
}

type counts struct {
	digits, high int // all digits, and those too high for a 4x4 board
	blanks       int // symbols and empty fields
	pictures     int
}

func (t *tally) add(c byte) {
	switch {
	case isDigit(c) || 'A' <= c && c <= 'G' && t.letters == 0:
		if t.run.digits++; c > '4' {
			t.run.high++
		}
	case c == symbolMark:
		t.run.pictures++
	case isLetter(c) && (!isBlankSymbol[c] || t.letters > 0):
		if t.letters++; t.letters == 2 && !(isHexLetter[c] && isHexLetter[t.previous]) || t.letters == 5 {
			t.endRun()
		}
		t.previous = c
		return
	case isBlankSymbol[c], isDelimiter[c] && (isDelimiter[t.previous] || c == '|'):
		t.run.blanks++
	case c == wordMark:
		t.endRun()
	}
	if t.letters = 0; c != ' ' {
		t.previous = c
	}
}

func (t *tally) endRun() {
	if r := t.run; r.digits+r.blanks+r.pictures >= minRow {
		t.total = counts{t.total.digits + r.digits, t.total.high + r.high, t.total.blanks + r.blanks, t.total.pictures + r.pictures}
	}
	t.run = counts{}
}

// suffices reports whether there are cells for most of a 4x4 board, or for three
// rows of a larger one. A board of bare spaces shows only its digits.
func (t *tally) suffices() bool {
	c := t.total
	cells := c.digits + c.blanks
	if c.digits >= minRow {
		cells += c.pictures
	}
	return cells >= 12 && c.high <= 1 || cells >= 24
}
