package locate

import (
	"slices"

	"sudokubot/parser/internal/picture/raster"
)

// A border is the piece of line between two cells.
type border struct {
	weight   weight
	step     int // the difference between the two sides
	contrast int // the most that any of it differs from one side
}

// A weight sums, across a line, how far each channel goes beyond the colours on
// both sides. It grows with the line's width and contrast, and is 0 for a mere
// change of background.
type weight [3]float64

func (w weight) plus(o weight) weight  { return weight{w[0] + o[0], w[1] + o[1], w[2] + o[2]} }
func (w weight) minus(o weight) weight { return weight{w[0] - o[0], w[1] - o[1], w[2] - o[2]} }
func (w weight) dot(o weight) float64  { return w[0]*o[0] + w[1]*o[1] + w[2]*o[2] }

// lines holds the inner borders that run one way.
type lines struct {
	*axis
	at [][]border // by line, and by cell along it
}

// borders are those of one grid.
type borders struct {
	pic   *raster.Picture
	grid  alignedGrid
	lines [2]lines // between columns, and between rows
}

// A probe lists where a border is crossed to measure it, as shares of its length.
type probe [5]float64

var (
	atMiddle = probe{0.22, 0.33, 0.5, 0.67, 0.78} // finds short lines, and misses corner marks
	atEnds   = probe{0.1, 0.15, 0.5, 0.85, 0.9}   // misses the discs behind digits

	firstHalf  = probe{0.22, 0.26, 0.3, 0.34, 0.38}
	secondHalf = probe{0.62, 0.66, 0.7, 0.74, 0.78}
)

func measureBorders(pic *raster.Picture, g alignedGrid, p probe) *borders {
	b := &borders{pic: pic, grid: g}
	for i, v := range g.views(pic) {
		b.lines[i] = lines{v.across.axis, make([][]border, v.across.size)}
		for line := 1; line < v.across.size; line++ {
			for cell := range v.along.size {
				b.lines[i].at[line] = append(b.lines[i].at[line], p.measure(v, line, v.along.cell(cell)))
			}
		}
	}
	return b
}

// A view lets one function serve for columns and, with x and y swapped, for rows.
type view struct {
	across, along gridLines
	at            func(across, along int) raster.Colour
	length        int // of the picture, along the lines
}

func (g alignedGrid) views(pic *raster.Picture) [2]view {
	return [2]view{
		{g.cols, g.rows, pic.At, pic.Bounds.Dy()},
		{g.rows, g.cols, func(y, x int) raster.Colour { return pic.At(x, y) }, pic.Bounds.Dx()},
	}
}

// measure crosses a line beside the cell that starts at a position.
func (p probe) measure(v view, line int, start float64) border {
	const maxPoints = 48
	across := v.across
	reach := across.pitch/10 + 1.5
	if line%across.box == 0 {
		reach += across.gap / 2
	}
	stride := 1 + int(2*reach)/maxPoints
	section := make([]raster.Colour, 0, maxPoints+2)
	for i := round(across.line(line) - reach - 0.5); i <= round(across.line(line)+reach-0.5); i += stride {
		// The middle one of several samples is unmoved by a pencil mark near the line.
		var samples [len(p)]raster.Colour
		for j, share := range p {
			samples[j] = v.at(i, int(start+share*v.along.pitch))
		}
		slices.SortFunc(samples[:], func(a, b raster.Colour) int { return int(a.Y) - int(b.Y) })
		section = append(section, samples[len(samples)/2])
	}
	return newBorder(section)
}

