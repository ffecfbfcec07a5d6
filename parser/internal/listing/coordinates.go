package listing

import (
	"cmp"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/reason"
)

const (
	// minPlaced is the fewest cells that make a board. No puzzle has fewer givens, and
	// a remark in chat names only a few.
	minPlaced = 17
	// maxCells bounds a listing, with room for a board that has too many.
	maxCells = 25 * 25
)

// A coordinateList is cells such as r1c1=5, with little but punctuation between them.
type coordinateList struct {
	cells    []cell
	remarked int  // cells that have words before them
	named    bool // as only a sudoku's cells are

	letters, numerals int // since the last cell
}

func (l *coordinateList) reset() list {
	*l = coordinateList{cells: l.cells[:0]}
	return l
}

func mayHoldCoordinates(text string) bool {
	n := 0
	for i := 0; i < len(text) && n < minPlaced; i++ {
		if mayStartCoordinate(text, i) {
			n++
		}
	}
	return n == minPlaced
}

// mayStartCoordinate runs on every byte of every text, and spares nearly all of them
// the pattern. It looks for a row's letter or number, and a sign soon after.
func mayStartCoordinate(text string, i int) bool {
	startsWord := i == 0 || !isAlnum(text[i-1]) || text[i] == '[' || text[i] == '('
	if !startsWord || i+len("A1=5") > len(text) || !isDigit(text[i]) && !isDigit(text[i+1]) {
		return false
	}
	return text[i]|0x20 == 'r' || strings.ContainsAny(text[i:min(len(text), i+len("[10][10].value ="))], "=:>")
}

func startsCoordinate(text string, i int) bool {
	if !mayStartCoordinate(text, i) {
		return false
	}
	_, size := readCoordinate(text[i:])
	return size > 0
}

// coordinatePattern matches a cell's name, a sign and a value: r1c1=5, "1,1": 5, A1 -> 5
// or [0][0].value = '5'.
var coordinatePattern = regexp.MustCompile(`^(?i)(?:r(\d\d?)c|([a-p])|[\[(]?(\d\d?)(?:\]\[|, ?|[-_]))(\d\d?)\b` +
	`["'\])]*(?:\.(?:value|val|digit|number))?\s*(:?=|:|[-=]>|\s)\s*["']?(\d+|[^\s,;"'=>]+)`)

// readCoordinate reads the cell that starts a text. The size is 0 if there is none.
func readCoordinate(text string) (c cell, size int) {
	match := coordinatePattern.FindStringSubmatch(text[:min(len(text), 48)])
	if match == nil {
		return cell{}, 0
	}
	c.row, _ = strconv.Atoi(match[1] + match[3])
	c.column, _ = strconv.Atoi(match[4])
	if letter := match[2]; letter != "" {
		c.row = int(letter[0] & 31)
	}
	sign, value, size := strings.TrimSpace(match[5]), match[6], len(match[0])
	if c.text = value; !isDigit(value[0]) {
		c.text = cmp.Or(cellText(strings.TrimRight(value, "})]")), unreadable)
	}
	// Only r1c1 needs no sign, and in 5r1c1 3r1c2 each digit belongs to the cell after it.
	isBare := match[1] != "" && isDigit(value[0]) && (size == len(text) || !isLetter(text[size]))
	// Whatever is assigned is a cell, if perhaps a bad one.
	isCell := isDigit(value[0]) || c.text == blank || strings.HasSuffix(sign, "=")
	if !isCell || sign == "" && !isBare {
		return cell{}, 0
	}
	return c, size
}

func (l *coordinateList) read(text string) (own, seen int) {
	// Between two cells there may be a few words and a number, but no row of a grid.
	const maxLetters, maxNumerals = 40, 3
	for ; seen < len(text); seen++ {
		if startsCoordinate(text, seen) && len(l.cells) < maxCells {
			c, size := readCoordinate(text[seen:])
			if isIndex := text[seen] == '[' || text[seen] == '('; l.letters > 0 && !isIndex {
				l.remarked++
			}
			l.cells, l.letters, l.numerals, l.named = append(l.cells, c), 0, 0, l.named || text[seen]|0x20 == 'r'
			own, seen = seen+size, seen+size-1
			continue
		}
		switch c := text[seen]; {
		case isDigit(c), c == '.':
			l.numerals++
		case isLetter(c), c >= 0x80:
			l.letters++
		}
		if l.letters > maxLetters || l.numerals > maxNumerals {
			break
		}
	}
	return own, seen
}

