package link

import (
	"slices"

	"sudokubot/validator"
)

const (
	classicSize  = 9
	classicCells = classicSize * classicSize
)

// A draft is a puzzle as a format's reader found it, not yet known to be sound.
type draft struct {
	boxed     validator.Rules // plain sudoku of the puzzle's size
	cells     []cell          // in reading order
	regions   []int           // a label for each cell, or nil for boxes
	extras    validator.Extras
	unchecked []rule
}

type cell struct {
	digit int // 0 for a blank
	given bool
}

func newDraft(size int) (*draft, error) {
	boxed, err := validator.Classic(size)
	if err != nil {
		return nil, errShape
	}
	return &draft{boxed: boxed, cells: make([]cell, size*size)}, nil
}

func newClassicDraft() *draft { return &draft{cells: make([]cell, classicCells)} }

func (d *draft) size() int { return d.boxed.Size() }

// boxes returns the standard box of each cell.
func (d *draft) boxes() []int {
	labels := make([]int, 0, len(d.cells))
	for c := range d.boxed.Cells() {
		labels = append(labels, d.boxed.Region(c))
	}
	return labels
}

// setRegions takes one character for each cell's region.
func (d *draft) setRegions(labels string) error {
	if len(labels) != len(d.cells) {
		return errRegions
	}
	d.regions = make([]int, len(labels))
	for i := range d.regions {
		d.regions[i] = int(labels[i])
	}
	return nil
}

func (d *draft) hasGivens() bool {
	return slices.ContainsFunc(d.cells, func(c cell) bool { return c.given && c.digit != 0 })
}

// puzzle checks the draft and finishes it.
func (d *draft) puzzle() (Puzzle, error) {
	rules := d.boxed
	if d.regions != nil {
		var err error
		if rules, err = rules.WithRegions(d.regions); err != nil {
			return Puzzle{}, errRegions
		}
	}
	board, err := d.board(rules.With(d.extras))
	if err != nil {
		return Puzzle{}, err
	}
	if slices.Contains(d.unchecked, fog) && d.hasGivens() {
		return Puzzle{}, errFog
	}
	return Puzzle{Board: board, Unchecked: d.uncheckedNames()}, nil
}

func (d *draft) board(rules validator.Rules) (validator.Board, error) {
	all, givens := make([]byte, len(d.cells)), make([]byte, len(d.cells))
	for i, c := range d.cells {
		if c.digit < 0 || c.digit > d.size() {
			return validator.Board{}, errSymbol
		}
		all[i], givens[i] = byte(validator.Symbol(c.digit)), '.'
		if c.given {
			givens[i] = all[i]
		}
	}
	board, err := validator.NewBoard(rules, string(all))
	if err != nil {
		return validator.Board{}, err
	}
	puzzle, err := validator.NewBoard(rules, string(givens))
	if err != nil {
		return validator.Board{}, err
	}
	return board.WithGivens(puzzle)
}
