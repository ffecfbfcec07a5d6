package constraint

// A Relation holds, for each digit of one cell, the digits that another cell
// may then have.
type Relation [maxSize]Digits

// NewRelation returns the relation in which x may go with y if allows says so.
func NewRelation(size int, allows func(x, y int) bool) (r Relation) {
	for x := 1; x <= size; x++ {
		for y := 1; y <= size; y++ {
			if allows(x, y) {
				r[x-1] |= Only(y)
			}
		}
	}
	return r
}

func (r *Relation) inverse() (inverse Relation) {
	for x, ys := range r {
		for ; ys != 0; ys &= ys - 1 {
			inverse[ys.min()-1] |= 1 << x
		}
	}
	return inverse
}

// repeatable returns the digits that may go with themselves.
func (r *Relation) repeatable() (digits Digits) {
	for x, ys := range r {
		digits |= ys & (1 << x)
	}
	return digits
}

type pair struct {
	a, b     Cell
	relation Relation
}

// Relate says that the digits of a and b, in that order, are in a relation.
func (m *Model) Relate(a, b Cell, r Relation) {
	if a == b {
		m.Restrict(a, r.repeatable())
		return
	}
	if r.repeatable() == 0 {
		m.Distinct([]Cell{a, b})
	}
	m.pairs = append(m.pairs, pair{a, b, r})
}

// An arc leads from a cell to one that is related to it.
type arc struct {
	to       Cell
	partners *partnerTable
}

// A partnerTable applies a relation to a whole set of digits, a byte at a time.
type partnerTable [2][256]Digits

func newPartnerTable(r Relation) *partnerTable {
	var t partnerTable
	for b := 1; b < 256; b++ {
		rest, x := b&(b-1), Digits(b).min()-1
		t[0][b], t[1][b] = t[0][rest]|r[x], t[1][rest]|r[x+8]
	}
	return &t
}

func (t *partnerTable) of(d Digits) Digits { return t[0][uint8(d)] | t[1][d>>8] }

// arcs returns each cell's arcs.
func (m *Model) arcs() (arcs [maxCells][]arc) {
	type tables struct{ forward, back *partnerTable }
	cache := map[Relation]tables{}
	for _, p := range m.pairs {
		if m.peers[p.a].has(p.b) {
			for x := range p.relation {
				p.relation[x] &^= 1 << x
			}
		}
		t, ok := cache[p.relation]
		if !ok {
			t = tables{newPartnerTable(p.relation), newPartnerTable(p.relation.inverse())}
			cache[p.relation] = t
		}
		arcs[p.a] = append(arcs[p.a], arc{p.b, t.forward})
		arcs[p.b] = append(arcs[p.b], arc{p.a, t.back})
	}
	return arcs
}
