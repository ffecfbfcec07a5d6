package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// cutLine cuts a line into segments at its prose, and those into fragments.
func (r *Reader) cutLine(l *line) {
	whole, start := fragment{text: l.text, line: l}, 0
	marksAt := func(i int) int { return strings.Count(l.text[max(0, i):min(len(l.text), i+1)], markup.Word) }
	for end := range len(l.text) + 1 {
		if end < len(l.text) && l.text[end] != wordMark && l.text[end] != '\n' {
			continue
		}
		if end > start { // a mark of the prose on either side tells a field with a note from an empty one
			r.cutSegment(whole.slice(start-marksAt(start-1), end+marksAt(end)))
		}
		if start = end + 1; marksAt(end) > 0 {
			r.noteProse()
		}
	}
}

var marksLabel = setOf(":)rR")

func (r *Reader) cutSegment(f fragment) {
	// The bracket or colon after a label must not cut it from its row.
	if marksLabel.occursIn(f.text) && r.addLabelled(f, atMarkedLabels) {
		return
	}
	start := 0
	if isBracket.occursIn(f.text) && !bracketsHoldBoxes(f) {
		for i := range len(f.text) {
			if isBracket[f.text[i]] {
				if i > start {
					r.cutAtBreaks(f.slice(start, i), rowBreaks[:])
				}
				r.noteBracket(f.text[i])
				start = i + 1
			}
		}
		f = f.slice(start, len(f.text))
	}
	r.cutAtBreaks(f, rowBreaks[:])
}

// bracketsHoldBoxes reports whether brackets stand around each box of one row, as in
// [5 3 .] [. 7 .] [. . .], and not around rows.
func bracketsHoldBoxes(f fragment) bool {
	const maxRowSize = 200
	if f.counts.chars < minSize || len(f.text) > maxRowSize || strings.Contains(f.text, ",") {
		return false
	}
	parts := f.cutAtAny(isBracket)
	return len(parts) > 4 && !holdRows(parts, minSize)
}

// A rowBreak is a sign that may stand between rows, or between cells and boxes.
type rowBreak struct {
	signs *charSet
	// leavesRows reports whether the parts between the signs are rows.
	leavesRows func(parts []fragment) bool
}

var rowBreaks = [...]rowBreak{
	{setOf(`"`), areQuotedRows},
	{setOf(";"), func(parts []fragment) bool {
		areFields := len(parts) >= minSize && parts[1].counts.max() < minSize-1
		return !areFields && areRows(parts)
	}},
	{setOf("/"), areRows},
	{setOf(":="), func(parts []fragment) bool {
		if len(parts) > 2 { // colons also separate the boxes of a 16x16 row
			return holdRows(parts, minSize+1)
		}
		isLabel := parts[0].counts.words == 1 && parts[0].counts.chars < min(3, len(parts[1].text)-1)
		return isLabel || areRows(parts)
	}},
}

// cutAtBreaks adds the parts of a fragment, cut at those of the breaks that stand
// between rows.
func (r *Reader) cutAtBreaks(f fragment, breaks []rowBreak) {
	for i, b := range breaks {
		if len(f.text) < minSize || !b.signs.occursIn(f.text) {
			continue
		}
		parts := f.cutAtAny(b.signs)
		leavesOneRow := len(parts) == 2 || len(parts) == 3 && b.signs['"']
		if b.leavesRows(parts) && (leavesOneRow || !isPencilRow(f.text)) {
			for _, part := range parts {
				r.cutAtBreaks(part, breaks[i+1:])
			}
			return
		}
	}
	r.add(f)
}

// areRows is false for the two halves of a row with a field such as n/a.
func areRows(parts []fragment) bool {
	isOneRow := len(parts) == 2 && parts[0].counts.fields+parts[1].counts.fields-1 == 9
	return !isOneRow && holdRows(parts, minSize)
}

// holdRows reports whether most cells lie in parts that have enough for a row.
func holdRows(parts []fragment, enough int) bool {
	inRows, outside := 0, 0
	for i := range parts {
		if n := parts[i].counts; n.chars >= enough || n.fields >= enough && n.words > 1 {
			inRows += n.max()
		} else {
			outside += n.chars
		}
	}
	return inRows > 2*outside
}

// areQuotedRows reports whether quotes stand around rows, and not around cells. The
// nulls between two strings, as in "5", null, null, null, null, "3", are no row.
func areQuotedRows(parts []fragment) bool {
	isCSV := len(parts)%2 == 1 && isDelimiter.count(parts[1].text) >= minSize-1
	isString := func(f fragment) bool {
		return len(f.text) >= minSize && strings.Trim(f.text, ", ") == f.text
	}
	return isCSV || slices.ContainsFunc(parts, isString) && areRows(parts)
}
