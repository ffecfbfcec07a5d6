// Package layer separates a screenshot's cell by colour.
//
// An app draws a digit in one flat ink, on top of any lines, cages and shading.
// The pixels near that colour, its layer, therefore show the digit alone.
package layer

import (
	"image"

	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

// Side is the width and the height of a Cell.
const Side = locate.CellSide

// A Cell is the pixels of one cell, row by row.
type Cell struct {
	// Paper is the commonest colour around the middle.
	Paper  raster.Colour
	pixels [Side * Side]raster.Colour
}

// middle is the part of a cell that is clear of the grid's lines and of most frames.
var middle = image.Rect(0, 0, Side, Side).Inset(9)

// Cut copies cell i of a level grid.
func Cut(grid *locate.Grid, i int) *Cell {
	const step = 5
	c := &Cell{pixels: grid.Colours(i)}
	var samples []raster.Colour
	for y := middle.Min.Y; y < middle.Max.Y; y += step {
		for x := middle.Min.X; x < middle.Max.X; x += step {
			samples = append(samples, c.pixels[y*Side+x])
		}
	}
	c.Paper = raster.Commonest(samples)
	return c
}

// IsBare reports whether an area shows nothing but the paper. Noise is both faint and sparse.
func (c *Cell) IsBare(r image.Rectangle) bool {
	const clear, faint = 20, 7
	differs := func(contrast int) func(raster.Colour) bool {
		return func(colour raster.Colour) bool { return colour.Contrast(c.Paper) >= contrast }
	}
	return !c.has(r, 4, differs(clear)) && !c.has(r, min(12, r.Dx()*r.Dy()/6), differs(faint))
}

// Shows reports whether an area has some of an ink.
func (c *Cell) Shows(ink raster.Colour, r image.Rectangle) bool {
	return c.has(r, 4, func(colour raster.Colour) bool { return 2*colour.Distance(ink) < c.Paper.Distance(ink) })
}

// has reports whether an area has so many pixels that match.
func (c *Cell) has(r image.Rectangle, pixels int, match func(raster.Colour) bool) bool {
	r = r.Intersect(area)
	for y := r.Min.Y; y < r.Max.Y && pixels > 0; y++ {
		for _, colour := range c.pixels[y*Side:][r.Min.X:r.Max.X] {
			if colour != c.Paper && match(colour) {
				pixels--
			}
		}
	}
	return pixels <= 0
}

// Sharpness is the steepest step from a pixel to the next in the middle of the cell, as a share of an ink's contrast.
func (c *Cell) Sharpness(ink raster.Colour) float32 {
	steepest := 0
	for y := middle.Min.Y; y < middle.Max.Y; y += 3 {
		for i := y*Side + middle.Min.X; i < y*Side+middle.Max.X; i++ {
			steepest = max(steepest, c.pixels[i].Contrast(c.pixels[i+1]))
		}
	}
	return float32(steepest) / float32(max(1, ink.Contrast(c.Paper)))
}

// Inks returns up to three colours that are drawn on the paper, strongest first.
// None is a mix of the paper and an earlier one, as the edges of strokes are.
func (c *Cell) Inks() (inks []raster.Colour) {
	const (
		maxInks     = 3
		minPixels   = 8
		minContrast = 10
		minStep     = 36 // compression makes lesser tints around any stroke
	)
	type pixel struct {
		colour      raster.Colour
		unexplained int // its distance from the nearest mix
	}
	pixels := make([]pixel, 0, middle.Dx()*middle.Dy()/2)
	for y := middle.Min.Y; y < middle.Max.Y; y++ {
		for _, colour := range c.pixels[y*Side:][middle.Min.X:middle.Max.X] {
			if colour != c.Paper && colour.Distance(c.Paper) >= minContrast {
				pixels = append(pixels, pixel{colour, colour.Distance(c.Paper)})
			}
		}
	}
	for len(pixels) >= minPixels && len(inks) < maxInks {
		// The very farthest pixels may be noise.
		var farthest [minPixels]pixel
		for _, p := range pixels {
			for i := minPixels - 1; i >= 0 && p.unexplained > farthest[i].unexplained; i-- {
				copy(farthest[i+1:], farthest[i:i+1])
				farthest[i] = p
			}
		}
		ink, left := farthest[minPixels-1].colour, pixels[:0]
		for _, p := range pixels {
			if p.unexplained = min(p.unexplained, distanceToMix(p.colour, c.Paper, ink)); p.unexplained >= minStep {
				left = append(left, p)
			}
		}
		inks, pixels = append(inks, ink), left
	}
	return inks
}

// distanceToMix returns how far a colour is from the nearest mix of two others, which must differ.
func distanceToMix(c, from, to raster.Colour) int {
	y, cb, cr := int(to.Y)-int(from.Y), int(to.Cb)-int(from.Cb), int(to.Cr)-int(from.Cr)
	along := (int(c.Y)-int(from.Y))*y + (int(c.Cb)-int(from.Cb))*cb + (int(c.Cr)-int(from.Cr))*cr
	share := max(0, min(256, along<<8/(y*y+cb*cb+cr*cr)))
	return c.Distance(raster.Colour{Y: from.Y + uint8(y*share>>8), Cb: from.Cb + uint8(cb*share>>8), Cr: from.Cr + uint8(cr*share>>8)})
}
