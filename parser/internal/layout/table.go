package layout

import (
	"iter"
	"strings"
)

// A table is some pieces, each split into cells in the same way.
type table struct {
	size     int
	rows     []row
	way      way
	alphabet alphabet
	labelled bool
}

// A row is a piece as one table reads it.
type row struct {
	piece
	cells    []cell
	symbols  string // one for each cell
	labelled bool
}

func (t *table) fits(r row) bool  { return len(r.cells) == t.size }
func (t *table) reads(r row) bool { return t.fits(r) && strings.IndexByte(r.symbols, unread) < 0 }

func (t *table) nearlyReads(r row) bool {
	return near(len(r.cells), t.size, slack(t.size)) && strings.Count(r.symbols, string(unread)) <= slack(t.size)
}

func (t *table) isPerfect() bool { return countFunc(t.rows, t.reads) == len(t.rows) }

// isOneBoard reports whether the table is a board and nothing else.
func (t *table) isOneBoard() bool { return len(t.rows) == t.size && t.isPerfect() }

// score is the higher, the more rows have a board's length, and the longer they
// are. Rows that come near count for a little.
func (t *table) score() int {
	sound, damaged := 0, 0
	for _, r := range t.rows {
		switch {
		case t.reads(r):
			sound++
		case t.nearlyReads(r):
			damaged++
		}
	}
	score := 4*sound*(sound+t.size) + damaged*t.size
	if t.labelled && score > 0 {
		score++
	}
	return score
}

// bestTable splits pieces in every way, and returns the table that scores best.
func bestTable(pieces []piece) *table {
	best, bestScore := &table{size: 9}, 0
	sheets := sheetsOf(pieces)
	for _, size := range sizes {
		for _, s := range sheets {
			for t := range s.tables(pieces, size) {
				if score := t.score(); score > bestScore || t.labelled && t.isOneBoard() {
					best, bestScore = t, score
				}
				// Too few rows may be those of a smaller board, with labels.
				if best == t && t.isPerfect() && (len(pieces) >= size || len(sheets) == 1) {
					return t
				}
			}
		}
	}
	return best
}

// tables yields the sheet as it is split in each way.
func (s sheet) tables(pieces []piece, size int) iter.Seq[*table] {
	return func(yield func(*table) bool) {
		for _, w := range ways {
			cells := w.split(s, size, size)
			if cells == nil {
				continue
			}
			t := &table{size: size, way: w, alphabet: s.alphabet, labelled: s.labelled != nil, rows: make([]row, len(cells))}
			for i := range cells {
				t.rows[i] = row{pieces[i], cells[i], s.alphabet.symbols(cells[i], size), t.labelled && s.labelled[i]}
			}
			// Where fields make a grid, a way that skips the empty ones would shift rows.
			if !yield(t) || w == byField && hasInnerBlank(cells) && 2*countFunc(t.rows, t.reads) > len(cells) {
				return
			}
		}
	}
}

func (a alphabet) symbols(cells []cell, size int) string {
	var symbols strings.Builder
	symbols.Grow(len(cells))
	for _, c := range cells {
		symbols.WriteByte(a.symbol(c.text, size))
	}
	return symbols.String()
}
