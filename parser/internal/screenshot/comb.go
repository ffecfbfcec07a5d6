package screenshot

import (
	"cmp"
	"math"
	"slices"
)

const (
	size    = 9 // cells to a side
	boxSize = 3

	minPitch = 10   // in pixels of the edge map
	minEdge  = 0.2  // the least strength of a line in a profile
	maxPeaks = 250  // bounds the search in a busy picture
	maxCombs = 3000 // and in noise or graph paper, where every comb fits
	maxGap   = 0.45 // the most extra room between boxes, in cells
)

// thinLines are the lines inside the boxes. Only these are evenly spaced in
// every app: the others may be thick, doubled, missing or just a gap.
var thinLines = [...]int{1, 2, 4, 5, 7, 8}

// A comb is the ten lines of a grid along one axis.
type comb struct {
	start  float64 // where the first cell begins
	pitch  float64 // from one cell to the next within a box
	gap    float64 // the extra room between boxes
	score  float64
	spaced bool // the box lines are clearly wider than all the thin ones
}

// cell returns where cell i begins; it ends a pitch later.
func (c comb) cell(i int) float64 {
	return c.start + float64(i)*c.pitch + float64(i/boxSize)*c.gap
}

// line returns the middle of line i, from 0 to 9.
func (c comb) line(i int) float64 {
	switch i {
	case 0:
		return c.start
	case size:
		return c.end()
	}
	return (c.cell(i-1) + c.pitch + c.cell(i)) / 2
}

func (c comb) end() float64 { return c.cell(size-1) + c.pitch }

func (c comb) scaled(factor int) comb {
	f := float64(factor)
	return comb{c.start * f, c.pitch * f, c.gap * f, c.score, c.spaced}
}

func (c comb) near(other comb) bool {
	return math.Abs(c.start-other.start) < c.pitch/4 && math.Abs(c.end()-other.end()) < c.pitch/4
}

// combs returns the best few combs with a pitch in the given range, best first.
func (p profile) combs(lowPitch, highPitch float64, limit int) []comb {
	lowPitch = max(lowPitch, minPitch)
	peaks := p.peaks()
	var found []comb
	// Lines 1 and 7 are two boxes apart, with line 4 halfway. Line 2 gives the pitch.
	for i, line1 := range peaks {
		if len(found) > maxCombs {
			break
		}
		for _, line7 := range peaks[i+1:] {
			box := (line7 - line1) / 2
			if box > highPitch*(boxSize+maxGap) {
				break
			}
			if box < lowPitch*boxSize || p.strongest(line1+box, slack(box/boxSize)) < minEdge {
				continue
			}
			for _, line2 := range peaks[i+1:] {
				pitch := line2 - line1
				if pitch > box/boxSize+slack(pitch) {
					break
				}
				c := comb{start: line1 - pitch, pitch: pitch, gap: box - boxSize*pitch}
				if c.gap <= maxGap*pitch && p.holds(c) {
					c.score = p.score(c)
					found = append(found, c)
				}
			}
		}
	}
	found = bestCombs(found, limit)
	for i, c := range found {
		found[i] = p.centred(c)
	}
	return found
}

// slack is how far a line may be from its place, since apps round to whole pixels.
func slack(pitch float64) float64 { return 1 + pitch/40 }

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

// holds reports whether the comb lies in the picture and its thin lines are there.
func (p profile) holds(c comb) bool {
	const cropped = 0.2 // of an outer cell may be cut off
	if c.start < -cropped*c.pitch || c.end() > float64(len(p))+cropped*c.pitch {
		return false
	}
	for _, i := range thinLines {
		if p.strongest(c.cell(i), slack(c.pitch)) < minEdge {
			return false
		}
	}
	return true
}

// score favours a comb whose lines are all strong, whose box lines are the
// strongest, and whose cells have no line through them.
func (p profile) score(c comb) float64 {
	var thin, inside float64
	weakest := math.Inf(1)
	for _, i := range thinLines {
		strength := p.strongest(c.cell(i), slack(c.pitch))
		thin += strength / float64(len(thinLines))
		weakest = min(weakest, strength)
	}
	for i := range size {
		inside += p.strongest(c.cell(i)+c.pitch/2, c.pitch/4) / size
	}
	reach := c.pitch/6 + math.Abs(c.gap)/2
	box := min(p.strongest(c.line(3), reach), p.strongest(c.line(6), reach))
	outer := p.strongest(c.line(0), reach) + p.strongest(c.line(size), reach)
	return thin/2 + weakest/2 + box/2 + outer/8 - inside*0.7
}

// centred moves a comb from one edge of its thin lines to their middles.
func (p profile) centred(c comb) comb {
	var at [size]float64
	for _, i := range thinLines {
		first, last := p.sides(c.cell(i), c.pitch/6)
		at[i] = (first + last) / 2
	}
	box := (at[7] + at[8] - at[1] - at[2]) / 4
	c.pitch = min(box/boxSize, (at[2]-at[1]+at[5]-at[4]+at[8]-at[7])/3)
	c.gap = box - boxSize*c.pitch
	middle := (at[1] + at[2] + at[4] + at[5] + at[7] + at[8]) / 6
	c.start = middle - box - 1.5*c.pitch
	c.spaced = p.spaced(c)
	return c
}

// spaced reports whether the comb's gaps are real, and at the box lines alone.
// A part of a 16x16 grid can fit a comb too, with a wide line among the thin ones.
func (p profile) spaced(c comb) bool {
	width := func(line int) float64 {
		first, last := p.sides(c.line(line), c.pitch/8+c.gap/2)
		return last - first
	}
	var widestThin float64
	for _, i := range thinLines {
		widestThin = max(widestThin, width(i))
	}
	return c.gap >= 1.5+c.pitch/60 && min(width(3), width(6)) >= widestThin+c.gap/2
}

// bestCombs keeps the best combs that differ from each other.
func bestCombs(combs []comb, limit int) []comb {
	slices.SortStableFunc(combs, func(a, b comb) int { return cmp.Compare(b.score, a.score) })
	var best []comb
	for _, c := range combs {
		if len(best) == limit {
			break
		}
		if !slices.ContainsFunc(best, c.near) {
			best = append(best, c)
		}
	}
	return best
}
