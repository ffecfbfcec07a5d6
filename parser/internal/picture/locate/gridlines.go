package locate

import (
	"cmp"
	"math"
	"slices"
)

const (
	minPitch = 10   // in pixels of the shrunk picture
	minEdge  = 0.2  // the least strength of a line in a profile
	maxPeaks = 250  // bounds the search in a busy picture
	maxFits  = 3000 // and in noise or graph paper, where lines fit anywhere
	maxGap   = 0.45 // the most extra room between boxes, in cells
)

// An axis is how a shape is divided one way. Its lines count from 0 to size.
type axis struct {
	size, box int
	// thin are the lines inside the boxes. Only these are evenly spaced in every
	// app: the lines between boxes may be thick, doubled, missing or just a gap.
	thin, between []int
}

func newAxis(size, box int) *axis {
	a := &axis{size: size, box: box}
	for line := 1; line < size; line++ {
		if line%box == 0 {
			a.between = append(a.between, line)
		} else {
			a.thin = append(a.thin, line)
		}
	}
	return a
}

func (a *axis) inner() []int { return slices.Concat(a.thin, a.between) }

// gridLines are where an axis's lines lie in the picture.
type gridLines struct {
	*axis
	start  float64 // where the first cell begins
	pitch  float64 // from one cell to the next within a box
	gap    float64 // the extra room between boxes
	score  float64
	spaced bool // the box lines are clearly wider than all the thin ones
}

// cell returns where cell i begins; it ends a pitch later.
func (g gridLines) cell(i int) float64 {
	return g.start + float64(i)*g.pitch + float64(i/g.box)*g.gap
}

// line returns the middle of line i.
func (g gridLines) line(i int) float64 {
	switch i {
	case 0:
		return g.start
	case g.size:
		return g.end()
	}
	return (g.cell(i-1) + g.pitch + g.cell(i)) / 2
}

func (g gridLines) end() float64 { return g.cell(g.size-1) + g.pitch }

func (g gridLines) scaled(f float64) gridLines {
	g.start, g.pitch, g.gap = g.start*f, g.pitch*f, g.gap*f
	return g
}

func (g gridLines) near(other gridLines) bool {
	return math.Abs(g.start-other.start) < g.pitch/4 && math.Abs(g.end()-other.end()) < g.pitch/4
}

// fitLines returns the best few fits with a pitch in the given range, best first.
func (p profile) fitLines(a *axis, lowPitch, highPitch float64, limit int) []gridLines {
	lowPitch = max(lowPitch, minPitch)
	box, periods, slack, score, centred := float64(a.box), len(a.between), 1.0, p.score, p.centred
	if periods == 0 { // without boxes, the lines repeat with each cell, and cages shift them
		box, periods, slack, score, centred = 1, a.size-2, 2, p.evenScore, p.centredEvenly
	}
	var found []gridLines
	try := func(line1, pitch, period float64) {
		g := gridLines{axis: a, start: line1 - pitch, pitch: pitch, gap: period - box*pitch}
		if g.gap <= maxGap*pitch && p.contains(g, slack*tolerance(pitch)) {
			g.score = score(g)
			found = append(found, g)
		}
	}
	peaks := p.peaks()
	// Line 1 of the first box and of the last give the boxes' period. Line 2 gives the pitch.
	for i, line1 := range peaks {
		if len(found) > maxFits {
			break
		}
		for _, last := range peaks[i+1:] {
			period := (last - line1) / float64(periods)
			if period > highPitch*(box+maxGap) {
				break
			}
			if period < lowPitch*box || p.strongest(line1+period, slack*tolerance(period/box)) < minEdge {
				continue
			}
			if box <= 2 { // then line 2 is in the next period
				try(line1, period/box, period)
				continue
			}
			for _, line2 := range peaks[i+1:] {
				if line2-line1 > period/box+tolerance(line2-line1) {
					break
				}
				try(line1, line2-line1, period)
			}
		}
	}
	found = slices.DeleteFunc(bestFits(found, limit), p.spansCells)
	for i, g := range found {
		found[i] = centred(g)
	}
	return found
}

// tolerance is how far a line may be from its place, since apps round to whole pixels.
func tolerance(pitch float64) float64 { return 1 + pitch/40 }

// peaks returns the positions of the strongest edges, in order.
func (p profile) peaks() []float64 {
	var peaks []float64
	for i := 1; i < len(p)-1; i++ {
		if p[i] >= minEdge && p[i] > p[i-1] && p[i] >= p[i+1] {
			peaks = append(peaks, float64(i))
		}
	}
	if len(peaks) > maxPeaks {
		slices.SortStableFunc(peaks, func(a, b float64) int { return cmp.Compare(p[int(b)], p[int(a)]) })
		peaks = peaks[:maxPeaks]
		slices.Sort(peaks)
	}
	return peaks
}

