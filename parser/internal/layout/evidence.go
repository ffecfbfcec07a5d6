package layout

import (
	"math/bits"
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
)

// Evidence says how surely a grid was meant as a sudoku.
type Evidence int

// The degrees of evidence, from none up.
const (
	None      Evidence = iota
	Faint              // only if there is nothing better
	Plausible          // to somebody who expects a sudoku
	Likely             // such as a bare 4x4 block, which any word of sudoku confirms
	Sure
)

// digitCounts counts what a grid holds.
type digitCounts struct {
	cells, filled, unread int
	distinct, highest     int // digits
	commonest             int // cells that the commonest digit fills
}

func countDigits(symbols string) digitCounts {
	c := digitCounts{cells: len(symbols), unread: strings.Count(symbols, string(unread))}
	var counts [maxSize + 1]int
	for _, symbol := range []byte(symbols) {
		counts[digitOf(symbol)]++
	}
	for digit, n := range counts {
		if digit > 0 && n > 0 {
			c.filled, c.distinct, c.commonest, c.highest = c.filled+n, c.distinct+1, max(c.commonest, n), digit
		}
	}
	return c
}

func (c digitCounts) blanks() int { return c.cells - c.filled - c.unread }

// repeats counts the cells whose digit came before in the same block, where blocks of
// a height and width tile rows of size cells.
func repeats(symbols string, size, height, width int) (n int) {
	seen := make([]uint32, (len(symbols)/size/height+1)*(size/width))
	for i, symbol := range []byte(symbols) {
		block, bit := &seen[i/size/height*(size/width)+i%size/width], uint32(1)<<digitOf(symbol)&^1
		n, *block = n+bits.OnesCount32(*block&bit), *block|bit
	}
	return n
}

// Weigh returns the evidence for a whole board that is written without boxes.
func Weigh(cells string, size int) Evidence { return weighBoard(cells, size, false) }

// weighBoard returns the evidence that the digits of a whole board give.
func weighBoard(cells string, size int, boxed bool) Evidence {
	c := countDigits(cells)
	isLarge := size == 9 || size == 16
	switch {
	case !isLarge && !boxed && c.filled == 0:
		return Faint
	case c.filled == 0, c.commonest > max(16, 2*size-2): // a blank form, minesweeper, a 0/1 matrix
		return Plausible
	case boxed:
		return Sure
	case !isLarge && c.filled < 3:
		return Plausible
	case size >= 8 && c.filled > size && isGraph(cells, size):
		return Plausible
	case size == 9 && c.highest > 4 && 3*c.blanks() >= c.cells:
		return Sure
	}
	height, width := BoxShape(size, false)
	inRows, inColumns, inBoxes := repeats(cells, size, 1, size), repeats(cells, size, size, 1), repeats(cells, size, height, width)
	isRandom := 6*min(inRows, inColumns) >= c.filled
	switch all := inRows + inColumns + inBoxes; {
	case isLarge:
	case size == 4 || size == 6:
		if all > 0 || c.filled < size {
			return Likely
		}
	case isRandom && size > 9 && c.highest < size-1:
		return None
	case isRandom:
		return Faint
	case all > 3 || c.distinct < size-1 || c.filled < 2*size: // one wrong digit repeats in three groups
		return Likely
	}
	isDump := size == 16 && c.blanks() > 0 && 6*inRows > c.filled
	isMinesweeper := c.highest <= 4 && 3*inBoxes >= c.filled
	if isDump || c.filled > 16 && (isMinesweeper || isRandom) {
		return Plausible
	}
	return Sure
}

// isGraph reports whether cells are symmetric about an empty diagonal, as the
// weights of a graph's edges are.
func isGraph(cells string, size int) bool {
	for i, cell := range []byte(cells) {
		if row, col := i/size, i%size; cell != cells[col*size+row] || row == col && digitOf(cell) > 0 {
			return false
		}
	}
	return true
}

// weigh returns the evidence for a grid that the table made.
func (t *table) weigh(g Grid) Evidence {
	boxed := t.showsBoxes(g.rows, g.Tall) || t.flat && strings.Contains(g.rows[0].text, markup.Border)
	var evidence Evidence
	if g.Fault != nil {
		evidence = t.weighNearMiss(g, boxed)
	} else {
		boxed = boxed || t.showsLabels(g.rows)
		evidence = weighBoard(g.Cells, t.size, boxed)
	}
	switch {
	case t.alphabet.letters != 0:
		return min(evidence, t.weighLetters(g))
	case boxed:
		return evidence
	case t.flat && t.isLongNumber(g, evidence):
		return None
	}
	return min(evidence, t.tidiness(g))
}

