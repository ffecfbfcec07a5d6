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

// sclLongKeys gives the full names of the shortened keys.
var sclLongKeys = map[string]string{
	"ce": "cells", "cs": "cellSize", "re": "regions", "ca": "cages", "vd": "videos", "d": "duration",
	"l": "lines", "a": "arrows", "o": "overlays", "u": "underlays",
}

// sclPlain lists the keys that say nothing of extra rules.
var sclPlain = []string{"id", "size", "cells", "cellSize", "regions", "settings", "videos", "duration"}

// An sclReader reads one puzzle in SudokuPad's own format.
type sclReader struct {
	*builder.Builder
	puzzle           value
	hasDisjointCages bool
	hasShapes        bool           // are drawn, and may be dots or XV marks
	origin           validator.Cell // of the board, in a grid that may have a margin for outside clues
}

// SCL reads SudokuPad's own format, which describes a drawing more than it does
// a puzzle. Its keys may be full or shortened.
func SCL(puzzle loosejson.Value) (*builder.Builder, error) {
	grid, err := readGrid(puzzle.Get("cells", "ce"))
	if err != nil {
		return nil, err
	}
	r := sclReader{puzzle: puzzle, hasShapes: puzzle.Get("overlays", "o").IsSet() || puzzle.Get("underlays", "u").IsSet()}
	if err := r.findBoard(grid); err != nil {
		return nil, err
	}
	if err := r.readCells(grid); err != nil {
		return nil, err
	}
	for key, v := range puzzle.Members {
		if v.IsSet() {
			r.readKey(cmp.Or(sclLongKeys[key], key), v)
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
	if r.Regions == nil && !r.mayHaveBoxes() {
		return nil, reason.LinkRegions
	}
	return r.Builder, nil
}

// findBoard makes the builder. The board is what the regions cover, or else the whole grid.
func (r *sclReader) findBoard(grid [][]value) (err error) {
	list := r.puzzle.Get("regions", "re")
	if !list.IsSet() {
		r.Builder, err = newBuilder(len(grid), len(grid[0]))
		return err
	}
	regions := listOf(list, r.cells)
	size, covered := len(regions), slices.Concat(regions...)
	if len(covered) != size*size || size == 0 {
		return reason.LinkRegions
	}
	r.origin = covered[0]
	for _, c := range covered {
		r.origin = validator.Cell{Row: min(r.origin.Row, c.Row), Col: min(r.origin.Col, c.Col)}
	}
	if r.origin.Row < 0 || r.origin.Row+size > len(grid) || r.origin.Col+size > len(grid[0]) {
		return reason.LinkRegions
	}
	if r.Builder, err = builder.New(size); err != nil {
		return err
	}
	r.Regions = slices.Repeat([]int{noRegion}, size*size)
	for label, region := range listOf(list, r.cells) {
		for _, c := range region {
			if !r.Contains(c) {
				return reason.LinkRegions
			}
			r.Regions[c.Row*size+c.Col] = label
		}
	}
	return checkRegions(r.Builder)
}

// mayHaveBoxes reports whether a puzzle that lists no regions can be taken to have
// the usual boxes. At other sizes, it may well be a smaller board and its margin.
func (r *sclReader) mayHaveBoxes() bool {
	text := strings.ToLower(r.RulesText)
	return slices.Contains([]int{4, 6, 9, 16}, r.Size) &&
		!slices.ContainsFunc([]string{"region", "latin", "irregular", "jigsaw"}, func(word string) bool { return strings.Contains(text, word) })
}

func (r *sclReader) readCells(grid [][]value) error {
	for row, cells := range grid {
		for column, cell := range cells {
			c := validator.Cell{Row: row - r.origin.Row, Col: column - r.origin.Col}
			if !r.Contains(c) {
				r.Unread(source.OutsideClues)
				continue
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
		if pair.Len() != 2 {
			return nowhere
		}
		at := listOf(pair, number)
		if slices.Contains(at, builder.BadValue) {
			return nowhere
		}
		return validator.Cell{Row: at[0] - r.origin.Row, Col: at[1] - r.origin.Col}
	})
}

func (r *sclReader) readKey(key string, v value) {
	switch {
	case slices.Contains(sclPlain, key):
	case key == "cages" && v.IsList():
		for cage := range v.Items {
			if cage.IsSet() {
				r.readCage(cage)
			}
		}
	case key == "underlays" && isShading(v):
		r.MaybeRule(source.Markings)
	case key == "global" && v.IsList(): // read once the cages are known
	case strings.EqualFold(key, "metadata"):
		readMetadata(r.Builder, v)
	case !readSetting(r.Builder, key, v):
		r.Unread(source.OtherRules)
	}
}

// isShading reports whether some shapes only colour whole cells.
func isShading(shapes value) bool {
	for shape := range shapes.Items {
		isCell := number(shape.Get("width", "w")) == 1 && number(shape.Get("height", "h")) == 1
		if !isCell || shape.Get("rounded", "r").IsSet() || shape.Get("text", "te").Text() != "" {
			return false
		}
	}
	return true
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
	if word == "disjoint" && r.hasDisjointCages {
		return
	}
	clues := sclNegatives[word]
	if clues == nil || r.hasShapes {
		declare(r.Builder, word)
		return
	}
	for _, clue := range clues {
		r.Add(clue.Kind, nil, clue.Value)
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
	case !unique && total > 0:
		r.Unread(source.KillerCages)
	case !unique:
		r.Unread(source.Cages)
	case total != 0:
		r.AddCage(cells, total)
	case r.readGroup(cells):
	case kind == "disjoint":
		r.hasDisjointCages = true
		r.Add(validator.Disjoint, cells, 0)
	case kind == "extraregion" || cage.Get("hidden").IsSet():
		r.Add(validator.ExtraRegion, cells, 0)
	default:
		r.AddCage(cells, optionalNumber(label))
	}
}

// readGroup reports whether some cells that must differ are a row, a column, a
// region or a diagonal. It adds a diagonal to the rules.
func (r *sclReader) readGroup(cells []validator.Cell) bool {
	if len(cells) != r.Size || slices.ContainsFunc(cells, func(c validator.Cell) bool { return !r.Contains(c) }) {
		return false
	}
	var indexes []int
	for _, c := range cells {
		indexes = append(indexes, c.Row*r.Size+c.Col)
	}
	slices.Sort(indexes)
	switch {
	case hasStep(indexes, r.Size+1):
		r.Extras |= validator.FallingDiagonal
	case hasStep(indexes, r.Size-1) && indexes[0] == r.Size-1:
		r.Extras |= validator.RisingDiagonal
	default:
		isRow := hasStep(indexes, 1) && indexes[0]%r.Size == 0
		return isRow || hasStep(indexes, r.Size) || r.isRegion(indexes)
	}
	return true
}

func (r *sclReader) isRegion(indexes []int) bool {
	return r.Regions != nil && !slices.ContainsFunc(indexes, func(i int) bool { return r.Regions[i] != r.Regions[indexes[0]] })
}

// hasStep reports whether each index is step more than the one before.
func hasStep(indexes []int, step int) bool {
	for n, index := range indexes {
		if index != indexes[0]+n*step {
			return false
		}
	}
	return true
}
