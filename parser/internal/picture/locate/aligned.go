package locate

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"sudokubot/parser/internal/picture/raster"
)

const (
	maxAspect  = 2.6 // a cell's longer side over its shorter one
	maxAligned = 24  // grids of one shape that are tested for boxes
)

// An alignedGrid has lines that run along the picture's rows and columns. Sums
// along those find lines too faint or broken to be traced.
type alignedGrid struct{ cols, rows gridLines }

// alignedGrids yields the aligned grids that have boxes, shape by shape, likeliest first.
// A grid that is not accepted is yielded without its shape, so that only its size counts.
func alignedGrids(pic *raster.Picture, edges edges, size int, accept func(*borders, edges) bool) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for _, shape := range shapes {
			if size != anySize && shape.Size() != size {
				continue
			}
			for _, g := range findAligned(edges, newAxis(shape.Size(), shape.BoxCols), newAxis(shape.Size(), shape.BoxRows)) {
				borders := measureBorders(pic, g, atMiddle)
				if !borders.hasBoxes() && !measureBorders(pic, g, atEnds).hasBoxes() {
					continue
				}
				c := candidate{mesh: g.mesh(), borders: borders}
				if accept(borders, edges) {
					c.shape, c.boxed, c.covered = shape, true, borders.covered()
				}
				if !yield(c) {
					return
				}
			}
		}
	}
}

// hasNoSkew tells an app's grid from a scan's, which tracing follows better.
func hasNoSkew(b *borders, e edges) bool { return b.grid.skew(e) == 0 }

// mesh returns where the lines cross.
func (g alignedGrid) mesh() mesh {
	m := newMesh(g.cols.size)
	for i := range m.nodes {
		m.nodes[i] = vec{g.cols.line(i % (m.size + 1)), g.rows.line(i / (m.size + 1))}
	}
	return m
}

// skew is how far a typical line strays between the first third of the grid and the last, in cells.
func (g alignedGrid) skew(e edges) float64 {
	cols, rows := g.cols.scaled(1/float64(e.factor)), g.rows.scaled(1/float64(e.factor))
	oneWay := func(m edgeMap, across, along gridLines) float64 {
		third, reach := (along.end()-along.start)/3, across.pitch/5
		near, far := m.profile(along.start, along.start+third), m.profile(along.end()-third, along.end())
		return medianOf(slices.Concat(across.thin, across.between), func(line int) float64 {
			nearFirst, nearLast := near.sides(across.line(line), reach)
			farFirst, farLast := far.sides(across.line(line), reach)
			// A highlight may hide one edge of a line, so both must move.
			return min(math.Abs(nearFirst-farFirst), math.Abs(nearLast-farLast)) / across.pitch
		})
	}
	return max(oneWay(e.vertical, cols, rows), oneWay(e.horizontal, rows, cols))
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
