package cells

import (
	"cmp"
	"slices"
)

// A role is what a digit's style says about it.
type role int

// They rise from given to entry.
const (
	none role = iota
	given
	likelyGiven
	unknown // drawn in some third way, as a selected digit or a conflict may be
	entry
)

// byHandwriting finds printed givens among handwritten entries.
func (b *board) byHandwriting() func(*cell) role {
	return func(c *cell) role {
		isTwin := func(peer *cell) bool {
			return peer != c && peer.filled() && !peer.handwritten && peer.class == c.class && peer.ink.difference(c.ink) < sameGlyphMax
		}
		switch {
		case c.handwritten && c.handwrittenOdds() > 0.1:
			return entry
		case !c.handwritten && (c.handwrittenOdds() < 0.02 || b.count(isTwin) > 0):
			return given
		}
		return unknown
	}
}

// isLight reports whether a digit is lighter than its paper.
func (c *cell) isLight() bool { return c.style.ink.Y > c.style.paper.Y }

// ordinary returns the digits but for a few that are inverted, as a selected one may be.
// It returns none if many are, since only their paper can then be compared.
func (b *board) ordinary() []*cell {
	light := b.filter(func(c *cell) bool { return c.filled() && c.isLight() })
	dark := b.filter(func(c *cell) bool { return c.filled() && !c.isLight() })
	switch {
	case min(len(light), len(dark)) > b.size:
		return nil
	case len(light) > len(dark):
		return light
	}
	return dark
}

// isHighlight reports whether the digits that match are every copy of one, as when an app shows where that is.
func (b *board) isHighlight(match func(*cell) bool) bool {
	cells := b.filter(func(c *cell) bool { return c.filled() && match(c) })
	return len(cells) > 1 && slices.Equal(cells, b.filter(func(c *cell) bool { return c.filled() && c.class == cells[0].class }))
}

// split finds the givens by a measure that is lowest for them, with a gap above it. A given may
// be above the gap too, if it is highlighted, drawn in red as a conflict, or alone there.
func (b *board) split(measure func(*cell) float32, isGap func(below, above []float32) bool) func(*cell) role {
	digits := b.ordinary()
	values := make([]float32, len(digits))
	for i, c := range digits {
		values[i] = measure(c)
	}
	slices.Sort(values)
	for n := max(1, b.minGivens()*3/4); n < len(values); n++ {
		if !isGap(values[:n], values[n:]) {
			continue
		}
		if b.isHighlight(func(c *cell) bool { return measure(c) >= values[n] }) {
			return nil
		}
		return func(c *cell) role {
			switch {
			case !slices.Contains(digits, c):
				return unknown
			case measure(c) < values[n]:
				return given
			case c.style.isRed(), n == len(values)-1, b.isHighlight(func(o *cell) bool { return c.style.hasInk(o.style.ink) }):
				return unknown
			}
			return entry
		}
	}
	return nil
}

func median[V cmp.Ordered](values []V) V { return slices.Sorted(slices.Values(values))[len(values)/2] }

func last(values []float32) float32 { return values[len(values)-1] }

// byHue finds givens in the greyest ink among entries in a coloured one.
func (b *board) byHue() func(*cell) role {
	const minGap, minStep = 8, 18
	digits := b.ordinary()
	if len(digits) <= b.minGivens()/2 {
		return nil
	}
	slices.SortFunc(digits, func(a, b *cell) int { return cmp.Compare(a.style.saturation(), b.style.saturation()) })
	plain := digits[b.minGivens()/2].style.ink
	return b.split(func(c *cell) float32 { return float32(c.style.ink.HueDistance(plain)) }, func(below, above []float32) bool {
		return above[0]-last(below) >= minGap && above[0]-median(below) >= minStep && above[0] >= median(above)/2
	})
}

// byTone finds givens in a strong ink among entries in a paler one.
func (b *board) byTone() func(*cell) role {
	const minGap, minStep = 20, 40
	return b.split(func(c *cell) float32 {
		if c.isLight() {
			return 255 - float32(c.style.ink.Y)
		}
		return float32(c.style.ink.Y)
	}, func(below, above []float32) bool {
		return len(above) > 1 && above[0]-last(below) >= minGap && median(above)-median(below) >= minStep
	})
}

// byWeight finds bold givens among lighter entries.
func (b *board) byWeight() func(*cell) role {
	const minGap, minStep = 1.1, 1.22
	return b.split(func(c *cell) float32 { return 1 / c.style.strokeWidth }, func(below, above []float32) bool {
		return len(above) > 2 && above[0] >= minGap*last(below) && median(above) >= minStep*median(below)
	})
}

// byShade finds givens on a paper that no blank cell has.
func (b *board) byShade() func(*cell) role {
	const same = 8
	isOn := func(other *cell) func(*cell) bool {
		return func(c *cell) bool { return c.style.paper.Distance(other.style.paper) <= same }
	}
	commonest := func(cells []*cell) *cell {
		return slices.MaxFunc(cells, func(x, y *cell) int { return b.count(isOn(x)) - b.count(isOn(y)) })
	}
	plain := b.filter(func(c *cell) bool { return c.state == blank })
	if len(plain) < b.size { // then most cells hold entries
		plain = append(plain, commonest(b.all()))
	}
	isShaded := func(c *cell) bool { return c.filled() && !slices.ContainsFunc(plain, isOn(c)) }
	if b.count(isShaded) == 0 {
		return nil
	}
	shade, hasPlain := commonest(b.filter(isShaded)), map[int]bool{}
	for i := range b.cells {
		hasPlain[b.box(i)] = hasPlain[b.box(i)] || !isShaded(&b.cells[i])
	}
	// If every other box is shaded, no shaded cell shares its box with a plain one.
	beside := 0
	for i := range b.cells {
		if isOn(shade)(&b.cells[i]) && hasPlain[b.box(i)] {
			beside++
		}
	}
	if beside < b.minGivens()*3/4 {
		return nil
	}
	return func(c *cell) role {
		switch {
		case !isShaded(c):
			return entry
		case isOn(shade)(c):
			return given
		case b.count(isOn(c)) == 1, b.isHighlight(isOn(c)), c.isLight() != shade.isLight():
			return unknown
		}
		return likelyGiven // a selection's row tints the shade too
	}
}
