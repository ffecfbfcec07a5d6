package locate

import (
	"cmp"
	"image"
	"slices"

	"sudokubot/parser/internal/picture/raster"
)

// straightened straightens the picture around the largest lattices, and yields the grids that are
// then aligned. In a photo of a screen, the lines may be too faint or too odd for all of them to be traced.
func (s *search) straightened(yield func(candidate) bool) {
	const maxLattices, margin = 2, 2 // in cells
	factor := float64(s.pic.FactorFor(tracePixels))
	side := func(l *lattice) int { return max(l.extent.Dx(), l.extent.Dy()) - 1 }
	area := func(l *lattice) float64 { return float64(l.found) * l.seed.pitch() * l.seed.pitch() }
	lattices := slices.DeleteFunc(s.lattices, func(l *lattice) bool { return l.found < minNodes || side(l) >= latticeReach })
	slices.SortStableFunc(lattices, func(a, b *lattice) int { return cmp.Compare(area(b), area(a)) })
	for _, l := range lattices[:min(len(lattices), maxLattices)] {
		size := side(l) + 2*margin
		corner := l.extent.Min.Add(l.extent.Max).Sub(image.Pt(size+1, size+1)).Div(2)
		around := newMesh(size, func(col, row int) vec { return l.predict(corner.Add(image.Pt(col, row))).origin.times(factor) })
		for c := range newSearch(raster.New(around.straighten(s.pic)), s.puzzle).aligned {
			c.mesh = c.mesh.moved(func(p vec) vec { return around.at(p.x/CellSide, p.y/CellSide) })
			// A part of a larger grid runs on at two sides or more. One may be a keypad.
			if c.borders.openSides() < 2 && c.mesh.isWithin(s.pic.Bounds) && !yield(c) {
				return
			}
		}
	}
}
