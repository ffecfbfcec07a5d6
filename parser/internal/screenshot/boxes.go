package screenshot

import "math"

// hasBoxes reports whether the grid is divided into nine boxes: by gaps, by
// stronger lines or by shading. That tells a classic sudoku from a crossword, a
// table, a part of a larger sudoku, and a jigsaw, whose rules differ.
func (b *borders) hasBoxes(g grid) bool {
	return g.cols.spaced && g.rows.spaced || b.ruled(g) || b[0].shaded() && b[1].shaded()
}

// ruled reports whether the box lines look unlike the thin ones all along.
func (b *borders) ruled(g grid) bool {
	var clear, weak, strays int
	for _, l := range b {
		thin := l.thin()
		plain := typicalWeight(thin)
		var stray int
		for _, line := range [...]int{3, 6} {
			boldness, ok := boldnessScale(plain, typicalWeight(l[line][:]))
			if ok {
				clear++
				weak += count(l[line][:], func(e border) bool { return e.even() && boldness(e) < 0.25 })
				stray = max(stray, count(thin, func(e border) bool { return math.Abs(boldness(e)-1) < 0.25 }))
			}
		}
		strays += stray
	}
	if clear == 3 { // careless scaling can thin one of four narrow lines down
		return weak == 0 && strays <= 2 && max(g.cols.gap, g.rows.gap) < 2
	}
	// A selection may hide a few box borders or embolden some thin ones, but a
	// line that is missing here and turns up there is a jigsaw's.
	return clear == 4 && (weak <= 1 && strays <= 20 || weak <= 4 && strays <= 1)
}

// boldnessScale returns a function that gives 0 for a plain border and 1 for a
// bold one. It reports false if the two are too alike to tell apart.
func boldnessScale(plain, bold weight) (func(border) float64, bool) {
	const least, leastShare = 12, 0.2
	span := bold.minus(plain)
	return func(e border) float64 { return e.weight.minus(plain).dot(span) / span.dot(span) },
		span.dot(span) >= max(least*least, leastShare*leastShare*plain.dot(plain))
}

// shaded reports whether the background changes at the box lines, and elsewhere
// no more than highlights would explain.
func (l *lines) shaded() bool {
	steps := func(e border) bool { return e.step >= 6 }
	box, thin := l.box(), l.thin()
	return count(box, steps) >= len(box)-2 && count(thin, steps) <= len(thin)*2/3
}
