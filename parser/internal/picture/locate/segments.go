package locate

import (
	"image"
	"math"
	"slices"
)

// A segment is the piece of a traced line between two nodes. Its measures are
// shares of the paper's brightness, which a shadow does not change.
type segment struct {
	weight float64 // its darkness times its width
	depth  float64 // how clearly it shows
}

// tracedLines holds a mesh's segments: those between columns and those between
// rows, each by line and by cell along it.
type tracedLines [2][][]segment

func measureLines(gray *image.Gray, m mesh) (lines tracedLines) {
	for axis := range lines {
		at := m.at
		if axis == 1 {
			at = func(down, across float64) vec { return m.at(across, down) }
		}
		for line := range m.size + 1 {
			segments := make([]segment, m.size)
			for i := range segments {
				segments[i] = measureSegment(gray, func(across, along float64) vec { return at(float64(line)+across, float64(i)+along) })
			}
			lines[axis] = append(lines[axis], segments)
		}
	}
	return lines
}

// measureSegment takes a function from places around the segment, in cells, to the picture.
func measureSegment(gray *image.Gray, at func(across, along float64) vec) segment {
	const reach, points = 0.17, 33
	places := [...]float64{0.2, 0.3, 0.5, 0.7, 0.8}
	var cuts [len(places)][points]uint8
	for i, along := range places {
		from := at(-reach, along)
		sampleLine(cuts[i][:], gray, from, at(reach, along).minus(from).times(1.0/(points-1)))
	}
	var section [points]float64
	for i := range section {
		// The middle one of several samples is unmoved by a stroke near the line.
		samples := [...]uint8{cuts[0][i], cuts[1][i], cuts[2][i], cuts[3][i], cuts[4][i]}
		slices.Sort(samples[:])
		section[i] = float64(samples[2])
	}
	before, after := slices.Max(section[:points/3]), slices.Max(section[points-points/3:])
	core := points/2 - 4 + slices.Index(section[points/2-4:], slices.Min(section[points/2-4:points/2+5]))
	paper := min(before, after)
	// Between cells of different shades, a faint line shows only as a step.
	depth := max(paper-section[core], math.Abs(section[points/2-4]-section[points/2+4]))
	s := segment{depth: depth / (max(before, after) + 24)}
	// The line ends where it fades, so that a cage beside it does not count.
	faded := paper - (paper-section[core])/4
	for _, direction := range [...]int{-1, 1} {
		for i := core + max(direction, 0); i >= 0 && i < points && section[i] < faded; i += direction {
			s.weight += (paper - section[i]) / (paper + 24)
		}
	}
	return s
}

func (t tracedLines) size() int { return len(t[0]) - 1 }

func (t tracedLines) typicalDepth() float64 {
	inner := slices.Concat(slices.Concat(t[0][1:t.size()], t[1][1:t.size()])...)
	return medianOf(inner, func(s segment) float64 { return s.depth })
}

// faintestLine is the least depth of a line that shows, as a share of the typical depth.
const faintestLine = 1.0 / 8

// linesShow counts the inner lines that are deeper than a threshold over a stretch
// at one side of the mesh. The stretch is in cells, counted outwards from that side.
func linesShow(gray *image.Gray, m mesh, side int, from, to, threshold float64) (shown int) {
	for line := 1; line < m.size; line++ {
		at := func(across, along float64) vec {
			across, along = across+float64(line), from+along*(to-from)
			far := float64(m.size) + along
			p := [...]vec{up: {across, -along}, down: {across, far}, left: {-along, across}, right: {far, across}}[side]
			return m.at(p.x, p.y)
		}
		if middle := at(0, 0.5); image.Pt(int(middle.x), int(middle.y)).In(gray.Rect) && measureSegment(gray, at).depth > threshold {
			shown++
		}
	}
	return shown
}

// sides reports whether the lines reach all four sides of the mesh, which they do not if
// an outer row is hidden or no part of the grid; and on which sides they run on beyond it.
func (t tracedLines) sides(gray *image.Gray, m mesh) (reached bool, open [4]bool) {
	depth, most := t.typicalDepth(), (2*(m.size-1)+2)/3
	for side := range open {
		if linesShow(gray, m, side, -0.55, -0.05, depth*faintestLine) < most {
			return false, open
		}
		open[side] = linesShow(gray, m, side, 0, 1, depth/3) >= most
	}
	return true, open
}

// covered returns the cells that lack two of their sides, as under a thumb or a glare,
// and those beside them that lack one, which may be covered in part.
func (t tracedLines) covered() (cells []int) {
	threshold, n := t.typicalDepth()*faintestLine, t.size()
	missing := make([]int, n*n)
	for i := range missing {
		for axis, place := range [...][2]int{{i % n, i / n}, {i / n, i % n}} {
			for line := max(place[0], 1); line <= min(place[0]+1, n-1); line++ {
				if t[axis][line][place[1]].depth <= threshold {
					missing[i]++
				}
			}
		}
	}
	for i, sides := range missing {
		isCoveredNeighbour := func(step image.Point) bool {
			p := image.Pt(i%n, i/n).Add(step)
			return p.In(image.Rect(0, 0, n, n)) && missing[p.Y*n+p.X] >= 2
		}
		if sides >= 2 || sides == 1 && slices.ContainsFunc(directions[:], isCoveredNeighbour) {
			cells = append(cells, i)
		}
	}
	return cells
}

// haveBoxes reports whether bold lines divide the grid into a shape's boxes.
// Where the lines run on beyond the grid, its outer line must be bold too.
func (t tracedLines) haveBoxes(shape Shape, open [4]bool) bool {
	const minBoldness, clearBoldness = 1.15, 1.8
	n := t.size()
	var box, thin, lineBoldness []float64
	for axis, period := range [...]int{shape.BoxCols, shape.BoxRows} {
		outer := [...][2]bool{{open[left], open[right]}, {open[up], open[down]}}[axis]
		for line := range n + 1 {
			if line%n == 0 && !outer[line/n] {
				continue
			}
			boldness := t.boldness(axis, line, period)
			if line%period != 0 {
				thin = append(thin, boldness...)
				continue
			}
			box, lineBoldness = append(box, boldness...), append(lineBoldness, median(boldness))
		}
	}
	typical := median(box)
	weak := count(box, func(b float64) bool { return b < math.Pow(typical, 0.3) })
	strays := count(thin, func(b float64) bool { return b > math.Pow(typical, 0.8) })
	if slices.Min(lineBoldness) < max(minBoldness, math.Pow(typical, 0.4)) {
		return false
	}
	if typical < clearBoldness { // then noise alone misplaces many segments
		return weak <= len(box)/6 && strays <= len(thin)/6
	}
	// A selection may hide a few box segments or embolden some thin ones, but a
	// line that is missing here and turns up there is a jigsaw's.
	return weak <= len(box)/30 && strays <= max(4, len(thin)/6) || weak <= len(box)/8 && strays <= 1
}

// boldness returns the weight of each segment of a line, over that of the thin ones near it.
func (t tracedLines) boldness(axis, line, period int) []float64 {
	const noise = 0.03
	n := t.size()
	boldness := make([]float64, n)
	var near []float64
	for i, s := range t[axis][line] {
		near = near[:0]
		for other := max(line-2, 1); other <= min(line+2, n-1); other++ {
			for j := max(i-1, 0); j <= min(i+1, n-1) && other%period != 0; j++ {
				near = append(near, t[axis][other][j].weight)
			}
		}
		boldness[i] = (s.weight + noise) / (median(near) + noise)
	}
	return boldness
}
