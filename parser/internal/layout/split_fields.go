package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// The text of a field that is empty, and of one that holds prose.
const emptyField, noteField = "", markup.Word

var isPadding = setOf(" \t\"" + markup.Border + markup.Word)

// splitFields makes a cell of each field of a table, and a blank of an empty one.
func splitFields(v *view, width int) []row {
	delimiter := delimiterOf(v)
	if delimiter == "" {
		return nil
	}
	// Among spaced fields, two bars are one thick bar, or a spoiler's.
	thickBars := delimiter == "|" && mostly(v.texts, func(text string) bool { return strings.Contains(text, "| ") })
	hasLeft, hasRight := edgesOf(v.texts)
	rows := make([]row, len(v.texts))
	for i, text := range v.texts {
		for thickBars && strings.Contains(text, "||") {
			text = strings.ReplaceAll(text, "||", "| ")
		}
		start, end := withinEdges(text, hasLeft || v.cutLeft && v.labelled[i], hasRight)
		rows[i] = row{cells: fieldsOf(text[:end], start, delimiter), end: len(strings.TrimSuffix(text, markup.Word))}
		rows[i].start = min(rows[i].end, strings.Count(text[:min(1, len(text))], markup.Word))
	}
	// With no empty field inside a row, one at its end is a comma too many.
	endsEmpty := func(r row) bool { return r.cells[len(r.cells)-1].text == emptyField }
	if !hasInnerBlank(rows) && (v.alphabet.main != 0 || v.labelled != nil && mostly(rows, endsEmpty)) {
		return nil
	}
	dropSpareColumns(rows, v.texts, width)
	return rows
}

func startsWithBar(text string) bool { return strings.HasPrefix(isPadding.trim(text), "|") }

// endsWithBar lets a row end in a dot, as LaTeX's sudoku package does.
func endsWithBar(text string) bool {
	return strings.HasSuffix(isPadding.trim(text), "|") || startsWithBar(text) && strings.HasSuffix(text, "|.")
}

// edgesOf says at which ends every row has a bar. Such a bar is an edge, or sets off a
// label, and no empty field lies beyond it.
func edgesOf(texts []string) (hasLeft, hasRight bool) {
	rows := countFunc(texts, func(text string) bool { return strings.Contains(text, "|") && !isHeader(text) })
	return countFunc(texts, startsWithBar) >= max(1, rows), countFunc(texts, endsWithBar) >= max(1, rows)
}

// withinEdges returns the part of a row that lies within such edges as it has.
func withinEdges(text string, hasLeft, hasRight bool) (start, end int) {
	if end = len(text); hasLeft && startsWithBar(text) {
		start = strings.IndexByte(text, '|') + 1
	}
	if hasRight && endsWithBar(text) {
		end = max(start, strings.LastIndexByte(text, '|'))
	}
	return start, end
}

// delimiterOf returns the delimiter that most texts have enough of, or "".
func delimiterOf(v *view) (best string) {
	highest := 0
	for k := range len(fieldDelimiters) {
		delimiter, total, rows := fieldDelimiters[k:k+1], 0, 0
		for i, text := range v.texts {
			if n := strings.Count(text, delimiter); n >= minSize-1 && v.counts[i].words <= n+1 {
				total, rows = total+n, rows+1
			}
		}
		if 2*rows >= len(v.texts) && total > highest {
			best, highest = delimiter, total
		}
	}
	return best
}

// fieldsOf returns the fields of text[start:].
func fieldsOf(text string, start int, delimiter string) []word {
	cells := make([]word, 0, strings.Count(text, delimiter)+1)
	for field := range strings.SplitSeq(text[start:], delimiter) {
		content := isPadding.trim(field)
		if content == "" && strings.Contains(field, markup.Word) {
			content = noteField
		}
		cells, start = append(cells, word{content, int32(start + strings.Index(field, content)), comma}), start+len(field)+1
	}
	return cells
}

// hasInnerBlank reports whether any row has an empty field between two others.
func hasInnerBlank(rows []row) bool {
	return slices.ContainsFunc(rows, func(r row) bool {
		return len(r.cells) > 2 && slices.ContainsFunc(r.cells[1:len(r.cells)-1], func(c word) bool { return c.text == emptyField })
	})
}

// dropSpareColumns drops the empty columns of a sheet around and between the
// boxes, if it is clear which they are.
func dropSpareColumns(rows []row, texts []string, width int) {
	columns, _ := commonest(rows, func(r row) int { return len(r.cells) })
	if columns <= width || !isCommonSize(width) {
		return
	}
	var used []int
	for col := range columns {
		for i, r := range rows {
			inTitle := col == 0 && strings.HasPrefix(texts[i], markup.Word)
			if len(r.cells) == columns && isPadding.trim(r.cells[col].text) != "" && !inTitle {
				used = append(used, col)
				break
			}
		}
	}
	keep := withoutSpares(used, width)
	if keep == nil {
		return
	}
	for i, r := range rows {
		if len(r.cells) == columns {
			rows[i].cells = pick(r.cells, keep)
		} else { // it stays off by as much as it is, and so at fault
			rows[i].cells = r.cells[min(len(r.cells), columns-width):]
		}
	}
}

func pick[T any](items []T, indexes []int) []T {
	picked := make([]T, len(indexes))
	for k, i := range indexes {
		picked[k] = items[i]
	}
	return picked
}

// withoutSpares returns the indexes of the rows or columns that make a board of the size,
// given those in use. The rest must lie around the board, or evenly between its boxes
// or cells. It returns nil otherwise, as for a board whose own edge is empty.
func withoutSpares(used []int, size int) []int {
	if len(used) == 0 || len(used) > size {
		return nil
	}
	first, spare := used[0], used[len(used)-1]-used[0]+1-size
	if len(used) == size && spare > size/2 { // tall cells leave more empty lines than any slip would
		return used
	}
	height, width := BoxShape(size, false)
	for _, every := range [...]int{1, height, width} {
		keep, gaps := make([]int, size), max(1, size/every-1)
		for k := range keep {
			keep[k] = first + k + k/every*(spare/gaps)
		}
		isEven := spare == 0 || spare > 0 && spare%gaps == 0 && gaps > 1 // a single gap may be a slip
		if isEven && !slices.ContainsFunc(used, func(i int) bool { return !slices.Contains(keep, i) }) {
			return keep
		}
	}
	return nil
}
