package infer

import (
	"math"
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

type cell = validator.Cell

// A scene is a drawing that is being read. Its builder starts with the rules that
// the link holds as data.
type scene struct {
	*builder.Builder
	data validator.Rules

	text         text
	statements   []*statement
	saysAllGiven bool
	anyColour    bool // a statement may take lines of a colour that it does not name

	paths               []*path
	shapes              []*shape
	cages               []*cage
	isPartial, showsAll bool
	shown               []validator.ClueKind // the kinds that were found
}

// A claim says what explains a drawn item.
type claim struct {
	by           *kind
	isTwin       bool // it shows a clue that the link holds as data
	isDecoration bool // it is probably no clue, unless the text says so
}

func (c *claim) isFreeFor(st *statement) bool { return !c.isTwin && (c.by == nil || c.by == st.kind) }

type (
	path struct {
		source.Line
		claim
		cells []cell // nil unless it runs from cell to cell on the board
	}
	shape struct {
		source.Shape
		claim
		cells []cell // that it lies on: one, the two beside an edge, or the four around a corner
	}
	cage struct {
		source.Cage
		claim
	}
)

func newScene(data validator.Rules, drawing *source.Drawing, t text) *scene {
	s := &scene{Builder: builder.From(data), data: data, text: t, saysAllGiven: t.says(allGiven)}
	if drawing == nil {
		return s
	}
	s.isPartial, s.showsAll = drawing.Partial, drawing.ShowsAll
	totals := map[cellSet]int{} // of each clue in the data, by its cells
	for _, clue := range data.Clues() {
		set := setOfCells(clue.Cells)
		totals[set] = max(totals[set], clue.Value)
	}
	for _, line := range drawing.Lines {
		p := &path{Line: line, cells: s.cellsAlong(line.Points)}
		_, isClue := totals[setOfCells(p.cells)]
		p.isTwin = p.cells != nil && isClue && !drawing.ShowsAll || data.Extras()&s.diagonalOf(line) != 0
		isTiny := p.cells == nil && distance(line.Points[0], line.Points[len(line.Points)-1]) < 0.3
		p.isDecoration = isWhite(line.Colour) && isWhite(line.Fill) || followsGrid(line.Points) || isTiny && len(t) > 0
		s.paths = append(s.paths, p)
	}
	for _, drawn := range drawing.Shapes {
		sh := &shape{Shape: drawn, cells: cellsAround(drawn.Centre)}
		sh.isDecoration = sh.isWhite() && sh.Text == "" || sh.isShading()
		s.shapes = append(s.shapes, sh)
	}
	for _, drawn := range drawing.Cages {
		c := &cage{Cage: drawn}
		if all(c.Cells, s.Contains) {
			total, isClue := totals[setOfCells(c.Cells)]
			sumsAllDigits := len(c.Cells) == s.Size && valueOf(c.Label) == s.Size*(s.Size+1)/2
			showsClue := isClue && (valueOf(c.Label) <= 0 || valueOf(c.Label) == total || sumsAllDigits)
			c.isTwin = showsClue || s.IsHouse(c.Cells) && (c.Label == "" || sumsAllDigits)
		}
		s.cages = append(s.cages, c)
	}
	return s
}

func (sh *shape) isWhite() bool { return isWhite(sh.Fill) && isWhite(sh.Border) }

// isShading reports whether the shape only colours a cell.
func (sh *shape) isShading() bool {
	return len(sh.cells) == 1 && !sh.Rounded && sh.Text == "" && math.Abs(sh.Width-1) < 0.06 && math.Abs(sh.Height-1) < 0.06
}

func (s *scene) isOutside(p source.Point) bool {
	return min(p.Row, p.Col) < 0 || max(p.Row, p.Col) > float64(s.Size)
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// where returns the items that pass a test.
func where[T any](items []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !test(item) })
}
