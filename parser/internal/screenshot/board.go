package screenshot

import (
	"context"
	"image"
	"math"
	"slices"

	"sudokubot/parser/internal/screenshot/glyph"
	"sudokubot/validator"
)

const (
	minDigits = 4 // a grid with fewer is not taken for a board

	// Heights of a glyph, beside that of the board's digits.
	tallestDigit  = 1.3
	shortestDigit = 0.78
	tallestMark   = 0.55 // between this and a digit, a lone glyph needs more evidence

	likely  = 0.9  // odds that will do for a digit with a twin on the board
	certain = 0.98 // odds that will do for one without
	twin    = 0.04 // the most distance between two drawings of one glyph
)

// A cell is one of the board's cells on its way to being read.
type cell struct {
	*layer
	main   *figure // the tallest thing in it, if that could be a digit
	rest   []blob
	plated bool // the layer is the inside of a disc or a cursor

	digit  int
	unsure bool
}

type cells [size * size]cell

// readCells reads a grid. It reports false if the grid holds too little that
// looks like digits, or too much that does not.
func readCells(pic *picture, g grid, b *borders) (*cells, bool) {
	cs := new(cells)
	for i := range cs {
		area := g.cell(i)
		area.Max = area.Min.Add(g.cell(0).Size()) // so that all are shrunk alike
		t := cutTile(pic, area)
		cs[i] = examine(t.lift(t.paper(), t.bounds))
	}
	s, ok := cs.style()
	if !ok {
		return nil, false
	}
	for i := range cs {
		cs[i].decide(s)
	}
	cs.compare()
	for i := range cs {
		if cs[i].digit == 0 && b.covered(i) {
			cs[i].unsure = true
		}
	}
	digits := count(cs[:], func(c cell) bool { return c.digit != 0 })
	unsure := count(cs[:], func(c cell) bool { return c.unsure })
	return cs, digits >= minDigits && unsure <= digits/2
}

// examine finds the glyph in a cell, looking inside a disc or a cursor if there is one.
func examine(l *layer) cell {
	c := newCell(l)
	if c.main == nil || c.main.class.IsDigit() && c.main.odds >= likely && !c.main.isBlock() {
		return c
	}
	if c.main.density() < 0.5 || c.main.box.Dx()*5 < c.main.box.Dy()*2 {
		return c
	}
	inside := newCell(l.inside(c.main.blob))
	roomy := c.main.box.Dx()*10 >= l.bounds.Dy()*7 && c.main.box.Dy()*10 >= l.bounds.Dy()*7
	if roomy || len(inside.blobs) == 0 && c.main.density() > 0.7 || inside.main != nil && inside.main.class.IsDigit() {
		inside.plated = !roomy
		return inside
	}
	return c
}

func newCell(l *layer) cell {
	c := cell{layer: l}
	if len(l.blobs) == 0 {
		return c
	}
	if main, rest := l.tallest(); main.box.Dy() >= max(7, l.bounds.Dy()/4) {
		c.main, c.rest = l.figure(main), rest
	}
	return c
}

// isBlock reports whether a blob is too solid and wide to be a digit, even a bold 1.
func (b blob) isBlock() bool { return b.density() > 0.9 && b.box.Dx()*5 >= b.box.Dy()*2 }

// crowded reports whether the cell holds a second glyph about as tall as its main one.
func (c *cell) crowded() bool {
	return slices.ContainsFunc(c.rest, func(b blob) bool { return b.height() >= 0.75*c.main.height() && b.box.Dx()*6 > b.box.Dy() })
}

// A style is how a board draws its digits and pencil marks.
type style struct {
	height float64   // of a digit
	x, y   float64   // the centre of a digit in its cell
	marks  []float64 // the heights of glyphs that are surely pencil marks
}

func (cs *cells) style() (style, bool) {
	var s style
	var lone []*figure
	for _, c := range cs {
		switch {
		case c.main == nil:
		case c.crowded():
			s.marks = append(s.marks, c.main.height())
		case c.main.class.IsDigit() && c.main.odds >= likely:
			lone = append(lone, c.main)
		}
	}
	if len(lone) < minDigits {
		return s, false
	}
	// Lone pencil marks may outnumber the digits, but the digits are the tallest.
	slices.SortFunc(lone, func(a, b *figure) int { return b.box.Dy() - a.box.Dy() })
	var heights, xs, ys []float64
	for _, f := range lone {
		if f.height() >= 0.85*lone[minDigits-1].height() {
			x, y := centre(f.box)
			heights, xs, ys = append(heights, f.height()), append(xs, x), append(ys, y)
		}
	}
	s.height, s.x, s.y = median(heights), median(xs), median(ys)
	// If glyphs of this height share cells, they are marks or numbers of two digits.
	shared := count(s.marks, func(h float64) bool { return h >= 0.85*s.height })
	return s, shared <= len(heights)/4
}

