package screenshot

import (
	"image"
	"math"
	"slices"

	"sudokubot/parser/internal/screenshot/glyph"
)

// A cell is one of the board's cells on its way to being read.
type cell struct {
	*layer
	main  *figure // the tallest thing in it, if that is tall enough to matter
	rest  []blob
	plate *figure // the cursor or small disc whose inside the layer is, if any

	digit  int
	unsure bool
}

func newCell(l *layer) cell {
	c := cell{layer: l}
	if len(l.blobs) == 0 {
		return c
	}
	main, rest := l.tallest()
	c.rest = rest
	if main.box.Dy() >= max(7, l.bounds.Dy()/5) {
		c.main = l.figure(main)
	}
	return c
}

// examine finds the glyph in a layer, looking inside a disc or a cursor if there is one.
func examine(l *layer) cell {
	c := newCell(l)
	f := c.main
	if f == nil || f.isDigit() && !f.isPatch() || f.density() < 0.5 || f.box.Dx()*5 < f.box.Dy()*2 {
		return c
	}
	inside := newCell(l.inside(f.blob))
	if min(f.box.Dx(), f.box.Dy())*10 >= min(l.bounds.Dx(), l.bounds.Dy())*7 {
		return inside // it was the cell's real background
	}
	empty := len(inside.blobs) == 0 && f.density() > 0.7
	if !c.crowded() && (empty || inside.main != nil && inside.main.class.IsDigit()) {
		inside.plate = f
		return inside
	}
	return c
}

// crowded reports whether the cell holds a second glyph about as tall as the tallest.
func (c cell) crowded() bool {
	return slices.ContainsFunc(c.rest, func(b blob) bool { return b.height() >= 0.75*c.blobs[0].height() })
}

// decide settles what the cell holds, as far as the cell alone can tell.
func (c *cell) decide(s style) {
	if c.main != nil && s.isCursor(c.main.blob) {
		c.blobs = c.blobs[1:]
		*c = newCell(c.layer)
	}
	if whole, ok := c.pieces(s); ok {
		c.mend(whole, s)
		return
	}
	f := c.main
	if f == nil || s.tooShort(f) {
		c.unsure = c.mayBeSmallDigit(s) || c.mayBeFaintDigit(s)
		return
	}
	if f.class.IsDigit() && f.height() > usualDigit*s.height {
		f = c.dropCageSum(s)
	}
	placed := s.inPlace(f.box) && !c.crowded()
	markSized := f.height() < 0.9*s.height && len(s.marksLike(f)) > 1
	fits := placed && !markSized && f.height() <= tallestDigit*s.height
	switch {
	case f.class.IsDigit() && fits:
		c.digit = int(f.class)
	case f.class == glyph.Cross && f.odds >= certain && fits:
	case f.class == glyph.Marks && f.odds >= certain && !placed:
	case markSized && !placed:
	case !f.class.IsDigit() && f.contrast < s.contrast/6: // the paper's texture
	default:
		c.unsure = true
	}
}

// dropCageSum cuts off what sticks out at the top left of a digit, where killer
// cages have their sums, provided that the rest reads as the same digit.
func (c *cell) dropCageSum(s style) *figure {
	top, left := round(s.y-s.height/2), round(s.x-s.height/4)
	rest := c.main.without(func(p image.Point) bool {
		return p.Y < top && p.X < round(s.x) || p.Y < top+round(s.height/8) && p.X < left
	})
	if h := rest.height(); h >= s.shortest && h <= usualDigit*s.height {
		if f := c.figure(rest); f.class == c.main.class {
			c.main = f
		}
	}
	return c.main
}

// pieces reports whether several blobs together fill just the place of a digit.
func (c *cell) pieces(s style) (whole blob, ok bool) {
	for _, b := range c.blobs {
		if math.Abs(b.x()-s.x) < 0.4*s.height && math.Abs(b.y()-s.y) < 0.6*s.height {
			whole = whole.with(b)
		}
	}
	if c.main != nil && c.main.height() >= s.shortest && len(whole.pixels)*10 <= len(c.main.pixels)*11 {
		return whole, false
	}
	h := whole.height()
	return whole, h >= s.shortest && h <= usualDigit*s.height && whole.box.Dx() <= whole.box.Dy() && s.inPlace(whole.box)
}

// mend settles a cell of pieces: a digit whose hairlines are too faint, or pencil marks.
func (c *cell) mend(whole blob, s style) {
	f, joined := c.figure(whole), newCell(c.withHairlines())
	m := joined.main
	joins := m != nil && m.class.IsDigit() && whole.box.In(m.box) && !s.tooShort(m) && m.height() <= usualDigit*s.height
	switch {
	case joins && m.class == f.class:
		*c = joined
		c.digit = int(m.class)
	case !joins && f.class == glyph.Marks && f.odds >= certain && c.blobs[0].height() < shortestDigit*s.height:
	default:
		c.unsure = true
	}
}

// mayBeSmallDigit looks at a cell in which nothing is as tall as a digit. That
// is a blank with pencil marks, unless a lone glyph is too large to be sure.
func (c *cell) mayBeSmallDigit(s style) bool {
	// A cursor is empty, and taller than the digits. If not, it may be a blot of a digit.
	if p := c.plate; p != nil && p.height() >= s.shortest && p.contrast > s.contrast/4 {
		return len(c.blobs) > 0 || p.height() <= usualDigit*s.height
	}
	f := c.main
	switch {
	case f == nil || c.crowded():
		return false
	case s.isShortFigure(f) && s.inPlace(f.box):
		return f.height() > 0.8*shortFigure*s.height
	case f.class == glyph.Marks || f.isPatch():
		return false
	case s.inPlace(f.box):
		return f.height() > tallestMark*s.height && !s.hasCentreMarkLike(f)
	}
	return f.class.IsDigit() && f.height() > tallestAside*s.height && len(s.marksLike(f)) == 0
}

// mayBeFaintDigit reports whether a digit shows when fainter ink is counted,
// in a cell that looks blank or seems to hold pencil marks.
func (c *cell) mayBeFaintDigit(s style) bool {
	faint := c.withHairlines()
	if len(faint.blobs) == 0 {
		return false
	}
	b, _ := faint.tallest()
	if b.height() < shortestDigit*s.height || b.height() > tallestDigit*s.height || !s.inPlace(b.box) || s.isCursor(b) {
		return false
	}
	allFaint := c.darkest(middle(c.inner, 0.8)) < 2*faintestInk
	return allFaint && b.box.Dx() < b.box.Dy() || faint.figure(b).class.IsDigit()
}
