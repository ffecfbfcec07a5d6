// Package drawn finds a variant's drawings in a screenshot's grid.
//
// A classic app paints whole cells and frames, so along each border its colours
// stay the same. A variant's lines, dots and cages break that.
package drawn

import (
	"image"
	"slices"

	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
	"sudokubot/validator"
)

// Signs are what a grid shows beside digits and pencil marks.
type Signs struct {
	// Places are counted in half cells from the top left corner, so that each is
	// the middle of a border, or a corner of a cell.
	crossed map[image.Point]bool // by a line, or under a dot
	caged   map[image.Point]bool // with a dashed line beside it
	wide    map[image.Point]bool // under something wider than a hint's arrow
}

// Find looks at each border and corner of a grid.
func Find(grid *locate.Grid) Signs {
	s, size := Signs{crossed: map[image.Point]bool{}, caged: map[image.Point]bool{}, wide: map[image.Point]bool{}}, grid.Size()
	var corners []image.Point
	for y := range 2*size + 1 {
		for x := range 2*size + 1 {
			at, inner := image.Pt(x, y), min(x, y) > 0 && max(x, y) < 2*size
			v := view{grid, at, x%2 == 1}
			switch {
			case x%2 != y%2:
				if inner {
					s.crossed[at] = v.isCrossed()
				}
				s.wide[at] = s.crossed[at] && min(v.width(reach), v.width(-reach)) > 0.07
				s.caged[at] = min(x, y) > 0 && v.isDashed(-1) || max(x, y) < 2*size && v.isDashed(1)
			case x%2 == 0 && inner:
				if s.crossed[at] = false; v.isCornerCrossed() {
					corners = append(corners, at)
				}
			}
		}
	}
	// A cage runs on past one border, which a row of pencil marks or JPEG's noise does not.
	for at := range s.caged {
		isCaged := func(step image.Point) bool { return s.caged[at.Add(step)] }
		s.caged[at] = s.caged[at] && slices.ContainsFunc([]image.Point{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}, {2, 0}, {-2, 0}, {0, 2}, {0, -2}}, isCaged)
	}
	if len(corners) < (size-1)*(size-1)/2 { // or else the app has round corners or short lines
		for _, at := range corners {
			s.crossed[at] = true
		}
	}
	return s
}

// IgnoreBetween forgets the lines between some cells, with which an app may join duplicates.
func (s Signs) IgnoreBetween(cells []validator.Cell) {
	var area image.Rectangle
	for _, c := range cells {
		area = area.Union(image.Rect(1, 1, 2, 2).Add(image.Pt(2*c.Col, 2*c.Row)))
	}
	for at := range s.crossed {
		if at.In(area) {
			s.crossed[at], s.wide[at] = false, false
		}
	}
}

func count(places map[image.Point]bool) (n int) {
	for _, found := range places {
		if found {
			n++
		}
	}
	return n
}

// AreClear reports whether there are many cages, or several bold lines or dots.
func (s Signs) AreClear() bool { return count(s.caged) >= 20 || count(s.wide) >= 4 }

// Any reports whether anything may be a clue, even what may be a hint's arrow.
func (s Signs) Any() bool { return count(s.caged) >= 4 || count(s.crossed) > 0 }

// A view measures from a place: in cells, across its border and along it.
type view struct {
	grid       *locate.Grid
	place      image.Point
	horizontal bool
}

func (v view) at(across, along float64) raster.Colour {
	if v.horizontal {
		across, along = along, across
	}
	return v.grid.At(float64(v.place.X)/2+across, float64(v.place.Y)/2+along)
}

// differ allows for JPEG's noise.
func differ(a, b raster.Colour) bool { return a.BrightnessDistance(b)+a.HueDistance(b)/2 > 24 }

// reach is how far from a border its line has surely ended.
const reach = 0.06

// width is how much of the middle of a line beside the border is unlike both of its ends.
func (v view) width(across float64) (width float64) {
	const step = 0.01
	before, after := v.at(across, -0.32), v.at(across, 0.32)
	for along := -0.15; along < 0.15; along += step {
		if c := v.at(across, along); differ(c, before) && differ(c, after) {
			width += step
		}
	}
	return width
}

