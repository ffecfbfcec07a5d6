package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// A rowSeparator is what may stand between two rows on one line.
type rowSeparator struct {
	text string
	keep int // how many bytes at either end of text belong to the rows
	kind fragmentSeparator
}

// rowSeparatorsOf lists the separators to try in a text, the widest first.
func rowSeparatorsOf(text string) []rowSeparator {
	all := []rowSeparator{{"| |", 1, sideGap}, {"\t\t", 0, sideGap}, {"\t", 0, sideGap}}
	if gap := widestSpace(text); len(gap) > 1 {
		all = slices.Insert(all, 0, rowSeparator{"|" + gap + "|", 1, sideGap})
		all = append(all, rowSeparator{gap, 0, sideGap})
	}
	all = append(all, rowSeparator{"||", 0, sideGap}, rowSeparator{"|", 0, sideGap}, rowSeparator{text: ", "}, rowSeparator{text: ","}, rowSeparator{text: " "})
	return slices.DeleteFunc(all, func(s rowSeparator) bool { return !strings.Contains(text, s.text) })
}

// cutIntoRows cuts a fragment at the separator that leaves the most rows of one length,
// or returns nil if none leaves mostly such rows. A whole board breaks a tie.
// flat is the fragment read whole.
func cutIntoRows(f fragment, flat Grid) (best []fragment) {
	// The boxes of a board that lacks a cell are not the rows of smaller boards.
	smallest, bestCells := countDigits(flat.Cells).highest, 0
	if flat.Fault == nil { // it explains all of the fragment, so rows must too
		bestCells = f.counts.chars - 1
	}
	for _, s := range rowSeparatorsOf(f.text) {
		parts := s.cut(f)
		cells := cellsInRows(parts, smallest)
		isSquare := cells == len(parts)*len(parts) && len(best) < len(parts)
		isBetter := cells > bestCells || cells == bestCells && best != nil && isSquare
		if isBetter && len(parts) > 1 && 4*charsIn(parts) >= 3*f.counts.chars {
			best, bestCells = parts, cells
		}
	}
	return best
}

func charsIn(fragments []fragment) (n int) {
	for i := range fragments {
		n += fragments[i].counts.chars
	}
	return n
}

// cut returns the parts between separators and borders that are long enough for rows.
func (s rowSeparator) cut(f fragment) (rows []fragment) {
	bandStart, before := 0, s.kind
	for band := range strings.SplitSeq(f.text, markup.Border) {
		start := 0
		for part := range strings.SplitSeq(band, s.text) {
			from, to := max(0, start-s.keep), min(len(band), start+len(part)+s.keep)
			if row := f.slice(bandStart+from, bandStart+to); to-from >= minSize-1 && !row.isTooShort() {
				row.separator, before = before, s.kind
				rows = append(rows, withPlainNumbers(row))
			}
			start += len(part) + len(s.text)
		}
		bandStart, before = bandStart+len(band)+1, before|borderLine
	}
	return rows
}

// cellsInRows counts the cells in those parts that are rows of one size, from smallest
// up. It returns 0 unless at least half of them are, and no part is much longer.
func cellsInRows(parts []fragment, smallest int) (cells int) {
	for _, size := range boxedSizes {
		exact := countFunc(parts, func(f fragment) bool { return f.counts.is(size) })
		labelled := countFunc(parts, func(f fragment) bool { return f.counts.words == size+1 || f.counts.fields == size+1 })
		hasLong := slices.ContainsFunc(parts, func(f fragment) bool { return f.counts.words > 2*size+2 })
		mayBeBoxes := size < 8 && len(parts) <= 4 // of a 16x16 row
		if rows := max(exact, labelled); size >= smallest && !mayBeBoxes && !hasLong && 2*rows >= len(parts) {
			cells = max(cells, rows*size)
		}
	}
	if boxed := countFunc(parts, isBoxedRow); boxed >= min(8, len(parts)) {
		cells = max(cells, boxed*9)
	}
	return cells
}

// isBoxedRow reports whether a fragment has the bars of one row of a 9x9 grid.
func isBoxedRow(f fragment) bool {
	text := strings.Trim(f.text, " "+markup.Word)
	return strings.HasPrefix(text, "|") && strings.HasSuffix(text, "|") && strings.Count(text, "|") == 4
}

// cutPair cuts in half the rows of two boards that stand side by side, where they could
// pass for one row: nine fields each with an empty one or two between, or a small board's
// cells each with a wide gap. It returns nil for any other fragment.
func (r *Reader) cutPair(f fragment) []fragment {
	switch n := f.counts; {
	case n.chars == n.words && (n.fields == 2*9+1 || n.fields == 2*9+2) && !strings.ContainsAny(f.text, "|ABCDEFG"):
		fields := f.cutAtAny(isDelimiter)
		end, start := fields[9].start-1-f.start, fields[len(fields)-9].start-f.start
		if rows := []fragment{f.slice(0, end), f.slice(start, len(f.text))}; charsIn(rows) == n.chars {
			rows[1].separator = sideGap
			return rows
		}
	case n.chars == 2*4 || n.chars == 2*6:
		followsLongRow := len(r.block) > 0 && r.block[len(r.block)-1].counts.chars == n.chars
		if gap := widestSpace(f.text); len(gap) > 3 && !followsLongRow && countDigits(f.text).highest <= n.chars/2 {
			if rows := (rowSeparator{gap, 0, sideGap}).cut(f); len(rows) == 2 && rows[0].counts.chars == n.chars/2 {
				return rows
			}
		}
	}
	return nil
}