// certain is false for the steps of a solver, each of which has its explanation.
func (l *coordinateList) certain() bool {
	return len(l.cells) >= minPlaced && 2*l.remarked < len(l.cells)
}

func (l *coordinateList) board() board {
	if !l.certain() || !l.named && !isSpread(l.cells) {
		return board{}
	}
	// Solvers skip the letter I.
	if !l.named && !slices.ContainsFunc(l.cells, func(c cell) bool { return c.row == 9 || c.row > 10 || c.column > 9 }) {
		for i := range l.cells {
			l.cells[i].row = min(l.cells[i].row, 9)
		}
	}
	return place(l.cells, l.named)
}

// isSpread reports whether cells are placed and filled as a puzzle's are. Programs
// fill many other tables by index.
func isSpread(cells []cell) bool {
	var rows, columns, digits uint32
	odd := 0
	for _, c := range cells {
		rows, columns, digits = rows|1<<c.row, columns|1<<c.column, digits|1<<digitIn(c.text)
		if max(c.row, c.column) > 16 || digitIn(c.text) == 0 && len(c.text) > 1 && c.text != blank {
			odd++
		}
	}
	return odd <= 2 && min(bits.OnesCount32(rows), bits.OnesCount32(columns), bits.OnesCount32(digits)) >= 6
}

// place returns the board that has some cells, and blanks elsewhere. Rows and columns
// count from 0 if any is 0. Otherwise they count from 1, if that is usual or the last
// row or column shows it.
func place(cells []cell, usuallyFromOne bool) (b board) {
	first, last, highest, blanks := 1, 0, 0, 0
	for _, c := range cells {
		first, last = min(first, c.row, c.column), max(last, c.row, c.column)
		if highest = max(highest, digitIn(c.text)); digitIn(c.text) == 0 {
			blanks++
		}
	}
	rows := last - first + 1
	size := sizeFor(len(cells), rows, highest)
	// A list is meant to have every cell if it has blanks, or all but fills a smaller board.
	fillsSmaller := 4 <= rows && rows < size && len(cells) >= rows*rows-1
	if (blanks > 1 || fillsSmaller) && len(cells) != size*size {
		b.fault = layout.CellCountFault(len(cells), min(rows, size))
	}
	if first == 1 && last < size && !usuallyFromOne {
		b.fault = &layout.Fault{Kind: layout.BadCell,
			Why: reason.New("I can't tell whether those rows and columns count from 0 or from 1. Paste the board as rows.")}
	}
	b.rows = slices.Collect(slices.Chunk(make([]cell, size*size), size))
	for _, c := range cells {
		row, column := c.row-first, c.column-first
		name := "r" + strconv.Itoa(c.row) + "c" + strconv.Itoa(c.column)
		if row >= size || column >= size {
			b.fault = &layout.Fault{Kind: layout.BadCell, Why: reason.New("A {size}x{size} board has no cell {cell}.", size, name)}
			continue
		}
		if old := b.rows[row][column].text; old != "" && old != blank && old != c.text {
			b.fault = &layout.Fault{Kind: layout.BadCell, Row: row + 1,
				Why: reason.New("That list gives {cell} two different digits. Keep just one.", name)}
		}
		b.rows[row][column] = c
	}
	return b
}

// digitIn returns the digit that a cell's text stands for, from 1 to 16, or else 0.
func digitIn(text string) int {
	text = strings.TrimSuffix(text, givenMark)
	base := 10
	if len(text) == 1 {
		base = 17 // A to G
	}
	if digit, _ := strconv.ParseUint(text, base, 8); digit <= 16 {
		return int(digit)
	}
	return 0
}

// sizeFor returns the size of a board from how many cells are listed, over how many
// rows, and its highest digit. Unless all of its cells are listed, it is 9 or the next
// size that has room. One high digit alone is a slip.
func sizeFor(cells, rows, highest int) int {
	switch {
	case cells == rows*rows && rows <= 16:
		return rows
	case rows <= 9:
		return 9
	case max(rows, highest) <= 12 && highest > 9:
		return (max(rows, highest) + 1) / 2 * 2
	case highest > 9:
		return 16
	}
	return 9
}
