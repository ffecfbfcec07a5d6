package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/source"
)

// The symbols of a [Grid]'s cells, beside the digits 1-9 and A-G.
const (
	Empty  = '.'
	Query  = '?' // a blank, or a cell in doubt
	unread = '!'

	digitSymbols = "123456789ABCDEFG"
)

// A Grid is a board as it was written, or a near miss.
type Grid struct {
	Size   int
	Cells  string // a symbol for each cell, in reading order
	Givens string // Cells without the player's entries; "" if the text does not tell
	Tall   bool   // drawn with boxes that are higher than they are wide
	Fault  *Fault // non-nil for a near miss, whose Cells are only evidence

	Symbols source.Symbols
	Marks   []Marks // for each cell; nil if the text shows none

	Evidence   Evidence
	Line       int
	Start, End int

	// What the grid was read from, until it is accounted for.
	table *table
	rows  []row
}

func (g Grid) isNoise() bool { return g.Evidence == None }

// place sets where a grid stands, given its first and last fragment. In a near miss
// made of columns side by side, the last may come earlier in the text.
func (g *Grid) place(first, last *fragment) {
	firstStart, firstEnd := first.span()
	lastStart, lastEnd := last.span()
	g.Line, g.Start, g.End = min(first.line.number, last.line.number), min(firstStart, lastStart), max(firstEnd, lastEnd)
	if g.Fault != nil && g.Fault.Line == 0 {
		g.Fault.Line = g.Line
	}
}

// The sizes of boards.
const minSize, maxSize = 4, 16

var (
	// commonSizes, the most common first, win whenever a text could be either.
	commonSizes = []int{9, 16, 6, 4}
	// rareSizes must fit better than those. The odd ones and 14 need regions.
	rareSizes = []int{8, 10, 12, 5, 7, 11, 13, 14, 15}

	allSizes   = append(commonSizes[:4:4], rareSizes...)
	boxedSizes = allSizes[:7]
)

func isCommonSize(n int) bool { return n == 4 || n == 6 || n == 9 || n == 16 }

// hasBoxes reports whether n is a size of board that has boxes.
func hasBoxes(n int) bool { return slices.Contains(boxedSizes, n) }

// BoxShape returns the rows and columns of a box. A size without boxes has its rows
// for boxes.
func BoxShape(size int, tall bool) (height, width int) {
	height = max(1, [maxSize + 1]int{4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 16: 4}[size])
	if tall {
		return size / height, height
	}
	return height, size / height
}

// tolerance is how many cells a row can be off by and still be taken for a row.
func tolerance(size int) int { return min(2, size/4) }

// digitOf returns the digit that a symbol stands for, or 0.
func digitOf(symbol byte) int { return strings.IndexByte(digitSymbols, symbol) + 1 }
