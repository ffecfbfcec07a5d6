package layout

import (
	"slices"
	"strings"
)

// readFlat reads a piece as one board with no line ends: 81 cells, or as many
// as another size has. Where that fails, the Grid is a near miss.
func readFlat(p piece) Grid {
	t := bestFlat(p)
	r := t.rows[0]
	g := Grid{Size: t.size, Cells: resolveZeros(r.symbols, t.size), Fault: flatFault(r, t.size)}
	// A plus before every third digit only parts the boxes.
	if g.Fault == nil && strings.Count(p.text, "+") > 0 && measureOf(p.text).words == 1 && !plusesPartBoxes(r.cells) {
		g.Givens = givensOf(g.Cells, "+", r)
	}
	g.Evidence = t.weighFlat(g)
	g.place(p, p)
	return g
}

// bestFlat returns a table of one row, split so as to come closest to a board.
func bestFlat(p piece) *table {
	var best *table
	bestOff := 0
	m := measureOf(p.text)
	for _, text := range flatVariants(p.text) {
		a := alphabetOf([]string{text})
		for _, size := range sizes {
			if size != 9 && (m.most() < size*size-slack(size) || m.words > 2*size*size) {
				continue
			}
			for _, w := range ways {
				rows := w.split(sheet{texts: []string{text}, alphabet: a}, size, size*size)
				if rows == nil {
					continue
				}
				cells := withoutFlatExtras(rows[0], size)
				r := row{piece: p, cells: cells, symbols: a.symbols(cells, size)}
				off := distance(len(cells), size*size)
				if off > slack(size) && size != 9 {
					continue
				}
				if off += strings.Count(r.symbols, string(unread)); best == nil || off < bestOff {
					best, bestOff = &table{size: size, alphabet: a, rows: []row{r}}, off
				}
				if off == 0 {
					return best
				}
			}
		}
	}
	return best
}

// flatVariants returns the forms of a text to try, in order.
func flatVariants(text string) []string {
	text = withoutCandidateSlots(text)
	if a := alphabetOf([]string{text}); a.main == '0' {
		text = withoutFullStop(text)
	}
	// As the only one of its kind, a question mark at the end asks a question.
	if last := outerWord(text, right); strings.HasSuffix(last.text, "?") && !strings.Contains(strings.TrimRight(text[:last.end()], "?"), "?") {
		text = strings.TrimRight(text[:last.end()], "?")
	}
	variants := append([]string{text}, withoutDecoration([]string{text})...)
	if strings.Count(text, "-") >= 2*9 { // two rule lines
		variants = append(variants, strings.ReplaceAll(text, "-", string(ruleMark)))
	}
	return variants
}

// withoutFlatExtras drops a header before a board's cells, and a full stop after
// a board that has no blank.
func withoutFlatExtras(cells []cell, size int) []cell {
	isDot := func(c cell) bool { return c.text == "." }
	switch all := size * size; {
	case len(cells) == all+size && cells[1].before != 0 && countsUp(cells[:size]):
		return cells[size:]
	case len(cells) == all+1 && slices.IndexFunc(cells, isDot) == all && cells[all].before == 0:
		return cells[:all]
	}
	return cells
}

func plusesPartBoxes(cells []cell) bool {
	for i, c := range cells {
		if c.text[0] == '+' && i%3 != 0 {
			return false
		}
	}
	return true
}

func flatFault(r row, size int) *Fault {
	if f := groupFault(r.cells, size); f != nil {
		return f
	}
	if len(r.cells) != size*size {
		return cellCountFault(len(r.cells), size)
	}
	if i := strings.IndexByte(r.symbols, unread); i >= 0 {
		return badCellFault(i/size+1, i%size+1, r.cells[i].text, size)
	}
	return nil
}

// groupFault looks at how about a board's worth of cells are grouped. If a kind
// of joint mostly parts them into rows or boxes, it must do so throughout: a short
// row and a long one do not make up for each other.
func groupFault(cells []cell, size int) *Fault {
	if !near(len(cells), size*size, slack(size)) {
		return nil
	}
	height, width := boxShape(size)
	// Numbers of some other length, such as 0.25, are no groups of cells.
	numbers := groupsOf(cells, ^joint(0))
	if n, count := commonest(numbers, func(n int) int { return n }); count >= min(5, size-2) && 3*count > 2*len(numbers) && size%n != 0 && n%size != 0 {
		return rowLengthFault(1, n, size)
	}
	for _, unit := range [...]int{size, width} {
		for kind := jointRule; kind > 0; kind >>= 1 {
			groups := groupsOf(cells, kind)
			even := countFunc(groups, func(n int) bool { return n%unit == 0 })
			areRows := unit == size && (len(groups) == size || len(groups) == size/height && kind >= jointComma)
			if !areRows && (len(groups) < 5 || 3*even < 2*len(groups)) {
				continue
			}
			if f := strayGroup(groups, unit, size); f != nil {
				return f
			}
		}
	}
	return nil
}

// groupsOf returns how many cells stand between each two joints of a kind.
func groupsOf(cells []cell, kind joint) []int {
	var groups []int
	for i, c := range cells {
		if i == 0 || c.before&kind != 0 {
			groups = append(groups, 0)
		}
		groups[len(groups)-1]++
	}
	return groups
}

// strayGroup returns the fault of the first group that ends off a multiple of
// unit, unless the groups go on to end on it: a row may have a joint to spare.
func strayGroup(groups []int, unit, size int) *Fault {
	at := 0
	for i := 0; i < len(groups); i++ {
		start, first := at, groups[i]
		for at += first; at-start < unit && i+1 < len(groups); at += groups[i] {
			i++
		}
		if at%unit == 0 && (at == start+first || at == start+unit) {
			continue
		}
		row := min(size, start/size+1)
		if unit == size && near(first, size, slack(size)) {
			return rowLengthFault(row, first, size)
		}
		return misalignedFault(row)
	}
	return nil
}
