package layout

import (
	"cmp"
	"math"
	"strings"

	"sudokubot/parser/internal/markup"
)

// readFlat reads a fragment as one board with no line ends: 81 cells, or as many
// as another size has. Where that fails, the Grid is a near miss.
func readFlat(f fragment) Grid {
	if g, ok := readOversize([]fragment{f}); ok {
		return g
	}
	// Even with its borders and decoration, no board is this long.
	if f.counts.max() > 16*maxSize*maxSize {
		return Grid{Fault: CellCountFault(f.counts.chars, 9)}
	}
	t := bestFlat(f)
	whole := t.rows[0]
	fault := groupFault(whole.cells, t.size)
	if len(whole.cells) != t.size*t.size {
		return t.finish(t.draft(t.rows), cmp.Or(fault, CellCountFault(len(whole.cells), t.size)))
	}
	t.rows = make([]row, t.size)
	for i := range t.rows {
		r, from, to := &t.rows[i], i*t.size, (i+1)*t.size
		*r = row{fragment: whole.fragment, cells: whole.cells[from:to], symbols: whole.symbols[from:to]}
		r.start, r.end = int(r.cells[0].start), r.cells[t.size-1].end()
		if r.cells[0].before&border != 0 {
			r.separator = borderLine
		}
	}
	g := t.draft(t.rows)
	return t.finish(g, cmp.Or(fault, t.faultIn(t.rows, g.Tall)))
}

// bestFlat returns a table of one row, split so as to come closest to a board.
func bestFlat(f fragment) (best *table) {
	fewest := math.MaxInt
	for _, text := range flatTexts(f.text) {
		v := view{}.with([]string{text})
		v.alphabet = alphabetOf(v.texts)
		for _, size := range allSizes {
			for _, m := range methods[:byPosition] {
				// Any text is 9x9 for want of a better size.
				if size != 9 && !near(m.count(v.counts[0]), size*size+1, size+1) {
					continue
				}
				t := v.table([]fragment{f}, m, size, size*size)
				if t == nil {
					continue
				}
				t.flat, t.rows[0] = true, withoutFlatExtras(t.rows[0], size)
				if slips := t.flatSlips(); slips < fewest {
					if best, fewest = t, slips; slips == 0 {
						return best
					}
				}
			}
		}
	}
	return best
}

// flatSlips returns how many slips it would take to make a board of a table's one row.
func (t *table) flatSlips() int {
	const tooMany = 1 << 20
	r, size := t.rows[0], t.size
	slips := distance(len(r.cells), size*size)
	switch {
	case t.method == byField && r.hasStraySpaces():
		return tooMany // the spaces may stand between rows, however many fields that makes
	case slips == size && hasBoxes(size): // a row, which is less likely than a cell or two
		slips = 3
	case slips > 0 && !hasBoxes(size), slips > tolerance(size) && size != 9:
		return tooMany
	}
	// A large board without high digits is more likely a smaller one with too many cells.
	if !isCommonSize(size) && countDigits(r.symbols).highest <= size/2+size/10*3 {
		slips += 4
	}
	return slips + r.unread()
}

// hasStraySpaces reports whether a row of fields has spaces other than one in each field.
func (r row) hasStraySpaces() bool {
	text := strings.TrimSpace(r.text)
	spaces := strings.Count(text, " ")
	return spaces > 0 && (!near(spaces, len(r.cells)-1, 1) || strings.Contains(text, "|") || strings.Contains(text, "  "))
}

// flatTexts returns the forms of a text to try, in order.
func flatTexts(text string) []string {
	// A dot after a board whose blank is 0 is a full stop, or a spreadsheet's .0.
	last := lastWord(text)
	if stem := strings.TrimRight(strings.TrimSuffix(last.text, ".0"), "."); stem != last.text && isNumber(stem) && strings.Count(text, "0") >= strings.Count(text, ".") {
		text = text[:int(last.start)+len(stem)]
	}
	// As the only one of its kind, a question mark at the end asks a question.
	if asked := strings.TrimRight(text[:lastWord(text).end()], "?"); strings.Contains(text, "?") && !strings.Contains(asked, "?") {
		text = asked
	}
	texts := append([]string{text}, withoutDecoration([]string{text})...)
	if strings.Count(text, "-") >= 2*9 { // two borders
		texts = append(texts, strings.ReplaceAll(text, "-", markup.Border))
	}
	return texts
}

// withoutFlatExtras drops a header before a board's cells, and a full stop after
// a large board that has no blank.
func withoutFlatExtras(r row, size int) row {
	switch all := size * size; {
	case len(r.cells) == all+size && r.cells[1].before != 0 && countsUp(r.cells[:size]):
		r.cells, r.symbols = r.cells[size:], r.symbols[size:]
	case len(r.cells) == all+1 && size >= 9 && strings.IndexByte(r.symbols, Empty) == all && r.cells[all].before == 0:
		r.cells, r.symbols = r.cells[:all], r.symbols[:all]
	}
	return r
}

// groupFault looks at how about a board's worth of cells are grouped. If a kind of
// separator divides them into rows, bands or mostly even groups, all the groups must
// fill whole boxes: a short row and a long one do not make up for each other.
func groupFault(cells []word, size int) *Fault {
	height, width := BoxShape(size, false)
	for kind := border; kind > 0 && near(len(cells), size*size, tolerance(size)); kind >>= 1 {
		groups := groupsOf(cells, kind)
		usual, count := commonest(groups, func(n int) int { return n })
		areRows, areBands := len(groups) == size, len(groups) == size/height && kind >= comma
		mayBeWrapped := usual > size+2 && cells[1].before != 0
		areEven := usual > 1 && !mayBeWrapped && len(groups) >= minSize && 3*count >= 2*len(groups)
		mustBeEven := kind == space && !isCommonSize(size) && 3*len(groups) < len(cells) // packed cells of a rare size
		if !areRows && !areBands && !areEven && !mustBeEven {
			continue
		}
		unit, at := width, 0
		if usual == height && kind >= bar || usual > size && usual%size != 0 {
			unit = min(usual, size)
		}
		for _, n := range groups {
			row := min(size, at/size+1)
			if at += n; n%unit != 0 && (areRows || usual == size) {
				return rowLengthFault(row, n, size)
			} else if n%unit != 0 {
				return misalignedFault(row)
			}
		}
	}
	return nil
}

// groupsOf returns how many cells stand between each two separators of a kind.
func groupsOf(cells []word, kind cellSeparator) []int {
	groups := make([]int, 0, maxSize)
	for i, c := range cells {
		if i == 0 || c.before&kind != 0 {
			groups = append(groups, 0)
		}
		groups[len(groups)-1]++
	}
	return groups
}
