package link

import (
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
)

// pzprGame starts the query of a sudoku on puzz.link, pzv.jp and their copies.
const pzprGame = "sudoku"

// readPzprLink reads ?sudoku/COLUMNS/ROWS/CELLS.
func readPzprLink(a address) (*builder.Builder, error) {
	game, rest, _ := strings.Cut(a.query, "/")
	if game != pzprGame && game != pzprGame+"_edit" && game != pzprGame+"_play" {
		return nil, ErrNotPuzzle
	}
	rest, isVariant := strings.CutPrefix(rest, "v:/")
	rest, _, _ = strings.Cut(rest, "&")
	columns, rest := cutNumber(rest)
	rows, rest := cutNumber(strings.TrimPrefix(rest, "/"))
	cells := strings.Trim(rest, "/")
	switch {
	case rows == 0 || columns == 0 || cells == "":
		return nil, ErrNotPuzzle
	case rows != columns:
		return nil, reason.LinkSize(rows, columns)
	}
	b, err := builder.New(rows)
	if err != nil {
		return nil, err
	}
	if !slices.Contains([]int{4, 6, 9, 16}, b.Size) { // the only sizes at which the site has proper boxes
		return nil, reason.LinkRegions
	}
	if isVariant {
		b.Unread(source.OtherRules)
	}
	return b, fillPzprCells(b, cells)
}

// fillPzprCells reads a hex digit as a given, or two after a minus sign. The
// letters g to z skip 1 to 20 cells.
func fillPzprCells(b *builder.Builder, text string) error {
	count := 0
	for text != "" {
		if 'g' <= text[0] && text[0] <= 'z' {
			count, text = count+int(text[0]-'g')+1, text[1:]
			continue
		}
		width := 1
		if text[0] == '-' && len(text) > 2 {
			width, text = 2, text[1:]
		}
		digit, err := strconv.ParseUint(text[:width], 16, 8)
		if err != nil || digit == 0 {
			return reason.LinkSymbol
		}
		if count < len(b.Cells) {
			b.Cells[count] = builder.Cell{Digit: int(digit), Given: true}
		}
		count, text = count+1, text[width:]
	}
	if count != len(b.Cells) {
		return reason.LinkCellCount(count, len(b.Cells))
	}
	return nil
}

// cutNumber cuts up to three figures off a text. It returns 0 if there are none.
func cutNumber(text string) (n int, rest string) {
	for i := 0; i < 3 && text != "" && '0' <= text[0] && text[0] <= '9'; i++ {
		n, text = n*10+int(text[0]-'0'), text[1:]
	}
	return n, text
}
