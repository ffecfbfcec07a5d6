package constraint

// A sum keeps an equation within its bounds, and solves it once few cells are open.
type sum struct {
	parts       []part
	total       int
	unitWeights bool // each is 1 or -1
}

// A part is some of a sum's cells that have one weight and are all peers.
// Their sum has tighter bounds than that of as many unrelated cells.
type part struct {
	cells  []Cell
	weight int

	// The rest is set by measure.
	buffer    [maxSize]Cell // starts with the open cells
	open      int
	placed    Digits
	available Digits // the candidates of the open cells
	low, high Digits // of the sets that those might hold, the ones with the least and the greatest sum
}

func (p *sum) propagate(s *state) bool {
	open, rest := 0, p.total // rest is what the open cells must add up to
	least, greatest := 0, 0
	for i := range p.parts {
		part := &p.parts[i]
		if !part.measure(&s.grid) {
			return false
		}
		open, rest = open+part.open, rest-part.weight*part.placed.sum()
		low, high := part.weight*part.low.sum(), part.weight*part.high.sum()
		least, greatest = least+min(low, high), greatest+max(low, high)
	}
	rise, fall := rest-least, greatest-rest
	switch {
	case rise < 0 || fall < 0:
		return false
	case p.unitWeights && (open == 2 || open == 3):
		return solveFew(s, p.openTerms(make([]Term, 0, 3)), rest)
	case p.unitWeights && min(rise, fall) >= s.size-1:
		return true // any one cell can take any digit
	}
	for i := range p.parts {
		if !p.parts[i].bound(s, rise, fall) {
			return false
		}
	}
	return true
}

func (p *sum) openTerms(terms []Term) []Term {
	for i := range p.parts {
		part := &p.parts[i]
		for _, cell := range part.buffer[:part.open] {
			terms = append(terms, Term{cell, part.weight})
		}
	}
	return terms
}

// measure reports false if the cells have too few digits between them.
func (p *part) measure(g *grid) bool {
	open, placed, available := g.collectOpen(p.cells, &p.buffer)
	var low, high Digits
	for _, cell := range open {
		// Each cell takes the least digit, from its own least up, that no other
		// took; and likewise the greatest.
		up, down := g[cell].fromMin()&available&^low, g[cell].toMax()&available&^high
		if up == 0 || down == 0 {
			return false
		}
		low, high = low|up.first(), high|down.last()
	}
	p.open, p.placed, p.available, p.low, p.high = len(open), placed, available, low, high
	return true
}

// bound limits the open cells, given how far the whole sum may rise above its
// least value and fall below its greatest.
func (p *part) bound(s *state, rise, fall int) bool {
	if p.weight < 0 {
		rise, fall = fall, rise
	}
	if weight := abs(p.weight); weight > 1 {
		rise, fall = rise/weight, fall/weight
	}
	for _, cell := range p.buffer[:p.open] {
		// Without this cell, low would lose a digit from before the first gap that
		// follows the cell's least. So the cell can exceed that digit by rise at most.
		d := s.grid[cell]
		gapAbove, gapBelow := d.fromMin()&p.available&^p.low, d.toMax()&p.available&^p.high
		top, bottom := (p.low &^ gapAbove.fromMin()).max(), (p.high &^ gapBelow.toMax()).min()
		if !s.keep(cell, Range(bottom-fall, top+rise)) {
			return false
		}
	}
	return true
}

// solveFew keeps just the candidates with which two or three terms, of weight 1
// or -1, add up to total.
func solveFew(s *state, terms []Term, total int) bool {
	a, b := terms[0], terms[1]
	as, bs, differ := s.grid[a.Cell], s.grid[b.Cell], s.peerSet[a.Cell].has(b.Cell)
	if len(terms) == 2 {
		as, bs = solveTwo(as, bs, a.Weight == b.Weight, differ, total*a.Weight)
		return s.keep(a.Cell, as) && s.keep(b.Cell, bs)
	}
	c := terms[2]
	var seenByA, seenByB, keptA, keptB, keptC Digits
	if s.peerSet[c.Cell].has(a.Cell) {
		seenByA = s.all
	}
	if s.peerSet[c.Cell].has(b.Cell) {
		seenByB = s.all
	}
	for cs := s.grid[c.Cell]; cs != 0; cs &= cs - 1 {
		digit, rest := cs.first(), total-c.Weight*cs.min()
		x, y := solveTwo(as&^(digit&seenByA), bs&^(digit&seenByB), a.Weight == b.Weight, differ, rest*a.Weight)
		if x != 0 {
			keptA, keptB, keptC = keptA|x, keptB|y, keptC|digit
		}
	}
	return s.keep(a.Cell, keptA) && s.keep(b.Cell, keptB) && s.keep(c.Cell, keptC)
}

// solveTwo returns the digits x and y for which x+y is n, or x-y if not add.
func solveTwo(xs, ys Digits, add, differ bool, n int) (Digits, Digits) {
	if !add {
		if differ && n == 0 {
			return 0, 0
		}
		xs &= ys.plus(n)
		return xs, xs.plus(-n)
	}
	if differ && n > 0 && n%2 == 0 {
		xs &^= Only(n / 2)
	}
	xs &= ys.takenFrom(n)
	return xs, xs.takenFrom(n)
}
