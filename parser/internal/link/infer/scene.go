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
			isFull := len(c.Cells) == s.Size && valueOf(c.Label) == s.Size*(s.Size+1)/2
			c.isTwin = isClue && (valueOf(c.Label) <= 0 || valueOf(c.Label) == total || isFull) || s.IsHouse(c.Cells) && (c.Label == "" || isFull)
		}
		s.cages = append(s.cages, c)
	}
	return s
}

var decoration = patternOf("decoration")

// leftovers names what is drawn and was not explained, and what of that is probably decoration.
func (s *scene) leftovers(rules validator.Rules) (unexplained, decorations []source.Rule) {
	var inClue cellSet
	for _, clue := range rules.Clues() {
		inClue.add(clue.Cells)
	}
	saysDecoration := s.text.says(decoration)
	note := func(c claim, name source.Rule) {
		switch {
		case c.by != nil || c.isTwin:
		case c.isDecoration || saysDecoration:
			decorations = append(decorations, name)
		default:
			unexplained = append(unexplained, name)
		}
	}
	for _, c := range s.cages {
		c.isDecoration = !s.showsAll && c.Label == "" && all(c.Cells, s.Contains) && all(c.Cells, inClue.has)
		note(c.claim, choose(isNumber(c.Label), source.KillerCages, source.Cages))
	}
	for _, p := range s.paths {
		note(p.claim, choose(p.Head > 0, source.Arrows, source.Lines))
	}
	for _, sh := range s.shapes {
		nearest := cell{Row: min(max(sh.cells[0].Row, 0), s.Size-1), Col: min(max(sh.cells[0].Col, 0), s.Size-1)}
		sh.isDecoration = sh.isDecoration || inClue.has(nearest) && (!s.showsAll || len(s.text) > 0 && sh.Text == "")
		note(sh.claim, choose(sh.isShading(), source.CellColours, choose(s.isOutside(sh.Centre), source.OutsideClues, source.Markings)))
	}
	if s.isPartial {
		unexplained = append(unexplained, source.Markings)
	}
	return unexplained, decorations
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func (sh *shape) isWhite() bool { return isWhite(sh.Fill) && isWhite(sh.Border) }

// isShading reports whether the shape only colours a cell.
func (sh *shape) isShading() bool {
	return len(sh.cells) == 1 && !sh.Rounded && sh.Text == "" && math.Abs(sh.Width-1) < 0.06 && math.Abs(sh.Height-1) < 0.06
}

func (s *scene) isOutside(p source.Point) bool {
	return min(p.Row, p.Col) < 0 || max(p.Row, p.Col) > float64(s.Size)
}

// cellsAlong lists the cells that a line passes, as its points mark only the bends.
func (s *scene) cellsAlong(points []source.Point) (cells []cell) {
	if followsGrid(points) {
		return nil
	}
	for i, p := range points {
		if isWhole(p.Row, 0.01) && isWhole(p.Col, 0.01) && 0 < i && i < len(points)-1 {
			continue // it crosses a corner
		}
		to := cellAt(p)
		if !s.Contains(to) {
			return nil
		}
		if cells == nil {
			cells = []cell{to}
		}
		for at := cells[len(cells)-1]; at != to; cells = append(cells, at) {
			rows, cols := to.Row-at.Row, to.Col-at.Col
			steps := gcd(max(rows, -rows), max(cols, -cols))
			at = cell{Row: at.Row + rows/steps, Col: at.Col + cols/steps}
		}
	}
	return choose(len(cells) > 1, cells, nil)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// followsGrid reports whether a line runs only along the borders of cells.
func followsGrid(points []source.Point) bool {
	for i, p := range points[1:] {
		if q := points[i]; !(p.Row == q.Row && isWhole(p.Row, 0.06) || p.Col == q.Col && isWhole(p.Col, 0.06)) {
			return false
		}
	}
	return true
}

func isWhole(x, within float64) bool { return math.Abs(x-math.Round(x)) <= within }

func cellAt(p source.Point) cell {
	return cell{Row: int(math.Floor(p.Row)), Col: int(math.Floor(p.Col))}
}

// cellsAround returns the cells at a point, in reading order.
func cellsAround(p source.Point) (cells []cell) {
	const reach = 0.2
	first, last := cellAt(source.Point{Row: p.Row - reach, Col: p.Col - reach}), cellAt(source.Point{Row: p.Row + reach, Col: p.Col + reach})
	return block(first, last)
}

// block returns the cells of a rectangle.
func block(first, last cell) (cells []cell) {
	for row := first.Row; row <= last.Row; row++ {
		for col := first.Col; col <= last.Col; col++ {
			cells = append(cells, cell{Row: row, Col: col})
		}
	}
	return cells
}

func distance(p, q source.Point) float64 { return math.Hypot(p.Row-q.Row, p.Col-q.Col) }

// A cellSet holds cells of the board, as a mask for each row.
type cellSet [builder.MaxSize]uint16

func setOfCells(cells []cell) (set cellSet) {
	set.add(cells)
	return set
}

func (s *cellSet) add(cells []cell) {
	for _, c := range cells {
		s[c.Row] |= 1 << c.Col
	}
}

func (s cellSet) has(c cell) bool { return s[c.Row]>>c.Col&1 != 0 }

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}
