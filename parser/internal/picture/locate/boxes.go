package locate

import (
	"math"
	"slices"
)

// hasBoxes reports whether the grid is divided into its boxes: by gaps, by
// distinct lines or by shading. That tells a sudoku from a crossword, a
// table, a part of a larger sudoku, and a jigsaw, whose rules differ.
func (b *borders) hasBoxes() bool {
	g := b.grid
	spaced := g.cols.spaced && g.rows.spaced
	shaded := g.regular() && b.lines[0].shaded() && b.lines[1].shaded()
	return (spaced || shaded || b.boldBoxLines()) && !b.isPartOfLarger()
}

// isPartOfLarger reports whether the lines run on into more of a sudoku. Where four
// boxes meet looks like a 4x4 grid. A spreadsheet's lines run on too, but evenly,
// and a keypad may continue them at one side.
func (b *borders) isPartOfLarger() bool {
	switch open := b.openSides(); {
	case open == 0:
		return false
	case b.grid.cols.size < classic.Size(), b.lines[0].hasBoldLineInBox(), b.lines[1].hasBoldLineInBox():
		return true
	default:
		return open >= 2 && !b.grid.regular()
	}
}

// hasBoldLineInBox reports whether a line that should be thin is bold, and more so than some box line.
func (l lines) hasBoldLineInBox() bool {
	plain := typicalWeight(l.all(l.thin))
	return slices.ContainsFunc(l.thin, func(line int) bool {
		_, isBold := boldnessScale(plain, typicalWeight(l.at[line]))
		return isBold && slices.ContainsFunc(l.between, func(box int) bool { return l.deviation(line, plain) > l.deviation(box, plain) })
	})
}

// regular reports whether all the lines are evenly spaced. Uneven ones that are not
// clearly spaced may belong to a larger sudoku, so shading is no sign of boxes there.
func (g alignedGrid) regular() bool { return max(g.cols.gap, g.rows.gap) < 2.5 }

// boldBoxLines reports whether the box lines look unlike the thin ones all along.
func (b *borders) boldBoxLines() bool {
	var total, distinct, weak, strays, rivals int
	for _, l := range b.lines {
		thin := l.all(l.thin)
		total += len(l.between)
		plain := typicalWeight(thin)
		var stray int
		for _, line := range l.between {
			boldness, ok := boldnessScale(plain, typicalWeight(l.at[line]))
			// With more rivals, the line's difference is noise, or the grid is off by a cell.
			if n := l.rivals(line, plain); ok && n <= 1 {
				distinct++
				rivals += n
				weak += count(l.at[line], func(e border) bool { return e.even() && boldness(e) < 0.25 })
				stray = max(stray, count(thin, func(e border) bool { return math.Abs(boldness(e)-1) < 0.25 }))
			}
		}
		strays += stray
	}
	if total >= 4 && distinct == total-1 { // careless scaling can thin one narrow line down
		return weak == 0 && strays <= 2 && rivals == 0 && b.grid.regular() && b.openSides() == 0
	}
	// A selection may hide a few box borders or embolden some thin ones, but a
	// line that is missing here and turns up there is a jigsaw's.
	size := b.lines[0].size
	return distinct == total && (weak <= total/4 && strays <= size*size/4 || weak <= size*size/20 && strays <= 1)
}

// rivals counts the thin lines that are as far from plain as a box line.
func (l lines) rivals(line int, plain weight) int {
	return count(l.thin, func(thin int) bool {
		return count(l.at[thin], border.even) >= 3 && l.deviation(thin, plain) >= l.deviation(line, plain)
	})
}

// deviation is the square of how far a line's weight is from plain.
func (l lines) deviation(line int, plain weight) float64 {
	difference := typicalWeight(l.at[line]).minus(plain)
	return difference.dot(difference)
}

// boldnessScale returns a function that gives 0 for a plain border and 1 for a
// bold one. It reports false if the two are too alike to tell apart.
func boldnessScale(plain, bold weight) (func(border) float64, bool) {
	const minSpan, minShare = 12, 0.2
	span := bold.minus(plain)
	return func(e border) float64 { return e.weight.minus(plain).dot(span) / span.dot(span) },
		span.dot(span) >= max(minSpan*minSpan, minShare*minShare*plain.dot(plain))
}

// shaded reports whether the background changes at the box lines, and elsewhere
// no more than highlights would explain.
func (l lines) shaded() bool {
	steps := func(e border) bool { return e.step >= 6 }
	box, thin := l.all(l.between), l.all(l.thin)
	return count(box, steps) >= len(box)-len(box)/8 && count(thin, steps) <= len(thin)*2/3
}
