package locate

import (
	"image"
	"iter"
	"math"
)

const (
	// latticeReach is how many cells a lattice may grow from its seed.
	latticeReach = 17
	latticeSide  = 2*latticeReach + 1
)

// A lattice is the crossings of a grid's lines, traced outwards from one cell.
// Each is looked for where its neighbours predict it, so the page may bend.
type lattice struct {
	gray   *image.Gray
	seed   basis
	nodes  [latticeSide][latticeSide]node // by row and column
	extent image.Rectangle                // of the nodes that were found
	found  int
	probes int
}

type node struct {
	crossing
	found          bool
	support, tried int // how many found nodes are near: now, and at the last probe
}

var latticeBounds = image.Rect(0, 0, latticeSide, latticeSide)

// node returns the node at a column and row; outside the lattice, one that was not found.
func (l *lattice) node(p image.Point) *node {
	if !p.In(latticeBounds) {
		return new(node)
	}
	return &l.nodes[p.Y][p.X]
}

// foundIn yields the nodes that were found in an area, with their columns and rows.
func (l *lattice) foundIn(area image.Rectangle) iter.Seq2[image.Point, *node] {
	area = area.Intersect(l.extent)
	return func(yield func(image.Point, *node) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if n := &l.nodes[y][x]; n.found && !yield(image.Pt(x, y), n) {
					return
				}
			}
		}
	}
}

func growLattice(gray *image.Gray, seed basis) *lattice {
	l := &lattice{gray: gray, seed: seed}
	for i := range 4 {
		b := seed
		b.origin = seed.at(float64(i%2), float64(i/2))
		if !l.probe(image.Pt(latticeReach+i%2, latticeReach+i/2), b) {
			return l
		}
	}
	for p, ok := l.bestSupported(); ok; p, ok = l.bestSupported() {
		l.probe(p, l.predict(p))
	}
	l.refine()
	return l
}

// refine looks again, more narrowly, for each node that is not where all its
// neighbours put it. A stroke beside a faint line may have been taken for the line.
func (l *lattice) refine() {
	const tolerance = 0.05 // in cells
	for p, n := range l.foundIn(l.extent) {
		if b := l.predict(p); n.at.minus(b.origin).length() > tolerance*b.pitch() {
			if c, ok := findCrossing(l.gray, b, 1.5*tolerance); ok && c.armCount() >= n.armCount() {
				n.crossing = c
			}
		}
	}
}

// probe looks for a node near the origin of b.
func (l *lattice) probe(p image.Point, b basis) bool {
	n := l.node(p)
	n.tried = n.support
	plausible := b.pitch() > max(minPitch, l.seed.pitch()/2.5) && b.pitch() < l.seed.pitch()*2.5
	if !plausible || !image.Pt(int(b.origin.x), int(b.origin.y)).In(l.gray.Rect.Inset(-int(b.pitch()/8))) {
		return false
	}
	l.probes++
	if n.crossing, n.found = findCrossing(l.gray, b, maxOffset); !n.found {
		return false
	}
	l.found++
	l.extent = l.extent.Union(image.Rect(0, 0, 1, 1).Add(p))
	for dy := -2; dy <= 2; dy++ {
		for dx := -2; dx <= 2; dx++ {
			l.node(p.Add(image.Pt(dx, dy))).support += (n.armCount() - 1) * 4 / max(1, dx*dx+dy*dy)
		}
	}
	return true
}

// bestSupported returns the missing node that is best predicted. One that was
// not found gets another try when its support has doubled.
func (l *lattice) bestSupported() (best image.Point, ok bool) {
	const minSupport = 5 // what a row of nodes gives from beyond a missing line
	most := 0
	area := l.extent.Inset(-2).Intersect(latticeBounds)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if n := &l.nodes[y][x]; !n.found && n.support > most && n.support >= 2*n.tried+minSupport {
				best, most, ok = image.Pt(x, y), n.support, true
			}
		}
	}
	return best, ok
}

// predict fits a plane to the other nodes near p by weighted least squares. Where
// they do not settle a direction, the seed does.
func (l *lattice) predict(p image.Point) basis {
	const reach, seedWeight = 4, 1e-4
	var w, wx, wy, wxx, wxy, wyy float64
	var sum, sumX, sumY vec
	for at, n := range l.foundIn(image.Rect(-reach, -reach, reach+1, reach+1).Add(p)) {
		if x, y := float64(at.X-p.X), float64(at.Y-p.Y); at != p {
			weight := float64(n.armCount()-1) / ((1 + x*x + y*y) * (1 + x*x + y*y))
			w, wx, wy = w+weight, wx+weight*x, wy+weight*y
			wxx, wxy, wyy = wxx+weight*x*x, wxy+weight*x*y, wyy+weight*y*y
			sum, sumX, sumY = sum.plus(n.at.times(weight)), sumX.plus(n.at.times(weight*x)), sumY.plus(n.at.times(weight*y))
		}
	}
	if w == 0 {
		return basis{l.seed.at(float64(p.X-latticeReach), float64(p.Y-latticeReach)), l.seed.right, l.seed.down}
	}
	mean := sum.times(1 / w)
	xx, xy, yy := wxx-wx*wx/w+seedWeight, wxy-wx*wy/w, wyy-wy*wy/w+seedWeight
	sumX = sumX.minus(mean.times(wx)).plus(l.seed.right.times(seedWeight))
	sumY = sumY.minus(mean.times(wy)).plus(l.seed.down.times(seedWeight))
	scale := 1 / (xx*yy - xy*xy)
	right, down := sumX.times(yy).minus(sumY.times(xy)).times(scale), sumY.times(xx).minus(sumX.times(xy)).times(scale)
	return basis{mean.minus(right.times(wx / w)).minus(down.times(wy / w)), right, down}
}

