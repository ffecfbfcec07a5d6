package validator

import (
	"cmp"
	"fmt"
	"slices"
)

// The limits of [Rules.WithClues].
const (
	MaxClues     = 1000
	MaxClueCells = 10_000 // of all clues together; a negative rule counts for the whole board too
)

// A Clue is a rule with a place: a cage, a line, a dot, a sum outside the grid.
// Each [ClueKind] says what it makes of the fields; those that it does not
// mention are zero.
//
// Only Cells says where a clue is. So to turn or mirror a clue, move each of
// its cells and keep their order.
type Clue struct {
	Kind   ClueKind
	Cells  []Cell
	Value  int // from 0 to 4096
	Digits []int
}

// A ClueKind says which rule a [Clue] stands for.
type ClueKind string

// The kinds of clue. N is the size of the board. Digits may repeat within a
// clue unless it says otherwise. A Value of 0 stands for the default, where
// there is one.
const (
	// Cells are a set, in any order.

	Killer      ClueKind = "killer"       // no digit repeats; they add up to Value, unless that is 0
	Sum         ClueKind = "sum"          // the digits add up to Value
	ExtraRegion ClueKind = "extra-region" // no digit repeats
	Disjoint    ClueKind = "disjoint"     // no digit repeats; one clue for each place in a box
	Quadruple   ClueKind = "quadruple"    // up to four cells hold all of Digits, each as often as it is listed

	// Cells are one cell.

	Even ClueKind = "even"
	Odd  ClueKind = "odd"

	// Cells are the marked cell, and then the neighbours that it is compared
	// with. Neighbours with the same mark are left out.

	Minimum ClueKind = "minimum" // the first digit is less than each other one
	Maximum ClueKind = "maximum" // the first digit is greater than each other one

	// Cells are the two cells beside a mark.

	KropkiWhite ClueKind = "kropki-white" // the digits differ by Value (default 1)
	KropkiBlack ClueKind = "kropki-black" // one digit is Value times the other (default 2)
	X           ClueKind = "x"            // the digits add up to Value, which is 10
	V           ClueKind = "v"            // the digits add up to Value, which is 5

	// Cells are the two cells beside a sign, the one at its open end first.

	GreaterThan ClueKind = "greater-than" // the first digit is greater than the second

	// The negative rules bind every two cells that share a side. Cells lists the
	// pairs that are exempt, two by two: none is exempt unless it is listed,
	// whatever its mark. Each banned number takes a clue of its own.

	Nonconsecutive ClueKind = "nonconsecutive" // the digits do not differ by Value (default 1)
	NegativeRatio  ClueKind = "negative-ratio" // neither is Value times the other (default 2)
	NegativeXV     ClueKind = "negative-xv"    // the digits do not add up to Value

	// Cells are a line, from its bulb. Each branch or shaft is a clue of its own.

	Thermo     ClueKind = "thermo"      // each digit is greater than the one before
	SlowThermo ClueKind = "slow-thermo" // no digit is less than the one before
	Arrow      ClueKind = "arrow"       // the first Value cells (default 1, at most 3) spell the sum of the rest, units last

	// Cells are a line, from either end. A loop ends with its first cell again.

	Whisper     ClueKind = "whisper"      // neighbours differ by at least Value (default N/2, rounded up)
	Renban      ClueKind = "renban"       // the digits are a run without repeats, in any order
	Nabner      ClueKind = "nabner"       // no two digits are equal or consecutive
	Palindrome  ClueKind = "palindrome"   // the digits read the same from both ends
	RegionSum   ClueKind = "region-sum"   // the pieces between region borders have one sum; if Value is 1, all of a region's cells are one piece
	Between     ClueKind = "between"      // the inner digits lie strictly between the ends
	Lockout     ClueKind = "lockout"      // the ends differ by at least Value (default N/2, rounded down); the inner digits lie strictly outside them
	Entropic    ClueKind = "entropic"     // any three in a row are one low, one middle and one high; 3 must divide N
	Modular     ClueKind = "modular"      // any three in a row leave different remainders when divided by 3
	Parity      ClueKind = "parity"       // odd and even digits alternate
	Zipper      ClueKind = "zipper"       // pairs equally far from the middle have one sum: the middle digit, if there is one
	DoubleArrow ClueKind = "double-arrow" // the inner digits, of which there are some, add up to the sum of the ends

	// Cells are a whole diagonal, row or column, from the end where Value is
	// written outside the grid.

	LittleKiller ClueKind = "little-killer" // the diagonal adds up to Value
	Sandwich     ClueKind = "sandwich"      // the digits between 1 and N add up to Value, which may be 0
	XSum         ClueKind = "x-sum"         // the first X digits add up to Value, where X is the first
	Skyscraper   ClueKind = "skyscraper"    // Value digits are greater than all before them
	NumberedRoom ClueKind = "numbered-room" // cell number X holds Value, where X is the first digit

	// Cells are a whole row or column, and the marked cell is number Value of
	// them, from 1. If it holds D, then cell number D holds Value. Either name is
	// taken for either direction, so that a turned clue needs no new one.

	ColumnIndexer ClueKind = "column-indexer" // along a row
	RowIndexer    ClueKind = "row-indexer"    // along a column

	// Cells are Value lists (default 2) of one length, one after the other.

	Clone     ClueKind = "clone"      // the lists hold the same digits, place by place
	EqualSums ClueKind = "equal-sums" // the lists, which may share cells, have one sum: the lines of a magic square, say
)

