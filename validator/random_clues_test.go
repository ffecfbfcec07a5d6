package validator

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

var everyKind = slices.Sorted(maps.Keys(clueKinds))

func withClues(t testing.TB, rules Rules, clues ...Clue) Rules {
	t.Helper()
	rules, err := rules.WithClues(clues)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// randomClue returns a clue in standard form. It prefers one that a full grid
// meets, since most clues that are drawn blindly rule out every grid.
// It reports false if the kind does not fit the size.
func randomClue(rng *rand.Rand, kind ClueKind, grid Board) (c Clue, ok bool) {
	for range 200 {
		standard, err := grid.rules.layout().standardClue(draftClue(rng, kind, grid))
		if err != nil {
			continue
		}
		if c, ok = standard, true; obviouslyHolds(grid, c) || rng.IntN(100) == 0 {
			break
		}
	}
	return c, ok
}

// draftClue may return a clue that does not fit its kind.
func draftClue(rng *rand.Rand, kind ClueKind, grid Board) Clue {
	size := grid.Size()
	c := Clue{Kind: kind, Cells: randomWalk(rng, size, 1+rng.IntN(size+1))}
	if values := clueKinds[kind].values; values != nil {
		c.Value = rng.IntN(min(values(size).max, size) + 1)
	}
	switch kind {
	case Killer, Sum, ExtraRegion, Disjoint:
		c.Cells = withoutRepeats(c.Cells)
	case LittleKiller:
		c.Cells = randomCrossing(rng, size, Cell{1 - 2*rng.IntN(2), 1 - 2*rng.IntN(2)})
	case Sandwich, XSum, Skyscraper, NumberedRoom, RowIndexer, ColumnIndexer:
		c.Cells = randomCrossing(rng, size, []Cell{{0, 1}, {0, -1}, {1, 0}, {-1, 0}}[rng.IntN(4)])
	case Quadruple:
		for range 1 + rng.IntN(len(c.Cells)) {
			c.Digits = append(c.Digits, grid.Digit(c.Cells[rng.IntN(len(c.Cells))]))
		}
	case Clone, EqualSums:
		c.Value = 2 + rng.IntN(2)
	case Nonconsecutive, NegativeRatio, NegativeXV:
		c.Cells, c.Value = nil, c.Value+1
		c.Cells = slices.Concat(obviousBannedPairs(grid, c)...)
	}
	switch kind {
	case Killer, Sum, LittleKiller:
		c.Value = rng.IntN(2) // with the sum below, right or one too high
		for _, cell := range c.Cells {
			c.Value += grid.Digit(cell)
		}
	case Sandwich, XSum:
		c.Value = rng.IntN(size * (size + 1) / 2)
	}
	return c
}

// randomWalk moves like a king. Now and then it crosses itself or closes a loop.
func randomWalk(rng *rand.Rand, size, length int) []Cell {
	cells := []Cell{randomCell(rng, size)}
	for len(cells) < length {
		from := cells[len(cells)-1]
		next := from.plus(Cell{rng.IntN(3) - 1, rng.IntN(3) - 1})
		if next.within(size) && next != from && (!slices.Contains(cells, next) || rng.IntN(20) == 0) {
			cells = append(cells, next)
		}
	}
	if length > 2 && rng.IntN(10) == 0 {
		cells = append(cells, cells[0])
	}
	return cells
}

func randomCrossing(rng *rand.Rand, size int, step Cell) (cells []Cell) {
	c, back := randomCell(rng, size), Cell{-step.Row, -step.Col}
	for c.plus(back).within(size) {
		c = c.plus(back)
	}
	for ; c.within(size); c = c.plus(step) {
		cells = append(cells, c)
	}
	return cells
}

// randomGrid returns a solved board, under rules that mostly have boxes.
func randomGrid(t testing.TB, rng *rand.Rand, size int) Board {
	t.Helper()
	for {
		rules := classic(t, size)
		if size <= 9 && rng.IntN(3) == 0 {
			rules = randomRules(t, rng, size)
		}
		if grids := solve(t, scatterValid(rng, Board{rules: rules}, size), 1).solutions; grids != nil {
			return grids[0]
		}
	}
}
