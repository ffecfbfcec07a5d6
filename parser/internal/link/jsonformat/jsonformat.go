// Package jsonformat reads the puzzle formats that are JSON once they are
// unpacked: those of f-puzzles, SudokuPad, SudokuMaker and sudoku.coach.
//
// Each reader has a table of the rules that it knows, and names anything else as
// unread. None infers a rule from a drawing.
package jsonformat

import (
	"cmp"
	"slices"

	"sudokubot/parser/internal/link/draft"
	"sudokubot/parser/internal/link/linkerr"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

type value = loosejson.Value

// nowhere stands for a cell that cannot be read. It is not even beside the board.
var nowhere = validator.Cell{Row: -9, Col: -9}

// maxList is one more than a clue or a grid can use, so a list that is cut to it
// is still too long.
const maxList = draft.MaxSize*draft.MaxSize + 1

// listOf reads the items of a list, up to maxList.
func listOf[T any](list value, read func(value) T) []T {
	items := make([]T, 0, min(list.Len(), maxList))
	for item := range list.Items {
		if len(items) == maxList {
			break
		}
		items = append(items, read(item))
	}
	return items
}

// number reads a clue's number, which must be there and may be 0.
func number(v value) int {
	if n, ok := v.Int(); ok && n >= 0 {
		return n
	}
	return draft.BadValue
}

// optionalNumber returns 0, which stands for the default, if there is no number.
// So it cannot pass on a 0 that is written.
func optionalNumber(v value) int {
	if v.Text() == "" {
		return 0
	}
	if n := number(v); n != 0 {
		return n
	}
	return draft.BadValue
}

// digit reads a cell: 0 for a blank, 10 for A, and -1 for what is no digit.
func digit(v value) int {
	if n, ok := v.Int(); ok || !v.IsSet() {
		return n
	}
	if text := v.Text(); len(text) == 1 {
		return draft.DigitOf(text[0])
	}
	return -1
}

// noteUnknownKeys names a rule as unread if an object sets a key that is not known.
func noteUnknownKeys(d *draft.Draft, object value, known []string) {
	for key, v := range object.Members {
		if v.IsSet() && !slices.Contains(known, key) {
			d.Unread(source.OtherRules)
			return
		}
	}
}

// cellMarks names what a cell may hold beside its digit, in any of the formats.
var cellMarks = map[string]source.Rule{
	"c": source.CellColours, "cArray": source.CellColours, "colors": source.CellColours,
	"highlight": source.CellColours, "highlightArray": source.CellColours,
	"givenPencilMarks": source.PencilMarks, "centerPencilMarks": source.PencilMarks, "cornerPencilMarks": source.PencilMarks,
	"pencilMarks": source.PencilMarks, "centremarks": source.PencilMarks, "candidates": source.PencilMarks,
	"parity": source.Markings, // left by an early f-puzzles
}

func noteCellMarks(d *draft.Draft, cell value) {
	for key, v := range cell.Members {
		switch {
		case key == "value" || key == "v" || key == "given" || key == "region" || !v.IsSet():
		case cellMarks[key] != "":
			d.MaybeRule(cellMarks[key])
		default:
			d.Unread(source.OtherRules)
		}
	}
}

// readGrid takes a list of rows of one length, and returns their cells.
func readGrid(rows value) ([][]value, error) {
	const maxSide = 2 * draft.MaxSize // leaves room for any margin
	height := rows.Len()
	if height == 0 {
		return nil, linkerr.Damaged
	}
	var grid [][]value
	for row := range rows.Items {
		width := row.Len()
		if height > maxSide || width > maxSide {
			return nil, linkerr.Size(height, width)
		}
		cells := listOf(row, func(cell value) value { return cell })
		if grid != nil && width != len(grid[0]) || slices.ContainsFunc(cells, isBadCell) {
			return nil, linkerr.Damaged
		}
		grid = append(grid, cells)
	}
	return grid, nil
}

func isBadCell(cell value) bool { return cell.IsSet() && !cell.IsObject() }

// newDraft returns an empty draft for a grid that should be square.
func newDraft(rows, columns int) (*draft.Draft, error) {
	if rows != columns {
		return nil, linkerr.Size(rows, columns)
	}
	return draft.New(rows)
}

// noRegion labels a cell that is in no region.
const noRegion = draft.BadValue

// setRegionList takes a number for each cell's region.
func setRegionList(d *draft.Draft, regions value) error {
	d.Regions = listOf(regions, number)
	return checkRegions(d)
}

// checkRegions allows cells in no region only if all are. Otherwise they could
// pass for one more region.
func checkRegions(d *draft.Draft) error {
	if len(d.Regions) != len(d.Cells) || slices.Contains(d.Regions, noRegion) && slices.Max(d.Regions) != noRegion {
		return linkerr.Regions
	}
	return nil
}

func distinct[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}
