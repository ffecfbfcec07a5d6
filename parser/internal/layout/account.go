package layout

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
	"sudokubot/parser/internal/reason"
)

// account holds the grids of a block to the rule that every reading must pass: a board
// is reported only if it accounts for its lines. Each digit or blank in them must be one
// of its cells, a cell of another grid, or a label, header or remark for which there is
// evidence. A board that fails becomes a near miss, or no grid at all.
//
// The other stages may therefore drop whatever is in their way.
func account(grids []Grid) {
	for i := range grids {
		for _, r := range grids[i].rows {
			r.claim(&grids[i])
		}
	}
	for i := range grids {
		if g := &grids[i]; g.table != nil {
			g.account()
			g.table, g.rows = nil, nil
		}
	}
}

func (g *Grid) account() {
	notes := notesOf(g.rows)
	isMislabelled := hasOtherLabels(notes)
	// The remarks beside a board may have the shape of a smaller one.
	areRemarks := g.Size < g.rows[0].line.largestGrid && g.rows[len(g.rows)-1].line != g.rows[0].line
	if areRemarks || g.isOtherNumbers(notes, isMislabelled) {
		g.Evidence = None
	}
	if g.Fault != nil || g.Evidence == None {
		return
	}
	if g.Fault = cmp.Or(g.shapeFault(), g.droppedRow(), g.leftoverFault()); isMislabelled {
		g.Fault = &Fault{Kind: BadCell, Why: reason.New("Those lines are labelled as boxes, columns or something else, and not as rows. Paste the board row by row.")}
	}
	if g.Fault != nil {
		g.Fault.Line = cmp.Or(g.Fault.Line, g.Line)
		g.Evidence = min(g.Evidence, g.table.weigh(*g))
	}
}

// claimed is written over each row in the unclaimed text of its line.
const claimed = 0

// extent returns where the row's cells and labels are in its line.
func (r row) extent() (start, end int) {
	if r.rewritten { // the line's own words are longer
		return r.fragment.start, r.fragment.start + len(r.text)
	}
	return r.fragment.start + r.start, r.fragment.start + r.end
}

func (r row) claim(g *Grid) {
	if r.line.unclaimed == nil {
		r.line.unclaimed = []byte(r.line.text)
	}
	if start, end := r.extent(); g.Fault == nil || g.Evidence > Faint && len(g.rows) > 1 { // other near misses explain nothing
		fill(r.line.unclaimed[start:end], claimed)
		r.line.largestGrid = max(r.line.largestGrid, g.Size)
	}
}

// margin returns the part of a row's line from one of its ends to the next row.
func (r row) margin(s side) (from, to int) {
	const reach = 120
	text := r.line.unclaimed
	start, end := r.extent()
	if s == left {
		from = max(0, start-reach)
		return from + bytes.LastIndexByte(text[from:start], claimed) + 1, start
	}
	to = min(len(text), end+reach)
	if i := bytes.IndexByte(text[end:to], claimed); i >= 0 {
		to = end + i
	}
	return end, to
}

// leftoverFault returns the first cells that a board leaves unexplained, or nil.
func (g *Grid) leftoverFault() *Fault {
	for i, r := range g.rows {
		if g.hasCellsBeside(i, left) || g.hasCellsBeside(i, right) {
			return leftoverFault(i + 1)
		}
		if l := cellsBetween(r.line, g.rows[min(i+1, g.Size-1)].line); l != nil {
			return extraLineFault(i+1, l.number)
		}
	}
	return g.strayCellsFault()
}

// droppedRow returns the fault of a board that has left out a row within it or beside it.
// A first row that counts up may be a header in the place of any that nearly reads.
func (g *Grid) droppedRow() *Fault {
	t, first, last := g.table, g.rows[0], g.rows[g.Size-1]
	for _, r := range t.rows[max(0, first.index-1):min(len(t.rows), last.index+2)] {
		startsBlank := t.fits(r) && !isFirstLabel(r.cells[0].text) // and so has too few names for a header
		switch {
		case r.isClaimed(), !hasDigit(r.text), !startsBlank && (countsUp(r.cells) || isHeader(r.text)):
		case styleOf(r) == colon: // a rating
		case r.index > first.index && countsUp(first.cells) && t.nearlyReads(r):
			return rowCountFault(g.Size-1, g.Size)
		case r.isWrittenLike(g.rows[1], g.Size):
			return rowCountFault(g.Size+1, g.Size)
		}
	}
	return nil
}

// isWrittenLike reports whether a row has the shape of another, whatever its cells are.
func (r row) isWrittenLike(other row, size int) bool {
	n, m := r.counts, other.counts
	hasFields := min(r.delimiters(), other.delimiters()) >= size-1 && near(r.delimiters(), other.delimiters(), 2)
	return r.followsProse() == other.followsProse() && (hasFields || n.words == m.words && n.chars == m.chars)
}

