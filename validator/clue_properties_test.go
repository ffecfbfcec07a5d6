package validator

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// canBeMet tries every digit in each of the blanks.
func canBeMet(b Board, c Clue, blanks []Cell) bool {
	if len(blanks) == 0 {
		return obviouslyHolds(b, c)
	}
	for digit := 1; digit <= b.Size(); digit++ {
		if canBeMet(b.WithDigit(blanks[0], digit), c, blanks[1:]) {
			return true
		}
	}
	return false
}

func TestViolationsAgreeWithTheObviousChecker(t *testing.T) {
	rng := seeded(20)
	var grids []Board
	for _, size := range []int{4, 6, 6, 9, 9, 9, 12, 16} {
		grids = append(grids, randomGrid(t, rng, size))
	}
	for _, kind := range everyKind {
		outcomes := map[bool]int{}
		for range 30 + rounds(120) {
			grid := grids[rng.IntN(len(grids))]
			c, ok := randomClue(rng, kind, grid)
			if !ok {
				continue
			}
			grid.rules = withClues(t, grid.rules, c)
			if kind.IsNegative() {
				outcomes[wantBannedPairs(t, erase(rng, scatter(rng, grid, rng.IntN(3)), 3), c)]++
			} else {
				outcomes[wantRightVerdicts(t, rng, grid, c)]++
			}
		}
		if len(outcomes) != 2 {
			t.Errorf("%s: boards by whether the clue is broken: %v; want some of each", kind, outcomes)
		}
	}
}

func wantBannedPairs(t *testing.T, b Board, c Clue) (broken bool) {
	t.Helper()
	var got [][]Cell
	for _, v := range Check(b).Violations() {
		got = append(got, v.Cells)
	}
	if want := obviousBannedPairs(b, c); !slices.EqualFunc(got, want, slices.Equal) {
		t.Fatalf("%v on %v: got the pairs %v, want %v", c, b, got, want)
	}
	return got != nil
}

// wantRightVerdicts changes some of a clue's digits, and then clears them one
// by one. Full, it is broken just when it does not hold; with blanks, only if
// no digits would make it hold.
func wantRightVerdicts(t *testing.T, rng *rand.Rand, b Board, c Clue) (broken bool) {
	t.Helper()
	anyCell := func() Cell { return c.Cells[rng.IntN(len(c.Cells))] }
	for range rng.IntN(3) {
		first, second := anyCell(), anyCell()
		if c.Kind == Sandwich { // which means nothing without one 1 and one N
			b = b.WithDigit(first, b.Digit(second)).WithDigit(second, b.Digit(first))
		} else {
			b = b.WithDigit(first, 1+rng.IntN(b.Size()))
		}
	}
	report := Check(b)
	broken = !obviouslyHolds(b, c)
	if got := report.Violations(); (len(got) == 1) != broken || len(got) > 1 || broken && report.Status() != Invalid {
		t.Fatalf("%v on %v: got %+v and %s; want broken = %v", c, b, got, report.Status(), broken)
	}
	var blanks []Cell
	for range min(3, 24/b.Size()) {
		blanks = withoutRepeats(append(blanks, anyCell()))
		b = b.WithDigit(blanks[len(blanks)-1], 0)
		if got := Check(b).Violations(); got != nil && canBeMet(b, c, blanks) {
			t.Fatalf("%v on %v can still be met, but got %+v", c, b, got)
		}
	}
	return broken
}

// Each round lists the solutions of a board without clues, and keeps those that
// the obvious checker passes. With the clues, the solver must find just those.
func TestSolutionsWithCluesAgreeWithBruteForce(t *testing.T) {
	const limit = 300
	rng, outcomes := seeded(21), map[int]int{}
	for _, test := range []struct{ size, blanks, rounds int }{{4, 16, 15}, {6, 28, 30}, {9, 55, 20}, {16, 125, 3}} {
		for range rounds(test.rounds) {
			grid := randomGrid(t, rng, test.size)
			b := erase(rng, grid, test.blanks)
			all := solve(t, b, limit).solutions
			for len(all) == limit {
				c := randomCell(rng, test.size)
				b = b.WithDigit(c, grid.Digit(c))
				all = solve(t, b, limit).solutions
			}
			for _, kind := range everyKind {
				b.rules = withClues(t, b.rules, randomClues(rng, kind, grid)...)
				clues := b.Rules().Clues()
				want := slices.DeleteFunc(slices.Clone(all), func(solution Board) bool {
					return slices.ContainsFunc(clues, func(c Clue) bool { return !obviouslyHolds(solution, c) })
				})
				got, err := Solutions(t.Context(), b, math.MaxInt)
				if err != nil || !slices.Equal(sorted(got), sorted(want)) {
					t.Fatalf("%v with %v: %d solutions, want %d (error: %v)", b, clues, len(got), len(want), err)
				}
				outcomes[min(len(got), 2)]++
			}
		}
	}
	if len(outcomes) != 3 {
		t.Errorf("boards by their number of solutions: %v; want some with 0, 1 and 2 or more", outcomes)
	}
}

// randomClues returns a few clues of one kind, and perhaps one of another.
func randomClues(rng *rand.Rand, kind ClueKind, grid Board) (clues []Clue) {
	kinds := slices.Repeat([]ClueKind{kind}, 1+rng.IntN(3))
	if rng.IntN(2) == 0 {
		kinds = append(kinds, everyKind[rng.IntN(len(everyKind))])
	}
	for _, kind := range kinds {
		if c, ok := randomClue(rng, kind, grid); ok {
			clues = append(clues, c)
		}
	}
	return clues
}
