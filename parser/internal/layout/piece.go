package layout

import (
	"strings"

	"sudokubot/parser/internal/markup"
)

// A gap says what stands between two pieces. The greater gap parts them more.
type gap uint16

const (
	gapWide       gap = 1 << iota // room on one line, as between boards side by side
	gapWords                      // prose on the second piece's line
	gapLine                       // a line end
	gapRule                       // a rule line
	gapRules                      // two or more
	gapEmptyLine                  // an empty line
	gapEmptyLines                 // two or more
	gapProse                      // a line of prose
	gapNest                       // two closing brackets
	gapNests                      // three or more
	gapColumn                     // from one board to the next beside it
)

// with adds to a gap. A second rule, empty line or bracket makes it greater still.
func (g gap) with(more gap) gap {
	return g | more | (g&more&(gapRule|gapEmptyLine|gapNest))<<1
}

// minRow is the number of cells in the shortest row.
const minRow = 4

// A piece is a stretch of plain text that may hold cells: a row, a part of one,
// or several.
type piece struct {
	text     string
	at       []int // the place in the input of each byte, and of the end
	line     int
	gap      gap  // from the piece before
	prefixed bool // a number, such as its label, was dropped before it on its line
	bare     bool // it is all that its line holds
}

// slice returns a part of the piece, with no gap before it.
func (p piece) slice(start, end int) piece {
	return piece{text: p.text[start:end], at: p.at[start : end+1], line: p.line}
}

// led reports whether prose stands before the piece on its line.
func (p piece) led() bool { return p.gap&gapWords != 0 }

// span returns the place in the input from the piece's first cell to its last.
func (p piece) span() (start, end int) {
	isFrame := func(c byte) bool { return isSeparator(c) && (c == '|' || !isDelimiter[c]) }
	start, end = 0, len(p.text)
	for start < end && isFrame(p.text[start]) {
		start++
	}
	if start == end {
		return p.at[0], p.at[end]
	}
	for isFrame(p.text[end-1]) {
		end--
	}
	return p.at[start], p.at[end]
}

// cutAt returns the parts of the piece between the places that next finds. It
// gives next the text from the last cut on, and stops when start is negative.
func (p piece) cutAt(next func(text string) (start, end int)) []piece {
	var parts []piece
	for from := 0; ; {
		start, end := next(p.text[from:])
		if start < 0 {
			return append(parts, p.slice(from, len(p.text)))
		}
		parts = append(parts, p.slice(from, from+start))
		from += end
	}
}

// cutAtAny returns the parts of the piece between any of the separators.
func (p piece) cutAtAny(separators string) []piece {
	return p.cutAt(func(text string) (start, end int) {
		i := strings.IndexAny(text, separators)
		return i, i + 1
	})
}

// join makes one piece of several, with a space for each line end.
func join(pieces []piece) piece {
	joined := piece{line: pieces[0].line, gap: pieces[0].gap}
	texts := make([]string, len(pieces))
	for i, p := range pieces {
		texts[i] = strings.ReplaceAll(p.text, markup.Word, " ")
		joined.at = append(joined.at, p.at...)
	}
	joined.text = strings.Join(texts, " ")
	return joined
}

// place sets where a grid stands, given its first and last piece. In a near miss
// made of columns side by side, the last may come earlier in the text.
func (g *Grid) place(first, last piece) {
	firstStart, firstEnd := first.span()
	lastStart, lastEnd := last.span()
	g.Line, g.Start, g.End = min(first.line, last.line), min(firstStart, lastStart), max(firstEnd, lastEnd)
	if g.Fault != nil && g.Fault.Line == 0 {
		g.Fault.Line = g.Line
	}
}
