package layout

import "strings"

// A rowConfidence says how surely a fragment is one of a table's rows.
type rowConfidence uint8

const (
	junk     rowConfidence = iota // a title, a border or a rating
	doubtful                      // a row only if the board needs it
	firm
)

// candidates returns the rows that are not junk, each with its confidence. The
// separator before junk goes to the row after it.
func (t *table) candidates() []row {
	usual, _ := commonest(t.rows, styleOf)
	mostlyAfterProse := mostly(t.rows, func(r row) bool { return r.followsProse() })
	rows := make([]row, 0, len(t.rows))
	var carried fragmentSeparator
	for _, r := range t.rows {
		afterProse := r.followsProse() && !mostlyAfterProse
		c := t.confidenceIn(r, styleOf(r) == usual, afterProse)
		onSameLine := len(rows) > 0 && r.line == rows[len(rows)-1].line
		if afterProse && onSameLine && (!t.fits(r) || r.line != t.rows[0].line) {
			c = junk // a remark, or more of a row that a word broke
		}
		if c == junk {
			carried |= r.separator &^ inlineProse
			continue
		}
		r.separator, r.confidence, carried = r.separator|carried, c, 0
		rows = append(rows, r)
	}
	return rows
}

// confidenceIn judges a row, given whether it is written like most, and whether
// it alone comes after prose.
func (t *table) confidenceIn(r row, usualStyle, afterProse bool) rowConfidence {
	isBorderOrLetters := !hasDigit(r.text) && (2*r.unread() > len(r.cells) || len(r.cells) == 0)
	lacksLabel := t.labelled && !r.labelled
	// An id in a title is one word, without the blank that the board uses.
	mayBeID := styleOf(r) == 0 && t.alphabet.main != 0 && strings.IndexByte(r.text, t.alphabet.main) < 0
	hasOneSlip := r.counts.words > 1 && r.unread() == 1
	mayBeTitle := afterProse && (!t.reads(r) || mayBeID)
	switch {
	case isBorderOrLetters:
		return junk
	case (lacksLabel || !usualStyle || !near(len(r.cells), t.size, 1)) && countsUp(r.cells): // a header
		return junk
	case !usualStyle && (!t.fits(r) || afterProse || styleOf(r) == colon):
		return junk
	case afterProse && t.method == byField && t.fits(r) && strings.Count(r.symbols, string(Empty)) >= t.size-1:
		return junk // a sheet's title with a number in it
	case lacksLabel && !(t.reads(r) && hasDigit(r.text)), mayBeTitle:
		return doubtful
	case !usualStyle && !hasDigit(r.text): // a border, or a row of blanks
		return doubtful
	case t.reads(r), t.fits(r) && (r.labelled || hasOneSlip):
		return firm
	case r.unread() > 0, !near(len(r.cells), t.size, tolerance(t.size)), strings.ContainsAny(r.text, t.alphabet.others):
		return doubtful
	}
	return firm
}

// styleOf returns the kind of separator that mostly divides a row's cells or boxes.
func styleOf(r row) cellSeparator {
	var seen cellSeparator
	spaces := 0
	for _, c := range r.cells[min(1, len(r.cells)):] {
		if seen |= c.before; c.before&space != 0 {
			spaces++
		}
	}
	for _, s := range [...]cellSeparator{comma, semicolon, bar, colon} {
		if seen&s != 0 {
			return s
		}
	}
	if spaces >= 2 {
		return space
	}
	return 0
}
