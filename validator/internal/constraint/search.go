package constraint

import "context"

// Search passes each solution to found, once, until found returns false. The
// slice is good only during that call. Search returns the number of steps that
// it took, and the context's error if that ended it.
func (m *Model) Search(ctx context.Context, found func(digits []uint8) bool) (steps int, err error) {
	if err := m.enforceEquations(ctx); err != nil || m.impossible {
		return 0, err
	}
	s := search{state: newState(m), found: found}
	s.brancher = newBrancher(m, s.state)
	if s.propagate(ctx) {
		s.explore(ctx, m.interchangeable)
	}
	return s.steps, s.err
}

type search struct {
	*state
	brancher         brancher
	found            func([]uint8) bool
	steps, solutions int
}

// explore reports the solutions of the current grid, and whether the search is
// to go on. The interchangeable digits can trade places in any of them.
func (s *search) explore(ctx context.Context, interchangeable Digits) bool {
	for s.err == nil {
		if s.err = ctx.Err(); s.err != nil {
			break
		}
		s.steps++
		cell, digit, open := s.brancher.choose(&s.grid)
		if !open {
			return s.report()
		}
		saved, solutions := s.grid, s.solutions
		if s.try(ctx, cell, digit, &saved) && !s.explore(ctx, interchangeable&^digit) {
			return false
		}
		if digit&interchangeable != 0 && s.solutions == solutions {
			digit = interchangeable // the others would fail in the same way
		} else {
			interchangeable &^= digit
		}
		s.grid = saved
		if saved[cell]&^digit == 0 || !s.try(ctx, cell, ^digit, &saved) {
			break
		}
	}
	return s.err == nil
}

// try keeps only some of a cell's candidates, and reports whether that leads to
// no contradiction.
func (s *search) try(ctx context.Context, cell Cell, digits Digits, before *grid) bool {
	s.keep(cell, digits)
	if s.propagate(ctx) {
		return true
	}
	s.brancher.noteContradiction(before, &s.grid)
	return false
}

func (s *search) report() bool {
	var digits [maxCells]uint8
	for cell, d := range s.grid[:s.size*s.size] {
		digits[cell] = uint8(d.min())
	}
	s.solutions++
	return s.found(digits[:s.size*s.size])
}
