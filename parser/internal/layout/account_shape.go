package layout

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
	"sudokubot/parser/internal/reason"
)

// gap returns the separators before a row's cell, or after its last.
func (r row) gap(cell int) string {
	text, at := r.line.text, r.fragment.start
	switch cell {
	case 0:
		from, _ := r.margin(left)
		text = text[from : at+int(r.cells[0].start)]
		return text[lastWord(text).end():]
	case len(r.cells):
		_, to := r.margin(right)
		text = text[at+r.cells[cell-1].end() : to]
		return text[:wordAt(text, 0).start]
	}
	return text[at+r.cells[cell-1].end() : at+int(r.cells[cell].start)]
}

var isSign = setOf(fieldDelimiters + brackets + `/:"`)

// shapeFault holds a board to the rule that its rows are written alike. A row that is
// not has made up its length with a label, has skipped an empty field, or is a header.
func (g *Grid) shapeFault() *Fault {
	isEnclosed := func(r row) bool { return r.fragment.start > 0 && isOneOf(r.line.text[r.fragment.start-1], `"[{(`) }
	t, oneIsBare := g.table, countFunc(g.rows, isEnclosed) == g.Size-1
	for i, r := range g.rows {
		mayBeHeader := (i == 0 || i == g.Size-1) && !r.labelled && countsUp(r.cells)
		mayStartWithLabel := oneIsBare && !isEnclosed(r) && !mayBeHeader
		switch {
		case mayStartWithLabel, t.labelled && !r.labelled:
			return &Fault{Kind: RowLength, Row: i + 1, Why: reason.New("Row {row} is shorter than the others. Check its cells and its label.", i+1)}
		case t.splitsNumber(r):
			return rowLengthFault(i+1, r.counts.words, t.size)
		case mayBeHeader && (oneIsBare || t.method != byPosition && isUnlikeRows(g.rows, i)):
			return rowCountFault(g.Size-1, g.Size)
		}
	}
	if i := g.rowWithOtherDelimiters(); i == 0 && countsUp(g.rows[0].cells) {
		return rowCountFault(g.Size-1, g.Size)
	} else if i >= 0 {
		return misalignedFault(i + 1)
	}
	if g.hasOtherColumns() {
		return leftoverFault(1)
	}
	if t.method == byPosition {
		return nil
	}
	return cmp.Or(g.delimiterFault(), g.rowEndFault(), g.symbolFault(), g.zeroFault())
}

// splitsNumber reports whether a row makes up its length by reading a number as two
// cells: any in a list such as 5,3,12,0 or on a board that has such numbers, and 10 anywhere.
func (t *table) splitsNumber(r row) bool {
	if t.method != byChar || r.counts.words == 1 {
		return false
	}
	packed := countFunc(r.cells[1:], func(c word) bool { return c.before == 0 })
	isList := r.counts.fields >= r.counts.words && styleOf(r)&(comma|semicolon) != 0
	mayHaveNumbers := t.size > 9 || t.flat || isList || strings.Contains(r.text, " 10 ")
	return mayHaveNumbers && 0 < packed && 3*packed < len(r.cells)
}

// zeroFault looks for zeros that were read as blanks and may be digits: the board has
// more of another blank, and lacks its highest digit, as one written with 0 to 8 does.
func (g *Grid) zeroFault() *Fault {
	symbols, c := symbolsOf(g.rows), countDigits(g.Cells)
	i := strings.IndexByte(symbols, '0')
	if i < 0 || g.Size > 9 || c.highest == g.Size || c.blanks() <= 2*strings.Count(symbols, "0") {
		return nil
	}
	return badCellFault(i/g.Size+1, i%g.Size+1, "0", g.Size)
}

