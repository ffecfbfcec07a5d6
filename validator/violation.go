package validator

import "slices"

// A Violation is a broken clue: no digits in its blank cells could satisfy it.
type Violation struct {
	Clue  Clue
	Cells []Cell // all the clue's cells, each once; for a negative rule, the one pair

	// Fault says what is wrong, and which of the fields below are set.
	Fault       Fault
	At          []Cell
	Digit       int
	Found, Want int
}

// A Fault is the way in which a clue is broken.
type Fault string

// The faults. Any kind of clue may be Unsatisfiable, and later versions may
// name a fault more closely.
const (
	// RepeatedDigit: Digit is in each cell of At, and may not repeat.
	RepeatedDigit Fault = "repeated-digit"

	// WrongPair: the digits in the two cells of At, which are in the clue's
	// order, do not go together.
	WrongPair Fault = "wrong-pair"

	// WrongTotal: the cells of At are filled and add up to Found, not Want. Want
	// is the clue's Value, or what its other cells call for: an arrow's bulb, a
	// double arrow's ends, another piece or pair of the line. For a skyscraper,
	// Found is the number of digits seen.
	WrongTotal Fault = "wrong-total"

	// MissingDigit: a quadruple has no room left for Digit, or the one cell of At
	// should hold Digit because an indexer points to it.
	MissingDigit Fault = "missing-digit"

	// Unsatisfiable: the digits break the clue in some other way, or leave no way
	// to finish it.
	Unsatisfiable Fault = "unsatisfiable"
)

// Violations lists the broken clues, in the order of [Rules.Clues]. A negative
// rule is listed once for each pair that breaks it.
func (r Report) Violations() []Violation {
	if !r.violated {
		return nil
	}
	return r.board.violations()
}

// violations takes a copy of the board, which goes to the heap, so that a
// caller's does not have to.
func (b Board) violations() (all []Violation) {
	for _, c := range b.rules.layout().clues {
		c = c.clone()
		for _, condition := range b.rules.layout().conditions(c) {
			v := condition.check(&b)
			if v == nil {
				continue
			}
			v.Clue = c
			if !c.Kind.IsNegative() {
				v.Cells = withoutRepeats(c.Cells)
				all = append(all, *v)
				break // one fault is enough
			}
			v.Cells = slices.Clone(v.At)
			all = append(all, *v)
		}
	}
	return all
}
