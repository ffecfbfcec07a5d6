package jsonformat

import (
	"cmp"
	"slices"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/drawing"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// sclPlain lists the keys that say nothing of extra rules, each with any short form.
var sclPlain = strings.Fields("id size cells ce cellSize cs regions re settings videos vd duration d")

// sclLists are the keys of lists that are read elsewhere: as a drawing, or once the cages are known.
var sclLists = strings.Fields("lines l arrows a overlays o underlays u global")

// An sclReader reads one puzzle in SudokuPad's own format.
type sclReader struct {
	*builder.Builder
	puzzle           value
	hasDisjointCages bool
	origin           validator.Cell // of the board, in a grid that may have a margin for outside clues
}

// SCL reads SudokuPad's own format, which describes a drawing more than it does
// a puzzle. Its keys may be full or shortened.
func SCL(puzzle loosejson.Value) (*builder.Builder, error) {
	grid, err := readGrid(puzzle.Get("cells", "ce"))
	if err != nil {
		return nil, err
	}
	r := sclReader{puzzle: puzzle}
	if err := r.findBoard(grid); err != nil {
		return nil, err
	}
	if err := r.readCells(grid); err != nil {
		return nil, err
	}
	for key, v := range puzzle.Members {
		if v.IsSet() {
			r.readKey(key, v)
		}
	}
	for _, word := range listOf(puzzle.Get("global"), value.Text) {
		r.readGlobal(word)
	}
	if puzzle.Get("foglight").Exists() { // with no light at all, every cell is hidden
		r.Unread(source.Fog)
	}
	r.Drawing, r.Published = drawing.SCL(puzzle, r.origin, r.Size), true
	r.cropSolution(len(grid), len(grid[0]))
	return r.Builder, nil
}

// findBoard makes the builder. The board is what the regions cover, or else the whole grid.
func (r *sclReader) findBoard(grid [][]value) (err error) {
	// An empty region may stand beside the real ones, as may one for each box of a margin.
	regions := slices.DeleteFunc(listOf(r.puzzle.Get("regions", "re"), r.cells), func(region []validator.Cell) bool { return len(region) < builder.MinSize })
	if r.useRegions(regions, len(grid), len(grid[0])) {
		return nil
	}
	r.origin = validator.Cell{}
	if r.Builder, err = newBuilder(len(grid), len(grid[0])); err == nil {
		r.DropRegions(len(regions) > 0)
	}
	return err
}

// useRegions makes the builder if N regions of N cells fill a square of the grid.
func (r *sclReader) useRegions(regions [][]validator.Cell, rows, columns int) bool {
	size := len(regions)
	b, err := builder.New(size)
	if err != nil || slices.ContainsFunc(regions, func(region []validator.Cell) bool { return len(region) != size }) {
		return false
	}
	r.Builder, r.origin = b, regions[0][0]
	for _, c := range slices.Concat(regions...) {
		r.origin = validator.Cell{Row: min(r.origin.Row, c.Row), Col: min(r.origin.Col, c.Col)}
	}
	r.Regions = slices.Repeat([]int{noRegion}, size*size)
	for label, region := range regions {
		for _, c := range region {
			if c.Row, c.Col = c.Row-r.origin.Row, c.Col-r.origin.Col; r.Contains(c) {
				r.Regions[c.Row*size+c.Col] = label
			}
		}
	}
	return !slices.Contains(r.Regions, noRegion) && r.origin.Row >= 0 && r.origin.Row+size <= rows && r.origin.Col+size <= columns
}

func (r *sclReader) readCells(grid [][]value) error {
	for row, cells := range grid {
		for column, cell := range cells {
			c := validator.Cell{Row: row - r.origin.Row, Col: column - r.origin.Col}
			if !r.Contains(c) {
				continue // it is part of the drawing
			}
			symbol, given := cell.Get("value", "v"), cell.Get("given")
			if symbol.Text() == "0" {
				return reason.LinkSymbol // SudokuPad shows a zero, so it is no blank
			}
			r.Cells[c.Row*r.Size+c.Col] = readCell(r.Builder, cell, !given.Exists() || given.IsSet(), "")
		}
	}
	return nil
}

// cropSolution drops the margin from a solution that covers the whole grid.
func (r *sclReader) cropSolution(rows, columns int) {
	if len(r.Solution) != rows*columns {
		return
	}
	var cropped []int
	for row := range r.Size {
		cropped = append(cropped, r.Solution[(r.origin.Row+row)*columns+r.origin.Col:][:r.Size]...)
	}
	r.Solution = cropped
}

// cells reads a list of [row, column].
func (r *sclReader) cells(list value) []validator.Cell {
	return listOf(list, func(pair value) validator.Cell {
		at := listOf(pair, number)
		if len(at) != 2 || slices.Contains(at, builder.BadValue) {
			return drawing.Nowhere
		}
		return validator.Cell{Row: at[0] - r.origin.Row, Col: at[1] - r.origin.Col}
	})
}

func (r *sclReader) readKey(key string, v value) {
	switch {
	case slices.Contains(sclPlain, key):
	case (key == "cages" || key == "ca") && v.IsList():
		for cage := range v.Items {
			if cage.IsSet() {
				r.readCage(cage)
			}
		}
	case slices.Contains(sclLists, key) && v.IsList():
	case strings.EqualFold(key, "metadata"):
		readMetadata(r.Builder, v)
	case !readSetting(r.Builder, key, v):
		r.Unread(source.OtherRules)
	}
}

// sclNegatives holds the negative rules, by their words in "global".
var sclNegatives = map[string][]validator.Clue{
	"nonconsecutive": {{Kind: validator.Nonconsecutive}},
	"antiratio":      {{Kind: validator.NegativeRatio}},
	"antixv":         {{Kind: validator.NegativeXV, Value: 5}, {Kind: validator.NegativeXV, Value: 10}},
}

// readGlobal reads a rule for the whole grid. Dots and XV marks are only drawn in
// this format, so with any drawn shape the exceptions to a negative rule are unknown.
func (r *sclReader) readGlobal(word string) {
	switch clues := sclNegatives[word]; {
	case word == "disjoint" && r.hasDisjointCages:
	case clues == nil:
		declare(r.Builder, word)
	case r.puzzle.Get("overlays", "o").IsSet() || r.puzzle.Get("underlays", "u").IsSet():
		r.MaybeRule(builder.NameOf(clues[0].Kind))
	default:
		for _, clue := range clues {
			r.Add(clue.Kind, nil, clue.Value)
		}
	}
}

// readCage reads a cage. Besides killer cages, they carry metadata, and tell the
// site's checker of any other cells that must differ.
func (r *sclReader) readCage(cage value) {
	label, list := cage.Get("value", "v"), cage.Get("cells", "ce")
	if readCageLabel(r.Builder, label.Text()) {
		return
	}
	cells, total := r.cells(list), optionalNumber(label)
	if sum := optionalNumber(cage.Get("sum")); sum != 0 && sum != total {
		total = sum
		if label.IsSet() {
			total = builder.BadValue
		}
	}
	unique, kind := cage.Get("unique").IsSet(), cmp.Or(cage.Get("type").Text(), cage.Get("style").Text())
	// Any cells that hold every digit have one sum. The converter from f-puzzles makes up a sum for an extra region.
	if len(cells) == r.Size && total == r.Size*(r.Size+1)/2 || kind == "extraregion" && !label.IsSet() {
		total = 0
	}
	switch {
	case len(cells) == 0:
		r.MaybeRule(source.OtherRules)
	case !unique && cage.Get("hidden").IsSet():
		r.MaybeRule(source.Cages)
	case !unique: // it is only drawn
	case total != 0:
		r.AddCage(cells, total)
	case r.DiagonalOf(cells) != 0:
		r.Extras |= r.DiagonalOf(cells)
	case r.IsHouse(cells):
	case kind == "disjoint":
		r.hasDisjointCages = true
		r.Add(validator.Disjoint, cells, 0)
	case kind == "extraregion" || cage.Get("hidden").IsSet():
		r.Add(validator.ExtraRegion, cells, 0)
	default:
		r.AddCage(cells, optionalNumber(label))
	}
}
