package locate

import (
	"slices"

	"sudokubot/parser/internal/picture/raster"
)

// A border is the piece of line between two cells.
type border struct {
	// weight sums, across the line, how far it is lighter or darker than both sides. It grows
	// with the line's width and contrast, and is 0 for a mere change of background.
	weight   float64
	step     int // the difference between the two sides
	contrast int // the most that any of it differs from one side
}

// lines are those that run one way. For rows, x and y are swapped.
type lines struct {
	gridLines
	along  gridLines
	colour func(across, along int) raster.Colour
	length int        // of the picture, along the lines
	at     [][]border // by inner line, and by cell along it
}

// borders are those of one grid: between its columns, and between its rows.
type borders [2]lines

// A probe lists where a border is crossed to measure it, as shares of its length.
type probe [5]float64

var (
	atMiddle = probe{0.22, 0.33, 0.5, 0.67, 0.78} // finds short lines, and misses corner marks
	atEnds   = probe{0.1, 0.15, 0.5, 0.85, 0.9}   // misses the discs behind digits

	firstHalf  = probe{0.22, 0.26, 0.3, 0.34, 0.38}
	secondHalf = probe{0.62, 0.66, 0.7, 0.74, 0.78}
)

func measureBorders(pic *raster.Picture, g alignedGrid, p probe) *borders {
	b := &borders{
		{g.cols, g.rows, pic.At, pic.Bounds.Dy(), make([][]border, g.cols.size)},
		{g.rows, g.cols, func(y, x int) raster.Colour { return pic.At(x, y) }, pic.Bounds.Dx(), make([][]border, g.rows.size)},
	}
	for _, l := range b {
		for line := 1; line < l.size; line++ {
			for cell := range l.size {
				l.at[line] = append(l.at[line], l.measure(p, line, l.along.cell(cell)))
			}
		}
	}
	return b
}

// measure crosses a line beside the cell that starts at a position.
func (l lines) measure(p probe, line int, start float64) border {
	const maxPoints = 48
	reach := l.pitch/10 + 1.5
	if line%l.box == 0 {
		reach += l.gap / 2
	}
	stride := 1 + int(2*reach)/maxPoints
	section := make([]raster.Colour, 0, maxPoints+2)
	for i := round(l.line(line) - reach - 0.5); i <= round(l.line(line)+reach-0.5); i += stride {
		// The middle one of several samples is unmoved by a pencil mark near the line.
		var samples [len(p)]raster.Colour
		for j, share := range p {
			samples[j] = l.colour(i, int(start+share*l.along.pitch))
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
	for _, c := range section {
		b.weight += float64(c.Y) - float64(max(min(first.Y, last.Y), min(c.Y, max(first.Y, last.Y))))
		b.contrast = max(b.contrast, c.Contrast(first))
	}
	return b
}

// even reports whether both sides look alike. If not, a faint line is lost in the step between them.
func (b border) even() bool { return b.step < 16 }

// all returns the borders of some lines.
func (l lines) all(which []int) (all []border) {
	for _, line := range which {
		all = append(all, l.at[line]...)
	}
	return all
}

func typicalWeight(of []border) float64 {
	if count(of, border.even) >= 3 {
		of = slices.DeleteFunc(slices.Clone(of), func(e border) bool { return !e.even() })
	}
	return medianOf(of, func(e border) float64 { return e.weight })
}

// covered returns the cells over which something may lie, such as a dialog: if
// a box line is broken anywhere, those that lack half of a border.
func (b *borders) covered() []int {
	boxLines := func(l lines) []int { return l.between }
	if b.besideGaps(boxLines, boxLines) == nil {
		return nil
	}
	return distinct(b.besideGaps(lines.inner, boxLines))
}

// besideGaps returns the cells on both sides of each gap in some of the lines.
// A gap has far less contrast than the clearest lines.
func (b *borders) besideGaps(which, clearest func(lines) []int) (cells []int) {
	for direction, l := range b {
		flat := min(6, medianOf(l.all(clearest(l)), func(e border) int { return e.contrast })/4)
		stride := [2]int{1, l.size} // from a cell to the next, each way
		for _, line := range which(l) {
			for i := range l.size {
				start := l.along.cell(i)
				if min(l.measure(firstHalf, line, start).contrast, l.measure(secondHalf, line, start).contrast) < flat {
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
	for _, l := range b {
		// In a part of a larger grid, half of the thin lines may be its box lines.
		thin := l.all(l.thin)
		slices.SortFunc(thin, func(a, b border) int { return a.contrast - b.contrast })
		faint := max(2, thin[len(thin)/3].contrast/3)
		for _, start := range [...]float64{l.along.start - l.along.pitch, l.along.end()} {
			middle := start + l.along.pitch/2
			shows := func(line int) bool { return l.measure(atMiddle, line, start).contrast >= faint }
			if middle >= 0 && middle <= float64(l.length) && count(l.inner(), shows)*2 >= l.size {
				open++
			}
		}
	}
	return open
}
