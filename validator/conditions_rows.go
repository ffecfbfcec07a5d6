package validator

import (
	"slices"

	"sudokubot/validator/internal/constraint"
)

// These conditions span a whole row or column. A search may rely on its digits
// being distinct. A check may not: a repeat there is a conflict, and need not
// break the clue as well.

func sandwich(c placedClue) []condition { return []condition{sandwichSum(c)} }

type sandwichSum placedClue

func (c sandwichSum) check(b *Board) *Violation {
	lowest, highest := b.holding(1, c.cells), b.holding(c.size, c.cells)
	if len(lowest) != 1 || len(highest) != 1 {
		return nil
	}
	i, j := slices.Index(c.cells, lowest[0]), slices.Index(c.cells, highest[0])
	return hasTotal(c.cells[min(i, j)+1:max(i, j)], c.value).check(b)
}

func (c sandwichSum) constrain(m *constraint.Model) {
	var splits []constraint.Split
	for j, last := range c.cells {
		for i, first := range c.cells[:j] {
			splits = append(splits, constraint.Split{
				Marked: []uint8{first, last}, Digits: constraint.Only(1) | constraint.Only(c.size),
				Summed: c.cells[i+1 : j], Sum: c.value,
			})
		}
	}
	m.OneSplit(c.cells, splits)
	m.GuessFirst(splits[0].Digits)
}

func xSum(c placedClue) []condition { return []condition{leadingSum(c)} }

type leadingSum placedClue

func (c leadingSum) check(b *Board) *Violation {
	if x := b.at(c.cells[0]); x != 0 {
		return hasTotal(c.cells[:x], c.value).check(b)
	}
	return nil
}

func (c leadingSum) constrain(m *constraint.Model) {
	var splits []constraint.Split
	for x := 1; x <= c.size; x++ {
		splits = append(splits, constraint.Split{
			Marked: c.cells[:1], Digits: constraint.Only(x),
			Summed: c.cells[1:x], Sum: c.value - x,
		})
	}
	m.OneSplit(c.cells, splits)
}

func indexer(c placedClue) []condition      { return []condition{pointsToValue{c, c.cells[c.value-1]}} }
func numberedRoom(c placedClue) []condition { return []condition{pointsToValue{c, c.cells[0]}} }

// pointsToValue demands that the digit in pointer be the place of the clue's value.
type pointsToValue struct {
	placedClue
	pointer uint8
}

func (c pointsToValue) check(b *Board) *Violation {
	place := b.at(c.pointer)
	if place == 0 {
		return nil
	}
	if target := c.cells[place-1]; b.at(target) != 0 && b.at(target) != c.value {
		return &Violation{Fault: MissingDigit, Digit: c.value, At: b.cellsAt(target)}
	}
	return nil
}

func (c pointsToValue) constrain(m *constraint.Model) {
	for i, target := range c.cells {
		m.Relate(c.pointer, target, constraint.NewRelation(c.size, func(x, y int) bool {
			return (x == i+1) == (y == c.value)
		}))
	}
}

func skyscraper(c placedClue) []condition { return []condition{visibleCount(c)} }

type visibleCount placedClue

// check counts up to the first blank, or to the greatest digit, which hides the rest.
func (c visibleCount) check(b *Board) *Violation {
	seen, tallest, end := 0, 0, 0
	for ; end < len(c.cells) && tallest < c.size && b.at(c.cells[end]) != 0; end++ {
		if digit := b.at(c.cells[end]); digit > tallest {
			seen, tallest = seen+1, digit
		}
	}
	toCome := min(c.size-tallest, len(c.cells)-end) // at most
	switch {
	case seen <= c.value && c.value <= seen+toCome:
		return nil
	case toCome == 0:
		return &Violation{Fault: WrongTotal, At: b.cellsAt(c.cells[:end]...), Found: seen, Want: c.value}
	}
	return unsatisfiable()
}

func (c visibleCount) constrain(m *constraint.Model) { m.Visible(c.cells, c.value) }
