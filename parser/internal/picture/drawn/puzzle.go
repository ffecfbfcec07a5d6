package drawn

import (
	"image"
	"math"
	"slices"

	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// Lack reports whether most of a puzzle's lines, dots and cages are missing, so
// that the grid is another puzzle's.
func (s Signs) Lack(puzzle *locate.Puzzle) bool {
	const minPlaces = 6
	crossed, caged := places(puzzle)
	var expected, found int
	for at := range s.caged { // every border
		for _, kind := range [...][2]bool{{crossed[at], s.crossed[at]}, {caged[at], s.caged[at]}} {
			if kind[0] {
				expected++
			}
			if kind[0] && kind[1] {
				found++
			}
		}
	}
	return expected >= minPlaces && found < expected*2/5
}

// joined are the clues that every app draws from each cell to the next.
var joined = []validator.ClueKind{
	validator.Thermo, validator.Whisper, validator.Palindrome, validator.RegionSum, validator.Between,
	validator.KropkiWhite, validator.KropkiBlack, validator.X, validator.V,
}

// places returns the borders that a puzzle draws over, and those beside its cages.
func places(puzzle *locate.Puzzle) (crossed, caged map[image.Point]bool) {
	crossed, caged = map[image.Point]bool{}, map[image.Point]bool{}
	cross := func(row, col float64) {
		if x, y := math.Round(2*col), math.Round(2*row); math.Hypot(x-2*col, y-2*row) < 0.1 {
			crossed[image.Pt(int(x), int(y))] = true
		}
	}
	cage := func(cells []validator.Cell) {
		for _, c := range cells {
			for _, step := range [...]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				if !slices.Contains(cells, validator.Cell{Row: c.Row + step.Y, Col: c.Col + step.X}) {
					caged[image.Pt(2*c.Col+1, 2*c.Row+1).Add(step)] = true
				}
			}
		}
	}
	d := puzzle.Drawing
	if d == nil {
		d = new(source.Drawing)
		for _, clue := range puzzle.Board.Rules().Clues() {
			if clue.Kind == validator.Killer {
				cage(clue.Cells)
			}
			for i := 1; i < len(clue.Cells) && slices.Contains(joined, clue.Kind); i++ {
				cross(float64(clue.Cells[i-1].Row+clue.Cells[i].Row+1)/2, float64(clue.Cells[i-1].Col+clue.Cells[i].Col+1)/2)
			}
		}
	}
	for _, c := range d.Cages {
		if shows(c.Colour) {
			cage(c.Cells)
		}
	}
	for _, shape := range d.Shapes {
		if max(shape.Width, shape.Height) < 0.6 && (shows(shape.Fill) || shows(shape.Border)) {
			cross(shape.Centre.Row, shape.Centre.Col)
		}
	}
	for _, line := range d.Lines {
		for i := 1; i < len(line.Points) && line.Width < 0.5 && shows(line.Colour); i++ {
			from, to := line.Points[i-1], line.Points[i]
			// Only the borders that it crosses count, not those that it runs along.
			for row := math.Floor(min(from.Row, to.Row)+0.1) + 1; row < max(from.Row, to.Row)-0.1; row++ {
				cross(row, from.Col+(to.Col-from.Col)*(row-from.Row)/(to.Row-from.Row))
			}
			for col := math.Floor(min(from.Col, to.Col)+0.1) + 1; col < max(from.Col, to.Col)-0.1; col++ {
				cross(from.Row+(to.Row-from.Row)*(col-from.Col)/(to.Col-from.Col), col)
			}
		}
	}
	return crossed, caged
}

// shows reports whether a colour stands out on white paper.
func shows(c source.Colour) bool {
	v := c.NRGBA()
	return int(255-min(v.R, v.G, v.B))*int(v.A) > 40*255
}