// newBorder measures a border from the colours across it.
func newBorder(section []raster.Colour) border {
	first, last := section[0], section[len(section)-1]
	b := border{step: first.Distance(last)}
	parts := make([]weight, len(section))
	for i, c := range section {
		parts[i] = weight{beyond(c.Y, first.Y, last.Y), beyond(c.Cb, first.Cb, last.Cb), beyond(c.Cr, first.Cr, last.Cr)}
		b.contrast = max(b.contrast, c.Contrast(first))
	}
	// The line is the run around the strongest point near the middle. Whatever
	// lies apart from that is a cage, a pencil mark or JPEG's ripple.
	peak := len(parts) / 2
	for i := len(parts) / 4; i < len(parts)-len(parts)/4; i++ {
		if parts[i].dot(parts[i]) > parts[peak].dot(parts[peak]) {
			peak = i
		}
	}
	inLine := func(i int) bool {
		return i >= 0 && i < len(parts) && parts[i].dot(parts[peak]) > parts[peak].dot(parts[peak])/8
	}
	for i := peak; inLine(i); i++ {
		b.weight = b.weight.plus(parts[i])
	}
	for i := peak - 1; inLine(i); i-- {
		b.weight = b.weight.plus(parts[i])
	}
	return b
}

// even reports whether both sides look alike. If not, a faint line is lost in the step between them.
func (b border) even() bool { return b.step < 16 }

// beyond returns how far v is above or below the range from a to b.
func beyond(v, a, b uint8) float64 {
	return float64(v) - float64(max(min(a, b), min(v, max(a, b))))
}

// all returns the borders of some lines.
func (l lines) all(which []int) (all []border) {
	for _, line := range which {
		all = append(all, l.at[line]...)
	}
	return all
}

func typicalWeight(of []border) (w weight) {
	if count(of, border.even) >= 3 {
		of = slices.DeleteFunc(slices.Clone(of), func(e border) bool { return !e.even() })
	}
	for channel := range w {
		w[channel] = medianOf(of, func(e border) float64 { return e.weight[channel] })
	}
	return w
}

func typicalContrast(of []border) int { return medianOf(of, func(e border) int { return e.contrast }) }

// covered returns the cells over which something may lie, such as a dialog: if
// a box line is broken anywhere, those that lack half of a border.
func (b *borders) covered() []int {
	boxLines := func(a *axis) []int { return a.between }
	broken := b.besideGaps(boxLines, boxLines)
	if broken == nil {
		return nil
	}
	return union(broken, b.besideGaps(func(a *axis) []int { return a.thin }, boxLines))
}

// besideGaps returns the cells on both sides of each gap in some of the lines.
// A gap has far less contrast than the clearest lines.
func (b *borders) besideGaps(which, clearest func(*axis) []int) (cells []int) {
	for direction, v := range b.grid.views(b.pic) {
		l := b.lines[direction]
		flat := min(6, typicalContrast(l.all(clearest(l.axis)))/4)
		stride := [2]int{1, l.size} // from a cell to the next, each way
		for _, line := range which(l.axis) {
			for i := range l.size {
				start := v.along.cell(i)
				if min(firstHalf.measure(v, line, start).contrast, secondHalf.measure(v, line, start).contrast) < flat {
					after := line*stride[direction] + i*stride[1-direction]
					cells = append(cells, after, after-stride[direction])
				}
			}
		}
	}
	return cells
}

// openSides counts the sides past which the grid's lines run on.
func (b *borders) openSides() (open int) {
	for i, v := range b.grid.views(b.pic) {
		// In a part of a larger grid, half of the thin lines may be its box lines.
		thin := b.lines[i].all(b.lines[i].thin)
		slices.SortFunc(thin, func(a, b border) int { return a.contrast - b.contrast })
		faint := max(2, thin[len(thin)/3].contrast/3)
		for _, start := range [...]float64{v.along.start - v.along.pitch, v.along.end()} {
			if middle := start + v.along.pitch/2; middle < 0 || middle > float64(v.length) {
				continue
			}
			shows := func(line int) bool { return atMiddle.measure(v, line, start).contrast >= faint }
			if count(slices.Concat(v.across.thin, v.across.between), shows)*2 >= v.across.size {
				open++
			}
		}
	}
	return open
}
