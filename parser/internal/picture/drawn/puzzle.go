package drawn

import (
	"cmp"
	"image"
	"math"
	"slices"

	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// Contradict reports whether the grid shows other lines, dots or cages than a puzzle has.
// Some are always missed, and a player may add lines. So signs must be both missing and
// extra, or hardly any may match.
func (s Signs) Contradict(puzzle *locate.Puzzle) bool {
	want := expect(puzzle)
	var found, missing, extra int
	compare := func(seen, expected map[image.Point]bool) {
		for at, shows := range seen {
			switch {
			case shows && expected[at]:
				found++
			case shows && !slices.ContainsFunc(want.areas, at.In):
				extra++
			case expected[at]:
				missing++
			}
		}
	}
	compare(s.crossed, want.crossed)
	compare(s.caged, want.caged)
	return missing > found && extra > 1 || max(missing*2/3, extra) >= max(6, 15*found)
}

// joined are the clues that every app draws from each cell to the next.
var joined = []validator.ClueKind{
	validator.Thermo, validator.Whisper, validator.Palindrome, validator.RegionSum, validator.Between,
	validator.KropkiWhite, validator.KropkiBlack, validator.X, validator.V,
}

// An expectation has the places at which a puzzle must show signs, and the areas in which it may.
type expectation struct {
	crossed, caged map[image.Point]bool
	areas          []image.Rectangle
}

func expect(puzzle *locate.Puzzle) *expectation {
	e := &expectation{crossed: map[image.Point]bool{}, caged: map[image.Point]bool{}}
	rules, d := puzzle.Board.Rules(), cmp.Or(puzzle.Drawing, new(source.Drawing))
	if size := float64(rules.Size()); d.Partial || rules.Extras()&validator.Diagonals != 0 {
		e.allow(source.Point{}, source.Point{Row: size, Col: size}, 0)
	}
	for _, clue := range rules.Clues() {
		if d.ShowsAll || slices.Contains(d.Shows, clue.Kind) {
			continue
		}
		if clue.Kind == validator.Killer {
			e.cage(clue.Cells)
		}
		for i, cell := range clue.Cells {
			if e.allow(centre(cell), centre(cell), 0.5); i > 0 && slices.Contains(joined, clue.Kind) {
				e.line(centre(clue.Cells[i-1]), centre(cell))
			}
		}
	}
	for _, c := range d.Cages {
		if shows(c.Colour) {
			e.cage(c.Cells)
		}
	}
	for _, shape := range d.Shapes {
		side := max(shape.Width, shape.Height)
		if side != 1 || shape.Rounded { // a cell's colour crosses nothing
			e.allow(shape.Centre, shape.Centre, side/2)
		}
		if side < 0.6 && (shows(shape.Fill) || shows(shape.Border)) {
			e.cross(shape.Centre.Row, shape.Centre.Col)
		}
	}
	for _, line := range d.Lines {
		for i, to := range line.Points[1:] {
			if e.allow(line.Points[i], to, line.Width/2); line.Width < 0.5 && shows(line.Colour) {
				e.line(line.Points[i], to)
			}
		}
	}
	return e
}

func centre(c validator.Cell) source.Point {
	return source.Point{Row: float64(c.Row) + 0.5, Col: float64(c.Col) + 0.5}
}

func place(row, col float64) image.Point {
	return image.Pt(int(math.Round(2*col)), int(math.Round(2*row)))
}

// allow adds the area between two points, with a margin.
func (e *expectation) allow(a, b source.Point, margin float64) {
	e.areas = append(e.areas, image.Rectangle{
		place(min(a.Row, b.Row)-margin, min(a.Col, b.Col)-margin),
		place(max(a.Row, b.Row)+margin, max(a.Col, b.Col)+margin).Add(image.Pt(1, 1)),
	})
}

func (e *expectation) cross(row, col float64) {
	if at := place(row, col); math.Hypot(float64(at.X)/2-col, float64(at.Y)/2-row) < 0.05 {
		e.crossed[at] = true
	}
}

// line adds the borders that a line crosses, and not those that it runs along.
func (e *expectation) line(from, to source.Point) {
	for row := math.Floor(min(from.Row, to.Row) + 1.1); row < max(from.Row, to.Row)-0.1; row++ {
		e.cross(row, from.Col+(to.Col-from.Col)*(row-from.Row)/(to.Row-from.Row))
	}
	for col := math.Floor(min(from.Col, to.Col) + 1.1); col < max(from.Col, to.Col)-0.1; col++ {
		e.cross(from.Row+(to.Row-from.Row)*(col-from.Col)/(to.Col-from.Col), col)
	}
}

func (e *expectation) cage(cells []validator.Cell) {
	for _, c := range cells {
		e.allow(centre(c), centre(c), 0.5)
		for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			if !slices.Contains(cells, validator.Cell{Row: c.Row + step.Y, Col: c.Col + step.X}) {
				e.caged[image.Pt(2*c.Col+1, 2*c.Row+1).Add(step)] = true
			}
		}
	}
}

// shows reports whether a colour stands out on white paper.
func shows(c source.Colour) bool {
	v := c.NRGBA()
	return int(255-min(v.R, v.G, v.B))*int(v.A) > 40*255
}