func (r row) delimiters() int { return isDelimiter.count(r.text) }

func (r row) isClaimed() bool {
	start, _ := r.extent()
	return r.line.unclaimed != nil && r.line.unclaimed[start] == claimed
}

// strayCellsFault looks between rows that share a line. There may be no fields or marks, and
// numbers that are set off are labels only if every row has them.
func (g *Grid) strayCellsFault() *Fault {
	gaps, numbered, first, usual := 0, 0, 0, -1
	for i := g.Size - 1; i > 0; i-- {
		r := g.rows[i]
		from, to := r.margin(left)
		between := r.line.text[from:to]
		delimiters := isDelimiter.count(strings.ReplaceAll(between, "||||", "")) // but for spoilers
		skipsField := g.hasEmptyFields() && usual >= 0 && delimiters != usual
		switch usual = delimiters; {
		case r.line != g.rows[i-1].line:
			usual = -1
		case delimiters >= g.Size-1, skipsField, strings.Contains(between, markup.Marks):
			return leftoverFault(i)
		case !strings.Contains(between, markup.Word):
			if gaps++; hasDigit(between) {
				numbered, first = numbered+1, i
			}
		}
	}
	if numbered == 0 || numbered == gaps {
		return nil
	}
	return leftoverFault(first)
}

// hasCellsBeside reports whether a row of a board has cells to one side that nothing
// explains.
func (g *Grid) hasCellsBeside(i int, s side) bool {
	r, a := g.rows[i], g.table.alphabet
	if g.table.flat && r.counts.words == 1 || r.end-r.start == len(r.line.text) {
		return false // nothing can have been carved from one word, or from a whole line
	}
	// A sign is no remark if it is the board's blank, or may be a small board's only one.
	outside := r.text[:r.start] + r.text[r.end:]
	isBlank := strings.Contains(g.Cells, "?") && strings.Contains(outside, "?")
	mayBeBlank := g.Size < 9 && a.main == 0 && strings.ContainsAny(outside, "?"+markup.Symbol)
	from, to := r.margin(s)
	mayBeEmptyRow := a.main == '-' && strings.Count(r.line.text[from:to], markup.Border) == g.Size
	if isBlank && !g.table.flat || mayBeBlank || mayBeEmptyRow {
		return true
	}
	leftover, touchesProse := r.leftover(s, a)
	n := countCells(leftover)
	hasCells := hasDigit(leftover) || slices.ContainsFunc([]byte(leftover), isLetter) || strings.Count(leftover, string(a.main)) > 1
	isWrittenAsCells := n.chars == n.words && r.counts.words >= g.Size
	atEnd := s == left && i == 0 || s == right && i == g.Size-1
	switch {
	case !hasCells, touchesProse && n.words <= 2: // "Grid 01" or "3 is a guess"
		return false
	case isWrittenAsCells && !touchesProse && g.rows[0].line == g.rows[1].line:
	case atEnd && g.Size >= 9 && n.words < 3: // an id or a rating
		return false
	case touchesProse && isHeader(leftover[wordAt(leftover, 0).end():]):
		return false
	}
	return !isHeader(leftover)
}

// leftover returns the words of a row's margin, up to something that sets them off, and
// whether that is prose.
func (r row) leftover(s side, a *alphabet) (text string, touchesProse bool) {
	from, to := r.margin(s)
	margin := r.line.text[from:to]
	for rest := margin; ; {
		w := outerWord(rest, !s)
		gap, next, text := rest[:w.start], rest[w.end():], margin[:len(margin)-len(rest)]
		if s == left {
			gap, next, text = next, gap, margin[len(rest):]
		}
		if w.text == "" || isBoundary.occursIn(gap) {
			return text, strings.Contains(gap, markup.Word)
		}
		startsRemark := len(w.text) == 1 && isOneOf(w.text[0], "#?^~") || readLabel(w.text).prefix != 0
		if len(w.text) >= longWord || startsRemark && w.text[0] != a.main {
			return text, false
		}
		rest = next
	}
}

var isBoundary = setOf(brackets + `":=` + markup.Word + markup.Break)

// cellsBetween returns a line between two rows that has digits and is neither a header,
// a border nor a remark. It returns nil if there is none.
func cellsBetween(first, last *line) *line {
	for l := first.next; l != nil && l.offset < last.offset; l = l.next {
		digits := countDigits(l.text).filled
		isRemark := strings.Contains(l.text, markup.Word) || digits < 3 && strings.ContainsAny(l.text, "^?"+markup.Symbol)
		isBorder := digits < minSize && strings.Count(l.text, "-") > maxSize
		if !isRemark && !isBorder && !isHeader(l.text) {
			return l
		}
	}
	return nil
}
