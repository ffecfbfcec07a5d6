package layout

import (
	"slices"
	"strings"
)

// grids returns the boards or near misses that the table's rows make.
func (t *table) grids() []Grid {
	candidates := t.candidates()
	isFirm := func(c candidate) bool { return c.standing == firm }
	first := slices.IndexFunc(candidates, isFirm)
	if first < 0 {
		return nil
	}
	end := len(candidates)
	for !isFirm(candidates[end-1]) {
		end--
	}
	// Doubtful rows go only when the board cannot be made with them: without a
	// damaged row, a header or an empty line could take its place.
	const reach = 2
	for from := max(0, first-reach); from <= first; from++ {
		for to := min(len(candidates), end+reach); to >= end; to-- {
			if grids := t.arrange(candidates[from:to]); grids != nil {
				return grids
			}
		}
	}
	firmRows := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !isFirm(c) })
	if !countsUp(firmRows[0].cells) || len(firmRows)%t.size != 0 {
		if grids := t.arrange(firmRows); grids != nil {
			return grids
		}
	}
	return []Grid{t.miscounted(candidates[first:end])}
}

// arrange makes boards of all the rows but headers and spacers, or returns nil.
func (t *table) arrange(candidates []candidate) []Grid {
	rows := make([]row, len(candidates))
	for i, c := range candidates {
		rows[i] = c.row
	}
	if headless := t.withoutHeaders(rows); headless != nil {
		rows = headless
	} else if len(rows) != t.size {
		rows = t.withoutSpacers(rows)
	}
	if len(rows) == 0 || len(rows)%t.size != 0 {
		return nil
	}
	if len(rows) > MaxStack*t.size {
		g := t.grid(rows[:t.size])
		if g.Fault != nil || g.Evidence < Small {
			return []Grid{}
		}
		g.Fault = limitFault("More than %d boards follow each other with nothing between. Put an empty line after each board.", MaxStack)
		g.Fault.Line = g.Line
		return []Grid{g}
	}
	var grids []Grid
	for board := range slices.Chunk(rows, t.size) {
		grids = append(grids, t.grid(board))
	}
	return grids
}

// withoutHeaders drops the names of columns above each board, or above and below
// it. It returns nil unless that leaves whole boards.
func (t *table) withoutHeaders(rows []row) []row {
	for headers := 1; headers <= 2; headers++ {
		if len(rows)%(t.size+headers) != 0 {
			continue
		}
		var kept []row
		for board := range slices.Chunk(rows, t.size+headers) {
			// Names below a board that lacks a row must not pass for its last.
			below := countsUp(board[len(board)-1].cells)
			if countsUp(board[0].cells) && (below == (headers == 2) || below && (t.size == 4 || countsUp(board[1].cells))) {
				kept = append(kept, board[1:t.size+1]...)
			}
		}
		if len(kept)/t.size == len(rows)/(t.size+headers) {
			return kept
		}
	}
	return nil
}

// withoutSpacers drops the empty rows of a sheet around and within one board, and
// rules that are drawn with the board's blank, if it is clear which they are.
func (t *table) withoutSpacers(rows []row) []row {
	spacer := padding + fieldDelimiters
	if len(rows) >= t.size+2 || t.way == byField && !hasDigit(rows[0].text) { // rules come in pairs, but for Markdown's
		spacer += "-_*#~:"
	}
	empty := make([]bool, len(rows))
	for i, r := range rows {
		empty[i] = strings.Trim(r.text, spacer) == ""
	}
	if keep := withoutSpares(empty, t.size); keep != nil {
		return pick(rows, keep)
	}
	if first := slices.Index(empty, false); first >= 0 && countsUp(rows[first].cells) && slices.Contains(empty, true) {
		return pick(rows[first+1:], withoutSpares(empty[first+1:], t.size))
	}
	return t.betweenSpacers(rows, empty)
}

// betweenSpacers returns the rows of several boards that have empty rows between
// them, or all the rows if they are not such.
func (t *table) betweenSpacers(rows []row, empty []bool) []row {
	var kept []row
	for i, r := range rows {
		switch {
		case !empty[i]:
			kept = append(kept, r)
		case len(kept)%t.size != 0:
			return rows
		}
	}
	if len(kept) <= t.size || len(kept)%t.size != 0 {
		return rows
	}
	return kept
}

func pick(rows []row, indexes []int) []row {
	picked := make([]row, len(indexes))
	for k, i := range indexes {
		picked[k] = rows[i]
	}
	return picked
}

// miscounted returns the near miss of a grid with too few or too many rows.
func (t *table) miscounted(candidates []candidate) Grid {
	if len(candidates) > t.size+1 && countsUp(candidates[0].cells) {
		candidates = candidates[1:]
	}
	rows := make([]row, len(candidates))
	for i, c := range candidates {
		rows[i] = c.row
	}
	g := t.draft(rows)
	g.Fault = rowCountFault(len(rows), t.size)
	g.Evidence = t.weigh(g, rows)
	g.place(rows[0].piece, rows[len(rows)-1].piece)
	return g
}
