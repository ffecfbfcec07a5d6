package layout

import "strings"

// A way is a way to split text into cells.
type way int

const (
	byField way = iota
	byWord
	byChar
	byPosition
)

// ways lists the ways to split. Of two that do equally well, the first wins.
var ways = [...]way{byField, byWord, byChar, byPosition}

// split returns the cells of each text, for a board of the size and texts that
// should have width cells. It returns nil if the texts are not written this way.
func (w way) split(s sheet, size, width int) [][]cell {
	texts, a := s.texts, s.alphabet
	switch w {
	case byField:
		return splitFields(texts, a, width)
	case byWord:
		return splitWords(texts, a, size, width)
	case byChar:
		return splitChars(texts, a, size, width)
	}
	if a.main != 0 && (!a.scarce || size < 9) || s.undecorated || width != size {
		return nil
	}
	return splitPositions(texts, size, s.ruled)
}

// splitWords makes a cell of each word, such as 5, 12 or the pencil marks 137.
func splitWords(texts []string, a alphabet, size, width int) [][]cell {
	return splitEach(texts, a, size, width, func(cells []cell, w word) []cell {
		return append(cells, cell{w.text, w.before})
	})
}

// splitChars makes a cell of each character. A plus goes with the digit after it.
func splitChars(texts []string, a alphabet, size, width int) [][]cell {
	return splitEach(texts, a, size, width, func(cells []cell, w word) []cell {
		for i, before := 0, w.before; i < len(w.text); before = 0 {
			end := i + 1
			if w.text[i] == '+' && end < len(w.text) {
				end++
			}
			cells, i = append(cells, cell{w.text[i:end], before}), end
		}
		return cells
	})
}

func splitEach(texts []string, a alphabet, size, width int, appendCells func([]cell, word) []cell) [][]cell {
	rows := make([][]cell, len(texts))
	for i, text := range texts {
		cells := make([]cell, 0, width+1)
		for w := range words(text) {
			cells = appendCells(cells, w)
		}
		if len(cells) > width {
			cells = withoutRemarks(text, cells, a, size, width, appendCells)
		}
		rows[i] = cells
	}
	return rows
}

// withoutRemarks shortens a row that is too long, if words that are no cells set
// off a run of just the right length, with little but them on either side: labels,
// bullets, or the start of a remark. Otherwise it takes only such words off the
// ends, so that a message gives the count that a person would.
func withoutRemarks(text string, cells []cell, a alphabet, size, width int, appendCells func([]cell, word) []cell) []cell {
	const maxStray = 2 // possible cells outside the run
	type run struct{ start, end int }
	var runs []run
	n, clean := 0, 0
	for w := range words(text) {
		added := len(appendCells(nil, w))
		if !a.isForeign(w.text, size) || 2*added >= width {
			if len(runs) == 0 || runs[len(runs)-1].end < n {
				runs = append(runs, run{n, n})
			}
			runs[len(runs)-1].end, clean = n+added, clean+added
		}
		n += added
	}
	for _, run := range runs {
		if run.end-run.start == width && clean <= width+maxStray {
			return cells[run.start:run.end]
		}
	}
	if len(runs) > 0 {
		if inner := cells[runs[0].start:runs[len(runs)-1].end]; len(inner) >= width-slack(size) && len(inner) != width {
			cells = inner
		}
	}
	return withoutSigns(cells, a, size, width)
}

// withoutSigns takes signs that are no blanks off the ends of a packed row, such
// as the stars of italics or a question mark.
func withoutSigns(cells []cell, a alphabet, size, width int) []cell {
	isSign := func(c cell) bool {
		return len(c.text) == 1 && !isLetter(c.text[0]) && !isDigit(c.text[0]) && a.isForeign(c.text, size)
	}
	for len(cells) > width && isSign(cells[len(cells)-1]) {
		cells = cells[:len(cells)-1]
	}
	for len(cells) > width && isSign(cells[0]) {
		cells = cells[1:]
	}
	return cells
}

// withoutFullStop takes off a dot that ends a board whose blank is 0.
func withoutFullStop(text string) string {
	last := outerWord(text, right)
	stem := strings.TrimRight(last.text, ".")
	if stem == "" || stem == last.text || !isNumber(stem) {
		return text
	}
	return text[:last.start+len(stem)]
}
