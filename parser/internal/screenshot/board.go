package screenshot

import (
	"context"
	"math"
	"slices"

	"sudokubot/validator"
)

const (
	minDigits = 4 // a grid with fewer is not taken for a board

	likely      = 0.9  // odds that will do for a digit with a twin on the board
	certain     = 0.98 // odds that will do for one without
	beyondDoubt = 0.999

	twin     = 0.04 // the most distance between two drawings of one glyph
	stranger = 0.08 // and the least between glyphs that one font would not draw alike
)

type cells [size * size]cell

// readCells reads a grid. It reports false if the grid holds too little that
// looks like digits, or too much that does not.
func readCells(pic *picture, g grid, covered []int) (*cells, bool) {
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
	cs.doubtScraps(s)
	for _, i := range covered {
		cs[i].digit, cs[i].unsure = 0, true
	}
	digits := count(cs[:], func(c cell) bool { return c.digit != 0 })
	unsure := count(cs[:], func(c cell) bool { return c.unsure })
	// Digits that touch the lines mean that the grid is misplaced.
	cut := count(cs[:], func(c cell) bool { return c.digit != 0 && !c.main.box.In(c.bounds.Inset(2)) })
	return cs, digits >= minDigits && unsure <= digits/2 && cut <= digits/4 && len(covered) < size-2
}

// compare doubts each digit that does not stand up beside the others.
func (cs *cells) compare() {
	var doubted []int
	for i, c := range cs {
		if c.digit != 0 && !cs.trusts(i) {
			doubted = append(doubted, i)
		}
	}
	for _, i := range doubted {
		cs[i].digit, cs[i].unsure = 0, true
	}
}

// doubtScraps applies to a picture so poor that several cells are unsure. There,
// scraps of ink in a digit's place may be all that is left of one.
func (cs *cells) doubtScraps(s style) {
	const several = 3
	if count(cs[:], func(c cell) bool { return c.unsure }) < several {
		return
	}
	for i, c := range cs {
		if c.digit != 0 || len(c.blobs) == 0 {
			continue
		}
		var all blob
		for _, b := range c.blobs {
			all = all.with(b)
		}
		near := math.Abs(all.x()-s.x) < s.height/3 && math.Abs(all.y()-s.y) < s.height/2
		upright := all.box.Dx() <= all.box.Dy() || c.threshold == faintestInk
		if near && upright && all.height() > tallestMark*s.height && all.height() <= usualDigit*s.height {
			cs[i].unsure = true
		}
	}
}

// trusts weighs the classifier's odds for cell i against the board's other
// glyphs. It goes by looks alone, never by the rules of sudoku.
func (cs *cells) trusts(i int) bool {
	f := cs[i].main
	own, other := cs.nearest(i)
	var peers []*figure // the same digit in the same ink, and so most likely the same font
	for _, c := range cs {
		if c.digit == cs[i].digit && c.main != f && c.main.colour.distance(f.colour) < 40 {
			peers = append(peers, c.main)
		}
	}
	slimmer := func(p *figure) bool {
		return !p.isBar() && p.box.Dx()*5 < f.box.Dx()*4 && p.shape.Distance(f.shape) > 1.5*stranger
	}
	switch {
	case other < twin && other < own:
		return false
	case own > stranger && len(peers) >= 2:
		return false
	case f.class == 1 && slices.ContainsFunc(peers, slimmer): // then this may be the font's 7
		return false
	case f.isBar() && own > twin/2: // a text cursor, for all we know
		return false
	case own < twin:
		return f.odds >= certain || f.odds >= likely && f.steady()
	case f.class == 1 || f.class == 7: // one hand's 1 is another's 7
		return f.odds >= beyondDoubt && f.steady()
	}
	return f.odds >= certain && f.steady()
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
