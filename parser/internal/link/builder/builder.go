// Package builder collects what a link's reader finds, and turns it into a board
// and the link's facts, in the same way for every format.
package builder

import (
	"slices"
	"strings"
	"unicode"

	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// The sizes of board that are read.
const (
	MinSize = 4
	MaxSize = 16
)

// A Builder is a puzzle as a reader found it. [Builder.Finish] checks it.
type Builder struct {
	Size    int
	Cells   []Cell // in reading order
	Regions []int  // a label for each cell; nil for boxes, and all the same for no regions at all
	Extras  validator.Extras

	LacksRegions  bool // the link lists none that can be used, though the puzzle may have some
	HasOddRegions bool // it lists some that cannot

	Title, Setter, RulesText string
	Solution                 []int // as the setter stored it, in reading order
	Drawing                  *source.Drawing
	Published                bool // see [source.Link]
	HasOtherMarks            bool // a player left pencil marks that are not lists of candidates

	clues              []validator.Clue
	clueCells          int
	unread, maybeRules []source.Rule
}

// A Cell is one cell's content.
type Cell struct {
	Digit      int // 0 for a blank
	Given      bool
	Candidates int // the player's, with bit d for the digit d
}

// New returns an empty builder.
func New(size int) (*Builder, error) {
	if size < MinSize || size > MaxSize {
		return nil, reason.LinkSize(size, size)
	}
	return &Builder{Size: size, Cells: make([]Cell, size*size)}, nil
}

// NewClassic returns an empty 9x9 builder.
func NewClassic() *Builder { return &Builder{Size: 9, Cells: make([]Cell, 9*9)} }

// From returns a builder that has some rules, so that more can be added.
func From(rules validator.Rules) *Builder {
	b := &Builder{Size: rules.Size(), Extras: rules.Extras()}
	for c := range rules.Cells() {
		b.Regions = append(b.Regions, rules.Region(c))
	}
	for _, clue := range rules.Clues() {
		b.add(clue)
	}
	return b
}

// CellAt returns the cell at an index in reading order. It is off the board if
// the index is.
func (b *Builder) CellAt(index int) validator.Cell {
	return validator.Cell{Row: index / b.Size, Col: index % b.Size}
}

// Contains reports whether a cell is on the board.
func (b *Builder) Contains(c validator.Cell) bool {
	return 0 <= c.Row && c.Row < b.Size && 0 <= c.Col && c.Col < b.Size
}

// DiagonalOf returns the diagonal that some cells fill, if any.
func (b *Builder) DiagonalOf(cells []validator.Cell) validator.Extras {
	switch {
	case b.fillHouse(cells, func(c validator.Cell) bool { return c.Row == c.Col }):
		return validator.FallingDiagonal
	case b.fillHouse(cells, func(c validator.Cell) bool { return c.Row+c.Col == b.Size-1 }):
		return validator.RisingDiagonal
	}
	return 0
}

// IsHouse reports whether some cells are a row, a column, a region, or a diagonal of the rules.
func (b *Builder) IsHouse(cells []validator.Cell) bool {
	return b.Extras&b.DiagonalOf(cells) != 0 ||
		b.fillHouse(cells, func(c validator.Cell) bool { return c.Row == cells[0].Row }) ||
		b.fillHouse(cells, func(c validator.Cell) bool { return c.Col == cells[0].Col }) ||
		slices.Max(b.Regions) > 0 && b.fillHouse(cells, func(c validator.Cell) bool { return b.regionOf(c) == b.regionOf(cells[0]) })
}

func (b *Builder) regionOf(c validator.Cell) int { return b.Regions[c.Row*b.Size+c.Col] }

// fillHouse reports whether some cells are all those of one house, given a test for being in it.
func (b *Builder) fillHouse(cells []validator.Cell, isInHouse func(validator.Cell) bool) bool {
	return len(cells) == b.Size && !slices.ContainsFunc(cells, func(c validator.Cell) bool { return !b.Contains(c) || !isInHouse(c) })
}

// Blanks are the symbols that stand for an empty cell.
const Blanks = "0._-*x?"

// DigitOf returns the value of a base-36 character in either case, or -1.
func DigitOf(symbol byte) int {
	return strings.IndexRune("0123456789abcdefghijklmnopqrstuvwxyz", unicode.ToLower(rune(symbol)))
}

// Fill takes one character for each cell. A blank leaves its cell as it was.
func (b *Builder) Fill(symbols string, given bool) error {
	if len(symbols) != len(b.Cells) {
		return reason.LinkDamaged
	}
	for i := range b.Cells {
		if strings.IndexByte(Blanks, symbols[i]) < 0 {
			b.Cells[i] = Cell{Digit: DigitOf(symbols[i]), Given: given}
		}
	}
	return nil
}

// SetRegions takes one character for each cell's region.
func (b *Builder) SetRegions(labels string) error {
	if len(labels) != len(b.Cells) {
		return reason.LinkRegions
	}
	b.Regions = make([]int, len(labels))
	for i := range b.Regions {
		b.Regions[i] = int(labels[i])
	}
	return nil
}

// DropRegions leaves only rows and columns, for a link that lists no regions or unusable ones.
func (b *Builder) DropRegions(listsSome bool) {
	b.Regions, b.LacksRegions, b.HasOddRegions = make([]int, len(b.Cells)), true, listsSome
}

// SetBoxes makes the regions boxes of a height that divides the size.
func (b *Builder) SetBoxes(height int) {
	width := b.Size / height
	b.Regions = make([]int, len(b.Cells))
	for i := range b.Regions {
		c := b.CellAt(i)
		b.Regions[i] = c.Row/height*height + c.Col/width
	}
}

// rules returns the rules without their clues.
func (b *Builder) rules() (rules validator.Rules, err error) {
	if b.Regions == nil {
		rules, err = validator.Classic(b.Size)
	} else {
		rules, err = validator.NewRules(b.Size, b.Regions)
	}
	if err != nil {
		return rules, reason.LinkRegions
	}
	return rules.With(b.Extras), nil
}

// HasEntries reports whether any digit is not a given.
func (b *Builder) HasEntries() bool {
	return slices.ContainsFunc(b.Cells, func(c Cell) bool { return !c.Given && c.Digit != 0 })
}