// hasCell reports whether a seed is one of the lattice's cells.
func (l *lattice) hasCell(seed basis) bool {
	near := func(n *node, to vec) bool { return n.found && n.at.minus(to).length() < seed.pitch()/4 }
	for p, n := range l.foundIn(l.extent) {
		if near(n, seed.origin) && near(l.node(p.Add(image.Pt(1, 1))), seed.at(1, 1)) {
			return true
		}
	}
	return false
}

// The directions in which a line may leave a crossing.
const (
	up = iota
	down
	left
	right
)

var directions = [...]image.Point{up: {0, -1}, down: {0, 1}, left: {-1, 0}, right: {1, 0}}

// A crossing is where two lines meet.
type crossing struct {
	at   vec
	arms [len(directions)]bool
}

func (c crossing) armCount() int { return count(c.arms[:], func(arm bool) bool { return arm }) }

// findCrossing looks within a share of a cell from the origin of b for a line along each of its sides.
func findCrossing(gray *image.Gray, b basis, within float64) (c crossing, ok bool) {
	var across, along float64
	if across, c.arms[up], c.arms[down] = findLine(gray, b.origin, b.right, b.down, within); !c.arms[up] && !c.arms[down] {
		return c, false
	}
	along, c.arms[left], c.arms[right] = findLine(gray, b.at(across, 0), b.down, b.right, within)
	c.at = b.at(across, along)
	return c, c.arms[left] || c.arms[right]
}

const (
	maxOffset = 0.22 // from where a line is predicted, in cells
	lineReach = 0.13 // from the middle of a line to plain paper
	maxSteps  = 100  // in which a cell's width is sampled
)

// findLine looks for a dark line that passes near a point. It returns the line's
// offset as a share of across, and whether it shows before the point and after it.
func findLine(gray *image.Gray, from, across, along vec, within float64) (offset float64, before, after bool) {
	const minDepth = 1.3
	steps := max(24, min(across.length(), maxSteps))
	reach, flank := round(within*steps), round(lineReach*steps)
	step := across.times(1 / steps)
	var buffers [2][maxSteps]float64
	depths := [2][]float64{buffers[0][:2*reach+1], buffers[1][:2*reach+1]}
	measureArm(depths[0], gray, from, step, along.times(-1), flank)
	measureArm(depths[1], gray, from, step, along, flank)

	depth := func(i int) float64 { return depths[0][i] + depths[1][i] }
	best, most := 0, 0.0
	for i := range depths[0] {
		// The root and the preference for the middle keep a bold stroke from outdoing a faint line.
		distance := float64(i-reach) / float64(reach+1)
		if score := (math.Sqrt(depths[0][i]) + math.Sqrt(depths[1][i])) * (1 - 0.8*distance*distance); score > most {
			best, most = i, score
		}
	}
	if most == 0 {
		return 0, false, false
	}
	// A thick line is equally deep for several steps, so take the middle of it.
	var sum, moment float64
	for _, direction := range [...]int{-1, 1} {
		for i := best + max(direction, 0); i >= 0 && i <= 2*reach && depth(i) > depth(best)/2; i += direction {
			sum, moment = sum+depth(i), moment+depth(i)*float64(i-reach)
		}
	}
	return moment / sum / steps, depths[0][best] >= minDepth, depths[1][best] >= minDepth
}

// measureArm finds, for each offset, how much darker than both its flanks a line
// from there would be. A sharp step, as at a shaded cell, counts for a little. It
// takes the least over three parts of the arm, since text
// and digits seldom line up in all of them.
func measureArm(depths []float64, gray *image.Gray, from, step, along vec, flank int) {
	const parts, samples, start, spacing = 3, 3, 0.1, 0.04
	n := len(depths) + 2*flank + 2
	from = from.minus(step.times(float64(n / 2)))
	for part := range parts {
		var line [maxSteps]uint8
		var sums [maxSteps]int
		for sample := range samples {
			sampleLine(line[:n], gray, from.plus(along.times(start+spacing*float64(part*samples+sample))), step)
			for i, v := range line[:n] {
				sums[i] += int(v)
			}
		}
		smooth := func(i int) int { return sums[i] + 2*sums[i+1] + sums[i+2] }
		for i := range depths {
			before, middle, after := smooth(i), i+flank, smooth(i+2*flank)
			sharpStep := min(abs(before-after), abs(smooth(middle-1)-smooth(middle+1)))
			depth := float64(max(min(before, after)-smooth(middle), sharpStep/3)) / (4 * samples)
			if part == 0 || depth < depths[i] {
				depths[i] = depth
			}
		}
	}
}
