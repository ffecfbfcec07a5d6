package learn

import "slices"

// A Puzzle is a board as the search needs it.
type Puzzle struct {
	Size   int       // the number of digits
	Digits []uint8   // for each cell, from 1 to Size, or 0 for a blank
	Groups [][]uint8 // the sets of cells in which no digit may repeat; some must have Size cells

	// Matches are pairs of sets of cells that hold the same digits in every
	// solution. They follow from the groups, and only shorten the search.
	Matches [][2][]uint8
}

// A literal says "this cell holds this digit" if it is even. The odd number
// after it says the opposite.
type literal int32

func (l literal) not() literal    { return l ^ 1 }
func (l literal) variable() int   { return int(l >> 1) }
func (l literal) isPlacing() bool { return l&1 == 0 }

// holds returns the literal that puts a digit in a cell.
func (p *Puzzle) holds(cell, digit uint8) literal {
	return literal(int(cell)*p.Size+int(digit)-1) << 1
}

// placing returns the cell and the digit that a literal speaks of.
func (p *Puzzle) placing(l literal) (cell, digit uint8) {
	return uint8(l.variable() / p.Size), uint8(l.variable()%p.Size + 1)
}

// peers returns, for each cell, the other cells that share a group with it.
func (p *Puzzle) peers() [][]uint8 {
	peers := make([][]uint8, len(p.Digits))
	for _, group := range p.Groups {
		for _, cell := range group {
			for _, other := range group {
				if other != cell && !slices.Contains(peers[cell], other) {
					peers[cell] = append(peers[cell], other)
				}
			}
		}
	}
	return peers
}

// requirements returns the clauses that every solution meets: each cell has a
// digit, each digit has a place in each group that is as large as a row, and a
// digit on one side of a match has a place on the other.
func (p *Puzzle) requirements() (clauses [][]literal) {
	for cell := range p.Digits {
		clauses = append(clauses, p.anyDigit(uint8(cell)))
	}
	for digit := uint8(1); int(digit) <= p.Size; digit++ {
		for _, group := range p.Groups {
			if len(group) == p.Size {
				clauses = append(clauses, p.anyPlace(group, digit))
			}
		}
		for _, match := range p.Matches {
			for side, cells := range match {
				for _, cell := range cells {
					clauses = append(clauses, append(p.anyPlace(match[1-side], digit), p.holds(cell, digit).not()))
				}
			}
		}
	}
	return clauses
}

// anyDigit returns the clause that a cell holds some digit.
func (p *Puzzle) anyDigit(cell uint8) []literal {
	literals := make([]literal, p.Size)
	for d := range literals {
		literals[d] = p.holds(cell, uint8(d+1))
	}
	return literals
}

// anyPlace returns the clause that one of some cells holds a digit.
func (p *Puzzle) anyPlace(cells []uint8, digit uint8) []literal {
	literals := make([]literal, len(cells), len(cells)+1)
	for n, cell := range cells {
		literals[n] = p.holds(cell, digit)
	}
	return literals
}
