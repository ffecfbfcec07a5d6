package learn

import (
	"iter"
	"slices"
)

// Digits that are nowhere on a board can trade places in any solution, so the
// search would have to refute each dead end once for every order of them. It
// keeps to the solutions in which one group has them in rising order, and
// makes the others from those.

// unusedDigits returns the digits that are nowhere on the board, rising.
func (p *Puzzle) unusedDigits() (unused []uint8) {
	for digit := uint8(1); int(digit) <= p.Size; digit++ {
		if !slices.Contains(p.Digits, digit) {
			unused = append(unused, digit)
		}
	}
	return unused
}

// risingOrder returns clauses which say that, within the fullest group, each
// unused digit comes later than the one before it.
func (p *Puzzle) risingOrder(unused []uint8) (clauses [][]literal) {
	group := p.fullestGroup()
	for n := 1; n < len(unused); n++ {
		for i, cell := range group {
			clauses = append(clauses, append(p.anyPlace(group[:i], unused[n-1]), p.holds(cell, unused[n]).not()))
		}
	}
	return clauses
}

// fullestGroup returns, of the groups that hold every digit in a solution, the
// one with the most digits now.
func (p *Puzzle) fullestGroup() (fullest []uint8) {
	most := 0
	for _, group := range p.Groups {
		filled := 0
		for _, cell := range group {
			filled += int(min(p.Digits[cell], 1))
		}
		if len(group) == p.Size && filled >= most {
			fullest, most = group, filled
		}
	}
	return fullest
}

// relabellings yields a solution with some digits in each of their orders. It
// changes the solution in place, and has restored it after the last.
func relabellings(solution, digits []uint8) iter.Seq[[]uint8] {
	return func(yield func([]uint8) bool) {
		if len(digits) < 2 {
			yield(solution)
			return
		}
		for _, other := range digits {
			swapDigits(solution, digits[0], other)
			for relabelled := range relabellings(solution, digits[1:]) {
				if !yield(relabelled) {
					return
				}
			}
			swapDigits(solution, digits[0], other)
		}
	}
}

func swapDigits(solution []uint8, a, b uint8) {
	for i, digit := range solution {
		switch digit {
		case a:
			solution[i] = b
		case b:
			solution[i] = a
		}
	}
}
