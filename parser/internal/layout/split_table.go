package layout

import (
	"slices"
	"strings"
)

// A table is some fragments, each split into cells in the same way.
type table struct {
	size     int
	rows     []row
	method   method
	alphabet *alphabet
	labelled bool // labels were taken off most rows
	setOff   bool // as no cells are
	flat     bool // it was one fragment

	sound, damaged int // rows that read, and that nearly do
}

// A row is a fragment as one table reads it.
type row struct {
	*fragment
	cells      []word
	symbols    string // one for each cell
	start, end int    // of the cells and labels, in the fragment's text
	labelled   bool
	confidence rowConfidence
	index      int               // in the table
	separator  fragmentSeparator // from the row before
}

func (r row) unread() int { return strings.Count(r.symbols, string(unread)) }

func (t *table) fits(r row) bool  { return len(r.cells) == t.size }
func (t *table) reads(r row) bool { return t.fits(r) && strings.IndexByte(r.symbols, unread) < 0 }

func (t *table) nearlyReads(r row) bool {
	return near(len(r.cells), t.size, tolerance(t.size)) && r.unread() <= tolerance(t.size)
}

func (t *table) isPerfect() bool { return t.sound == len(t.rows) }

// isOneBoard reports whether the table is a board and nothing else.
func (t *table) isOneBoard() bool { return len(t.rows) == t.size && t.isPerfect() }

// score is the higher, the more rows have a board's length, and the longer they are.
// Rows that come near count for a little.
func (t *table) score() int { return scoreOf(t.sound, t.size) + t.damaged*t.size }

func scoreOf(soundRows, size int) int { return 4 * soundRows * (soundRows + size) }

// noTable has no rows, and so loses to any table that reads one.
var noTable = &table{size: 9, alphabet: &alphabet{}}

func mayHaveRows(fragments []fragment) bool {
	return slices.ContainsFunc(fragments, func(f fragment) bool { return !f.isTooShort() })
}

// bestTable splits fragments in every way, and returns the table that fits them best.
func bestTable(fragments []fragment) *table {
	if !mayHaveRows(fragments) {
		return noTable
	}
	best := noTable
	views := viewsOf(fragments)
	for _, size := range commonSizes {
		var final bool
		if best, final = bestOfSize(best, fragments, views, size); final {
			return best
		}
	}
	for _, size := range rareSizes {
		if len(fragments) < size-1 {
			continue
		}
		// A table that comes near is enough to compete with.
		rival := &table{size: size, sound: size - 3}
		if t, _ := bestOfSize(rival, fragments, views, size); t != rival && t.outranks(best) {
			best = t
		}
	}
	return best
}

// outranks reports whether a table of a rare size is better than another. An 8x8
// board with labels has the shape of a 9x9 one that lacks a row, so where both read,
// its labels must be set off or have a header, or its boxes be drawn.
func (t *table) outranks(other *table) bool {
	rows := t.filledRows()
	switch more := len(rows) - len(other.filledRows()); {
	case t.sound < t.size-2 || t.damaged > 2:
		return false
	case more != 0:
		return more > 0 && t.sound > other.sound
	}
	hasHeader := len(rows) < len(t.rows) && countsUp(t.rows[0].cells)
	hasSureLabels := t.labelled && (hasHeader || t.setOff)
	return len(rows) == t.size && (hasSureLabels || t.showsBoxes(rows, t.isTall(rows)))
}

// filledRows returns the sound rows that can be neither headers nor borders.
func (t *table) filledRows() []row {
	return slices.DeleteFunc(slices.Clone(t.rows), func(r row) bool {
		return !t.reads(r) || !r.labelled && (countDigits(r.symbols).filled == 0 || countsUp(r.cells))
	})
}

// bestOfSize returns the best table of one size, or best if none is better, and whether
// there is no need to look further.
func bestOfSize(best *table, fragments []fragment, views []view, size int) (_ *table, final bool) {
	for i := range views {
		v := &views[i]
		for _, m := range methods {
			if rows := v.possibleRows(m, size); rows == 0 || scoreOf(rows, size) < best.score() && rows != size {
				continue
			}
			t := v.table(fragments, m, size, size)
			if t == nil {
				continue
			}
			// Too few rows may be those of a smaller board, with labels.
			if t.score() > best.score() || t.labelled && t.isOneBoard() {
				if best = t; t.isPerfect() && (len(fragments) >= size || len(views) == 1) {
					return t, true
				}
			}
			// Where fields make a grid, a method that skips the empty ones would shift rows.
			if m == byField && 2*t.sound > len(t.rows) && hasInnerBlank(t.rows) {
				break
			}
		}
	}
	return best, false
}

// possibleRows returns at least the number of rows that a method could nearly read.
// It saves splitting text in ways that cannot win.
func (v *view) possibleRows(m method, size int) int {
	const maxRemark = len("#12 3 4")
	switch {
	case m == byPosition:
		return len(v.texts)
	case m == byChar && !slices.ContainsFunc(v.counts, func(n cellCounts) bool { return n.chars != n.words }):
		return 0 // the same as byWord
	}
	return countFunc(v.counts, func(n cellCounts) bool {
		return m.count(n) >= size-tolerance(size) && (m.count(n) <= size+maxRemark || m == byField)
	})
}

// table returns the view as a method splits it into rows of width cells, or nil.
func (v *view) table(fragments []fragment, m method, size, width int) *table {
	rows := m.split(v, size, width)
	if rows == nil {
		return nil
	}
	t := &table{size: size, rows: rows, method: m, alphabet: v.alphabet, labelled: v.labelled != nil, setOff: v.setOff}
	var symbols strings.Builder
	symbols.Grow(len(rows) * width)
	for i := range rows {
		r := &rows[i]
		for _, c := range r.cells {
			symbols.WriteByte(t.alphabet.symbol(c.text, size))
		}
		r.symbols = symbols.String()[symbols.Len()-len(r.cells):]
		r.fragment, r.separator, r.index = &fragments[i], fragments[i].separator, i
		if r.labelled = t.labelled && v.labelled[i]; r.labelled && v.cutLeft {
			r.start = 0
		}
		if r.labelled && v.cutRight {
			r.end = len(r.text)
		}
		if t.reads(*r) && !t.splitsNumber(*r) {
			t.sound++
		} else if t.nearlyReads(*r) {
			t.damaged++
		}
	}
	return t
}
