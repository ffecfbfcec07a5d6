package validator

import (
	"fmt"
	"iter"
	"slices"
	"sync"
)

// Rules are a board's size and its groups of cells that must differ.
// The zero value is classic 9x9 sudoku.
type Rules struct {
	custom *layout // nil for classic 9x9, so that it equals the zero value
}

// boxHeight lists the supported sizes. A box is size/boxHeight cells wide.
var boxHeight = map[int]int{4: 2, 6: 2, 9: 3, 16: 4}

var classic9 = newLayout(9, boxes(9), false, 0)

// boxed caches the layouts with plain boxes, which makes equal rules compare
// equal and keeps a long run of boards from building one each.
var boxed sync.Map // boxedKey to *layout

type boxedKey struct {
	size   int
	extras Extras
}

// Classic returns the rules of plain sudoku at a size of 4, 6, 9 or 16.
// A 6x6 board has boxes of two rows by three columns.
func Classic(size int) (Rules, error) {
	if boxHeight[size] == 0 {
		return Rules{}, fmt.Errorf("a board is 4x4, 6x6, 9x9 or 16x16, not %dx%d", size, size)
	}
	return boxedRules(size, 0), nil
}

func boxedRules(size int, extras Extras) Rules {
	if size == 9 && extras == 0 {
		return Rules{}
	}
	key := boxedKey{size, extras}
	l, ok := boxed.Load(key)
	if !ok {
		l, _ = boxed.LoadOrStore(key, newLayout(size, boxes(size), false, extras))
	}
	return Rules{l.(*layout)}
}

// boxes returns each cell's box.
func boxes(size int) []uint8 {
	height := boxHeight[size]
	width := size / height
	boxOf := make([]uint8, size*size)
	for i := range boxOf {
		boxOf[i] = uint8(i/size/height*height + i%size/width)
	}
	return boxOf
}

func (r Rules) layout() *layout {
	if r.custom == nil {
		return classic9
	}
	return r.custom
}

// With returns the rules with extras added to those that they have.
func (r Rules) With(extras Extras) Rules {
	l := r.layout()
	extras = (extras | l.extras) & allExtras
	switch {
	case extras == l.extras:
		return r
	case l.jigsaw:
		return Rules{newLayout(l.size, l.regionOf, true, extras)}
	}
	return boxedRules(l.size, extras)
}

// WithRegions returns the rules with jigsaw regions in place of the boxes.
// It takes a label for each cell in reading order; cells with one label form
// a region, and each region must have as many cells as a row. Regions are
// renumbered by their first cell. Regions that are just the boxes are boxes.
func (r Rules) WithRegions(labels []int) (Rules, error) {
	l := r.layout()
	if len(labels) != l.size*l.size {
		return Rules{}, fmt.Errorf("the regions cover %d cells, not %d", len(labels), l.size*l.size)
	}
	var order, counts []int
	regionOf := make([]uint8, len(labels))
	for i, label := range labels {
		n := slices.Index(order, label)
		if n < 0 {
			n = len(order)
			order, counts = append(order, label), append(counts, 0)
		}
		regionOf[i] = uint8(n)
		counts[n]++
	}
	for n, count := range counts {
		if count != l.size {
			return Rules{}, fmt.Errorf("region %d has %d cells, not %d", n+1, count, l.size)
		}
	}
	if slices.Equal(regionOf, boxes(l.size)) {
		return boxedRules(l.size, l.extras), nil
	}
	return Rules{newLayout(l.size, regionOf, true, l.extras)}, nil
}

// Size returns the number of rows, of columns and of digits.
func (r Rules) Size() int { return r.layout().size }

// Extras returns the rules beyond rows, columns and boxes or regions.
func (r Rules) Extras() Extras { return r.layout().extras }

// Jigsaw reports whether the puzzle has its own regions in place of boxes.
func (r Rules) Jigsaw() bool { return r.layout().jigsaw }

// Region returns the box or jigsaw region of a cell, counted in reading order.
// It panics if the cell is off the board.
func (r Rules) Region(c Cell) int {
	l := r.layout()
	return int(l.regionOf[l.index(c)])
}

// Cells yields every cell of the board in reading order.
func (r Rules) Cells() iter.Seq[Cell] {
	size := r.Size()
	return func(yield func(Cell) bool) {
		for row := range size {
			for col := range size {
				if !yield(Cell{row, col}) {
					return
				}
			}
		}
	}
}

// Group returns the cells of one group in reading order, or nil if the rules
// have no such group.
func (r Rules) Group(kind Kind, index int) []Cell {
	l := r.layout()
	for _, g := range l.groups {
		if g.kind == kind && g.index == index {
			cells := make([]Cell, len(g.cells))
			for n, i := range g.cells {
				cells[n] = l.cell(int(i))
			}
			return cells
		}
	}
	return nil
}
