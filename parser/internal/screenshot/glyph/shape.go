// Package glyph names one piece of ink cut from a sudoku cell: a digit, a cross,
// a clump of pencil marks or something else.
//
// [Describe] reduces the ink to a [Shape], which does not depend on its size or
// colour, and [Classify] runs a small neural network on that. The program in
// the train folder makes the network's weights.
package glyph

import (
	"image"
	"math"
)

const (
	patchSize = 24 // ink is scaled into a square of this many pixels
	glyphSize = 20 // of which its longer side takes this many

	directions = 8
	zones      = 6 // outline directions are summed in zones x zones areas
	tiles      = 8 // and darkness in tiles x tiles areas

	outlineSize = directions * zones * zones
	// ShapeSize is the number of measurements in a Shape.
	ShapeSize = outlineSize + tiles*tiles
)

// A Shape says which way a glyph's outline runs in each part of it, and how
// much ink each part holds.
type Shape [ShapeSize]float32

// A Nudge moves and stretches a glyph before it is measured, in pixels of the
// scaled glyph. The zero value leaves it alone.
type Nudge struct{ X, Y, Grow float32 }

// A patch is scaled ink, from 0 to 1, with a blank rim of one pixel.
type patch [patchSize + 2][patchSize + 2]float32

// Describe measures the glyph within box. In ink, 0 is paper and 255 full ink.
func Describe(ink *image.Gray, box image.Rectangle, nudge Nudge) *Shape {
	p := scale(ink, box, nudge)
	s := new(Shape)
	s.addOutline(p)
	for y := range patchSize {
		for x := range patchSize {
			const side = patchSize / tiles
			s[outlineSize+y/side*tiles+x/side] += p[y+1][x+1] / (side * side)
		}
	}
	return s
}

// Distance is 0 for glyphs with the same outline and 1 for ones with nothing in common.
func (s *Shape) Distance(other *Shape) float64 {
	var dot, a, b float32
	for i, v := range s[:outlineSize] {
		dot += v * other[i]
		a += v * v
		b += other[i] * other[i]
	}
	return 1 - float64(dot)/math.Sqrt(float64(a*b)+1e-9)
}

// scale centres the box in a patch. It widens a narrow glyph a little, which
// brings condensed fonts nearer to the others.
func scale(ink *image.Gray, box image.Rectangle, nudge Nudge) *patch {
	step := float32(max(box.Dx(), box.Dy())) / (glyphSize + nudge.Grow)
	stepX := step * max(0.65, min(1, float32(math.Sqrt(float64(box.Dx())/float64(box.Dy())))))
	left := float32(box.Min.X+box.Max.X)/2 - (patchSize/2+nudge.X)*stepX
	top := float32(box.Min.Y+box.Max.Y)/2 - (patchSize/2+nudge.Y)*step
	area := box.Inset(-1).Intersect(ink.Rect)

	p := new(patch)
	row := make([]float32, area.Dx())
	reach, reachX := max(step, 1), max(stepX, 1)
	for y := range patchSize {
		clear(row)
		centre := top + (float32(y)+0.5)*step - 0.5
		for sy := max(area.Min.Y, int(centre-reach)); sy < area.Max.Y && float32(sy) < centre+reach; sy++ {
			weight := tent(float32(sy)-centre, reach) / 255
			for x, v := range ink.Pix[ink.PixOffset(area.Min.X, sy):][:len(row)] {
				row[x] += weight * float32(v)
			}
		}
		for x := range patchSize {
			centre := left + (float32(x)+0.5)*stepX - 0.5 - float32(area.Min.X)
			for sx := max(0, int(centre-reachX)); sx < len(row) && float32(sx) < centre+reachX; sx++ {
				p[y+1][x+1] += tent(float32(sx)-centre, reachX) * row[sx]
			}
		}
	}
	return p
}

// tent is a triangular filter of unit area.
func tent(offset, reach float32) float32 {
	if w := reach - abs(offset); w > 0 {
		return w / (reach * reach)
	}
	return 0
}

// addOutline splits each pixel's gradient between the two nearest of eight
// directions and between the four nearest zones.
func (s *Shape) addOutline(p *patch) {
	var sums [zones + 2][zones + 2][directions]float32
	for y := 1; y <= patchSize; y++ {
		for x := 1; x <= patchSize; x++ {
			gx := p[y-1][x+1] + 2*p[y][x+1] + p[y+1][x+1] - p[y-1][x-1] - 2*p[y][x-1] - p[y+1][x-1]
			gy := p[y+1][x-1] + 2*p[y+1][x] + p[y+1][x+1] - p[y-1][x-1] - 2*p[y-1][x] - p[y-1][x+1]
			ax, ay := abs(gx), abs(gy)
			if ax+ay < 0.05 {
				continue
			}
			right, down := bit(gx > 0), bit(gy > 0)
			axis, diagonal := right, 4+2*right+down
			if ay > ax {
				axis = 2 + down
			}
			along := abs(ax - ay)
			across := (ax + ay - along) / math.Sqrt2

			const side = patchSize / zones
			fx, fy := (float32(x)-0.5)/side+0.5, (float32(y)-0.5)/side+0.5
			zx, zy := int(fx), int(fy)
			fx, fy = fx-float32(zx), fy-float32(zy)
			for i, w := range [4]float32{(1 - fx) * (1 - fy), fx * (1 - fy), (1 - fx) * fy, fx * fy} {
				zone := &sums[zy+i/2][zx+i%2]
				zone[axis] += w * along
				zone[diagonal] += w * across
			}
		}
	}
	// The square root makes a hairline count for more beside a thick stroke.
	for i := range outlineSize {
		zone := i / directions
		s[i] = float32(math.Sqrt(float64(sums[zone/zones+1][zone%zones+1][i%directions] / 16)))
	}
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
