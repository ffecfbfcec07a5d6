package validator

import "math/bits"

// A DeadEnd is a plain reason why a valid board has no solution. If Digit is 0,
// Cell is a blank with no digit left. Otherwise Digit has no place in the group
// named by Kind and Index.
type DeadEnd struct {
	Cell  Cell
	Digit int
	Kind  Kind
	Index int // among the groups of its kind, in reading order, from 0
}

// FindDeadEnd returns the first dead end on a board, cells before groups. It
// looks only at the digits that are there and deduces no others, so that it
// gives none away. A board without a dead end may still have no solution.
func FindDeadEnd(b Board) (DeadEnd, bool) {
	l := b.rules.layout()
	options := b.options()
	for i := range b.cells() {
		if options[i] == 0 {
			return DeadEnd{Cell: l.cell(i)}, true
		}
	}
	for _, g := range l.groups {
		if len(g.cells) < l.size {
			continue // it need not hold every digit
		}
		homeless := l.allDigits()
		for _, i := range g.cells {
			homeless &^= options[i]
		}
		if homeless != 0 {
			return DeadEnd{Digit: bits.TrailingZeros32(homeless), Kind: g.kind, Index: g.index}, true
		}
	}
	return DeadEnd{}, false
}

// options sets bit d for each digit d that a cell may hold: its own, or for a
// blank, any that is in none of its groups.
func (b *Board) options() (options [maxCells]uint32) {
	l := b.rules.layout()
	var seen [maxCells]uint32
	for _, g := range l.groups {
		var digits uint32
		for _, i := range g.cells {
			digits |= 1 << b.digits[i]
		}
		for _, i := range g.cells {
			seen[i] |= digits
		}
	}
	for i, digit := range b.cells() {
		if digit == 0 {
			options[i] = l.allDigits() &^ seen[i]
		} else {
			options[i] = 1 << digit
		}
	}
	return options
}

// allDigits sets bit d for each digit d of the board.
func (l *layout) allDigits() uint32 { return (1<<l.size - 1) << 1 }
