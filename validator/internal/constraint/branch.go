package constraint

import "cmp"

// These were tuned on hard puzzles. None is critical.
const (
	// growth is how much more a contradiction counts than the one before it.
	growth = 1.002

	// placeWeight rates a digit with two places in a house, against 1 for a cell
	// with two candidates.
	placeWeight = 0.7

	// maxUnit keeps scores within the range of their type, and minScore above 0.
	maxUnit, minScore = 1e20, 1e-10
)

// A brancher chooses the guesses. It prefers cells that have few candidates and
// have lately been part of contradictions.
type brancher struct {
	houses [][]Cell
	first  Digits    // to be tried before others
	scores []float32 // for each cell
	unit   float32   // what the next contradiction adds to the scores
}

// newBrancher starts with the cells that have the most and the tightest constraints.
func newBrancher(m *Model, s *state) brancher {
	b := brancher{first: m.guessFirst, scores: make([]float32, m.size*m.size), unit: 3}
	for _, house := range m.houses {
		b.houses = append(b.houses, house.list())
	}
	for cell := range b.scores {
		b.scores[cell] = float32(1 + len(s.arcs[cell]))
	}
	for _, p := range m.propagators {
		for _, cell := range p.cells {
			b.scores[cell] += b.unit / float32(len(p.cells))
		}
	}
	return b
}

// choose returns a cell and one of its candidates, or false if no cell is open.
func (b *brancher) choose(g *grid) (best Cell, digit Digits, open bool) {
	var top float32
	for cell, score := range b.scores {
		if score *= byCandidates[g[Cell(cell)].count()]; score > top {
			best, top = Cell(cell), score
		}
	}
	digit = cmp.Or(g[best]&b.first, g[best]).first()
	if g[best].count() <= 2 {
		return best, digit, top > 0
	}
	for _, house := range b.houses {
		twoPlaces := g.inTwoPlaces(house)
		for _, cell := range house {
			if score := b.scores[cell] * placeWeight; score > top && g[cell]&twoPlaces != 0 {
				best, digit, top = cell, cmp.Or(g[cell]&twoPlaces&b.first, g[cell]&twoPlaces).first(), score
			}
		}
	}
	return best, digit, true
}

// byCandidates weighs a cell by its number of candidates. A placed one gets 0.
var byCandidates = func() (weights [maxSize + 1]float32) {
	for n := 2; n <= maxSize; n++ {
		weights[n] = 1 / float32(n-1)
	}
	return weights
}()

// noteContradiction shares one unit among the cells that were placed on the way to it.
func (b *brancher) noteContradiction(before, after *grid) {
	var placed [maxCells]Cell
	var n uint64
	for i := range b.scores {
		cell := Cell(i)
		placed[n%maxCells] = cell
		n += before[cell].several() &^ after[cell].several()
	}
	for _, cell := range placed[:n] {
		b.scores[cell] += b.unit / float32(n)
	}
	if b.unit *= growth; b.unit > maxUnit {
		for cell, score := range b.scores {
			b.scores[cell] = max(score/b.unit, minScore)
		}
		b.unit = 1
	}
}
