package screenshot

import (
	"context"
	"math"
	"slices"
	"time"

	"sudokubot/validator"
)

// A role is what a digit's style says about it.
type role int

const (
	unknown role = iota // drawn in some third way, as an error or a selection is
	given
	entry
)

type roles [size * size]role

const (
	minGivens = 17 // no proper puzzle has fewer
	// solveTime is far more than a proper puzzle takes.
	solveTime = 2 * time.Second
)

// withGivens marks the board's givens if one style clearly sets them apart and
// they make a proper puzzle. It never changes a digit.
func (cs *cells) withGivens(ctx context.Context, board validator.Board) validator.Board {
	for _, cue := range []func() (roles, bool){cs.byShade, cs.byColour, cs.byWeight} {
		if r, found := cue(); found {
			return r.mark(ctx, board)
		}
	}
	return board
}

// mark returns the board with these givens, or unchanged if they are in doubt.
func (r roles) mark(ctx context.Context, board validator.Board) validator.Board {
	var puzzle validator.Board
	for i, role := range r {
		if role == given {
			puzzle = puzzle.WithDigit(place(i), board.Digit(place(i)))
		}
	}
	ctx, cancel := context.WithTimeout(ctx, solveTime)
	defer cancel()
	solutions, err := validator.Solutions(ctx, puzzle, 2)
	if err != nil || len(solutions) != 1 {
		return board
	}
	entered := map[int]bool{}
	for i, role := range r {
		digit := board.Digit(place(i))
		if role == entry {
			entered[digit] = true
		}
		// A digit of unknown role is surely an entry only if it is wrong.
		if role == unknown && digit == solutions[0].Digit(place(i)) {
			return board
		}
	}
	// One digit in a style of its own may just be selected or highlighted.
	if marked, err := board.WithGivens(puzzle); err == nil && len(entered) > 1 {
		return marked
	}
	return board
}

// assign gives each digit a role, and reports whether there are enough givens and any entries.
func (cs *cells) assign(roleOf func(*cell) role) (r roles, found bool) {
	var n [entry + 1]int
	for i := range cs {
		if cs[i].digit != 0 {
			r[i] = roleOf(&cs[i])
			n[r[i]]++
		}
	}
	return r, n[given] >= minGivens && n[entry] > 0
}

// byShade finds givens on a background that no blank cell has.
func (cs *cells) byShade() (roles, bool) {
	const same = 8
	var blank, filled []colour
	for _, c := range cs {
		if c.digit == 0 {
			blank = append(blank, c.paper)
		} else {
			filled = append(filled, c.paper)
		}
	}
	if len(blank) == 0 {
		return roles{}, cs.isPatchy(same)
	}
	plain := commonest(blank)
	shade := commonest(slices.DeleteFunc(filled, func(c colour) bool {
		return slices.ContainsFunc(blank, func(b colour) bool { return b.distance(c) <= same })
	}))
	r, _ := cs.assign(func(c *cell) role {
		switch {
		case c.paper.distance(shade) <= same:
			return given
		case c.paper.distance(plain) <= same:
			return entry
		}
		return unknown
	})
	return r, count(r[:], func(r role) bool { return r == given }) >= minGivens
}

// isPatchy reports whether backgrounds are scattered as shaded givens are,
// and not laid in the lines and blocks of a highlight. On a full board nothing
// says which of them is the givens', and ink colours cannot be trusted either.
func (cs *cells) isPatchy(same int) bool {
	changes := 0
	for i := range cs {
		if i%boxSize != 0 && cs[i].paper.distance(cs[i-1].paper) > same {
			changes++
		}
	}
	return changes >= 20
}

// byColour finds givens in plain ink among entries in a coloured one.
func (cs *cells) byColour() (roles, bool) {
	const same, different = 6, 20
	var inks []colour
	for _, c := range cs {
		if c.digit != 0 {
			inks = append(inks, c.main.colour)
		}
	}
	grey := colour{128, 128, 128}
	slices.SortFunc(inks, func(a, b colour) int { return a.hueDistance(grey) - b.hueDistance(grey) })
	if len(inks) < minGivens {
		return roles{}, false
	}
	plain := inks[minGivens/2]
	plain.y = medianOf(inks[:minGivens], func(c colour) uint8 { return c.y })
	inks = slices.DeleteFunc(inks, func(c colour) bool { return c.hueDistance(plain) < different || isRed(c) })
	if len(inks) == 0 {
		return roles{}, false
	}
	tint := inks[len(inks)/2]
	return cs.assign(func(c *cell) role {
		// A selected cell may show either kind of digit in white on a dark ground.
		asBright := func(as colour) bool { return apart(c.main.colour.y, as.y) < apart(c.paper.y, as.y)/2 }
		switch ink := c.main.colour; {
		case ink.hueDistance(plain) <= max(same, tint.hueDistance(plain)/4) && asBright(plain):
			return given
		case ink.hueDistance(tint) <= tint.hueDistance(plain)/2 && asBright(tint):
			return entry
		}
		return unknown
	})
}

// isRed reports whether c is the colour in which apps show a conflict, of a given or an entry.
func isRed(c colour) bool { return c.cr > 145 && c.cb < 135 }

// byWeight finds bold givens among lighter entries.
func (cs *cells) byWeight() (roles, bool) {
	const (
		leap    = 1.12 // from the boldest entry to the lightest given
		typical = 1.25 // and from a middling entry to a middling given
	)
	var widths []float64
	for _, c := range cs {
		if c.digit != 0 {
			widths = append(widths, c.main.strokeWidth())
		}
	}
	slices.Sort(widths)
	for i := len(widths) - minGivens; i > 1; i-- {
		if widths[i] >= leap*widths[i-1] && widths[(i+len(widths))/2] >= typical*widths[i/2] {
			return cs.assign(func(c *cell) role {
				if c.main.strokeWidth() >= widths[i] {
					return given
				}
				return entry
			})
		}
	}
	return roles{}, false
}

// strokeWidth is the figure's area over half of its outline.
func (f *figure) strokeWidth() float64 {
	var area, outline float64
	at := func(x, y int) float64 { return float64(f.ink.GrayAt(x, y).Y) }
	for y := f.ink.Rect.Min.Y - 1; y < f.ink.Rect.Max.Y; y++ {
		for x := f.ink.Rect.Min.X - 1; x < f.ink.Rect.Max.X; x++ {
			area += at(x, y)
			outline += math.Hypot(at(x+1, y)-at(x, y), at(x, y+1)-at(x, y))
		}
	}
	return 2 * area / outline
}
