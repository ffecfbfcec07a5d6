package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// hasOtherColumns reports whether a board's columns may not be the ones that were written.
func (g *Grid) hasOtherColumns() bool {
	texts := make([]string, g.Size)
	for i, r := range g.rows {
		texts[i] = r.text[r.start:r.end]
	}
	return g.hasOtherHeader() || g.hasSpareColumn() || g.mayLackColumn(texts) || g.hasLabelColumn(texts) || g.hasChanceLabels()
}

// hasEmptyFields reports whether the board's blanks are written as nothing.
func (g *Grid) hasEmptyFields() bool {
	return g.table.method == byField && g.table.alphabet.main == 0 && countDigits(g.Cells).blanks() > 0
}

// mayLackColumn reports whether an 8x8 board has an edge on just one side. That may be the
// empty column of a 9x9 board that lacks a row.
func (g *Grid) mayLackColumn(texts []string) bool {
	hasLeft, hasRight := edgesOf(texts)
	return g.Size == 8 && g.hasEmptyFields() && hasLeft != hasRight && !g.table.labelled
}

// hasChanceLabels reports whether a 4x4 board on one line has labels that nothing tells from
// cells. Of twenty such numbers, every fifth often counts up by chance.
func (g *Grid) hasChanceLabels() bool {
	t, first := g.table, g.rows[0]
	lacksBoxes := func(r row) bool { return r.cells[1].before == r.cells[2].before }
	areBare := t.labelled && !t.setOff && first.index == 0 && slices.ContainsFunc(g.rows, lacksBoxes)
	return g.Size == minSize && first.line == g.rows[1].line && areBare && isNumber(wordAt(first.text, 0).text)
}

// hasOtherHeader reports whether the line above a board names more columns, or fewer.
func (g *Grid) hasOtherHeader() bool {
	header := g.table.rows[max(0, g.rows[0].index-1)]
	names := slices.Collect(words(header.text))
	return g.rows[0].index > 0 && countsUp(names) && len(names) != g.Size && !header.labelled
}

// hasSpareColumn reports whether a column of blanks may be none: it is only an edge or
// what follows a string, or the gap between the boxes of a full board one size smaller.
func (g *Grid) hasSpareColumn() bool {
	isEmpty := func(col int, text string) bool {
		return !slices.ContainsFunc(g.rows, func(r row) bool { return r.cells[col].text != text })
	}
	if c := countDigits(g.Cells); c.blanks() == g.Size && c.highest < g.Size && isEmpty(g.Size/2, markup.Blank) {
		return true
	}
	first := g.rows[0]
	from, to := first.margin(left)
	isFramed := startsWithBar(first.text) && endsWithBar(first.text)
	mayBeEdge := strings.Contains(first.text, "|") && !isFramed || strings.ContainsAny(first.line.text[from:to], "):")
	isString := strings.Count(first.text, `"`) == 2
	return g.table.method == byField && (isEmpty(0, emptyField) || isEmpty(g.Size-1, emptyField)) && (mayBeEdge || isString)
}

// hasLabelColumn reports whether a first column that counts up has a sign of being labels.
func (g *Grid) hasLabelColumn(texts []string) bool {
	t, first := g.table, g.rows[0]
	// Where blanks are empty, a delimiter to spare may stand before one.
	hasFields := t.method == byField && !t.labelled
	hasSpare := hasFields && g.hasEmptyFields() && first.delimiters() >= g.Size && !startsWithBar(first.text)
	standsApart := hasFields && mostly(texts, startsUnevenly) || t.flat && first.cells[1].before != 0 && mostly(texts, isSetOff)
	// A 9x9 board with a row too many is far more common than a 10x10 one.
	hasOneTen := g.Size == 10 && !t.labelled && strings.Index(g.Cells, "A") == 9*10
	isFilled := !slices.ContainsFunc(g.rows, func(r row) bool { return r.cells[0].text == emptyField })
	return isFilled && (hasSpare || standsApart || hasOneTen) && findLabels(texts, left) != nil
}

// startsUnevenly reports whether a row has other spaces around its first delimiter than
// around any later one.
func startsUnevenly(text string) bool {
	fields := strings.Split(strings.TrimLeft(text, ` "`), text[max(0, isDelimiter.index(text)):][:1])
	if len(fields) < minSize {
		return false
	}
	narrowest, widest, unindented := len(fields[2]), 1, 2
	for _, field := range fields[2 : len(fields)-1] {
		narrowest, widest = min(narrowest, len(field)), max(widest, len(field))
		unindented = max(unindented, len(strings.TrimLeft(field, " ")))
	}
	second := len(fields[1])
	return len(fields[0]) > unindented || second > widest || 1 < second && second < narrowest
}
