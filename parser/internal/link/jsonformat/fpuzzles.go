package jsonformat

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/drawing"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// fpuzzlesPlain lists the keys that say nothing of extra rules.
var fpuzzlesPlain = []string{"size", "grid", "id", "successMessage", "highlightConflicts", "disabledlogic", "truecandidatesoptions"}

// fpuzzlesWholeGrid lists the keys of readWholeGridRules.
var fpuzzlesWholeGrid = []string{"minimum", "maximum", "negative", "nonconsecutive", "disjointgroups"}

// fpuzzlesDrawings names the keys whose items are only drawn.
var fpuzzlesDrawings = map[string]source.Rule{
	"line": source.Lines, "cage": source.Cages, "text": source.Markings, "circle": source.Markings, "rectangle": source.Markings,
}

// An fpuzzlesReader reads one puzzle in the format of f-puzzles.
type fpuzzlesReader struct {
	*builder.Builder
	puzzle value

	// The cells of each clue and of all together, by which drawings are explained.
	clueShapes map[cellSet]bool
	clueCells  cellSet
}

// FPuzzles reads the format of f-puzzles.
func FPuzzles(puzzle loosejson.Value) (*builder.Builder, error) {
	b, err := readFPuzzlesGrid(puzzle)
	if err != nil {
		return nil, err
	}
	r := fpuzzlesReader{Builder: b, puzzle: puzzle, clueShapes: map[cellSet]bool{}}
	for key, v := range puzzle.Members {
		if v.IsSet() {
			r.readKey(key, v)
		}
	}
	r.readWholeGridRules()
	b.Drawing = drawing.FPuzzles(puzzle, b.Size)
	for key, drawings := range puzzle.Members {
		if name := fpuzzlesDrawings[key]; name != "" {
			for item := range drawings.Items {
				r.readDrawing(name, item)
			}
		}
	}
	return b, nil
}

func readFPuzzlesGrid(puzzle value) (*builder.Builder, error) {
	grid, err := readGrid(puzzle.Get("grid"))
	if err != nil {
		return nil, err
	}
	b, err := newBuilder(len(grid), len(grid[0]))
	if err != nil {
		return nil, err
	}
	if size, ok := puzzle.Get("size").Int(); ok && size != b.Size {
		return nil, reason.LinkDamaged
	}
	height := fpuzzlesBoxHeight(b.Size)
	b.SetBoxes(height)
	hasRegions := height > 1
	for i, cell := range slices.Concat(grid...) {
		b.Cells[i] = readCell(b, cell, cell.Get("given").IsSet(), "centerPencilMarks")
		// A cell has a region only if that is not its box; null is none at all.
		if region := cell.Get("region"); region.Exists() {
			b.Regions[i], hasRegions = number(region), true
		}
	}
	if !hasRegions { // such a grid is often a smaller one, drawn inside a margin
		return nil, reason.LinkRegions
	}
	return b, checkRegions(b)
}

// fpuzzlesBoxHeight gives the squarest boxes that are no higher than wide.
func fpuzzlesBoxHeight(size int) int {
	height := 1
	for h := 2; h*h <= size; h++ {
		if size%h == 0 {
			height = h
		}
	}
	return height
}

func (r *fpuzzlesReader) readKey(key string, v value) {
	switch read := fpuzzlesClues[key]; {
	case read != nil && v.IsList():
		for clue := range v.Items {
			if !clue.IsSet() {
				r.Unread(nameOf(key))
				continue
			}
			noteUnknownKeys(r.Builder, clue, fpuzzlesClueKeys)
			read(r, clue)
		}
	case key == "title" || key == "author" || key == "ruleset" || key == "solution":
		readSetting(r.Builder, key, v)
	case key == "metadata":
		readMetadata(r.Builder, v)
	case slices.Contains(fpuzzlesPlain, key):
	case fpuzzlesDrawings[key] != "" && v.IsList(), slices.Contains(fpuzzlesWholeGrid, key):
		// These are read once the clues are known.
	default:
		declare(r.Builder, key)
	}
}

// readDrawing names a drawing, unless it shows a clue that the link also holds
// as data. Scripts that add rules to the site draw them so, and flag the drawing.
func (r *fpuzzlesReader) readDrawing(name source.Rule, drawing value) {
	if !drawing.IsSet() {
		r.Unread(name)
		return
	}
	if name == source.Cages && readCageLabel(r.Builder, drawing.Get("value").Text()) {
		return
	}
	flagged := drawing.Get("fromConstraint", "isNewConstraint", "isLLConstraint", "fromRangskSolver").IsSet()
	shapes := listOf(drawing.Get("lines"), func(line value) cellSet { return setOf(listOf(line, fpuzzlesCell)) })
	if len(shapes) == 0 {
		shapes = append(shapes, setOf(listOf(drawing.Get("cells"), fpuzzlesCell)))
	}
	for _, shape := range shapes {
		switch {
		case shape == cellSet{}:
			r.Unread(name)
		case flagged && r.clueCells.containsAll(shape):
		case r.clueShapes[shape]:
			r.MaybeRule(name)
		default:
			r.Unread(name)
		}
	}
}

// cells reads a clue's list of cells, and remembers their shape.
func (r *fpuzzlesReader) cells(list value) []validator.Cell {
	return r.remember(listOf(list, fpuzzlesCell))
}

// cell reads the one cell of a clue.
func (r *fpuzzlesReader) cell(clue value) validator.Cell {
	return r.remember([]validator.Cell{fpuzzlesCell(clue.Get("cell"))})[0]
}

func (r *fpuzzlesReader) remember(cells []validator.Cell) []validator.Cell {
	shape := setOf(cells)
	r.clueShapes[shape] = true
	r.clueCells.addAll(shape)
	return cells
}

// fpuzzlesCell reads a name such as "R1C1". Row and column 0 are outside the grid.
func fpuzzlesCell(v value) validator.Cell {
	rest, hasRow := strings.CutPrefix(strings.ToUpper(v.Text()), "R")
	rowText, columnText, _ := strings.Cut(rest, "C")
	row, column := slices.Index(coordinates, rowText), slices.Index(coordinates, columnText)
	if !hasRow || row < 0 || column < 0 {
		return nowhere
	}
	return validator.Cell{Row: row - 1, Col: column - 1}
}

var coordinates = strings.Fields("0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17")

// A cellSet holds cells of the largest grid and its margin, as a mask for each row.
type cellSet [builder.MaxSize + 2]uint32

func setOf(cells []validator.Cell) (set cellSet) {
	for _, c := range cells {
		if c == nowhere {
			return cellSet{}
		}
		set[c.Row+1] |= 1 << (c.Col + 1)
	}
	return set
}

func (s *cellSet) addAll(other cellSet) {
	for row := range s {
		s[row] |= other[row]
	}
}

func (s cellSet) containsAll(other cellSet) bool {
	other.addAll(s)
	return other == s
}
