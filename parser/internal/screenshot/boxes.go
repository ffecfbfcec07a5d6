package screenshot

import (
	"math"
	"slices"
)

// A border is the piece of line between two cells.
type border struct {
	// weight sums, across the line, how far each channel goes beyond the
	// colours on both sides. It grows with width and with contrast.
	weight [3]float64
	step   int // the difference between the two sides
	relief int // the most that any of it differs from one side
}

// borders holds the inner borders: between columns and between rows, by line
// (1 to 8) and by cell along the line.
type borders [2][size][size]border

func measureBorders(pic *picture, g grid) *borders {
	b := new(borders)
	for line := 1; line < size; line++ {
		for i := range size {
			b[0][line][i] = measureBorder(g.cols, g.rows, line, i, pic.at)
			b[1][line][i] = measureBorder(g.rows, g.cols, line, i, func(y, x int) colour { return pic.at(x, y) })
		}
	}
	return b
}

func measureBorder(across, along comb, line, cell int, at func(across, along int) colour) border {
	reach := across.pitch/10 + 1.5
	if line%boxSize == 0 {
		reach += across.gap / 2
	}
	stride := 1 + int(reach)/24
	section := make([]colour, 0, 52)
	for i := round(across.line(line) - reach - 0.5); i <= round(across.line(line)+reach-0.5); i += stride {
		// The middle one of several samples is unmoved by a pencil mark near the line.
		var samples [5]colour
		for j, part := range [...]float64{0.22, 0.33, 0.5, 0.67, 0.78} {
			samples[j] = at(i, int(along.cell(cell)+part*along.pitch))
		}
		slices.SortFunc(samples[:], func(a, b colour) int { return int(a.y) - int(b.y) })
		section = append(section, samples[len(samples)/2])
	}
	first, last := section[0], section[len(section)-1]
	b := border{step: first.distance(last)}
	for _, c := range section {
		b.weight[0] += beyond(c.y, first.y, last.y)
		b.weight[1] += beyond(c.cb, first.cb, last.cb)
		b.weight[2] += beyond(c.cr, first.cr, last.cr)
		b.relief = max(b.relief, int(c.contrast(first)))
	}
	return b
}

// beyond returns how far v is above or below the range from a to b.
func beyond(v, a, b uint8) float64 {
	return float64(v) - float64(max(min(a, b), min(v, max(a, b))))
}

// split returns one axis's borders between boxes and those inside them.
func (b *borders) split(axis int) (box, thin []border) {
	for _, line := range thinLines {
		thin = append(thin, b[axis][line][:]...)
	}
	return slices.Concat(b[axis][3][:], b[axis][6][:]), thin
}

// makeBoxes reports whether the grid is divided into nine boxes: by gaps, by
// stronger lines or by shading. That tells a classic sudoku from a crossword, a
// table, a part of a larger sudoku, and a jigsaw, whose rules differ.
func (b *borders) makeBoxes(g grid) bool {
	for axis, c := range [2]comb{g.cols, g.rows} {
		box, thin := b.split(axis)
		spaced := c.gap >= 2+c.pitch/25
		if !spaced && !b.ruled(axis) && !shaded(box, thin) {
			return false
		}
	}
	return true
}

// ruled reports whether both box lines look unlike the thin ones all along,
// but for a few borders that a selection may hide.
func (b *borders) ruled(axis int) bool {
	const minDifference, minShare = 12, 0.2
	_, thin := b.split(axis)
	plain := typicalWeight(thin)
	weak, strong := 0, 0
	for _, line := range [...]int{3, 6} {
		bold := typicalWeight(b[axis][line][:])
		difference := math.Sqrt(dot(minus(bold, plain), minus(bold, plain)))
		if difference < max(minDifference, minShare*math.Sqrt(dot(plain, plain))) {
			return false
		}
		// boldness is 0 for a thin border and 1 for one like this line.
		boldness := func(e border) float64 {
			return dot(minus(e.weight, plain), minus(bold, plain)) / (difference * difference)
		}
		weak += count(b[axis][line][:], func(e border) bool { return boldness(e) < 0.25 })
		strong += count(thin, func(e border) bool { return math.Abs(boldness(e)-1) < 0.3 })
	}
	return weak <= 3 && strong <= 2*6
}

// shaded reports whether the background changes at the box lines and hardly anywhere else.
func shaded(box, thin []border) bool {
	steps := func(e border) bool { return e.step >= 6 }
	return count(box, steps) >= len(box)*5/6 && count(thin, steps) <= len(thin)/3
}

// covered reports whether something may lie over cell i: a box line is broken
// somewhere, and the cell lacks two of its borders.
func (b *borders) covered(i int) bool {
	missing, broken := 0, false
	for axis, at := range [2][2]int{{i % size, i / size}, {i / size, i % size}} {
		box, _ := b.split(axis)
		var reliefs []int
		for _, e := range box {
			reliefs = append(reliefs, e.relief)
		}
		flat := func(e border) bool { return e.relief < min(6, median(reliefs)/4) }
		broken = broken || slices.ContainsFunc(box, flat)
		for line := max(at[0], 1); line <= min(at[0]+1, size-1); line++ {
			if flat(b[axis][line][at[1]]) {
				missing++
			}
		}
	}
	return broken && missing >= 2
}

func typicalWeight(of []border) (weight [3]float64) {
	values := make([]float64, len(of))
	for channel := range weight {
		for i, e := range of {
			values[i] = e.weight[channel]
		}
		weight[channel] = median(values)
	}
	return weight
}

func minus(a, b [3]float64) [3]float64 { return [3]float64{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func dot(a, b [3]float64) float64      { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func count[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}
