package layout

import (
	"fmt"
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// misaligned is the text of the cells of a row that does not line up.
const misaligned = markup.Border

func (r row) isMisaligned() bool { return len(r.cells) == 0 || r.cells[0].text == misaligned }

// splitPositions reads a grid whose blanks are spaces, by where its digits stand
// between the bars.
func splitPositions(v *view, size int) []row {
	zerosAreDigits := size > 9 && v.alphabet.main == '0' // as in 10 and 05
	hasBlank := v.alphabet.main != 0 && !zerosAreDigits && (!v.alphabet.scarce || size < 9)
	tooFew := len(v.texts) < size-1 && (size != 9 || len(v.texts) <= minSize)
	if hasBlank || tooFew || v.undecorated || !hasBoxes(size) {
		return nil
	}
	hasLeft, hasRight := edgesOf(v.texts)
	isOpen := !hasLeft || !hasRight
	boxes := boxesOf(v.texts, size, hasLeft, hasRight)
	// The place of a label that was taken off is no blank.
	if boxes == nil || isOpen && v.cutRight {
		return nil
	}
	s, ok := bestSpacing(boxes, size, hasLeft, hasRight)
	if !ok {
		return nil
	}
	rows, spaces, usedColumns := make([]row, len(boxes)), 0, map[int]bool{}
	for i, b := range boxes {
		_, end := withinEdges(v.texts[i], hasLeft, hasRight)
		rows[i] = row{cells: s.cellsOf(b, size), end: end}
		for col, c := range rows[i].cells {
			if c.text == emptyField {
				spaces++
			} else if isCell := isDigit(c.text[0]) || isHexLetter[c.text[0]]; isCell && (s.cells < size || !isHeader(b[0])) {
				usedColumns[col] = true
			}
		}
	}
	// Numbers that just happen to line up leave many columns empty. So does a board
	// that is barely begun, but then it has borders. Without bars, an empty column
	// may be a margin or a gap between boxes.
	empty := size - len(usedColumns)
	isChance := !v.bordered && empty > size/4 || s.cells == size && empty > 0
	// Without a frame, one or two spaces may as well be cells that were left out.
	if isChance || spaces <= 2 && isOpen {
		return nil
	}
	return rows
}

// unquoted returns a row from its first quotes to its last, if it has them.
func unquoted(text string) string {
	if before, after, ok := strings.Cut(text, `"`); ok && strings.Trim(before, " \t"+markup.Word) == "" {
		text = strings.TrimLeft(after, `"`)
	}
	if row, rest, _ := strings.Cut(text, `"`); !hasDigit(rest) {
		return row
	}
	return text
}

// boxesOf splits each row at its bars. A row that has not as many boxes as most gets none.
func boxesOf(texts []string, size int, hasLeft, hasRight bool) [][]string {
	rows := make([][]string, len(texts))
	for i, text := range texts {
		text = strings.ReplaceAll(singleBars(unquoted(text)), ":", " ")
		start, end := withinEdges(text, hasLeft, hasRight)
		rows[i] = strings.Split(text[start:end], "|")
	}
	boxes, count := commonest(rows, func(r []string) int { return len(r) })
	height, width := BoxShape(size, false)
	// Only a 9x9 board may lack many of its rows, or its bars.
	hasBoxes, isWhole := boxes == height || boxes == width, count >= size-1
	isBare := boxes == 1 && isWhole && !hasLeft && !hasRight
	isNine := size == 9 && (hasBoxes || isBare)
	if !isNine && !(hasBoxes && isWhole) || 2*count <= len(texts) {
		return nil
	}
	for i := range rows {
		if len(rows[i]) != boxes {
			rows[i] = nil
		}
	}
	return rows
}

// evenOut returns the width of a box, and gives it to the outer boxes that no edge closes.
// It also returns how many spaces that put before the rows, where no cell can be.
func evenOut(rows [][]string, hasLeft, hasRight bool) (width, added int) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(r []string) bool { return r == nil })
	last := len(rows[0]) - 1
	lengthOf := func(box int) int {
		length, _ := commonest(rows, func(r []string) int { return len(r[box]) })
		return length
	}
	firstWidth, lastWidth := lengthOf(0), lengthOf(last)
	if width = lengthOf(last / 2); last == 0 {
		return width, 0
	}
	if last == 1 && !hasLeft { // neither box is closed
		width = max(width, lastWidth)
	}
	// Editors trim the ends of all lines, and Discord both ends of a message. A box
	// that is short for no such reason has lost a cell.
	untrimmed := countFunc(rows, func(r []string) bool { return strings.HasSuffix(r[last], " ") }) > 1
	for i, r := range rows {
		lostLeft := !hasLeft && i > 0 && len(r[0]) < firstWidth
		lostRight := !hasRight && untrimmed && i < len(rows)-1 && len(r[last]) < lastWidth
		if !hasLeft {
			r[0] = fmt.Sprintf("%*s", width, strings.TrimLeft(r[0], " "+markup.Word))
		}
		if !hasRight {
			r[last] = fmt.Sprintf("%-*s", width, strings.TrimRight(r[last], " "+markup.Word))
		}
		if lostLeft || lostRight {
			r[0] = ""
		}
	}
	return width, width - firstWidth
}

