package cells

import (
	"context"
	"slices"

	"sudokubot/validator"
)

// minGivens is the fewest that a proper puzzle has, or about that for a rare size.
func (b *board) minGivens() int {
	if fewest, known := map[int]int{4: 4, 6: 8, 9: 17, 16: 55}[b.size]; known {
		return fewest
	}
	return len(b.cells) / 5
}

// withGivens marks the givens among digits if a style sets them apart and they make
// a proper puzzle. Each cue may find further entries. It never changes a digit.
func (b *board) withGivens(ctx context.Context, digits validator.Board) validator.Board {
	ctx, cancel := context.WithTimeout(ctx, solveTime)
	defer cancel()
	marked, roles := digits, make([]role, len(b.cells))
	// A cue is one way in which givens may be set apart. It returns nil if the board does not use it.
	var cues []func() (roleOf func(*cell) role)
	if b.hasHandwriting {
		cues = append(cues, b.byHandwriting)
	} else if b.byInk {
		cues = append(cues, b.byHue, b.byShade, b.byTone, b.byWeight) // a weight is the least reliable
	}
	for _, cue := range cues {
		roleOf := cue()
		if roleOf == nil {
			continue
		}
		for i := range b.cells {
			if c := &b.cells[i]; c.filled() {
				roles[i] = max(roles[i], roleOf(c))
			}
		}
		if puzzle, ok := b.findPuzzle(ctx, digits, roles); ok && puzzle.Empty() > digits.Empty() {
			marked, _ = digits.WithGivens(puzzle) // they are some of its digits
		}
	}
	return marked
}

// lacksGivens reports whether a screenshot has coloured entries, and far too few other digits for a classic puzzle.
func (b *board) lacksGivens() bool {
	const minSaturation = 40
	entries := b.count(func(c *cell) bool { return c.filled() && c.style.saturation() > minSaturation && !c.style.isRed() })
	return b.byInk && entries > 0 && b.count(func(c *cell) bool { return c.state != blank })-entries < b.minGivens()*3/4
}

// findPuzzle settles the doubtful roles. A wrong digit is an entry. A right one changes
// no verdict, so it is a given if it looks like one or the puzzle needs it.
func (b *board) findPuzzle(ctx context.Context, digits validator.Board, roles []role) (validator.Board, bool) {
	puzzle, sure := digits, digits
	var doubtful []validator.Cell
	for i, role := range roles {
		if role == entry {
			puzzle = puzzle.WithDigit(b.place(i), 0)
		} else if role > given {
			doubtful = append(doubtful, b.place(i))
		}
		if role != given {
			sure = sure.WithDigit(b.place(i), 0)
		}
	}
	if len(b.cells)-sure.Empty() < b.minGivens()/2 {
		return puzzle, false
	}
	solution, ok := OnlySolution(ctx, sure)
	// An unsure cell may be a given. Without it, a wrong entry might complete another puzzle.
	if !ok && !b.hasHandwriting && b.count((*cell).unsure) == 0 {
		solution, ok = solveDespiteOne(ctx, puzzle, doubtful)
	}
	if !ok {
		return puzzle, false
	}
	for _, at := range doubtful {
		if puzzle.Digit(at) != solution.Digit(at) {
			puzzle = puzzle.WithDigit(at, 0)
		}
	}
	for _, at := range slices.DeleteFunc(doubtful, func(at validator.Cell) bool { return roles[at.Row*b.size+at.Col] != unknown }) {
		if _, proper := OnlySolution(ctx, puzzle.WithDigit(at, 0)); proper {
			puzzle = puzzle.WithDigit(at, 0)
		}
	}
	return puzzle, true
}

// solveDespiteOne solves a puzzle in which one of some digits may be a wrong entry.
// It reports false unless there is one way to do that.
func solveDespiteOne(ctx context.Context, puzzle validator.Board, doubtful []validator.Cell) (validator.Board, bool) {
	solution, ok := OnlySolution(ctx, puzzle)
	if ok {
		return solution, true
	}
	found := 0
	for _, at := range doubtful {
		if without, ok := OnlySolution(ctx, puzzle.WithDigit(at, 0)); ok {
			solution, found = without, found+1
		}
	}
	return solution, found == 1
}
