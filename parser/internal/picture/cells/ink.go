package cells

import (
	"math"
	"slices"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

// inkSide is the part of a patch that is clear of the grid's lines.
const inkSide = 26

// An ink describes a cell without the networks, as a check on them. Lengths
// are shares of the cell's side.
type ink struct {
	x, y   float32 // its centre of mass, from the cell's centre
	spread float32 // its distance from there, as a root mean square
	width  float32 // the same, but only across
	area   float32
	// pixels are centred on it, from 0 for paper to 1 for its darkest point.
	pixels  [inkSide * inkSide]float32
	squares float32 // their sum
}

func measureInk(c *cell) *ink {
	k := new(ink)
	k.load(glyph.Cut(c.gray, c.window), c.levels)
	var mass, x, y, xx, yy float32
	for i, v := range k.pixels {
		dx, dy := (float32(i%inkSide)-(inkSide-1)/2.0)/glyph.Side, (float32(i/inkSide)-(inkSide-1)/2.0)/glyph.Side
		mass, x, y, xx, yy = mass+v, x+v*dx, y+v*dy, xx+v*dx*dx, yy+v*dy*dy
	}
	if mass > 0 {
		k.x, k.y = x/mass, y/mass
		xx, yy = max(0, xx/mass-k.x*k.x), max(0, yy/mass-k.y*k.y)
		k.spread, k.width = float32(math.Sqrt(float64(xx+yy))), float32(math.Sqrt(float64(xx)))
		k.area = mass / glyph.Side / glyph.Side
		k.load(glyph.Cut(c.gray, c.window.Moved(k.x, k.y)), c.levels)
	}
	return k
}

// peak is how far the ink is from the paper: below 0 if it is darker.
func peak(l glyph.Levels) float32 {
	if l.Lightest-l.Paper > l.Paper-l.Darkest {
		return l.Lightest - l.Paper
	}
	return min(l.Darkest-l.Paper, -1)
}

func (k *ink) load(p *glyph.Patch, l glyph.Levels) {
	const rim, noise = (glyph.Side - inkSide) / 2, 0.2
	scale := 1 / peak(l) / (1 - noise)
	for y := range inkSide {
		for x, brightness := range p[(y+rim)*glyph.Side+rim:][:inkSide] {
			k.pixels[y*inkSide+x] = max(0, (brightness-l.Paper)*scale-noise/(1-noise))
		}
	}
	k.squares = k.dot(k)
}

func (k *ink) distanceTo(x, y float32) float64 { return math.Hypot(float64(k.x-x), float64(k.y-y)) }

// isBar reports whether the ink is a bare upright stroke.
func (k *ink) isBar() bool { return k.width < k.spread/5 }

// isWide reports whether the ink is wider than it is high, as no digit is.
func (k *ink) isWide() bool { return k.width > k.spread/math.Sqrt2 }

// isBlock reports whether the ink is a solid rectangle, and not just a line.
func (k *ink) isBlock() bool {
	height := float32(math.Sqrt(float64(k.spread*k.spread - k.width*k.width)))
	return k.area > 0.8*12*k.width*height && min(k.width, height) > k.spread/3
}

// difference is 0 for glyphs of the same shape, and 1 for those with nothing in common.
func (k *ink) difference(other *ink) float64 {
	return 1 - float64(k.dot(other))/math.Sqrt(float64(k.squares*other.squares)+1e-9)
}

// dot keeps four sums, so that no addition waits for the last.
func (k *ink) dot(other *ink) float32 {
	var s0, s1, s2, s3 float32
	a, b := &k.pixels, &other.pixels
	for i := 0; i < len(a)-3; i += 4 {
		s0, s1, s2, s3 = s0+a[i]*b[i], s1+a[i+1]*b[i+1], s2+a[i+2]*b[i+2], s3+a[i+3]*b[i+3]
	}
	return s0 + s1 + s2 + s3
}

// hasStrokeInMiddle reports whether the middle of a cell holds a line with paper
// on both sides. The edge of a shadow is none.
func (b *board) hasStrokeInMiddle(c *cell, minContrast float32) bool {
	const rim, flank, minPixels = 10, 3, 8
	p := glyph.Cut(b.Gray, c.window)
	threshold := minContrast * b.contrast * (c.levels.Paper + glyph.Veil)
	pixels := 0
	for y := rim; y < glyph.Side-rim; y++ {
		for i := y*glyph.Side + rim; i < (y+1)*glyph.Side-rim; i++ {
			across, down := min(p[i-flank], p[i+flank]), min(p[i-flank*glyph.Side], p[i+flank*glyph.Side])
			if max(across, down)-p[i] > threshold {
				pixels++
			}
		}
	}
	return pixels >= minPixels
}

// hasColourInMiddle finds ink as bright as its paper, which the networks cannot see.
func (b *board) hasColourInMiddle(c *cell) bool {
	const minHue = 30
	var samples []raster.Colour
	for y := -locate.CellSide / 4; y < locate.CellSide/4; y += 4 {
		for x := -locate.CellSide / 4; x < locate.CellSide/4; x += 4 {
			samples = append(samples, b.At(float64(int(c.window.X)+x)/locate.CellSide, float64(int(c.window.Y)+y)/locate.CellSide))
		}
	}
	paper := raster.Commonest(samples)
	inked := slices.DeleteFunc(samples, func(c raster.Colour) bool { return c.HueDistance(paper) <= minHue })
	return len(inked) >= len(samples)/12
}