// A spacing says where the cells of a box stand.
type spacing struct {
	first, pitch, cells, width int
	hasTens                    bool // a number may start one place before its own
}

// bestSpacing returns the evenly spaced places, about centred in the box, that
// most rows keep to. Of equals it takes the one that fills the box best.
func bestSpacing(rows [][]string, size int, hasLeft, hasRight bool) (best spacing, ok bool) {
	const maxPitch = 6
	width, added := evenOut(rows, hasLeft, hasRight)
	boxes, _ := commonest(rows, func(r []string) int { return len(r) })
	cells, bestRows := size/boxes, 0
	for pitch := maxPitch; pitch >= 1; pitch-- {
		spare := width - (cells-1)*pitch - 1
		isCentred := spare <= 2*pitch && (pitch > 1 || spare != 1) // "| 1 |" is one cell
		for first := max(0, added, (spare-1)/2); first <= min(spare, spare/2+1) && isCentred; first++ {
			s := spacing{first, pitch, cells, width, size > 9 && pitch > 2}
			if n := countFunc(rows, s.holds); n > bestRows {
				best, bestRows = s, n
			}
		}
	}
	return best, 3*bestRows > 2*len(rows)
}

// holds reports whether a row has all of the places, and nothing anywhere else.
func (s spacing) holds(boxes []string) bool {
	for _, box := range boxes {
		for i, c := range []byte(box) {
			isTens := s.hasTens && isOneOf(c, "01") && s.isPlace(i+1) && isNumber(box[i+1:min(len(box), i+2)])
			if c != ' ' && !s.isPlace(i) && !isTens {
				return false
			}
		}
	}
	return boxes != nil && !slices.ContainsFunc(boxes, func(box string) bool { return len(box) != s.width })
}

func (s spacing) isPlace(i int) bool {
	return i >= s.first && (i-s.first)%s.pitch == 0 && (i-s.first)/s.pitch < s.cells
}

func (s spacing) cellsOf(boxes []string, size int) []word {
	cells := slices.Repeat([]word{{text: misaligned}}, size)
	if !s.holds(boxes) {
		return cells[:min(size, size*len(boxes))]
	}
	for i := range cells {
		end := s.first + i%s.cells*s.pitch + 1
		cells[i] = word{text: strings.TrimSpace(boxes[i/s.cells][max(0, end-min(2, s.pitch)):end]), before: quote}
		if i%s.cells == 0 {
			cells[i].before |= bar
		}
	}
	return cells
}

func singleBars(text string) string {
	for strings.Contains(text, "||") {
		text = strings.ReplaceAll(text, "||", "|")
	}
	return text
}
