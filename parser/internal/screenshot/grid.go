package screenshot

import (
	"cmp"
	"image"
	"math"
	"slices"
)

const (
	maxAspect = 2.6 // a cell's longer side over its shorter one
	maxGrids  = 24
)

// A grid is where a board's cells may be.
type grid struct{ cols, rows comb }

// cell returns the area of cell i, counted in reading order, out to the middle
// of the lines around it.
func (g grid) cell(i int) image.Rectangle {
	x, y := g.cols.cell(i%size), g.rows.cell(i/size)
	return image.Rect(round(x), round(y), round(x+g.cols.pitch), round(y+g.rows.pitch))
}

// rank puts the clearer grid first and, of two as clear, the larger.
func (g grid) rank() float64 {
	return (g.cols.score + g.rows.score) * math.Sqrt(min(g.cols.pitch, g.rows.pitch))
}

// outshoneBy reports whether another grid explains the same lines much better.
// Then this one is an accident, even if the other turns out to be no sudoku.
func (g grid) outshoneBy(other grid) bool {
	score := func(g grid) float64 { return min(g.cols.score, g.rows.score) }
	return score(g) < 0.7*score(other) && g.cell(size*size/2).Overlaps(other.cell(0).Union(other.cell(size*size-1)))
}

// findGrids returns the places where lines cross as a board's would, likeliest first.
func findGrids(pic *picture) []grid {
	vertical, horizontal, factor := findEdges(pic)
	var grids []grid
	for _, guess := range guessColumns(vertical) {
		across := horizontal.profile(guess.start, guess.end())
		for _, rows := range across.combs(guess.pitch/maxAspect, guess.pitch*maxAspect, 5) {
			// With the rows known, the columns can be fitted along their whole length.
			for _, cols := range vertical.profile(rows.start, rows.end()).combs(guess.pitch*0.9, guess.pitch*1.1, 3) {
				g := grid{cols.scaled(factor), rows.scaled(factor)}
				if !slices.ContainsFunc(grids, func(o grid) bool { return o.cols.near(g.cols) && o.rows.near(g.rows) }) {
					grids = append(grids, g)
				}
			}
		}
	}
	grids = slices.DeleteFunc(slices.Clone(grids), func(g grid) bool { return slices.ContainsFunc(grids, g.outshoneBy) })
	slices.SortStableFunc(grids, func(a, b grid) int { return cmp.Compare(b.rank(), a.rank()) })
	return grids[:min(len(grids), maxGrids)]
}

// guessColumns looks for combs in overlapping strips of several heights, one of
// which will lie within the grid.
func guessColumns(vertical edgeMap) []comb {
	var found []comb
	for height := 6.0 * bandSize; height <= vertical.length(); height *= 2 {
		for top := 0.0; top+height/2 < vertical.length(); top += height / 2 {
			found = append(found, vertical.profile(top, top+height).combs(height/size/1.5, height/size*4, 4)...)
		}
	}
	return bestCombs(found, 10)
}
