package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// misaligned is the text of the cells of a row that does not line up.
const misaligned = markup.Rule

func (r row) isMisaligned() bool { return len(r.cells) == 0 || r.cells[0].text == misaligned }

// splitPositions reads a grid whose blanks are spaces, by where its digits stand
// between the bars.
func splitPositions(texts []string, size int, ruled bool) [][]cell {
	if len(texts) < size-1 && (size != 9 || len(texts) <= minRow) {
		return nil
	}
	rows, perBox := boxesOf(texts, size)
	if rows == nil {
		return nil
	}
	boxWidth := evenOut(rows)
	l, ok := bestLattice(rows, perBox, boxWidth)
	if !ok {
		return nil
	}
	cells := make([][]cell, len(rows))
	for i, boxes := range rows {
		cells[i] = l.cellsOf(boxes, size)
	}
	// Numbers that just happen to line up leave many columns empty. So does a board
	// that is barely begun, but then its boxes are ruled off.
	if !ruled && emptyColumns(cells, size) > size/4 {
		return nil
	}
	// Without a border, one or two spaces may as well be cells that were left out.
	spaces := countFunc(slices.Concat(cells...), func(c cell) bool { return c.text == emptyField })
	if spaces <= 2 && slices.ContainsFunc(rows, func(r boxedRow) bool { return r.open }) {
		return nil
	}
	return cells
}

func emptyColumns(rows [][]cell, size int) int {
	empty := 0
	for col := range size {
		if !slices.ContainsFunc(rows, func(cells []cell) bool { return cells != nil && hasDigit(cells[col].text) }) {
			empty++
		}
	}
	return empty
}

// A boxedRow is the text of a row, box by box.
type boxedRow struct {
	boxes []string // nil if it has not the bars that the others have
	open  bool     // it has no bars at its ends
}

// boxesOf splits rows at their bars, and returns the number of cells in a box.
// Rows without any bars are one box each.
func boxesOf(texts []string, size int) (rows []boxedRow, perBox int) {
	_, perBox = boxShape(size)
	texts = slices.Clone(texts)
	for i, text := range texts {
		texts[i] = strings.ReplaceAll(singleBars(text), ":", " ")
		// A bar on the left alone only sets off the labels.
		if rest, ok := strings.CutPrefix(strings.TrimLeft(texts[i], " "), "|"); ok && strings.Count(rest, "|") == size/perBox-1 && len(texts) >= size {
			texts[i] = rest
		}
	}
	bars, count := commonest(texts, func(text string) int { return strings.Count(text, "|") })
	switch {
	case 2*count <= len(texts):
		return nil, 0
	case bars == 0 && size == 9 && len(texts) >= size-1:
		perBox = size
	case bars != size/perBox-1 && bars != size/perBox+1:
		return nil, 0
	}
	rows = make([]boxedRow, len(texts))
	for i, text := range texts {
		boxes := strings.Split(text, "|")
		switch {
		case len(boxes) != bars+1:
		case bars <= size/perBox-1:
			rows[i] = boxedRow{boxes, bars > 0}
		case measureOf(boxes[0]).chars == 0:
			rows[i] = boxedRow{boxes: boxes[1:bars]}
		}
	}
	return rows, perBox
}

// evenOut returns the width of a box, and gives it to the outer boxes of open rows.
func evenOut(rows []boxedRow) int {
	lengthAt := func(place func(boxes int) int) int {
		length, _ := commonest(rows, func(r boxedRow) int {
			if r.boxes == nil {
				return 0
			}
			return len(r.boxes[place(len(r.boxes))])
		})
		return length
	}
	width := lengthAt(func(boxes int) int { return (boxes - 1) / 2 })
	firstWidth := lengthAt(func(int) int { return 0 })
	lastWidth := lengthAt(func(boxes int) int { return boxes - 1 })
	// Editors trim the ends of all lines, and Discord both ends of a message. A box
	// that is short for no such reason has lost a cell.
	untrimmed := countFunc(rows, func(r boxedRow) bool { return r.open && strings.HasSuffix(r.boxes[len(r.boxes)-1], " ") }) > 1
	for _, r := range rows {
		if r.open && len(r.boxes) == 2 {
			width = max(width, len(strings.TrimRight(r.boxes[1], " ")))
		}
	}
	for i, r := range rows {
		if !r.open {
			continue
		}
		first, last := &r.boxes[0], &r.boxes[len(r.boxes)-1]
		if i > 0 && len(*first) < firstWidth || untrimmed && i < len(rows)-1 && len(*last) < lastWidth {
			*first = ""
			continue
		}
		*first, *last = strings.TrimLeft(*first, " "+markup.Word), strings.TrimRight(*last, " "+markup.Word)
		*first = strings.Repeat(" ", max(0, width-len(*first))) + *first
		*last += strings.Repeat(" ", max(0, width-len(*last)))
	}
	return width
}

// A lattice says where the cells of a box stand.
type lattice struct{ first, pitch, cells, width int }

// bestLattice returns the evenly spaced places, about centred in the box, that
// most rows keep to. Of equals it takes the one that fills the box best.
func bestLattice(rows []boxedRow, cells, width int) (best lattice, ok bool) {
	const widestPitch = 6
	most := 0
	for pitch := widestPitch; pitch >= 1; pitch-- {
		spare := width - (cells-1)*pitch - 1
		for first := 0; first <= spare && spare <= 2*pitch; first++ {
			l := lattice{first, pitch, cells, width}
			if n := countFunc(rows, l.holds); n > most && near(first, spare-first, 2) {
				best, most = l, n
			}
		}
	}
	return best, 3*most > 2*len(rows)
}

// holds reports whether a row has nothing but at the lattice's places. Where
// there is room, a number may start one place before.
func (l lattice) holds(r boxedRow) bool {
	for _, box := range r.boxes {
		if len(box) != l.width {
			return false
		}
		for i, c := range []byte(box) {
			isTens := c == '1' && l.pitch > 2 && l.cells == 4 && l.isPlace(i+1) && isDigit(box[i+1])
			if c != ' ' && !l.isPlace(i) && !isTens {
				return false
			}
		}
	}
	return r.boxes != nil
}

func (l lattice) isPlace(i int) bool {
	return i >= l.first && (i-l.first)%l.pitch == 0 && (i-l.first)/l.pitch < l.cells
}

func (l lattice) cellsOf(r boxedRow, size int) []cell {
	if r.boxes == nil {
		return nil
	}
	cells := make([]cell, size)
	lines := l.holds(r)
	for i := range cells {
		if cells[i].text = misaligned; !lines {
			continue
		}
		end := l.first + i%l.cells*l.pitch + 1
		cells[i] = cell{strings.TrimSpace(r.boxes[i/l.cells][max(0, end-min(2, l.pitch)):end]), jointOther}
		if i%l.cells == 0 {
			cells[i].before |= jointBar
		}
	}
	return cells
}