// contains reports whether the grid lies in the picture and its thin lines are there.
func (p profile) contains(g gridLines, reach float64) bool {
	cropped := maxCropped * g.pitch
	if g.start < -cropped || g.end() > float64(len(p))+cropped {
		return false
	}
	return !slices.ContainsFunc(g.thin, func(i int) bool { return p.strongest(g.cell(i), reach) < minEdge })
}

// score favours a grid whose lines are all strong, whose box lines are the
// strongest, and whose cells have no line through them.
func (p profile) score(g gridLines) float64 {
	var thin, inside float64
	weakest, box := math.Inf(1), math.Inf(1)
	for _, i := range g.thin {
		strength := p.strongest(g.cell(i), tolerance(g.pitch))
		thin += strength / float64(len(g.thin))
		weakest = min(weakest, strength)
	}
	for i := range g.size {
		inside += p.inside(g, i) / float64(g.size)
	}
	reach := g.pitch/6 + math.Abs(g.gap)/2
	for _, i := range g.between {
		box = min(box, p.strongest(g.line(i), reach))
	}
	outer := p.strongest(g.line(0), reach) + p.strongest(g.line(g.size), reach)
	return thin/2 + weakest/2 + box/2 + outer/8 - inside*0.7
}

// inside returns the strongest edge through the middle of cell i.
func (p profile) inside(g gridLines, i int) float64 {
	return p.strongest(g.cell(i)+g.pitch/2, g.pitch/4)
}

// spansCells reports whether a small grid's cells have lines through them, so that each is several of the picture's.
func (p profile) spansCells(g gridLines) bool {
	isClear := func(i int) bool {
		return min(p.inside(g, i-1), p.inside(g, i)) < 0.8*p.strongest(g.cell(i), tolerance(g.pitch))
	}
	return g.size < classic.Size() && !slices.ContainsFunc(g.thin, isClear)
}

// centred moves a fit from one edge of the thin lines to their middles.
func (p profile) centred(g gridLines) gridLines {
	boxes, perBox := len(g.between)+1, g.box-1
	middles := make([]float64, boxes) // of each box
	var pitch, middle float64
	for b := range boxes {
		var at []float64
		for _, i := range g.thin[b*perBox:][:perBox] {
			first, last := p.sides(g.cell(i), g.pitch/6)
			at = append(at, (first+last)/2)
			middles[b] += (first + last) / 2 / float64(perBox)
		}
		pitch += (at[perBox-1] - at[0]) / float64(max(1, perBox-1)*boxes)
		middle += middles[b] / float64(boxes)
	}
	period := (middles[boxes-1] - middles[0]) / float64(boxes-1)
	g.start += middle - (g.start+g.end())/2
	if g.box == 2 { // one thin line gives no pitch, but the box line's extra width does
		pitch = (period - p.width(g, 2, g.pitch/4) + p.width(g, 1, g.pitch/6)) / 2
	}
	g.pitch = min(period/float64(g.box), pitch)
	g.gap = period - float64(g.box)*g.pitch
	g.start += middle - (g.start+g.end())/2
	g.spaced = p.spaced(g)
	return g
}

func (p profile) width(g gridLines, line int, reach float64) float64 {
	first, last := p.sides(g.line(line), reach)
	return last - first
}

// spaced reports whether the gaps are real, and at the box lines alone. A part
// of a larger grid can fit too, with a wide line among the thin ones.
func (p profile) spaced(g gridLines) bool {
	reach := g.pitch/8 + g.gap/2
	var widestThin float64
	for _, i := range g.thin {
		widestThin = max(widestThin, p.width(g, i, reach))
	}
	narrow := func(i int) bool { return p.width(g, i, reach) < widestThin+g.gap/2 }
	return g.gap >= 1.5+g.pitch/60 && !slices.ContainsFunc(g.between, narrow)
}

// bestFits keeps the best fits that differ from each other.
func bestFits(fits []gridLines, limit int) []gridLines {
	slices.SortStableFunc(fits, func(a, b gridLines) int { return cmp.Compare(b.score, a.score) })
	var best []gridLines
	for _, g := range fits {
		if len(best) == limit {
			break
		}
		if !slices.ContainsFunc(best, g.near) {
			best = append(best, g)
		}
	}
	return best
}
