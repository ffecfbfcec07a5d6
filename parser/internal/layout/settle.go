package layout

import (
	"cmp"
	"slices"
	"strings"
)

// settleBlock returns the grids in a block, in reading order.
func settleBlock(block []piece) []Grid {
	if g, ok := readSubgrids(block); ok {
		return []Grid{g}
	}
	grids := settle(stackColumns(withoutScraps(block)))
	slices.SortStableFunc(grids, func(a, b Grid) int { return cmp.Compare(a.Start, b.Start) })
	return grids
}

// withoutScraps drops the pieces that are too short for rows and share their line.
func withoutScraps(block []piece) []piece {
	var kept []piece
	var carried gap
	for _, p := range block {
		if !p.bare && isScrap(p) {
			carried |= p.gap
			continue
		}
		p.gap, carried = p.gap|carried, 0
		kept = append(kept, p)
	}
	return kept
}

// settle parts pieces at their widest gaps, wherever that leaves enough for a
// board, and reads each part. The parts that are too small are read together:
// they may be the bands of one board.
func settle(pieces []piece) []Grid {
	if len(pieces) == 0 {
		return nil
	}
	parts := partAtWidestGaps(pieces)
	if len(parts) == 1 || areOneGrid(pieces) {
		return readPart(pieces)
	}
	var grids []Grid
	start, end := 0, 0
	for _, part := range parts {
		if end += len(part); holdsBoard(part) {
			grids = append(grids, readPart(pieces[start:end-len(part)])...)
			grids = append(grids, settle(part)...)
			start = end
		}
	}
	return append(grids, readPart(pieces[start:])...)
}

func widestGap(pieces []piece) (widest gap) {
	for _, p := range pieces[min(1, len(pieces)):] {
		widest = max(widest, p.gap)
	}
	return widest
}

func partAtWidestGaps(pieces []piece) (parts [][]piece) {
	widest, start := widestGap(pieces), 0
	for i := 1; i < len(pieces); i++ {
		if pieces[i].gap == widest {
			parts, start = append(parts, pieces[start:i]), i
		}
	}
	if len(parts) == len(pieces)-1 {
		return [][]piece{pieces}
	}
	return append(parts, pieces[start:])
}

// areOneGrid reports whether there are just enough pieces for one board, and nearly
// all are its rows. A sheet's empty rows are not counted: with a title among the
// rows, one could otherwise stand in for the row that the title cut off.
func areOneGrid(pieces []piece) bool {
	filled := len(pieces) - countFunc(pieces, func(p piece) bool { return isEmptyRow(p.text) })
	if !isRowLength(len(pieces)) && !isRowLength(filled) {
		return false
	}
	t := bestTable(pieces)
	return (len(pieces) == t.size || filled == t.size && len(pieces) < 2*t.size) && countFunc(t.rows, t.fits) >= len(pieces)-slack(t.size)
}

// holdsBoard reports whether a part is worth settling by itself.
func holdsBoard(part []piece) bool {
	const surelyEnough = 24
	if len(part) > surelyEnough || hasBoardRows(part) {
		return true
	}
	// Boards of several sizes make no good table together.
	parts := partAtWidestGaps(part)
	return len(part) >= 2*minRow && len(parts) > 1 && slices.ContainsFunc(parts, hasBoardRows)
}

// hasBoardRows reports whether pieces have about a board's rows, or more.
func hasBoardRows(pieces []piece) bool {
	if isWrappedBoard(pieces) {
		return true
	}
	if len(pieces) < minRow {
		return false
	}
	t := bestTable(pieces)
	if len(t.rows) >= t.size && t.isPerfect() {
		return true
	}
	// A large board may lack a row. A few short rows may be a band of a large one.
	large := t.size >= 9
	rows := countFunc(t.rows, func(r row) bool { return (large && t.fits(r) || t.nearlyReads(r)) && !countsUp(r.cells) })
	enough := len(t.rows) >= t.size || large && len(t.rows) == t.size-1
	return enough && rows >= t.size-slack(t.size) && 2*countFunc(t.rows, t.fits) > t.size
}

// readPart reads pieces that no gap parts any further.
func readPart(pieces []piece) []Grid {
	if isWrappedBoard(pieces) {
		return []Grid{readFlat(joinLines(pieces))}
	}
	grids, before, after := readTable(pieces)
	// What the table has no use for may be a board of another size or style.
	for _, rest := range [...][]piece{before, after} {
		if len(rest) < len(pieces) {
			more, before, after := readTable(rest)
			grids, rest = append(grids, more...), slices.Concat(before, after)
		}
		grids = appendFlat(grids, rest)
	}
	return grids
}

// readTable returns the grids that pieces make as rows, and the pieces before and
// after those.
func readTable(pieces []piece) (grids []Grid, before, after []piece) {
	if len(pieces) >= minRow-1 && !areSmallBoards(pieces) {
		grids = slices.DeleteFunc(bestTable(pieces).grids(), Grid.isNoise)
	}
	if len(grids) == 0 {
		return nil, pieces, nil
	}
	start, end := grids[0].Start, grids[len(grids)-1].End
	first := countFunc(pieces, func(p piece) bool { return p.at[len(p.text)] <= start })
	last := len(pieces) - countFunc(pieces, func(p piece) bool { return p.at[0] >= end })
	return grids, pieces[:first], pieces[max(first, last):]
}

// appendFlat reads each long piece as a small board, or what is left of a large one.
func appendFlat(grids []Grid, pieces []piece) []Grid {
	for _, p := range pieces {
		if measureOf(p.text).most() >= longestRow-1 {
			if g := readFlat(p); !g.isNoise() {
				grids = append(grids, g)
			}
		}
	}
	return grids
}

// areSmallBoards reports whether pieces of 16 cells are 4x4 boards, one to a line.
func areSmallBoards(pieces []piece) bool {
	small := countFunc(pieces, func(p piece) bool {
		return measureOf(p.text).chars == 16 && !strings.ContainsAny(p.text, "56789ABCDEFG")
	})
	filled := 0
	for _, p := range pieces {
		for _, digit := range "1234" {
			filled += strings.Count(p.text, string(digit))
		}
	}
	// Sixteen such lines with few digits could be a 16x16 board that was just begun.
	return 2*small > len(pieces) && (!near(len(pieces), 16, 1) || filled > 3*len(pieces))
}
