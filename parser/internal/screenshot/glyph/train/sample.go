package main

import (
	"image"
	"math"
	"math/rand/v2"

	"sudokubot/parser/internal/screenshot/glyph"
)

// A sampler draws labelled glyphs as they come out of screenshots: small,
// blurred and noisy.
type sampler struct {
	rng      *rand.Rand
	families []family
}

func (s *sampler) between(lo, hi float64) float64 { return lo + (hi-lo)*s.rng.Float64() }
func (s *sampler) chance(p float64) bool          { return s.rng.Float64() < p }

func (s *sampler) pick(face typeface, chars string) *image.Alpha {
	runes := []rune(chars)
	return face[runes[s.rng.IntN(len(runes))]]
}

func (s *sampler) next() (*glyph.Shape, glyph.Class) {
	for {
		height := 9 * math.Pow(3.4, s.rng.Float64())
		c := newCanvas(int(height*1.7)+4, int(height*1.45)+4)
		class := s.draw(c, height)
		if ink, box := s.spoil(c, height); box.Dy() >= 6 {
			nudge := glyph.Nudge{X: float32(s.between(-1, 1)), Y: float32(s.between(-1, 1)), Grow: float32(s.between(-1.5, 1.5))}
			return glyph.Describe(ink, box, nudge), class
		}
	}
}

// draw puts a random glyph of about the given height on the canvas.
func (s *sampler) draw(c *canvas, height float64) glyph.Class {
	family := s.families[s.rng.IntN(len(s.families))]
	face := family[s.rng.IntN(len(family))]
	p := pose{
		x: float64(c.w)/2 + s.between(-1, 0), y: float64(c.h)/2 + s.between(-1, 0), height: height,
		stretch: math.Exp(s.between(-0.3, 0.25) + s.between(-0.15, 0.15)),
		bow:     s.rng.NormFloat64() * 0.12, waist: s.rng.NormFloat64() * 0.12,
		slant: s.rng.NormFloat64() * 0.06, tilt: s.rng.NormFloat64() * 0.04,
	}
	switch kind := s.rng.Float64(); {
	case kind < 0.68:
		digit := 1 + s.rng.IntN(9)
		c.stamp(face[rune('0'+digit)], p, 1)
		if s.chance(0.06) {
			s.speck(c, p)
		} else if s.chance(0.04) {
			s.cageSum(c, face, p)
		}
		return glyph.Class(digit)
	case kind < 0.71:
		c.stamp(s.pick(face, crosses), p, 1)
		return glyph.Cross
	case kind < 0.80:
		s.marks(c, face, p)
		return glyph.Marks
	case kind < 0.92:
		c.stamp(s.pick(face, others), p, 1)
	case kind < 0.95:
		s.plate(c, face, p)
	case kind < 0.97:
		s.overprint(c, face, p)
	default:
		s.scribble(c, p)
	}
	return glyph.Other
}

// speck adds what a cage's dash leaves on a corner of a digit.
func (s *sampler) speck(c *canvas, p pose) {
	x, y := p.x+p.height*s.between(-0.5, -0.3), p.y+p.height*s.between(-0.6, -0.4)
	c.line(x, y, x+p.height*s.between(-0.1, 0.1), y+p.height*s.between(-0.1, 0.1), s.between(0.4, 1))
}

// cageSum adds a killer cage's small number, touching the digit's top left corner.
func (s *sampler) cageSum(c *canvas, face typeface, p pose) {
	p.x -= p.height * s.between(0.25, 0.45)
	p.y -= p.height * s.between(0.4, 0.55)
	p.height *= s.between(0.25, 0.38)
	c.stamp(s.pick(face, digits), p, float32(s.between(0.6, 1)))
}

// marks draws small digits in a row, a column or a block.
func (s *sampler) marks(c *canvas, face typeface, p pose) {
	rows, cols := 1+s.rng.IntN(3), 1+s.rng.IntN(3)
	if rows == 1 {
		cols = 2 + s.rng.IntN(2)
	}
	mark := p
	mark.height = p.height / float64(max(rows, cols-1)) * 0.9
	down, across := mark.height*s.between(1.02, 1.3), mark.height*s.between(0.62, 0.9)
	for i := range rows * cols {
		if i > 0 && i < rows*cols-1 && s.chance(0.25) {
			continue
		}
		mark.x = p.x + (float64(i%cols)-float64(cols-1)/2)*across
		mark.y = p.y + (float64(i/cols)-float64(rows-1)/2)*down
		c.stamp(s.pick(face, digits), mark, 1)
	}
}

// plate draws a cursor, a disc or a ring, often with a digit in it.
func (s *sampler) plate(c *canvas, face typeface, p pose) {
	halfW, halfH := p.height/2*min(1, s.between(0.5, 1.4)), p.height/2
	radius := halfW * max(0, min(1, s.between(-0.5, 1.5)))
	hollow := halfW > 0.8*halfH && s.chance(0.3)
	c.fill(func(x, y float64) float64 {
		dx, dy := math.Abs(x-p.x)-halfW+radius, math.Abs(y-p.y)-halfH+radius
		d := math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
		if hollow {
			return math.Abs(d) - p.height/30
		}
		return d
	})
	if s.chance(0.6) {
		p.height *= s.between(0.5, 0.7)
		p.stretch = min(p.stretch, 1)
		strength := float32(-1)
		if hollow {
			strength = 1
		}
		c.stamp(s.pick(face, digits), p, strength)
	}
}

// overprint draws a digit under a long stroke, as when a player has drawn on the picture.
func (s *sampler) overprint(c *canvas, face typeface, p pose) {
	c.stamp(s.pick(face, digits), p, 1)
	dx, dy := p.height*s.between(0.6, 0.8), p.height*s.between(-0.6, 0.6)
	c.line(p.x-dx, p.y-dy, p.x+dx, p.y+dy, p.height*s.between(0.06, 0.3))
}

func (s *sampler) scribble(c *canvas, p pose) {
	point := func() (x, y float64) {
		return p.x + p.height*s.between(-0.6, 0.6), p.y + p.height*s.between(-0.55, 0.55)
	}
	width := p.height * s.between(0.05, 0.25)
	x0, y0 := point()
	for range 3 + s.rng.IntN(4) {
		x1, y1 := point()
		c.line(x0, y0, x1, y1, width)
		x0, y0 = x1, y1
	}
}

// spoil blurs or sharpens the canvas, changes the weight of its strokes and adds noise.
func (s *sampler) spoil(c *canvas, height float64) (*image.Gray, image.Rectangle) {
	c.blur(float32(s.between(-0.2, min(0.3, (height-8)/30))))
	gain, fade := 1.0, 0.0
	switch s.rng.IntN(3) {
	case 0:
		gain = s.between(1, 1.6)
	case 1:
		fade = s.between(0, 0.3)
	}
	return c.develop(s.rng, float32(gain), float32(fade), float32(s.between(0, 0.25)))
}
