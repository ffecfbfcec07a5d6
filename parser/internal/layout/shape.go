package layout

import (
	"slices"
	"strings"
)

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

// grids returns the boards or near misses that the table's rows make.
func (t *table) grids() []Grid {
	candidates := t.candidates()
	isFirm := func(c candidate) bool { return c.standing == firm }
	first := slices.IndexFunc(candidates, isFirm)
	if first < 0 {
		return nil
	}
	end := len(candidates)
	for !isFirm(candidates[end-1]) {
		end--
	}
	// Doubtful rows go only when the board cannot be made with them: without a
	// damaged row, a header or an empty line could take its place.
	const reach = 2
	for from := max(0, first-reach); from <= first; from++ {
		for to := min(len(candidates), end+reach); to >= end; to-- {
			if grids := t.arrange(candidates[from:to]); grids != nil {
				return grids
			}
		}
	}
	firmRows := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !isFirm(c) })
	if !countsUp(firmRows[0].cells) || len(firmRows)%t.size != 0 {
		if grids := t.arrange(firmRows); grids != nil {
			return grids
		}
	}
	return []Grid{t.miscounted(candidates[first:end])}
}

// candidates returns the rows that are not junk. A gap before junk goes to the
// row after it.
func (t *table) candidates() []candidate {
	usual, _ := commonest(t.rows, styleOf)
	mostlyLed := 2*countFunc(t.rows, row.led) > len(t.rows)
	var kept []candidate
	var carried gap
	lostRow := false
	for i, r := range t.rows {
		led := r.led() && !mostlyLed
		s := t.standingOf(r, styleOf(r) == usual, led)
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
	case led, t.labelled && !r.labelled:
		return doubtful
	case t.reads(r):
		return firm
	case t.fits(r), !near(len(r.cells), t.size, slack(t.size)), t.hasOddSymbols(r):
		return doubtful
	}
	return firm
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

// arrange makes boards of all the rows but headers and spacers, or returns nil.
func (t *table) arrange(candidates []candidate) []Grid {
	rows := make([]row, len(candidates))
	for i, c := range candidates {
		rows[i] = c.row
	}
	if headless := t.withoutHeaders(rows); headless != nil {
		rows = headless
	} else if len(rows) != t.size {
		rows = t.withoutSpacers(rows)
	}
	if len(rows) == 0 || len(rows)%t.size != 0 {
		return nil
	}
	if len(rows) > MaxStack*t.size {
		g := t.grid(rows[:t.size])
		if g.Fault != nil || g.Evidence < Small {
			return []Grid{}
		}
		g.Fault = limitFault("More than %d boards follow each other with nothing between. Put an empty line after each board.", MaxStack)
		g.Fault.Line = g.Line
		return []Grid{g}
	}
	var grids []Grid
	for board := range slices.Chunk(rows, t.size) {
		grids = append(grids, t.grid(board))
	}
	return grids
}

// withoutHeaders drops the names of columns above each board, or above and below
// it. It returns nil unless that leaves whole boards.
func (t *table) withoutHeaders(rows []row) []row {
	for headers := 1; headers <= 2; headers++ {
		if len(rows)%(t.size+headers) != 0 {
			continue
		}
		var kept []row
		for board := range slices.Chunk(rows, t.size+headers) {
			if countsUp(board[0].cells) && (headers == 1 || countsUp(board[t.size+1].cells)) {
				kept = append(kept, board[1:t.size+1]...)
			}
		}
		if len(kept)/t.size == len(rows)/(t.size+headers) {
			return kept
		}
	}
	return nil
}

// withoutSpacers drops the empty rows of a sheet around and within one board, and
// rules that are drawn with the board's blank, if it is clear which they are.
func (t *table) withoutSpacers(rows []row) []row {
	empty := make([]bool, len(rows))
	for i, r := range rows {
		empty[i] = strings.Trim(r.text, padding+fieldDelimiters+"-_*#~:") == ""
	}
	keep := withoutSpares(empty, t.size)
	if first := slices.Index(empty, false); keep == nil && first >= 0 && countsUp(rows[first].cells) {
		empty, rows := empty[first+1:], rows[first+1:]
		return pick(rows, withoutSpares(empty, t.size))
	}
	if keep == nil {
		return t.betweenSpacers(rows, empty)
	}
	return pick(rows, keep)
}

// betweenSpacers returns the rows of several boards that have empty rows between
// them, or all the rows if they are not such.
func (t *table) betweenSpacers(rows []row, empty []bool) []row {
	var kept []row
	for i, r := range rows {
		switch {
		case !empty[i]:
			kept = append(kept, r)
		case len(kept)%t.size != 0:
			return rows
		}
	}
	if len(kept) <= t.size || len(kept)%t.size != 0 {
		return rows
	}
	return kept
}

func pick(rows []row, indexes []int) []row {
	picked := make([]row, len(indexes))
	for k, i := range indexes {
		picked[k] = rows[i]
	}
	return picked
}

// miscounted returns the near miss of a grid with too few or too many rows.
func (t *table) miscounted(candidates []candidate) Grid {
	if len(candidates) > t.size+1 && countsUp(candidates[0].cells) {
		candidates = candidates[1:]
	}
	rows := make([]row, len(candidates))
	for i, c := range candidates {
		rows[i] = c.row
	}
	g := t.draft(rows)
	g.Fault = rowCountFault(len(rows), t.size)
	g.Evidence = t.weigh(g, rows)
	g.place(rows[0].piece, rows[len(rows)-1].piece)
	return g
}
