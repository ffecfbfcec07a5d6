package validator

import (
	"fmt"
	"iter"
	"slices"
	"sync"
)

// Rules are a board's size, its groups of cells that must differ, and its clues.
// The zero value is classic 9x9 sudoku.
type Rules struct {
	custom *layout // nil for classic 9x9, so that it equals the zero value
}

// boxHeight lists the sizes that have boxes. A box is size/boxHeight cells wide.
var boxHeight = map[int]int{4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 16: 4}

var classic9 = newLayout(9, boxes(9), false, 0)

// boxed caches the layouts with plain boxes and no clues, so that boards share
// them and == works on such rules.
var boxed sync.Map // boxedKey to *layout

type boxedKey struct {
	size   int
	extras Extras
}

// Classic returns the rules of plain sudoku at a size of 4, 6, 8, 9, 10, 12 or
// 16. Boxes that are not square are wider than they are high: 2 rows by 3
// columns, 2 by 4, 2 by 5 and 3 by 4.
func Classic(size int) (Rules, error) {
	if boxHeight[size] == 0 {
		return Rules{}, fmt.Errorf("a board with boxes is 4x4, 6x6, 8x8, 9x9, 10x10, 12x12 or 16x16, not %dx%[1]d", size)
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

// NewRules returns the rules for a board of any size from 4 to 16, with regions
// as [Rules.WithRegions] takes them. With no labels, or one label for all
// cells, the board is [Rules.Boxless].
func NewRules(size int, labels []int) (Rules, error) {
	if size < minSize || size > maxSize {
		return Rules{}, fmt.Errorf("a board is from %dx%[1]d to %dx%[2]d, not %dx%[3]d", minSize, maxSize, size)
	}
	if len(labels) == 0 || len(labels) == size*size && slices.Min(labels) == slices.Max(labels) {
		return Rules{newLayout(size, make([]uint8, size*size), true, 0)}, nil
	}
	regionOf, err := numberRegions(size, labels)
	if err != nil {
		return Rules{}, err
	}
	return rulesOf(size, regionOf, 0), nil
}

// rulesOf returns rules without clues, from the cache if the regions are boxes.
func rulesOf(size int, regionOf []uint8, extras Extras) Rules {
	if boxHeight[size] != 0 && slices.Equal(regionOf, boxes(size)) {
		return boxedRules(size, extras)
	}
	return Rules{newLayout(size, regionOf, true, extras)}
}

// withClues takes clues in standard form, in place of any that l has.
func (l *layout) withClues(clues []Clue) Rules {
	if len(clues) == 0 && !l.jigsaw {
		return boxedRules(l.size, l.extras)
	}
	changed := *l
	changed.clues = clues
	return Rules{&changed}
}

// With returns the rules with extras added to those that they have.
func (r Rules) With(extras Extras) Rules {
	l := r.layout()
	extras = (extras | l.extras) & allExtras
	if extras == l.extras {
		return r
	}
	return rulesOf(l.size, l.regionOf, extras).layout().withClues(l.clues)
}

// WithRegions returns the rules with jigsaw regions in place of the boxes.
// It takes a label for each cell in reading order; cells with one label form
// a region, and each region must have as many cells as a row. Regions are
// renumbered by their first cell. Regions that are just the boxes are boxes.
func (r Rules) WithRegions(labels []int) (Rules, error) {
	l := r.layout()
	regionOf, err := numberRegions(l.size, labels)
	if err != nil {
		return Rules{}, err
	}
	return rulesOf(l.size, regionOf, l.extras).layout().withClues(l.clues), nil
}

// numberRegions returns each cell's region, counted in reading order.
func numberRegions(size int, labels []int) ([]uint8, error) {
	if len(labels) != size*size {
		return nil, fmt.Errorf("the regions cover %d cells, not %d", len(labels), size*size)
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
		if count != size {
			return nil, fmt.Errorf("region %d has %d cells, not %d", n+1, count, size)
		}
	}
	return regionOf, nil
}

// Equal reports whether two sets of rules have the same size, regions, extras
// and clues. Use it in place of ==, which tells equal rules apart if they have
// jigsaw regions or clues and were made separately.
func (r Rules) Equal(other Rules) bool {
	a, b := r.layout(), other.layout()
	return a == b || a.extras == b.extras && slices.Equal(a.regionOf, b.regionOf) && slices.EqualFunc(a.clues, b.clues, equalClues)
}

// Size returns the number of rows, of columns and of digits.
func (r Rules) Size() int { return r.layout().size }

// Extras returns the rules beyond rows, columns and boxes or regions.
func (r Rules) Extras() Extras { return r.layout().extras }

// Jigsaw reports whether the puzzle has its own regions in place of boxes.
func (r Rules) Jigsaw() bool { return r.layout().jigsaw }

// Boxless reports whether the puzzle has neither boxes nor regions. Such rules
// count as a jigsaw whose cells are all in region 0, which is no group.
func (r Rules) Boxless() bool { return r.layout().boxless() }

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
	for _, g := range r.layout().groups {
		if g.kind == kind && g.index == index {
			return (&Board{rules: r}).cellsAt(g.cells...)
		}
	}
	return nil
}
