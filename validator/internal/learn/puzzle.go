package learn

import "slices"

// A Puzzle is a board as the search needs it.
type Puzzle struct {
	Size   int       // the number of digits
	Digits []uint8   // for each cell, from 1 to Size, or 0 for a blank
	Groups [][]uint8 // the sets of cells in which no digit may repeat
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
// digit, and each digit has a place in each group that is as large as a row.
func (p *Puzzle) requirements() [][]literal {
	var clauses [][]literal
	for cell := range p.Digits {
		digits := make([]literal, p.Size)
		for d := range digits {
			digits[d] = p.holds(uint8(cell), uint8(d+1))
		}
		clauses = append(clauses, digits)
	}
	for _, group := range p.Groups {
		if len(group) < p.Size {
			continue
		}
		for d := range p.Size {
			places := make([]literal, p.Size)
			for n, cell := range group {
				places[n] = p.holds(cell, uint8(d+1))
			}
			clauses = append(clauses, places)
		}
	}
	return clauses
}
