package locate

import (
	"iter"
	"math"

	"sudokubot/parser/internal/picture/raster"
)

// evenGrids yields the best aligned grid of each size whose lines are evenly spaced,
// whatever their weights. So it finds a jigsaw, and a grid whose box lines a
// setter has drawn over; but also a table.
func evenGrids(pic *raster.Picture, e edges, sizes ...int) iter.Seq[candidate] {
	const maxSkew = 0.08 // a line may turn bold on its way, or have a cage beside it
	return func(yield func(candidate) bool) {
		for _, size := range sizes {
			a := newAxis(size, size)
			for _, g := range findAligned(e, a, a) {
				if math.Abs(g.cols.pitch/g.rows.pitch-1) > 0.1 || g.skew(e) > maxSkew {
					continue
				}
				// With a row of cells that lack lines, the grid is cropped or off by one.
				b := measureBorders(pic, g, atMiddle)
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

// fitEvenLines is fitLines for an axis without boxes.
func (p profile) fitEvenLines(a *axis, lowPitch, highPitch float64, limit int) []gridLines {
	var found []gridLines
	peaks := p.peaks()
	for i, line1 := range peaks {
		for _, last := range peaks[i+1:] {
			pitch := (last - line1) / float64(a.size-2)
			if pitch > highPitch || len(found) > maxFits {
				break
			}
			g := gridLines{axis: a, start: line1 - pitch, pitch: pitch}
			if pitch >= lowPitch && p.contains(g, 2*tolerance(pitch)) {
				g.score = p.evenScore(g)
				found = append(found, g)
			}
		}
	}
	found = bestFits(found, limit)
	for i, g := range found {
		found[i] = p.centredEvenly(g)
	}
	return found
}

// evenScore counts the outer lines like the others, since no box says where the grid starts.
func (p profile) evenScore(g gridLines) (score float64) {
	for i := range g.size {
		score += p.strongest(g.line(i), g.pitch/10) - 0.7*p.strongest(g.line(i)+g.pitch/2, g.pitch/4)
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
	thin := func(a *axis) []int { return a.thin }
	gaps := b.besideGaps(thin, thin)
	if cells := union(gaps, nil); len(cells) < len(gaps) {
		return cells
	}
	return nil
}
