package locate

import (
	"image"
	"iter"
	"math"

	"sudokubot/parser/internal/picture/raster"
)

// rectifiedGrids undoes the perspective of each plane, and yields the grids that are
// then aligned. On a screen, the thin lines may be too faint to be traced one by
// one, but the box lines or a few cells are enough to give the plane.
func rectifiedGrids(pic *raster.Picture, planes []plane) iter.Seq[candidate] {
	const maxSkew = 0.06
	// A part of a larger grid runs on at two sides or more. One may be a keypad.
	isWholeAndStraight := func(b *borders, e edges) bool { return b.grid.skew(e) <= maxSkew && b.openSides() < 2 }
	return func(yield func(candidate) bool) {
		for _, p := range planes {
			gray, toPicture := p.rectify(pic)
			flat := raster.New(gray)
			for c := range alignedGrids(flat, findEdges(flat), anySize, isWholeAndStraight) {
				for i, node := range c.mesh.nodes {
					c.mesh.nodes[i] = toPicture(node)
				}
				if c.mesh.isWithin(pic.Bounds) && !yield(c) {
					return
				}
			}
		}
	}
}

// rectify returns the plane as seen from straight ahead, with room for the rest of
// a grid around the lattice, and a function from there to the picture.
func (p plane) rectify(pic *raster.Picture) (gray *image.Gray, toPicture func(vec) vec) {
	const maxSide, span = 900, 20 // the perspective is taken as even over a span of pixels
	cells, pitch, middle := float64(max(p.extent.Dx(), p.extent.Dy())), p.pitch(), p.middle()
	reach := min(cells/2+max(2, 10-cells), 0.6*float64(max(pic.Bounds.Dx(), pic.Bounds.Dy()))/pitch)
	side := span * int(math.Ceil(min(2*reach*pitch, maxSide)/span))
	step := 2 * reach / float64(side) // in cells, from a pixel of gray to the next
	toPicture = func(at vec) vec { return p.at(middle.minus(vec{reach, reach}).plus(at.times(step))) }

	factor := max(1, int(step*pitch+0.3))
	src := pic.Gray(pic.Bounds, factor)
	inSource := func(x, y int) vec {
		return toPicture(vec{float64(x) + 0.5, float64(y) + 0.5}).times(1 / float64(factor))
	}
	gray = image.NewGray(image.Rect(0, 0, side, side))
	for y := range side {
		for x := 0; x < side; x += span {
			from := inSource(x, y)
			sampleLine(gray.Pix[y*side+x:][:span], src, from, inSource(x+span, y).minus(from).times(1.0/span))
		}
	}
	return gray, toPicture
}

// boxOnlyGrids takes each plane of three cells by three for the boxes of a grid whose
// thin lines do not show. Only its digits can prove that, so it is not boxed.
func boxOnlyGrids(pic *raster.Picture, planes []plane) iter.Seq[candidate] {
	const boxes, minCrossings = 3, 12
	return func(yield func(candidate) bool) {
		for _, p := range planes {
			m := p.mesh(classic.Size())
			isBoxes := p.extent.Size() == image.Pt(boxes, boxes) && p.crossings >= minCrossings && p.pitch() >= 2*boxes*minPitch
			if isBoxes && m.isWithin(pic.Bounds) && !yield(candidate{mesh: m, shape: classic}) {
				return
			}
		}
	}
}
