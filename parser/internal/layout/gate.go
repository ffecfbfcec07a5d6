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
	t.add('\n')
	t.endRun()
	return t.suffices() || depth > MaxDepth
}

// A tally counts possible cells, in the runs between words that could be rows.
type tally struct {
	run, streak int // cells since the last word, and since the last digit above 4
	cells, low  int // in all runs, and in all streaks

	digits, pictures int
	letters          int // in a row, just now
	previous         byte
}

func (t *tally) add(c byte) {
	switch {
	case '0' <= c && c <= '4':
		t.digits++
		t.addCell()
	case isDigit(c), 'A' <= c && c <= 'G' && t.letters == 0:
		t.digits++
		t.run++
		t.endStreak()
	case c == symbolMark:
		t.pictures++
	case isLetter(c) && (!isBlankSymbol[c] || t.letters > 0):
		if t.letters++; t.letters == 2 && !(isHexLetter[c] && isHexLetter[t.previous]) || t.letters == 5 {
			t.endRun()
		}
		t.previous = c
		return
	case isBlankSymbol[c], c == '|', t.endsEmptyField(c):
		t.addCell()
	case c == wordMark:
		t.endRun()
	}
	if t.letters = 0; c != ' ' || !isDelimiter[t.previous] {
		t.previous = c
	}
}

func (t *tally) endsEmptyField(c byte) bool {
	return isDelimiter[c] && (isDelimiter[t.previous] || t.previous == '\n' || t.previous == 0) || c == '\n' && isDelimiter[t.previous]
}

func (t *tally) addCell() {
	t.run++
	t.streak++
}

func (t *tally) endStreak() {
	if t.streak >= minRow {
		t.low += t.streak
	}
	t.streak = 0
}

func (t *tally) endRun() {
	if t.endStreak(); t.run >= minRow {
		t.cells += t.run
	}
	t.run = 0
}

// suffices reports whether there are cells for nearly all of a 4x4 board, or for
// nearly three rows of a larger one. Any emoji may be a board's blank.
func (t *tally) suffices() bool {
	return t.low >= 15 || t.cells >= 24 || t.pictures >= minRow && t.digits >= minRow && t.pictures+t.digits >= 16
}
