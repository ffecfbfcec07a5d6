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

// The types of constraint that are referred to by name.
const (
	makerGivens         = 0
	makerRegions        = 1
	makerNonconsecutive = 15
	makerDifference     = 200
	makerRatio          = 201
	makerXV             = 202
	makerFirstDrawing   = 2000
	makerLastDrawing    = 2002
	makerRowsColumns    = 2003
)

// The keys that a puzzle, a constraint and a clue may have. Any other could be a
// rule, or change the meaning of one.
var (
	makerPuzzleKeys = strings.Fields(`name author comment cells constraints type size width height minDigit maxDigit
		id creationTimestamp exportSettings export messages`)
	makerConstraintKeys = strings.Fields(`type id name style regions cells clues cages lines groups thermometers slow
		bulbsWithArrows minDifference singleRegionTotals negative overrideNegativeRatios overrideNegativeDifferences`)
	makerClueKeys = strings.Fields("value cells edge corner digits outerCell diagonal bulbCells arrows")
)

// A makerReader reads one SudokuMaker puzzle.
type makerReader struct {
	*builder.Builder
	byType map[int][]value // the constraints that are in force
}

// SudokuMaker reads the format of SudokuMaker.
func SudokuMaker(root loosejson.Value) (*builder.Builder, error) {
	if !strings.HasPrefix(root.Get("formatVersion").Text(), "1.") {
		return nil, reason.LinkVersion
	}
	puzzle := root.Get("puzzle")
	b, err := readMakerGrid(puzzle)
	if err != nil {
		return nil, err
	}
	b.Title, b.Setter, b.RulesText = puzzle.Get("name").Text(), puzzle.Get("author").Text(), puzzle.Get("comment").Text()
	noteUnknownKeys(b, puzzle, makerPuzzleKeys)

	constraints := puzzle.Get("constraints")
	if constraints.Len() > validator.MaxClues {
		return nil, reason.LinkTooLarge
	}
	r := makerReader{b, map[int][]value{}}
	for constraint := range constraints.Items {
		r.collect(constraint)
	}
	if !r.isSudoku(puzzle) {
		return nil, reason.LinkNotSudoku
	}
	if err := r.readRegions(); err != nil {
		return nil, err
	}
	r.readClues()
	b.Drawing = drawing.SudokuMaker(puzzle, b.Size)
	readSetting(b, "solution", puzzle.Get("export").Get("sudokuPad").Get("solution").Get("value"))
	return b, nil
}

func readMakerGrid(puzzle value) (*builder.Builder, error) {
	size := cmp.Or(optionalNumber(puzzle.Get("size")), 9)
	b, err := newBuilder(cmp.Or(optionalNumber(puzzle.Get("height")), size), cmp.Or(optionalNumber(puzzle.Get("width")), size))
	if err != nil {
		return nil, err
	}
	cells := listOf(puzzle.Get("cells"), func(cell value) value { return cell })
	if len(cells) != len(b.Cells) || slices.ContainsFunc(cells, isBadCell) {
		return nil, reason.LinkDamaged
	}
	for i, cell := range cells {
		b.Cells[i] = readCell(b, cell, cell.Get("given").IsSet(), "candidates")
	}
	return b, nil
}

// isSudoku reports whether each row and column holds the digits from 1 to the size.
func (r *makerReader) isSudoku(puzzle value) bool {
	maxDigit := r.Size
	if kind := puzzle.Get("type").Text(); kind != "" && kind != "sudoku" {
		// A custom puzzle has only the rules that it lists, and digits up to 9 at any size.
		if rules := r.byType[makerRowsColumns]; len(rules) != 1 || rules[0].Get("areas").IsSet() {
			return false
		}
		maxDigit = 9
	}
	return cmp.Or(optionalNumber(puzzle.Get("minDigit")), 1) == 1 && cmp.Or(optionalNumber(puzzle.Get("maxDigit")), maxDigit) == r.Size
}

func (r *makerReader) readRegions() error {
	regions := r.byType[makerRegions]
	if len(regions) == 0 {
		r.Regions = make([]int, len(r.Cells))
		return nil
	}
	if len(regions) > 1 {
		r.Unread(source.ExtraRegions)
	}
	return setRegionList(r.Builder, regions[0].Get("regions"))
}

// collect files a constraint by its type, as clues can only be read once the regions are known.
func (r *makerReader) collect(constraint value) {
	id := number(constraint.Get("type"))
	isKnown := makerKinds[id] != "" || makerExtras[id] != 0 || id == makerGivens || id == makerRegions || id == makerRowsColumns
	switch {
	case constraint.Get("disabled").IsSet(), makerFirstDrawing <= id && id <= makerLastDrawing:
	// Setters have the site's solver ignore a constraint whose meaning they change.
	case !isKnown || constraint.Get("solverIgnored").IsSet():
		r.Unread(cmp.Or(makerUnread[id], source.OtherRules))
	default:
		r.byType[id], r.Extras = append(r.byType[id], constraint), r.Extras|makerExtras[id]
		noteUnknownKeys(r.Builder, constraint, makerConstraintKeys)
	}
}

// clues returns the objects in a constraint's list, whichever name that has.
func (r *makerReader) clues(constraint value) (clues []value) {
	for _, key := range []string{"clues", "cages", "bulbsWithArrows"} {
		clues = slices.AppendSeq(clues, constraint.Get(key).Items)
	}
	for _, clue := range clues {
		noteUnknownKeys(r.Builder, clue, makerClueKeys)
	}
	return clues
}

// cells reads a list of cell ids, which count in reading order.
func (r *makerReader) cells(list value) []validator.Cell {
	return listOf(list, func(id value) validator.Cell { return r.CellAt(number(id)) })
}

// edge returns the cells beside an edge. Each row has ids for the edges to the
// left of its cells, and then for those below them.
func (r *makerReader) edge(id value) []validator.Cell {
	at := r.CellAt(number(id))
	cell := validator.Cell{Row: at.Row / 2, Col: at.Col}
	if at.Row%2 == 0 {
		return []validator.Cell{{Row: cell.Row, Col: cell.Col - 1}, cell}
	}
	return []validator.Cell{cell, {Row: cell.Row + 1, Col: cell.Col}}
}

// corner returns the cells of the board around a corner.
func (r *makerReader) corner(id value) (cells []validator.Cell) {
	n := number(id)
	row, column := n/(r.Size+1), n%(r.Size+1)
	for _, c := range []validator.Cell{{Row: row - 1, Col: column - 1}, {Row: row - 1, Col: column}, {Row: row, Col: column - 1}, {Row: row, Col: column}} {
		if r.Contains(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// outerCell reads an id that counts through the grid and its margin.
func (r *makerReader) outerCell(id value) validator.Cell {
	n := number(id)
	return validator.Cell{Row: n/(r.Size+2) - 1, Col: n%(r.Size+2) - 1}
}