// IsNegative reports whether the kind is one of the negative rules, which bind the whole board.
func (k ClueKind) IsNegative() bool {
	return k == Nonconsecutive || k == NegativeRatio || k == NegativeXV
}

// WithClues returns the rules with these clues in place of any that they had.
// It fails if a clue does not fit its kind or the board, or if there are more
// than [MaxClues] or [MaxClueCells] allow. A clue that no digits can satisfy is
// no error.
//
// The clues are copied into a standard form, so that the same puzzle always
// gives the same list: defaults are filled in, cells whose order means nothing
// are sorted, and the clues are sorted and kept once each.
func (r Rules) WithClues(clues []Clue) (Rules, error) {
	cells := 0
	for _, c := range clues {
		cells += len(c.Cells)
		if c.Kind.IsNegative() {
			cells += r.Size() * r.Size()
		}
	}
	if len(clues) > MaxClues || cells > MaxClueCells {
		return Rules{}, fmt.Errorf("%d clues with %d cells are too many; the limits are %d and %d", len(clues), cells, MaxClues, MaxClueCells)
	}
	l := r.layout()
	standard := make([]Clue, len(clues))
	for i, c := range clues {
		var err error
		if standard[i], err = l.standardClue(c); err != nil {
			return Rules{}, fmt.Errorf("clue %d (%.20s): %w", i+1, c.Kind, err)
		}
	}
	slices.SortFunc(standard, compareClues)
	return l.withClues(slices.CompactFunc(standard, equalClues)), nil
}

// Clues returns a copy of the clues, in the form that [Rules.WithClues] gave them.
func (r Rules) Clues() []Clue {
	var clues []Clue
	for _, c := range r.layout().clues {
		clues = append(clues, c.clone())
	}
	return clues
}

// ClueKinds returns the kinds of clue that the rules have, each once, sorted.
func (r Rules) ClueKinds() []ClueKind {
	var kinds []ClueKind
	for _, c := range r.layout().clues {
		if len(kinds) == 0 || kinds[len(kinds)-1] != c.Kind {
			kinds = append(kinds, c.Kind)
		}
	}
	return kinds
}

// clone returns a copy that shares no memory, with nil for an empty list.
func (c Clue) clone() Clue {
	c.Cells, c.Digits = append([]Cell(nil), c.Cells...), append([]int(nil), c.Digits...)
	return c
}

func compareClues(a, b Clue) int {
	return cmp.Or(
		cmp.Compare(a.Kind, b.Kind),
		slices.CompareFunc(a.Cells, b.Cells, compareCells),
		cmp.Compare(a.Value, b.Value),
		slices.Compare(a.Digits, b.Digits))
}

func equalClues(a, b Clue) bool { return compareClues(a, b) == 0 }