// isCrossed reports whether something reaches from one cell into the other. Two
// pencil marks that face each other leave paper between them.
func (v view) isCrossed() bool {
	isBreak := func(across float64) bool {
		isPaper := func(side float64) bool { return !differ(v.at(across, 0.32), v.at(side, 0.32)) }
		return v.width(across) == 0 && (isPaper(reach) || isPaper(-reach))
	}
	return v.width(-reach) > 0 && v.width(reach) > 0 && !slices.ContainsFunc([]float64{-0.04, -0.025, 0.025, 0.04}, isBreak)
}

// isCornerCrossed reports whether a diagonal runs through a corner, or a circle hides it.
func (v view) isCornerCrossed() bool {
	const far = 0.36
	enters := func(x, y float64) bool {
		for _, d := range [...]float64{0.06, 0.09, 0.13} {
			standsOut := func(aside float64) bool {
				c := v.at(x*(d+aside), y*(d-aside))
				return differ(c, v.at(x*(d+aside), y*far)) && differ(c, v.at(x*far, y*(d-aside)))
			}
			if !slices.ContainsFunc([]float64{0, -0.01, 0.01}, standsOut) {
				return false
			}
		}
		return true
	}
	isHidden := func(x, y float64) bool { return differ(v.at(x*0.17, y*0.17), v.at(x*far, y*far)) }
	return enters(1, 1) && enters(-1, -1) || enters(1, -1) && enters(-1, 1) ||
		isHidden(1, 0) && isHidden(-1, 0) && isHidden(0, 1) && isHidden(0, -1)
}

// isDashed reports whether a thin dashed line runs beside the border, on the side -1 or 1.
func (v view) isDashed(side float64) bool {
	const points, half, clear = 60, 0.3, 0.045
	for across := 0.04; across < 0.17; across += 0.012 {
		paper := v.at(side*(across+clear), 0)
		var changes, inked int
		wasInk := false
		for i := 0; i < points && (changes > 0 || i < points/3); i++ {
			isInk := v.at(side*across, half*(2*float64(i)/points-1)).Contrast(paper) > 40
			if isInk != wasInk && i > 0 {
				changes++
			}
			if wasInk = isInk; isInk {
				inked++
			}
		}
		isDashed := changes >= 4 && inked >= points/3 && inked < points*5/6
		for i := 0; i < points && isDashed; i++ {
			isDashed = !differ(v.at(side*(across+clear), half*(2*float64(i)/points-1)), paper)
		}
		if isDashed {
			return true
		}
	}
	return false
}

// HasShading reports whether several blank cells are unlike most of the board and of their box, even
// without one row and one column, which a selection may shade.
func HasShading(grid *locate.Grid, digits validator.Board) bool {
	size := grid.Size()
	papers, boxes := map[validator.Cell]raster.Colour{}, make([][]raster.Colour, size)
	for cell := range digits.Rules().Cells() {
		if digits.Digit(cell) != 0 {
			continue
		}
		var samples []raster.Colour
		for i := range 49 {
			samples = append(samples, grid.At(float64(cell.Col)+0.2+0.1*float64(i%7), float64(cell.Row)+0.2+0.1*float64(i/7)))
		}
		box := digits.Rules().Region(cell)
		papers[cell] = raster.Commonest(samples)
		boxes[box] = append(boxes[box], papers[cell])
	}
	var shaded []validator.Cell
	usual := raster.Commonest(slices.Concat(boxes...))
	for cell, paper := range papers {
		if min(paper.Distance(usual), paper.Distance(raster.Commonest(boxes[digits.Rules().Region(cell)]))) > 14 {
			shaded = append(shaded, cell)
		}
	}
	fewest := len(shaded)
	for selected := range digits.Rules().Cells() {
		isInLine := func(c validator.Cell) bool { return c.Row == selected.Row || c.Col == selected.Col }
		fewest = min(fewest, len(slices.DeleteFunc(slices.Clone(shaded), isInLine)))
	}
	return fewest >= 3
}
