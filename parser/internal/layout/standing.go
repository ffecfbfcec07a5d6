package layout

import "strings"

// A standing says how surely a piece is one of a table's rows.
type standing int

const (
	junk     standing = iota // a title, a rule or a rating
	doubtful                 // a row only if the board needs it
	firm
)

// A candidate is a row with its standing.
type candidate struct {
	row
	standing standing
}

// candidates returns the rows that are not junk. A gap before junk goes to the
// row after it.
func (t *table) candidates() []candidate {
	usual, _ := commonest(t.rows, styleOf)
	mostlyLed := 2*countFunc(t.rows, row.led) > len(t.rows)
	mostlyPrefixed := 2*countFunc(t.rows, func(r row) bool { return r.prefixed }) > len(t.rows)
	var kept []candidate
	var carried gap
	lostRow := false
	for i, r := range t.rows {
		led := r.led() && !mostlyLed
		s := t.standingOf(r, styleOf(r) == usual, led)
		if mostlyPrefixed && !r.prefixed && !r.led() && countsUp(r.cells) {
			s = junk
		}
		if len(kept) > 0 {
			previous := kept[len(kept)-1]
			switch {
			case led && r.line == previous.line && (!t.fits(r) || r.line != t.rows[0].line):
				s = junk // a remark, or more of a row that a word broke
			case s != junk || !hasDigit(r.text) || countsUp(r.cells):
			case previous.standing == firm && i < len(t.rows)-1 && !t.fits(r):
				s = doubtful // between rows, it is likely one
			case t.nearlyReads(r):
				lostRow = true
			}
		}
		if s == junk {
			carried |= r.gap &^ gapWords
			continue
		}
		r.gap, carried = r.gap|carried, 0
		kept = append(kept, candidate{r, s})
	}
	// A header must not stand in for a row that was too damaged to keep.
	if lostRow && countsUp(kept[0].cells) {
		return kept[1:]
	}
	return kept
}

// standingOf judges a row, given whether it is written like most, and whether
// it alone comes after prose.
func (t *table) standingOf(r row, usualStyle, led bool) standing {
	filled := len(r.symbols) - strings.Count(r.symbols, string(Empty))
	switch {
	case !hasDigit(r.text) && strings.Count(r.symbols, string(unread))*2 > len(r.cells):
		return junk // a rule, or the letters of a header
	case countsUp(r.cells) && (t.labelled && !r.labelled || !usualStyle || !t.fits(r) && len(r.cells) != t.size-1):
		return junk
	case len(r.cells) == 0 && !hasDigit(r.text):
		return junk
	case !usualStyle && (!t.fits(r) || led || styleOf(r)&jointStop != 0):
		return junk
	case led && filled <= 1 && t.fits(r) && t.way == byField:
		return junk // a sheet's title with a number in it
	case led && (!t.reads(r) || t.isMereNumber(r)), t.labelled && !r.labelled:
		return doubtful
	case t.reads(r):
		return firm
	case t.fits(r), !near(len(r.cells), t.size, slack(t.size)), t.hasOddSymbols(r):
		return doubtful
	}
	return firm
}

// isMereNumber reports whether a row could as well be an id in a title: one word,
// without the blank that the board uses.
func (t *table) isMereNumber(r row) bool {
	return styleOf(r) == 0 && t.alphabet.main != 0 && strings.IndexByte(r.text, t.alphabet.main) < 0
}

// hasOddSymbols reports whether a row has anything but digits and the main blank.
func (t *table) hasOddSymbols(r row) bool {
	return strings.IndexByte(r.symbols, unread) >= 0 || t.alphabet.others != "" && strings.ContainsAny(r.text, t.alphabet.others)
}

// styleOf returns the kind of joint that mostly parts a row's cells or boxes.
func styleOf(r row) joint {
	var seen joint
	spaces := 0
	for _, c := range r.cells[min(1, len(r.cells)):] {
		if seen |= c.before; c.before&jointSpace != 0 {
			spaces++
		}
	}
	for _, j := range [...]joint{jointComma, jointSemicolon, jointBar, jointStop} {
		if seen&j != 0 {
			return j
		}
	}
	if spaces >= 2 {
		return jointSpace
	}
	return 0
}
