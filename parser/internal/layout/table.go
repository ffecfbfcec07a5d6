package layout

import (
	"slices"
	"strings"
)

// A table is some pieces, each split into cells in the same way.
type table struct {
	size     int
	rows     []row
	alphabet alphabet
	labelled bool
	score    int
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

func (t *table) isPerfect() bool { return countFunc(t.rows, t.reads) == len(t.rows) }

// bestTable splits pieces in every way, and returns the table that has the most
// cells in rows of a board's length.
func bestTable(pieces []piece) *table {
	best := &table{size: 9}
	sheets := sheetsOf(pieces)
	for _, s := range sheets {
		if texts := withoutDecoration(s.texts); texts != nil {
			sheets = append(sheets, sheet{texts, s.labelled})
		}
	}
	for _, size := range sizes {
		for _, s := range sheets {
			for t := range s.tables(pieces, size) {
				if t.score > best.score {
					best = t
				}
				if best.score >= perfectRow*size*len(pieces) {
					return best
				}
			}
		}
	}
	return best
}

// tables yields the sheet as each splitter reads it.
func (s sheet) tables(pieces []piece, size int) func(yield func(*table) bool) {
	return func(yield func(*table) bool) {
		a := alphabetOf(s.texts)
		texts := s.texts
		if a.main == '0' {
			texts = slices.Clone(texts)
			texts[len(texts)-1] = withoutFullStop(texts[len(texts)-1])
		}
		for _, split := range splitters {
			rows := split(texts, a, size, size)
			if rows == nil {
				continue
			}
			t := s.table(pieces, rows, a, size)
			// Where fields make a grid, skipping an empty one would shift its row.
			if !yield(t) || 2*countFunc(t.rows, t.reads) > len(rows) && hasInnerBlank(rows) && rows[0] != nil && isFields(rows) {
				return
			}
		}
	}
}

func isFields(rows [][]cell) bool { return len(rows[0]) > 0 && rows[0][0].before == jointComma }

// What a row adds to its table's score, for each cell of the board's size.
const perfectRow, fittingRow, nearRow = 4, 2, 1

func (s sheet) table(pieces []piece, rows [][]cell, a alphabet, size int) *table {
	t := &table{size: size, alphabet: a, labelled: s.labelled != nil, rows: make([]row, len(rows))}
	for i, cells := range rows {
		r := row{piece: pieces[i], cells: cells, symbols: a.symbols(cells, size), labelled: t.labelled && s.labelled[i]}
		t.rows[i] = r
		switch unreadCells := strings.Count(r.symbols, string(unread)); {
		case t.reads(r):
			t.score += perfectRow * size
		case t.fits(r) && unreadCells <= slack(size):
			t.score += fittingRow * size
		case near(len(cells), size, slack(size)) && unreadCells <= slack(size):
			t.score += nearRow * size
		}
	}
	return t
}

func (a alphabet) symbols(cells []cell, size int) string {
	var symbols strings.Builder
	symbols.Grow(len(cells))
	for _, c := range cells {
		symbols.WriteByte(a.symbol(c.text, size))
	}
	return symbols.String()
}
