package locate

import (
	"cmp"
	"math"
	"slices"
)

const (
	maxAspect  = 2.6  // a cell's longer side over its shorter one
	maxSkew    = 0.05 // in cells
	maxAligned = 24   // grids of one shape that are tested for boxes
)

// An alignedGrid has lines that run along the picture's rows and columns. Sums
// along those find lines too faint or broken to be traced.
type alignedGrid struct{ cols, rows gridLines }

// aligned yields the aligned grids that have boxes, shape by shape, likeliest first.
func (s *search) aligned(yield func(candidate) bool) {
	for _, shape := range shapes {
		if !s.wants(shape) {
			continue
		}
		for _, g := range findAligned(s.edges(), newAxis(shape.Size(), shape.BoxCols), newAxis(shape.Size(), shape.BoxRows)) {
			b := measureBorders(s.pic, g, atMiddle)
			hasBoxes := b.hasBoxes() || measureBorders(s.pic, g, atEnds).hasBoxes()
			// Tracing follows a skewed scan better.
			if hasBoxes && g.skew(s.edges()) <= maxSkew && !yield(candidate{mesh: g.mesh(), shape: shape, boxed: true, covered: b.covered(), borders: b}) {
				return
			}
		}
	}
}

// mesh returns where the lines cross.
func (g alignedGrid) mesh() mesh {
	return newMesh(g.cols.size, func(col, row int) vec { return vec{g.cols.line(col), g.rows.line(row)} })
}

// skew is how far a typical line strays from the first third of the grid to a later one, in cells.
func (g alignedGrid) skew(e edges) float64 {
	cols, rows := g.cols.scaled(1/float64(e.factor)), g.rows.scaled(1/float64(e.factor))
	stray := func(m edgeMap, across, along gridLines, later float64) float64 {
		third, reach := (along.end()-along.start)/3, across.pitch/5
		near, far := m.profile(along.start, along.start+third), m.profile(along.start+later*third, along.start+(later+1)*third)
		return medianOf(across.inner(), func(line int) float64 {
			nearFirst, nearLast := near.sides(across.line(line), reach)
			farFirst, farLast := far.sides(across.line(line), reach)
			// A highlight may hide one edge of a line, so both must move.
			return min(math.Abs(nearFirst-farFirst), math.Abs(nearLast-farLast)) / across.pitch
		})
	}
	return max(stray(e.vertical, cols, rows, 1), stray(e.vertical, cols, rows, 2), stray(e.horizontal, rows, cols, 1), stray(e.horizontal, rows, cols, 2))
}

// rank puts the clearer grid first and, of two as clear, the larger.
func (g alignedGrid) rank() float64 {
	return (g.cols.score + g.rows.score) * math.Sqrt(min(g.cols.pitch, g.rows.pitch))
}

// dominatedBy reports whether another grid explains the same lines much better.
// Then this one is an accident, even if the other turns out to be no sudoku.
func (g alignedGrid) dominatedBy(other alignedGrid) bool {
	score := func(g alignedGrid) float64 { return min(g.cols.score, g.rows.score) }
	within := func(inner, outer gridLines) bool {
		return math.Abs(inner.start+inner.end()-outer.start-outer.end()) < outer.end()-outer.start+inner.pitch
	}
	return score(g) < 0.7*score(other) && within(g.cols, other.cols) && within(g.rows, other.rows)
}

// findAligned returns the places where lines cross as those of two axes would, likeliest first.
func findAligned(e edges, across, down *axis) []alignedGrid {
	var grids []alignedGrid
	for _, guess := range guessColumns(e.vertical, across) {
		for _, rows := range e.horizontal.profile(guess.start, guess.end()).fitLines(down, guess.pitch/maxAspect, guess.pitch*maxAspect, 5) {
			// With the rows known, the columns can be fitted along their whole length.
			for _, cols := range e.vertical.profile(rows.start, rows.end()).fitLines(across, guess.pitch*0.9, guess.pitch*1.1, 3) {
				g := alignedGrid{cols.scaled(float64(e.factor)), rows.scaled(float64(e.factor))}
				if !slices.ContainsFunc(grids, func(o alignedGrid) bool { return o.cols.near(g.cols) && o.rows.near(g.rows) }) {
					grids = append(grids, g)
				}
			}
		}
	}
	grids = slices.DeleteFunc(slices.Clone(grids), func(g alignedGrid) bool { return slices.ContainsFunc(grids, g.dominatedBy) })
	slices.SortStableFunc(grids, func(a, b alignedGrid) int { return cmp.Compare(b.rank(), a.rank()) })
	return grids[:min(len(grids), maxAligned)]
}

// guessColumns looks for columns in overlapping strips of several heights, one of
// which will lie within the grid.
func guessColumns(vertical edgeMap, a *axis) []gridLines {
	var found []gridLines
	for height := 6.0 * bandSize; height <= vertical.length(); height *= 2 {
		pitch := height / float64(a.size)
		for top := 0.0; top+height/2 < vertical.length(); top += height / 2 {
			found = append(found, vertical.profile(top, top+height).fitLines(a, pitch/1.5, pitch*4, 4)...)
		}
	}
	return bestFits(found, 10)
}
