// Package jsonformat reads the puzzle formats that are JSON once they are
// unpacked: those of f-puzzles, SudokuPad, SudokuMaker and sudoku.coach.
//
// Each reader has a table of the rules that it knows, and names anything else as
// unread. What is only drawn or written is left to package infer.
package jsonformat

import (
	"cmp"
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
)

type value = loosejson.Value

// maxList is one more than a clue or a grid can use, so a list that is cut to it
// is still too long.
const maxList = builder.MaxSize*builder.MaxSize + 1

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
	return builder.BadValue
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
	return builder.BadValue
}

// digit reads a cell: 0 for a blank, 10 for A, and -1 for what is no digit.
func digit(v value) int {
	if n, ok := v.Int(); ok || !v.IsSet() {
		return n
	}
	if text := v.Text(); len(text) == 1 {
		return builder.DigitOf(text[0])
	}
	return -1
}

// noteUnknownKeys names a rule as unread if an object sets a key that is not known.
func noteUnknownKeys(b *builder.Builder, object value, known []string) {
	for key, v := range object.Members {
		if v.IsSet() && !slices.Contains(known, key) {
			b.Unread(source.OtherRules)
			return
		}
	}
}

// cellMarks names what a setter may put in a cell beside its digit, in any of the formats.
var cellMarks = map[string]source.Rule{
	"c": source.CellColours, "cArray": source.CellColours, "colors": source.CellColours,
	"highlight": source.CellColours, "highlightArray": source.CellColours,
	"givenPencilMarks": source.PencilMarks, "pencilMarks": source.PencilMarks, "centremarks": source.PencilMarks,
	"candidates": source.PencilMarks, "centerPencilMarks": source.PencilMarks, "cornerPencilMarks": source.PencilMarks,
	"parity": source.Markings, // left by an early f-puzzles
}

// readCell reads a cell's digit and marks. The format keeps a player's lists of
// candidates under candidatesKey, or nowhere if that is empty.
func readCell(b *builder.Builder, cell value, given bool, candidatesKey string) builder.Cell {
	c := builder.Cell{Digit: digit(cell.Get("value", "v")), Given: given}
	isPlayers := candidatesKey != "" && !given
	for key, v := range cell.Members {
		switch {
		case key == "value" || key == "v" || key == "given" || key == "region" || !v.IsSet():
		case isPlayers && key == candidatesKey:
			c.Candidates = digitMask(v)
		case isPlayers && key == "cornerPencilMarks":
			b.HasOtherMarks = b.HasOtherMarks || c.Digit == 0
		case cellMarks[key] != "":
			b.MaybeRule(cellMarks[key])
		default:
			b.Unread(source.OtherRules)
		}
	}
	return c
}

// digitMask reads a list of digits, or a number that has bit d for the digit d.
func digitMask(v value) int {
	mask := max(number(v), 0)
	for _, d := range listOf(v, digit) {
		mask |= 1 << max(d, 0)
	}
	return mask
}

// readGrid takes a list of rows of one length, and returns their cells.
func readGrid(rows value) ([][]value, error) {
	const maxSide = 2 * builder.MaxSize // leaves room for any margin
	height := rows.Len()
	if height == 0 {
		return nil, reason.LinkDamaged
	}
	var grid [][]value
	for row := range rows.Items {
		width := row.Len()
		if height > maxSide || width > maxSide {
			return nil, reason.LinkSize(height, width)
		}
		cells := listOf(row, func(cell value) value { return cell })
		if grid != nil && width != len(grid[0]) || slices.ContainsFunc(cells, isBadCell) {
			return nil, reason.LinkDamaged
		}
		grid = append(grid, cells)
	}
	return grid, nil
}

func isBadCell(cell value) bool { return cell.IsSet() && !cell.IsObject() }

// newBuilder returns an empty builder for a grid that should be square.
func newBuilder(rows, columns int) (*builder.Builder, error) {
	if rows != columns {
		return nil, reason.LinkSize(rows, columns)
	}
	return builder.New(rows)
}

// noRegion labels a cell that is in no region.
const noRegion = builder.BadValue

// setRegionList takes a number for each cell's region.
func setRegionList(b *builder.Builder, regions value) error {
	b.Regions = listOf(regions, number)
	return checkRegions(b)
}

// checkRegions allows cells in no region only if all are. Otherwise they could
// pass for one more region.
func checkRegions(b *builder.Builder) error {
	if len(b.Regions) != len(b.Cells) || slices.Contains(b.Regions, noRegion) && slices.Max(b.Regions) != noRegion {
		return reason.LinkRegions
	}
	return nil
}

func distinct[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}
