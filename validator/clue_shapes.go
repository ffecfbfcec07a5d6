package validator

import (
	"errors"
	"fmt"
	"slices"
)

// maxValue is the sum of the largest board filled with its largest digit.
const maxValue = maxCells * maxSize

// standardClue validates a clue, and returns a copy in standard form.
func (l *layout) standardClue(c Clue) (Clue, error) {
	kind, ok := clueKinds[c.Kind]
	if !ok {
		return Clue{}, errors.New("there is no such kind")
	}
	for _, cell := range c.Cells {
		if !l.contains(cell) {
			return Clue{}, fmt.Errorf("%v is off the board", cell)
		}
	}
	if (len(c.Digits) > 0) != (c.Kind == Quadruple) {
		return Clue{}, errors.New("a quadruple needs digits, and no other kind takes any")
	}
	var values valueRange
	if kind.values != nil {
		values = kind.values(l.size)
	}
	if c.Value == 0 {
		c.Value = values.usual
	}
	if c.Value < values.min || c.Value > values.max {
		return Clue{}, fmt.Errorf("its value is %d, not from %d to %d", c.Value, values.min, values.max)
	}
	c = c.clone()
	if !kind.shape(&c, l.size) {
		return Clue{}, errors.New("its cells or digits do not fit its kind on this board")
	}
	return c, nil
}

// A valueRange bounds a clue's Value. A Value of 0 stands for the usual one.
type valueRange struct {
	min, max, usual int
}

// values is for a range that is the same at every size.
func values(min, max, usual int) func(size int) valueRange {
	return func(int) valueRange { return valueRange{min, max, usual} }
}

func upToSize(size int) valueRange    { return valueRange{1, size, 0} }
func whisperGaps(size int) valueRange { return valueRange{1, maxSize, (size + 1) / 2} }
func lockoutGaps(size int) valueRange { return valueRange{1, maxSize, size / 2} }

// A shape reports whether a clue's cells fit its kind. If they do, it has put
// them in standard order.
type shape func(c *Clue, size int) bool

// asSet is for different cells in any order.
func asSet(c *Clue, _ int) bool {
	slices.SortFunc(c.Cells, compareCells)
	count := len(c.Cells)
	return count > 0 && len(slices.Compact(c.Cells)) == count
}

func asOneCell(c *Clue, _ int) bool     { return len(c.Cells) == 1 }
func asTwoCells(c *Clue, size int) bool { return len(c.Cells) == 2 && asSet(c, size) }

func asOrderedPair(c *Clue, _ int) bool { return len(c.Cells) == 2 && c.Cells[0] != c.Cells[1] }

func asCorner(c *Clue, size int) bool {
	slices.Sort(c.Digits)
	digitsFit := c.Digits[0] >= 1 && slices.Max(c.Digits) <= size
	return digitsFit && len(c.Digits) <= 4 && len(c.Cells) <= 4 && asSet(c, size)
}

func asCellAndNeighbours(c *Clue, _ int) bool {
	if len(c.Cells) == 0 || len(c.Cells) > 5 {
		return false
	}
	slices.SortFunc(c.Cells[1:], compareCells)
	return !slices.Contains(c.Cells[1:], c.Cells[0])
}

func asExemptPairs(c *Clue, _ int) bool {
	if len(c.Cells)%2 != 0 {
		return false
	}
	pairs := slices.Collect(slices.Chunk(c.Cells, 2))
	for _, pair := range pairs {
		slices.SortFunc(pair, compareCells)
	}
	slices.SortFunc(pairs, compareCellLists)
	c.Cells = slices.Concat(slices.CompactFunc(pairs, slices.Equal)...)
	return true
}

// asDirectedLine is for a line with a start. Like any line, it may cross itself.
func asDirectedLine(c *Clue, _ int) bool { return len(c.Cells) >= 2 && len(c.Cells) <= maxCells }

func asBulbAndShaft(c *Clue, size int) bool { return len(c.Cells) > c.Value && asDirectedLine(c, size) }

// asLine is for a line that means the same from either end.
func asLine(c *Clue, size int) bool {
	reversed := slices.Clone(c.Cells)
	slices.Reverse(reversed)
	if compareCellLists(reversed, c.Cells) < 0 {
		c.Cells = reversed
	}
	return asDirectedLine(c, size)
}

func asLineWithMiddle(c *Clue, size int) bool { return len(c.Cells) >= 3 && asLine(c, size) }
func asLineOfThirds(c *Clue, size int) bool   { return size%3 == 0 && asLine(c, size) }

func asWholeDiagonal(c *Clue, size int) bool {
	return crossesBoard(c.Cells, size, []Cell{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}})
}

func asWholeRowOrColumn(c *Clue, size int) bool {
	return crossesBoard(c.Cells, size, []Cell{{0, 1}, {0, -1}, {1, 0}, {-1, 0}})
}

// crossesBoard reports whether cells run from edge to edge by one of the steps.
func crossesBoard(cells []Cell, size int, steps []Cell) bool {
	return len(cells) > 0 && slices.ContainsFunc(steps, func(step Cell) bool {
		before, next := cells[0].plus(Cell{-step.Row, -step.Col}), cells[0]
		for _, c := range cells {
			if c != next || !c.within(size) {
				return false
			}
			next = c.plus(step)
		}
		return !before.within(size) && !next.within(size)
	})
}

// asIndexerLine also names the clue by the way that it runs.
func asIndexerLine(c *Clue, size int) bool {
	if !asWholeRowOrColumn(c, size) {
		return false
	}
	c.Kind = RowIndexer
	if c.Cells[0].Row == c.Cells[1].Row {
		c.Kind = ColumnIndexer
	}
	return true
}

// asCopies orders a clone's lists by their least cell, and the places within
// them by the first list.
func asCopies(c *Clue, _ int) bool {
	if len(c.Cells) == 0 || len(c.Cells) > maxCells || len(c.Cells)%c.Value != 0 {
		return false
	}
	lists := slices.Collect(slices.Chunk(c.Cells, len(c.Cells)/c.Value))
	slices.SortStableFunc(lists, func(a, b []Cell) int {
		return compareCells(slices.MinFunc(a, compareCells), slices.MinFunc(b, compareCells))
	})
	places := transpose(lists)
	slices.SortFunc(places, compareCellLists)
	c.Cells = slices.Concat(transpose(places)...)
	return true
}

func transpose[C any](lists [][]C) [][]C {
	transposed := make([][]C, len(lists[0]))
	for _, list := range lists {
		for i, cell := range list {
			transposed[i] = append(transposed[i], cell)
		}
	}
	return transposed
}
