package locate

import (
	"iter"
	"math"
)

// even yields the best aligned grid of each size whose lines are evenly spaced,
// whatever their weights. So it finds a jigsaw, and a grid whose box lines a
// setter has drawn over; but also a table.
func (s *search) even(sizes ...int) iter.Seq[candidate] {
	return func(yield func(candidate) bool) {
		for _, size := range sizes {
			a := newAxis(size, size)
			for _, g := range findAligned(s.edges(), a, a) {
				if math.Abs(g.cols.pitch/g.rows.pitch-1) > 0.1 || g.skew(s.edges()) > 2*maxSkew { // a line may turn bold on its way
					continue
				}
				// With a row of cells that lack lines, the grid is cropped or off by one.
				b := measureBorders(s.pic, g, atMiddle)
				if covered := b.withoutLines(); len(covered) < size && b.openSides() < 2 {
					if !yield(candidate{mesh: g.mesh(), shape: Shape{1, size}, covered: covered, borders: b}) {
						return
					}
					break
				}
			}
		}
	}
}

// evenScore counts the outer lines like the others, since no box says where the grid starts.
func (p profile) evenScore(g gridLines) (score float64) {
	for i := range g.size {
		score += p.strongest(g.line(i), g.pitch/10) - 0.7*p.inside(g, i)
	}
	return (score + p.strongest(g.end(), g.pitch/10)) / float64(g.size)
}

// centredEvenly moves a fit to the middles of most lines. A cage beside a line shifts that one.
func (p profile) centredEvenly(g gridLines) gridLines {
	middles := make([]float64, g.size)
	var pitches []float64
	for _, i := range g.thin {
		first, last := p.sides(g.line(i), g.pitch/8)
		middles[i] = (first + last) / 2
		for j := 1; j < i-1; j++ {
			pitches = append(pitches, (middles[i]-middles[j])/float64(i-j))
		}
	}
	g.pitch = median(pitches)
	g.start = medianOf(g.thin, func(i int) float64 { return middles[i] - float64(i)*g.pitch })
	return g
}

// withoutLines is covered for a grid without boxes: if some cell lacks two of its
// borders, it returns all that lack one.
func (b *borders) withoutLines() []int {
	gaps := b.besideGaps(lines.inner, lines.inner)
	if cells := distinct(gaps); len(cells) < len(gaps) {
		return cells
	}
	return nil
}
