package layout

import (
	"math/bits"

	"sudokubot/parser/internal/markup"
)

// MayHoldGrid reports whether a text has the cells for about three rows of a board, and so
// is worth reading. It does not allocate, and says no to ordinary chat.
func MayHoldGrid(text string) bool {
	const enoughCells = 24
	t := tally{previous: '\n'}
	for i := 0; i < len(text) && t.cells < enoughCells; {
		plain, size := markup.Next(text, i)
		for _, c := range []byte(plain) {
			t.add(c)
		}
		i += size
	}
	t.add('\n')
	t.endRun()
	// Any emoji may be a board's blank.
	return t.cells >= enoughCells || t.cells-t.high >= 3*minSize || min(t.pictures, t.digits) >= minSize
}

// A tally counts possible cells, in the runs between words that could be rows.
type tally struct {
	run, highRun int // cells since the last word, and those of them that no 4x4 board has
	cells, high  int // in all such runs

	digits, pictures int
	previous         byte
	prose            int // letters in a row, from the first that can be no cell

	letters, capitals int // of the line that is being read
	letterSet         uint32
}

func (t *tally) add(c byte) {
	if isLetter(c) {
		t.letters, t.letterSet, t.capitals = t.letters+1, t.letterSet|1<<(c&31), t.capitals+1-int(c>>5&1)
	}
	if c == '&' { // LaTeX's delimiter
		c = ','
	}
	isProse := isLetter(c) && (t.prose > 0 || !isBlankSymbol[c] && digitOf(c) == 0)
	isLoneLetter := !isProse && t.prose == 1
	if t.prose++; !isProse {
		t.prose = 0
	}
	if isLoneLetter {
		t.run++
	}
	switch {
	case t.prose == 2, c == wordMark:
		t.endRun()
	case isProse:
	case digitOf(c) > minSize:
		t.run, t.highRun = t.run+1, t.highRun+1
	case c == symbolMark:
		t.pictures++
	case isDigit(c), isBlankSymbol[c], c == '|':
		t.run++
	case endsField[c] && isDelimiter[t.previous], isDelimiter[c] && t.previous == '\n': // an empty field
		t.run++
	}
	if isDigit(c) {
		t.digits++
	} else if c == '\n' {
		t.endLine()
	}
	if c != ' ' {
		t.previous = c
	}
}

var endsField = setOf(fieldDelimiters + "\n")

// endLine counts the letters of a line as cells if they are spread as prose never is.
func (t *tally) endLine() {
	distinct := bits.OnesCount32(t.letterSet)
	isRow := t.letters-distinct <= 1 && (distinct > 13 || t.capitals == t.letters)
	if isRow || t.letters == maxSize*maxSize {
		t.cells, t.high = t.cells+t.letters, t.high+t.letters
	}
	t.letters, t.capitals, t.letterSet = 0, 0, 0
}

func (t *tally) endRun() {
	if t.run >= minSize {
		t.cells, t.high = t.cells+t.run, t.high+t.highRun
	}
	t.run, t.highRun = 0, 0
}