// isUnlikeRows reports whether the first or last line has less than all the rows between:
// fewer separators in some place, or no word before it. More indentation tells too.
func isUnlikeRows(rows []row, i int) bool {
	hasLess := func(amount func(r row) int) bool {
		return !slices.ContainsFunc(rows[1:len(rows)-1], func(other row) bool { return amount(other) <= amount(rows[i]) })
	}
	for cell := 1; cell < len(rows); cell++ {
		if hasLess(func(r row) int { return isDelimiter.count(r.gap(cell)) + min(1, len(r.gap(cell))) }) {
			return true
		}
	}
	// What stands outside the grid need not be what stands between its rows.
	lacksStart := (i > 0 || rows[0].line != rows[1].line) && hasLess(func(r row) int { return isSign.count(r.gap(0)) })
	lacksEnd := i == 0 && hasLess(func(r row) int { return isSign.count(r.gap(len(rows))) })
	isIndented := hasLess(func(r row) int { return len(strings.TrimLeft(r.line.text, " ")) - len(r.line.text) })
	return lacksStart || lacksEnd || isIndented || hasLess(func(r row) int {
		from, to := r.margin(left)
		return min(1, strings.Count(r.line.text[from:to], markup.Word+markup.Word))
	})
}

// rowWithOtherDelimiters returns the index of a row that has more or fewer delimiters than
// most, or -1. Only a header matters, or a row whose empty field may be lost or invented.
func (g *Grid) rowWithOtherDelimiters() int {
	t := g.table
	usual, _ := commonest(g.rows, row.delimiters)
	return slices.IndexFunc(g.rows, func(r row) bool {
		mayBeHeader := r.index == g.rows[0].index && countsUp(r.cells)
		skipsField := t.alphabet.main == 0 && usual >= g.Size-1 && r.delimiters() > usual
		return r.delimiters() != usual && (mayBeHeader || skipsField || t.method == byField)
	})
}

// delimiterFault looks for a row that is not divided as most are. Tabs and bars may only
// line up the cells, unless the board is one line, or an empty field could be its blank.
func (g *Grid) delimiterFault() *Fault {
	signs := isPunctuation
	if g.table.flat || g.table.alphabet.main == 0 || bits.OnesCount(uint(barsOf(g.rows[0]))) > g.Size/2 {
		signs = isSeparatingSign
	}
	for cell := 1; cell < g.Size && g.table.method != byField; cell++ {
		count := func(r row) int { return signs.count(strings.ReplaceAll(r.gap(cell), "||", "")) }
		usual, _ := commonest(g.rows, count)
		if i := slices.IndexFunc(g.rows, func(r row) bool { return count(r) != usual }); i >= 0 {
			return misalignedFault(i + 1)
		}
	}
	return nil
}

// rowEndFault looks for an empty field that a full board on one line skips after a row.
func (g *Grid) rowEndFault() *Fault {
	if t := g.table; !t.flat || t.method == byField || t.alphabet.main != 0 {
		return nil
	}
	after := func(r row) int { return isDelimiter.count(strings.ReplaceAll(r.gap(g.Size), "||", "")) }
	usual, _ := commonest(g.rows[:g.Size-1], after)
	if i := slices.IndexFunc(g.rows, func(r row) bool { return after(r) > max(1, usual) }); i >= 0 {
		return misalignedFault(i + 1)
	}
	return nil
}

var isPunctuation, isSeparatingSign = setOf(",;:)"), setOf(",;:)\t|")

// symbolFault looks for a sign that was read as a blank and is not the board's. Plain
// text has one mark for them all. A board may use two, to colour its boxes.
func (g *Grid) symbolFault() *Fault {
	if g.table.alphabet.main != symbolMark {
		return nil
	}
	signAt := func(i int) string {
		r := g.rows[i/g.Size]
		if c := r.cells[i%g.Size]; c.text == markup.Symbol {
			return r.line.written(r.fragment.start+int(c.start), r.fragment.start+c.end())
		}
		return ""
	}
	counts := map[string]int{}
	for i := range g.Cells {
		counts[signAt(i)]++
	}
	for i := range g.Cells {
		if sign := signAt(i); sign != "" && 7*counts[sign] < 2*(len(g.Cells)-counts[""]) {
			return badCellFault(i/g.Size+1, i%g.Size+1, "", g.Size)
		}
	}
	return nil
}
