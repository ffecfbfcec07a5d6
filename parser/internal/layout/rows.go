package layout

import (
	"bytes"
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
	"sudokubot/parser/internal/reason"
)

// grids returns the boards or near misses that the table's rows make.
func (t *table) grids() []Grid {
	rows := t.candidates()
	first := slices.IndexFunc(rows, func(r row) bool { return r.confidence == firm })
	if first < 0 {
		return nil
	}
	end := len(rows)
	for rows[end-1].confidence != firm {
		end--
	}
	// Doubtful rows go only when the board cannot be made with them: without a
	// damaged row, a header or an empty line could take its place.
	const reach = 2
	for from := max(0, first-reach); from <= first; from++ {
		for to := min(len(rows), end+reach); to >= end; to-- {
			if grids := t.arrange(rows[from:to]); grids != nil {
				return grids
			}
		}
	}
	firmRows := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.confidence != firm })
	if grids := t.arrange(firmRows); grids != nil {
		return grids
	}
	if rows = rows[first:end]; len(rows) > t.size+1 && countsUp(rows[0].cells) {
		rows = rows[1:]
	}
	return []Grid{t.finish(t.draft(rows), rowCountFault(len(rows), t.size))}
}

// arrange makes boards of all the rows but headers and spacers, or returns nil.
func (t *table) arrange(rows []row) (grids []Grid) {
	if headless := t.withoutHeaders(rows); headless != nil {
		rows = headless
	} else if len(rows) > t.size {
		rows = t.withoutSpacers(rows)
	}
	if len(rows) > maxStack*t.size {
		fault := &Fault{Kind: TooLarge, Why: reason.New("More than {max} boards follow each other with nothing between. Put an empty line after each board.", maxStack)}
		return []Grid{t.finish(t.draft(rows[:t.size]), fault)}
	}
	if len(rows)%t.size != 0 {
		return nil
	}
	for board := range slices.Chunk(rows, t.size) {
		g := t.draft(board)
		grids = append(grids, t.finish(g, t.faultIn(board, g.Tall)))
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
			// Names below a board that lacks a row must not pass for its last, unless the
			// row is so short that it may count up by chance.
			hasFooter := countsUp(board[len(board)-1].cells) && (headers == 2 || t.size > 4)
			isRowOne := board[0].labelled && !isFirstLabel(wordAt(board[1].text, 0).text)
			if !countsUp(board[0].cells) || isRowOne || hasFooter != (headers == 2) {
				break
			}
			kept = append(kept, board[1:t.size+1]...)
		}
		if len(kept)/t.size == len(rows)/(t.size+headers) {
			return kept
		}
	}
	return nil
}

var (
	isSpacerChar = setOf(" \"" + markup.Border + fieldDelimiters)
	// isStrokeSpacerChar also allows borders that are drawn with a blank's symbol.
	isStrokeSpacerChar = setOf(" \"" + markup.Border + fieldDelimiters + "-_*#~:")
)

// withoutSpacers drops the empty rows of a sheet around and within one board or between
// several, and borders that are drawn with the board's blank, if it is clear which they are.
func (t *table) withoutSpacers(rows []row) []row {
	spacer := isSpacerChar
	// Borders come in pairs, but for Markdown's, and are never only below a board.
	isBelow := hasDigit(rows[0].text) && !hasDigit(rows[len(rows)-1].text)
	if (len(rows) >= t.size+2 || t.method == byField) && !isBelow {
		spacer = isStrokeSpacerChar
	}
	var used []int
	areBetweenBoards := true
	for i, r := range rows {
		if spacer.trim(r.text) != "" {
			used = append(used, i)
		} else if len(used)%t.size != 0 {
			areBetweenBoards = false
		}
	}
	if len(used) == t.size+1 && len(used) < len(rows) && countsUp(rows[used[0]].cells) {
		used = used[1:]
	}
	if len(used) > t.size && areBetweenBoards {
		return pick(rows, used)
	}
	if keep := withoutSpares(used, t.size); keep != nil {
		return pick(rows, keep)
	}
	return rows
}

func (t *table) draft(rows []row) Grid {
	g := Grid{Size: t.size, Tall: t.isTall(rows), table: t, rows: rows}
	if g.Cells, g.Symbols = resolveZeros(symbolsOf(rows), t.size); t.alphabet.isAToP(t.size) {
		g.Symbols = "ABCDEFGHIJKLMNOP"
	}
	return g
}

func symbolsOf(rows []row) string {
	var symbols strings.Builder
	symbols.Grow(len(rows) * len(rows[0].symbols))
	for i := range rows {
		symbols.WriteString(rows[i].symbols)
	}
	return symbols.String()
}

func (t *table) finish(g Grid, fault *Fault) Grid {
	if g.Fault = fault; fault == nil {
		g.Givens, g.Marks = givensOf(g.Cells, g.rows), marksOf(g.rows)
	}
	g.Evidence = t.weigh(g)
	g.place(g.rows[0].fragment, g.rows[len(g.rows)-1].fragment)
	return g
}

// givensOf returns the cells without the player's entries, or "" if nothing marks
// those. SudoCue writes an entry as u5 and HoDoKu as +5, and .doku a given as 5!.
func givensOf(symbols string, rows []row) string {
	withoutEntries, marked := []byte(symbols), bytes.Repeat([]byte{Empty}, len(symbols))
	hasEntries := false
	for i, r := range rows {
		for k, c := range r.cells {
			switch at := i*len(rows) + k; {
			case len(c.text) < 2:
			case c.text[0] == 'u', c.text[0] == '+' && r.counts.words == 1 && r.counts.chars > maxSize:
				// A plus may also stand between boxes.
				withoutEntries[at], hasEntries = Empty, hasEntries || c.text[0] == 'u' || k%3 != 0
			case c.text[len(c.text)-1] == '!':
				marked[at] = symbols[at]
			}
		}
	}
	if countDigits(string(marked)).filled >= minSize {
		return string(marked)
	} else if hasEntries {
		return string(withoutEntries)
	}
	return ""
}
