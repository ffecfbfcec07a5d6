package validator

import "math/bits"

// A Status is the verdict on a board.
type Status string

// A board has exactly one of these.
const (
	Invalid    Status = "invalid"    // a digit repeats, or a clue is broken
	Incomplete Status = "incomplete" // valid, and some cells are blank
	Solved     Status = "solved"     // valid, and every cell is filled
)

// A Conflict is one digit that repeats in one group.
type Conflict struct {
	Kind  Kind
	Index int // among the groups of its kind, in reading order, from 0
	Digit int
	Cells []Cell // two or more, in reading order
}

// A Report is the result of [Check].
type Report struct {
	board    Board
	repeated cellSet
	violated bool // a clue is broken
}

// Check finds the duplicates and the broken clues on a board. It does not
// allocate unless the rules have clues.
func Check(b Board) (r Report) {
	r.board = b
	if b.rules.custom != nil || !classicIsValid(&r.board.digits) {
		r.repeated = repeatedCells(&r.board)
		r.violated = len(b.rules.layout().clues) > 0 && len(r.board.violations()) > 0
	}
	return r
}

// repeatedCells returns the cells whose digit repeats in some group.
func repeatedCells(b *Board) (repeated cellSet) {
	for _, g := range b.rules.layout().groups {
		digits := b.repeatedDigits(g)
		if digits == 0 {
			continue
		}
		for _, i := range g.cells {
			if digits>>b.digits[i]&1 != 0 {
				repeated.add(int(i))
			}
		}
	}
	return repeated
}

// repeatedDigits sets bit d for each digit d that is in the group twice.
func (b *Board) repeatedDigits(g group) uint32 {
	var once, twice uint32
	for _, i := range g.cells {
		bit := uint32(1) << b.digits[i]
		twice |= once & bit
		once |= bit
	}
	return twice &^ 1 // blanks may repeat
}

// digitCounters gives each digit a four-bit counter in one word, so that the sum over
// a group counts all nine digits at once.
var digitCounters = [256]uint64{0, 1, 1 << 4, 1 << 8, 1 << 12, 1 << 16, 1 << 20, 1 << 24, 1 << 28, 1 << 32}

// classicIsValid is the fast path for the common case: a yes or no for classic
// 9x9 rules, without a branch that depends on the digits.
func classicIsValid(digits *[maxCells]uint8) bool {
	const twoOrMore = 0xEEEEEEEEE
	var counts uint64
	var columns [9]uint64
	for band := range 3 {
		var left, middle, right uint64
		for row := range 3 {
			d := (*[9]uint8)(digits[band*27+row*9:])
			l := countThree(d, &columns, 0)
			m := countThree(d, &columns, 3)
			r := countThree(d, &columns, 6)
			counts |= l + m + r
			left, middle, right = left+l, middle+m, right+r
		}
		counts |= left | middle | right
	}
	for _, column := range &columns {
		counts |= column
	}
	return counts&twoOrMore == 0
}

// countThree adds three cells of a row to their columns and returns their sum.
func countThree(row *[9]uint8, columns *[9]uint64, at int) uint64 {
	a, b, c := digitCounters[row[at]], digitCounters[row[at+1]], digitCounters[row[at+2]]
	columns[at] += a
	columns[at+1] += b
	columns[at+2] += c
	return a + b + c
}

// Valid reports whether no digit repeats and no clue is broken. A valid board
// need not be solvable.
func (r Report) Valid() bool { return r.repeated == cellSet{} && !r.violated }

// Status says whether the board is invalid, incomplete or solved.
func (r Report) Status() Status {
	switch {
	case !r.Valid():
		return Invalid
	case r.board.Empty() > 0:
		return Incomplete
	}
	return Solved
}

// InConflict reports whether a cell's digit repeats in any of its groups.
// It panics if the cell is off the board.
func (r Report) InConflict(c Cell) bool {
	return r.repeated.has(r.board.rules.layout().index(c))
}

// Conflicts lists each repeated digit of each group: rows first, then columns,
// then boxes or regions, then the extra rules; within a group, by digit.
func (r Report) Conflicts() []Conflict {
	if r.repeated == (cellSet{}) {
		return nil
	}
	var conflicts []Conflict
	for _, g := range r.board.rules.layout().groups {
		for digits := r.board.repeatedDigits(g); digits != 0; digits &= digits - 1 {
			digit := bits.TrailingZeros32(digits)
			conflicts = append(conflicts, Conflict{g.kind, g.index, digit, r.board.cellsAt(r.board.holding(digit, g.cells)...)})
		}
	}
	return conflicts
}
