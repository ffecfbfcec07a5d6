package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// The text of a field that is empty, and of one that holds prose.
const emptyField, noteField = "", markup.Word

// splitFields makes a cell of each field of a table, and a blank of an empty one.
func splitFields(texts []string, a alphabet, width int) [][]cell {
	delimiter := delimiterOf(texts)
	if delimiter == "" {
		return nil
	}
	rows := make([][]cell, len(texts))
	framed := delimiter == "|" && 3*countFunc(texts, isFramed) > 2*len(texts)
	// Among spaced fields, two bars are one thick bar, or a spoiler's.
	thickBars := delimiter == "|" && countFunc(texts, func(text string) bool { return strings.Contains(text, "| ") })*2 > len(texts)
	for i, text := range texts {
		if thickBars {
			text = singleBars(text)
		}
		if framed {
			text = withoutFrame(text)
		}
		rows[i] = fieldsOf(text, delimiter)
	}
	// With no empty field inside a row, one at its end is a comma too many.
	if a.main != 0 && !hasInnerBlank(rows) {
		return nil
	}
	return withoutSpareColumns(rows, texts, width)
}

// delimiterOf returns the delimiter that most texts have enough of, or "".
func delimiterOf(texts []string) string {
	best, most := "", 0
	for _, c := range []byte(fieldDelimiters) {
		delimiter, total, rows := string(c), 0, 0
		for _, text := range texts {
			if n := strings.Count(text, delimiter); n >= minRow-1 && measureOf(text).words <= n+1 {
				total, rows = total+n, rows+1
			}
		}
		if 2*rows >= len(texts) && total > most {
			best, most = delimiter, total
		}
	}
	return best
}

const padding = " \t\"" + markup.Rule

func isFramed(text string) bool {
	text = strings.Trim(text, padding+markup.Word+".")
	return len(text) > 1 && text[0] == '|' && text[len(text)-1] == '|'
}

// withoutFrame returns a row without the bars at its ends. It may lack either.
func withoutFrame(text string) string {
	inner := strings.Trim(text, padding+markup.Word)
	if isFramed(text) {
		inner = strings.TrimSuffix(inner, ".") // LaTeX's sudoku package ends each row so
	}
	return strings.TrimSuffix(strings.TrimPrefix(inner, "|"), "|")
}

func singleBars(text string) string {
	for strings.Contains(text, "||") {
		text = strings.ReplaceAll(text, "||", "|")
	}
	return text
}

func fieldsOf(text, delimiter string) []cell {
	cells := make([]cell, 0, strings.Count(text, delimiter)+1)
	for field := range strings.SplitSeq(text, delimiter) {
		content := strings.Trim(field, padding+markup.Word)
		if content == "" && strings.Contains(field, markup.Word) {
			content = noteField
		}
		cells = append(cells, cell{content, jointComma})
	}
	return cells
}

// hasInnerBlank reports whether any row has an empty field between two others.
func hasInnerBlank(rows [][]cell) bool {
	for _, cells := range rows {
		for i := 1; i < len(cells)-1; i++ {
			if cells[i].text == emptyField {
				return true
			}
		}
	}
	return false
}

// withoutSpareColumns drops the empty columns of a sheet around and between the
// boxes, if it is clear which they are.
func withoutSpareColumns(rows [][]cell, texts []string, width int) [][]cell {
	columns, _ := commonest(rows, func(cells []cell) int { return len(cells) })
	if columns <= width {
		return rows
	}
	empty := slices.Repeat([]bool{true}, columns)
	for i, cells := range rows {
		for col, c := range cells {
			inTitle := col == 0 && strings.HasPrefix(texts[i], markup.Word)
			if len(cells) == columns && c.text != emptyField && c.text != noteField && !inTitle {
				empty[col] = false
			}
		}
	}
	keep := withoutSpares(empty, width)
	if keep == nil {
		return rows
	}
	for i, cells := range rows {
		if len(cells) != columns {
			// Keep it off by as much as it is, and so at fault.
			rows[i] = cells[min(len(cells), columns-width):]
			continue
		}
		rows[i] = make([]cell, len(keep))
		for k, col := range keep {
			rows[i][k] = cells[col]
		}
	}
	return rows
}