func centre(r image.Rectangle) (x, y float64) {
	return float64(r.Min.X+r.Max.X) / 2, float64(r.Min.Y+r.Max.Y) / 2
}

// inPlace reports whether a box is centred where the board's digits are.
func (s style) inPlace(box image.Rectangle) bool {
	x, y := centre(box)
	return math.Abs(x-s.x) <= 1+0.3*s.height && math.Abs(y-s.y) <= 1+0.25*s.height
}

// isMarkSize reports whether the board has sure pencil marks of about this height.
func (s style) isMarkSize(height float64) bool {
	return slices.ContainsFunc(s.marks, func(h float64) bool { return math.Abs(h-height) <= 1+height/12 })
}

// decide settles what the cell holds, as far as the cell alone can tell.
func (c *cell) decide(s style) {
	if c.main == nil || c.main.height() < shortestDigit*s.height {
		c.decideSmall(s)
		return
	}
	fits := c.main.height() <= tallestDigit*s.height && s.inPlace(c.main.box) && !c.crowded()
	switch f := c.main; {
	case f.class.IsDigit() && fits:
		c.digit = int(f.class)
	case f.class == glyph.Cross && f.odds >= certain && fits:
	case f.class == glyph.Marks && f.odds >= certain && !s.inPlace(f.box):
	default:
		c.unsure = true
	}
}

// decideSmall settles a cell in which no one blob is as tall as a digit. That
// is a blank with pencil marks, unless it could be a small or a broken digit.
func (c *cell) decideSmall(s style) {
	if len(c.blobs) == 0 {
		return
	}
	var whole blob
	for _, b := range c.blobs {
		if x, _ := centre(b.box); math.Abs(x-s.x) < s.height/2 {
			whole = whole.with(b)
		}
	}
	if h := whole.height() / s.height; h >= shortestDigit && h <= 1.15 && s.inPlace(whole.box) {
		if f := c.figure(whole); f.class.IsDigit() && f.odds >= likely {
			c.unsure = true
			return
		}
	}
	if f := c.main; f != nil && f.height() > tallestMark*s.height && s.inPlace(f.box) && !c.crowded() {
		c.unsure = f.class != glyph.Marks && !s.isMarkSize(f.height())
	}
	c.unsure = c.unsure || c.plated
}

// compare doubts each digit that the classifier is not sure of, or that looks
// more like another digit on the board than like its own kind.
func (cs *cells) compare() {
	var doubted []int
	for i, c := range cs {
		if c.digit == 0 {
			continue
		}
		own, other := cs.nearest(i)
		switch {
		case other < twin && other < own:
		case c.main.odds >= certain && own < twin:
			continue
		case (c.main.odds >= certain || c.main.odds >= likely && own < twin) && c.main.steady():
			continue
		}
		doubted = append(doubted, i)
	}
	for _, i := range doubted {
		cs[i].digit, cs[i].unsure = 0, true
	}
}

// nearest returns the distances from cell i's glyph to the most alike of those
// read as the same digit, and of those read as another.
func (cs *cells) nearest(i int) (own, other float64) {
	own, other = 1, 1
	for j := range cs {
		if j == i || cs[j].digit == 0 {
			continue
		}
		if d := cs[i].main.shape.Distance(cs[j].main.shape); cs[j].digit == cs[i].digit {
			own = min(own, d)
		} else {
			other = min(other, d)
		}
	}
	return own, other
}

func (cs *cells) reading(ctx context.Context) Reading {
	var r Reading
	for i, c := range cs {
		r.Board = r.Board.WithDigit(place(i), c.digit)
		if c.unsure {
			r.Unsure = append(r.Unsure, place(i))
		}
	}
	if len(r.Unsure) == 0 {
		r.Board = cs.withGivens(ctx, r.Board)
	}
	return r
}

func place(i int) validator.Cell { return validator.Cell{Row: i / size, Col: i % size} }