// isLongNumber reports whether a grid that stood in one piece has too little of a board.
// Many a number or list has 16, 36, 64 or 256 digits, and a 9x9 board with labels has 100.
func (t *table) isLongNumber(g Grid, evidence Evidence) bool {
	c, n := countDigits(g.Cells), g.rows[0].counts
	isPickedOut := t.size < 9 && (!n.is(c.cells) && !n.is(c.cells+t.size) || c.unread > 0)
	lacksHighDigits := t.size > 9 && t.size < 16 && c.highest < 10
	if g.Fault == nil {
		isUnlikely := t.size != 9 && (evidence < Likely || c.commonest > 2*t.size)
		return isPickedOut || lacksHighDigits || isUnlikely
	}
	hasFewBlanks := c.blanks() > 0 && 4*c.blanks() < c.cells && !near(c.cells, t.size*t.size, tolerance(t.size))
	areDecimals := n.words > 1 && strings.Count(g.rows[0].text, ".") == n.words
	isLong := hasFewBlanks && n.words <= 2
	return isPickedOut || lacksHighDigits || areDecimals || isLong
}

// tidiness returns the most evidence that a grid without boxes can give, by how it is
// written. A few low digits turn up by chance in any text, so a small board must look like one.
func (t *table) tidiness(g Grid) Evidence {
	symbols := symbolsOf(g.rows)
	twoBlanks := min(strings.Count(symbols, "0"), strings.Count(symbols, string(Empty)))
	isUntidy := func(r row) bool { return styleOf(r) != styleOf(g.rows[0]) }
	switch {
	case t.size == 9 && twoBlanks >= t.size:
		return Plausible
	case t.size >= 9:
		return Sure
	case twoBlanks > 0, slices.ContainsFunc(g.rows, isUntidy), breaksOf(g.rows, proseLine) != 0:
		return Faint
	}
	return Sure
}

// weighLetters returns the most evidence that a grid of letters can give. Word games
// and chess repeat their letters.
func (t *table) weighLetters(g Grid) Evidence {
	c := countDigits(g.Cells)
	inRows := repeats(g.Cells[:min(len(g.Cells), t.size*t.size)], t.size, 1, t.size)
	switch {
	case c.unread > tolerance(t.size) || 8*inRows > c.filled || c.filled < 2*t.size-1:
		return None
	case t.alphabet.isAToP(t.size):
		return Sure
	}
	return Likely
}

// showsLabels reports whether rows and columns are both named as solvers name
// them. Programs count from 0, and a chess diagram counts down.
func (t *table) showsLabels(rows []row) bool {
	first := wordAt(rows[0].text, 0).text
	return rows[0].labelled && isFirstLabel(first) && first != "0" &&
		slices.ContainsFunc(t.rows[:min(len(t.rows), 2*maxSize)], func(r row) bool { return !r.labelled && countsUp(r.cells) })
}

// damage counts the rows of a near miss that have the wrong length or a bad cell, and
// those that are missing or extra.
func (t *table) damage(g Grid, boards int) (bad, missing int) {
	switch off := distance(len(g.Cells), t.size*t.size); {
	case !t.flat || off == 0:
		return len(g.rows) - countFunc(g.rows, t.reads), distance(len(g.rows), boards*t.size)
	case off <= tolerance(t.size):
		return 1, 0
	case off == t.size && (g.rows[0].counts.words > 1 || t.size != 9):
		return 1, 1
	}
	return 1, 2
}

// weighNearMiss is sure only if nearly all of a grid has a sudoku's shape, and its digits
// are spread as a puzzle's are.
func (t *table) weighNearMiss(g Grid, boxed bool) Evidence {
	c, size := countDigits(g.Cells), t.size
	boards := max(1, (c.cells+size*size/2)/(size*size))
	bad, missing := t.damage(g, boards)
	sound, inRows := "", 0
	for _, r := range g.rows[:min(len(g.rows), 2*size)] {
		if 0 < len(r.cells) && len(r.cells) < 2*size {
			inRows += repeats(r.symbols, len(r.symbols), 1, len(r.symbols))
		}
		if t.reads(r) {
			sound += r.symbols
		} else if r.isMisaligned() {
			c.unread -= r.unread()
		}
	}
	slips, isLarge := tolerance(size)*boards, size == 9 || size == 16
	nearly := bad+missing <= slips && missing <= 1 && c.unread <= slips
	hasDigits := c.distinct >= size/2 && c.filled >= size-1
	spread := hasDigits && c.commonest <= (size+size/3)*boards && 8*inRows <= c.filled+8
	hasBlanks, isLatin := 5*c.blanks() >= c.cells, sound != "" && repeats(sound, size, 2*size, 1) <= tolerance(size)
	isPuzzle := spread && (hasBlanks || isLatin)
	isLargePuzzle := isLarge && isPuzzle
	isUnreadable := 4*c.unread > c.cells || c.unread > size*boards && !(isLarge && spread)
	isLargePart := isLarge && spread && hasBlanks && c.unread <= slips
	isMostOfOne := spread && 2*c.cells > size*size
	isJustShort := c.unread == 0 && missing <= 1 && 2*bad < size
	isBegun := c.unread == 0 && hasBlanks && c.distinct > 1 && c.commonest <= size
	switch {
	case isUnreadable, !nearly && c.filled <= size:
		return None
	case nearly && (isLargePuzzle || spread && boxed):
		return Sure
	case nearly && isPuzzle:
		return Likely
	case nearly && (boxed || isLarge && c.distinct > 3):
		return Plausible
	case isMostOfOne && (size >= 8 || boxed || isJustShort):
		return Plausible
	case nearly && (isLarge || isBegun), isLargePart:
		return Faint
	}
	return None
}
