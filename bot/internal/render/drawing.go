package render

import (
	"cmp"
	"image"
	"image/draw"
	"math"
	"slices"

	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/validator"
)

// A layer says what covers what, from the bottom up.
type layer int

const (
	tintLayer layer = iota
	setterUnderLayer
	setterMiddleLayer
	shadingLayer   // shaded cells and regions
	thinGridLayer  // between cells
	connectorLayer // between duplicates
	lineLayer      // thermometers, lines and shafts
	bulbEdgeLayer  // circles and diamonds around a digit
	bulbFaceLayer
	borderLayer // around boxes and regions
	setterOverLayer
	haloLayer    // keeps lines away from digits and marks
	outlineLayer // cages and arrowheads
	markLayer    // frames and discs
	setterLabelLayer
	dotEdgeLayer // dots, and the ground behind small text
	dotFaceLayer
	textLayer
	badgeLayer
	badgeTextLayer
)

// A drawing collects shapes, in any order, to be painted later. Lengths are in
// cells, from the top left corner of the grid.
//
// The shapes of one layer and ink are painted together, so a thousand clues
// take no more passes over the picture than a few do.
type drawing struct {
	pitch int // pixels from one cell to the next
	fills []fill
}

type fill struct {
	layer layer
	ink   ink
	shape shape.Shape
}

func (d *drawing) add(l layer, ink ink, shapes ...shape.Shape) {
	i := slices.IndexFunc(d.fills, func(f fill) bool { return f.layer == l && f.ink == ink })
	if i < 0 {
		i, d.fills = len(d.fills), append(d.fills, fill{layer: l, ink: ink})
	}
	for _, s := range shapes {
		d.fills[i].shape = append(d.fills[i].shape, s...)
	}
}

// pixels converts a length in pixels to cells.
func (d *drawing) pixels(n int) float64 { return float64(n) / float64(d.pitch) }

// point converts a place in pixels to cells.
func (d *drawing) point(p image.Point) shape.Point { return shape.Pt(d.pixels(p.X), d.pixels(p.Y)) }

// pixelBounds returns the area of all that shows on white.
func (d *drawing) pixelBounds() image.Rectangle {
	var all shape.Shape
	for _, f := range d.fills {
		if f.ink != white {
			all = append(all, f.shape...)
		}
	}
	from, to := all.Bounds()
	round := func(length float64) int { return int(math.Round(length * float64(d.pitch))) }
	return image.Rect(round(from.X), round(from.Y), round(to.X), round(to.Y))
}

// paint returns an area of the drawing, given in pixels, on white.
func (d *drawing) paint(area image.Rectangle) *image.RGBA {
	picture := image.NewRGBA(area)
	draw.Draw(picture, area, image.White, image.Point{}, draw.Src)
	slices.SortStableFunc(d.fills, func(a, b fill) int { return cmp.Compare(a.layer, b.layer) })
	var rasterizer shape.Rasterizer
	for _, f := range d.fills {
		mask := rasterizer.Mask(f.shape, float64(d.pitch))
		draw.DrawMask(picture, mask.Rect, image.NewUniform(f.ink), image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
	return picture
}

// corner returns the top left corner of a cell.
func corner(c validator.Cell) shape.Point { return shape.Pt(float64(c.Col), float64(c.Row)) }

func centre(c validator.Cell) shape.Point { return corner(c).Add(shape.Pt(0.5, 0.5)) }

func centres(cells []validator.Cell) []shape.Point {
	points := make([]shape.Point, len(cells))
	for i, c := range cells {
		points[i] = centre(c)
	}
	return points
}
