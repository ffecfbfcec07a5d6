// Package draft collects what a link's reader finds, and turns it into a puzzle.
// It decides what is checked, what is named as unchecked, and what stays hidden,
// so that every format is trusted in the same way.
package draft

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/link/linkerr"
	"sudokubot/validator"
)

// The sizes of board that are read.
const (
	MinSize = 4
	MaxSize = 16
)

// A Draft is a puzzle as a reader found it. [Draft.Finish] checks it.
type Draft struct {
	Size    int
	Cells   []Cell // in reading order
	Regions []int  // a label for each cell; nil for boxes, and all the same for no regions at all
	Extras  validator.Extras

	Title, Setter, RulesText string
	Solution                 []int // as the setter stored it, in reading order

	clues     []validator.Clue
	clueCells int
	notes     []note
}

// A Cell is one cell's content.
type Cell struct {
	Digit int // 0 for a blank
	Given bool
}

// New returns an empty draft.
func New(size int) (*Draft, error) {
	if size < MinSize || size > MaxSize {
		return nil, linkerr.Size(size, size)
	}
	return &Draft{Size: size, Cells: make([]Cell, size*size)}, nil
}

// NewClassic returns an empty 9x9 draft.
func NewClassic() *Draft { return &Draft{Size: 9, Cells: make([]Cell, 9*9)} }

// CellAt returns the cell at an index in reading order. It is off the board if
// the index is.
func (d *Draft) CellAt(index int) validator.Cell {
	return validator.Cell{Row: index / d.Size, Col: index % d.Size}
}

// Contains reports whether a cell is on the board.
func (d *Draft) Contains(c validator.Cell) bool {
	return 0 <= c.Row && c.Row < d.Size && 0 <= c.Col && c.Col < d.Size
}

// Blanks are the symbols that stand for an empty cell.
const Blanks = "0._-*x?"

// DigitOf returns the value of a base-36 character in either case, or -1.
func DigitOf(symbol byte) int {
	switch {
	case '0' <= symbol && symbol <= '9':
		return int(symbol - '0')
	case 'a' <= symbol|0x20 && symbol|0x20 <= 'z':
		return int(symbol|0x20-'a') + 10
	}
	return -1
}

// Fill takes one character for each cell. A blank leaves its cell as it was.
func (d *Draft) Fill(symbols string, given bool) error {
	if len(symbols) != len(d.Cells) {
		return linkerr.Damaged
	}
	for i := range d.Cells {
		if strings.IndexByte(Blanks, symbols[i]) < 0 {
			d.Cells[i] = Cell{DigitOf(symbols[i]), given}
		}
	}
	return nil
}

// SetRegions takes one character for each cell's region.
func (d *Draft) SetRegions(labels string) error {
	if len(labels) != len(d.Cells) {
		return linkerr.Regions
	}
	d.Regions = make([]int, len(labels))
	for i := range d.Regions {
		d.Regions[i] = int(labels[i])
	}
	return nil
}

// SetBoxes makes the regions boxes of a height that divides the size.
func (d *Draft) SetBoxes(height int) {
	width := d.Size / height
	d.Regions = make([]int, len(d.Cells))
	for i := range d.Regions {
		c := d.CellAt(i)
		d.Regions[i] = c.Row/height*height + c.Col/width
	}
}

// rules returns the rules without their clues.
func (d *Draft) rules() (rules validator.Rules, err error) {
	if d.Regions == nil {
		rules, err = validator.Classic(d.Size)
	} else {
		rules, err = validator.NewRules(d.Size, d.Regions)
	}
	if err != nil {
		return rules, linkerr.Regions
	}
	return rules.With(d.Extras), nil
}

// HasEntries reports whether any digit is not a given.
func (d *Draft) HasEntries() bool {
	return slices.ContainsFunc(d.Cells, func(c Cell) bool { return !c.Given && c.Digit != 0 })
}
