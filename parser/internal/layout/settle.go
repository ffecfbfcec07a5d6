package layout

import (
	"cmp"
	"slices"
	"strings"
)

// settleBlock returns the grids in a block, in reading order.
func settleBlock(block []piece) []Grid {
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

// holdsBoard reports whether the pieces have about a board's rows, or more.
func holdsBoard(pieces []piece) bool {
	if len(pieces) < minRow-1 {
		return isWrappedBoard(pieces)
	}
	t := bestTable(pieces)
	rows := countFunc(t.rows, func(r row) bool { return (t.fits(r) || t.nearlyReads(r)) && !countsUp(r.cells) })
	switch {
	case len(t.rows) >= t.size && t.isPerfect():
		return true
	case len(t.rows) >= t.size-1 && rows >= t.size-slack(t.size) && 2*countFunc(t.rows, t.fits) > t.size:
		return true
	}
	return isWrappedBoard(pieces)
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

// isWrappedBoard reports whether pieces are about a board's cells, on lines of one
// length that is not a row's: one cell to a line, a band, or whatever fitted.
func isWrappedBoard(pieces []piece) bool {
	if len(pieces) < 2 || len(pieces) > 16*16 {
		return false
	}
	counts, total := make([]int, len(pieces)), 0
	for i, p := range pieces {
		if i > 0 && p.gap >= gapProse || !p.bare && i > 0 && i < len(pieces)-1 && p.gap&gapLine != 0 {
			return false
		}
		if strings.Contains(p.text, "|") || isWideRow(p.text) {
			return false
		}
		counts[i] = measureOf(p.text).chars
		total += counts[i]
	}
	width, same := commonest(counts, func(n int) int { return n })
	switch {
	case total == 16*16:
		return same == len(pieces) && (width == 1 || width > 16 && width%16 == 0)
	case !near(total, 81, 2) || width >= minRow && width <= longestRow+2:
		return false
	}
	return same >= len(pieces)-1 && (counts[0] == width || width == 27 || len(pieces) == 2) || len(pieces) == 3 && near(counts[0], 27, 2) && near(counts[1], 27, 2)
}

// joinLines joins the lines of a wrapped board. Where they are bands or boxes, the
// line ends stay, so that each is held to its length.
func joinLines(pieces []piece) piece {
	joined := join(pieces)
	if len(pieces) == 3 && near(measureOf(pieces[0].text).chars, 27, 2) || len(pieces) == 27 {
		text, at := []byte(joined.text), -1
		for _, p := range pieces[:len(pieces)-1] {
			at += len(p.text) + 1
			text[at] = ruleMark
		}
		joined.text = string(text)
	}
	return joined
}
