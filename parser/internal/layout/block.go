package layout

import (
	"cmp"
	"slices"
)

// readBlock returns the grids in a block, in reading order.
func readBlock(block []fragment) []Grid {
	if g, ok := readSubgrids(block); ok {
		return []Grid{g}
	}
	grids := divide(&part{fragments: stackColumns(block)})
	slices.SortStableFunc(grids, func(a, b Grid) int { return cmp.Compare(a.Start, b.Start) })
	return grids
}

// A part is a run of a block's fragments. Its table is costly, so it is made once.
type part struct {
	fragments []fragment
	best      *table
}

func (p *part) table() *table {
	if p.best == nil {
		p.best = bestTable(p.fragments)
	}
	return p.best
}

// divide divides fragments at their greatest separators, wherever that leaves enough
// for a board, and reads each part. The parts that are too small are read together:
// they may be the bands of one board.
func divide(whole *part) []Grid {
	fragments := whole.fragments
	parts := partsOf(fragments)
	if len(parts) == 1 || len(parts) == len(fragments) || areOneGrid(whole) {
		return readPart(whole)
	}
	var grids []Grid
	start, end := 0, 0
	for _, p := range parts {
		if end += len(p.fragments); holdsBoard(&p) {
			grids = append(grids, readPart(&part{fragments: fragments[start : end-len(p.fragments)]})...)
			grids = append(grids, divide(&p)...)
			start = end
		}
	}
	return append(grids, readPart(&part{fragments: fragments[start:]})...)
}

func greatestSeparator(fragments []fragment) (greatest fragmentSeparator) {
	for i := 1; i < len(fragments); i++ {
		greatest = max(greatest, fragments[i].separator)
	}
	return greatest
}

// partsOf returns the runs of fragments between their greatest separators.
func partsOf(fragments []fragment) (parts []part) {
	greatest, start := greatestSeparator(fragments), 0
	for i := range fragments {
		if i+1 == len(fragments) || fragments[i+1].separator == greatest {
			parts, start = append(parts, part{fragments: fragments[start : i+1]}), i+1
		}
	}
	return parts
}

// areOneGrid reports whether there are just enough fragments for one board, and nearly
// all are its rows. A sheet's empty rows are not counted: with a title among the
// rows, one could otherwise stand in for the row that the title cut off.
func areOneGrid(p *part) bool {
	fragments := p.fragments
	filled := len(fragments) - countFunc(fragments, func(f fragment) bool { return f.isEmptyRow() })
	if !hasBoxes(len(fragments)) && !hasBoxes(filled) {
		return false
	}
	t := p.table()
	return (len(fragments) == t.size || filled == t.size) && countFunc(t.rows, t.fits) >= len(fragments)-tolerance(t.size)
}

// holdsBoard reports whether a part is worth reading by itself. Boards of several sizes
// make no good table together, so its own parts count too.
func holdsBoard(p *part) bool {
	const surelyEnough = 24
	n := len(p.fragments)
	if n > surelyEnough || hasBoardRows(p) {
		return true
	}
	return n >= 2*minSize && slices.ContainsFunc(partsOf(p.fragments), func(p part) bool { return hasBoardRows(&p) })
}

// hasBoardRows reports whether fragments have about a board's rows, or more.
func hasBoardRows(p *part) bool {
	if isWrappedBoard(p.fragments) {
		return true
	}
	if len(p.fragments) < minSize {
		return false
	}
	t := p.table()
	// A large board may lack a row. A few short rows may be a band of a large one.
	enough := len(t.rows) >= t.size || t.size >= 9 && len(t.rows) == t.size-1
	return enough && t.sound+t.damaged >= t.size-tolerance(t.size) && 2*countFunc(t.rows, t.fits) > t.size
}

// readPart reads fragments that no separator divides any further.
func readPart(p *part) []Grid {
	fragments := p.fragments
	if isWrappedBoard(fragments) {
		return []Grid{readFlat(join(fragments, " "))}
	}
	if g, ok := readOversize(fragments); ok {
		return []Grid{g}
	}
	grids, before, after := readTable(p)
	// What the table has no use for may be a board of another size or style.
	for _, rest := range [...][]fragment{before, after} {
		if len(rest) < len(fragments) {
			more, before, after := readTable(&part{fragments: rest})
			grids, rest = append(grids, more...), slices.Concat(before, after)
		}
		grids = appendFlat(grids, rest)
	}
	return grids
}

// readTable returns the grids that fragments make as rows, and the fragments before
// and after those.
func readTable(p *part) (grids []Grid, before, after []fragment) {
	fragments := p.fragments
	if len(fragments) >= minSize-1 && !areSmallBoards(fragments) {
		grids = slices.DeleteFunc(p.table().grids(), Grid.isNoise)
	}
	if len(grids) == 0 {
		return nil, fragments, nil
	}
	start, end := grids[0].Start, grids[len(grids)-1].End
	first := countFunc(fragments, func(f fragment) bool { return f.offset(len(f.text)) <= start })
	last := len(fragments) - countFunc(fragments, func(f fragment) bool { return f.offset(0) >= end })
	return grids, fragments[:first], fragments[max(first, last):]
}

// appendFlat reads each long fragment as a small board, or what is left of a large one.
func appendFlat(grids []Grid, fragments []fragment) []Grid {
	// Among the rows of a large board, one with only low digits is no 4x4 board.
	isLargeRow := func(f fragment) bool { return f.counts.is(maxSize) && isAboveFour.occursIn(f.text) }
	if countFunc(fragments, isLargeRow) > 1 && !areSmallBoards(fragments) {
		return grids
	}
	for _, f := range fragments {
		if f.counts.max() >= minSize*(minSize-1) {
			grids = append(grids, readFlat(f))
		}
	}
	return slices.DeleteFunc(grids, Grid.isNoise)
}

var isAboveFour = setOf("56789ABCDEFG")

// areSmallBoards reports whether fragments of 16 cells are 4x4 boards, one to a line.
// Sixteen such lines with few digits could be a 16x16 board that was just begun.
func areSmallBoards(fragments []fragment) bool {
	isSmall := func(f fragment) bool {
		return f.counts.chars == 16 && !isAboveFour.occursIn(f.text) && hasDigit(f.text)
	}
	isFilled := func(f fragment) bool { return isNonZero.count(f.text) > 3 }
	return mostly(fragments, isSmall) && (!near(len(fragments), 16, 1) || mostly(fragments, isFilled))
}
