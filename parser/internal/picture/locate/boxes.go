package locate

import (
	"math"
	"slices"
)

// hasBoxes reports whether the grid is divided into its boxes: by gaps, by
// distinct lines or by shading. That tells a sudoku from a crossword, a
// table, a part of a larger sudoku, and a jigsaw, whose rules differ.
func (b *borders) hasBoxes() bool {
	spaced := b[0].spaced && b[1].spaced
	shaded := b.regular() && b[0].shaded() && b[1].shaded()
	return (spaced || shaded || b.boldBoxLines()) && !b.isPartOfLarger()
}

// isPartOfLarger reports whether the lines run on into more of a sudoku. Where four
// boxes meet looks like a 4x4 grid. A spreadsheet's lines run on too, but evenly,
// and a keypad may continue them at one side.
func (b *borders) isPartOfLarger() bool {
	switch open := b.openSides(); {
	case open == 0:
		return false
	case b[0].size < classic.Size(), b[0].hasBoldLineInBox(), b[1].hasBoldLineInBox():
		return true
	default:
		return open >= 2 && !b.regular()
	}
}

// hasBoldLineInBox reports whether a line that should be thin is bold, and more so than some box line.
func (l lines) hasBoldLineInBox() bool {
	plain := typicalWeight(l.all(l.thin))
	deviation := func(line int) float64 { return math.Abs(typicalWeight(l.at[line]) - plain) }
	return slices.ContainsFunc(l.thin, func(line int) bool {
		_, isBold := boldnessScale(plain, typicalWeight(l.at[line]))
		return isBold && slices.ContainsFunc(l.between, func(box int) bool { return deviation(line) > deviation(box) })
	})
}

// regular reports whether all the lines are evenly spaced. Uneven ones that are not
// clearly spaced may belong to a larger sudoku, so shading is no sign of boxes there.
func (b *borders) regular() bool { return max(b[0].gap, b[1].gap) < 2.5 }

// boldBoxLines reports whether the box lines look unlike the thin ones all along.
func (b *borders) boldBoxLines() bool {
	var boxLines, notBold, weak, strays int
	for _, l := range b {
		thin, stray := l.all(l.thin), 0
		for _, line := range l.between {
			plain, bold := typicalWeight(thin), typicalWeight(l.at[line])
			boldness, ok := boldnessScale(plain, bold)
			// A small grid may fit the box lines of a larger one, with its own box line where there is none.
			if !ok || l.size < classic.Size() && math.Abs(bold) < math.Abs(plain) {
				notBold++
				continue
			}
			weak += count(l.at[line], func(e border) bool { return e.even() && boldness(e) < 0.25 })
			stray = max(stray, count(thin, func(e border) bool { return math.Abs(boldness(e)-1) < 0.25 }))
		}
		boxLines, strays = boxLines+len(l.between), strays+stray
	}
	if notBold > 0 { // careless scaling can thin one narrow line down
		return notBold == 1 && boxLines >= 4 && weak == 0 && strays <= 2 && b.regular() && b.openSides() == 0
	}
	// A selection may hide a few box borders or embolden some thin ones, but a
	// line that is missing here and turns up there is a jigsaw's.
	size := b[0].size
	return weak <= boxLines/4 && strays <= size*size/4 || weak <= size*size/20 && strays <= 1
}

// boldnessScale returns a function that gives 0 for a plain border and 1 for a
// bold one. It reports false if the two are too alike to tell apart.
func boldnessScale(plain, bold float64) (func(border) float64, bool) {
	const minSpan, minShare = 12, 0.2
	return func(e border) float64 { return (e.weight - plain) / (bold - plain) }, math.Abs(bold-plain) >= max(minSpan, minShare*math.Abs(plain))
}

// shaded reports whether the background changes at the box lines, and elsewhere
// no more than highlights would explain.
func (l lines) shaded() bool {
	steps := func(e border) bool { return e.step >= 6 }
	box, thin := l.all(l.between), l.all(l.thin)
	return count(box, steps) >= len(box)-len(box)/8 && count(thin, steps) <= len(thin)*2/3
}
