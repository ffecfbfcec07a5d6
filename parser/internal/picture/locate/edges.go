package locate

import (
	"math"
	"slices"

	"sudokubot/parser/internal/picture/raster"
)

const (
	// searchPixels is the size to which a picture is shrunk to look for the grid.
	searchPixels = 2_200_000
	// bandSize is the length, in those pixels, over which an edge is summed.
	// Along a straight line the steps add up; noise and curves cancel out.
	bandSize = 16
	fullEdge = 64 // the weight of a step that is plain to see
)

// An edgeMap records the straight edges that run one way. Each band has a
// value for each position across it: how much edge lies in all earlier bands.
type edgeMap [][]int32

// edgeWeights scores a step in brightness from -255 to 255. It rises steeply
// at first, so that a faint line counts nearly as much as a bold one.
var edgeWeights = func() (w [512]int16) {
	for step := range 256 {
		weight := int16(fullEdge * (0.75*min(float64(step)/10, 1) + 0.5*float64(step)/255))
		w[256+step], w[256-step] = weight, -weight
	}
	return w
}()

// edges maps a picture that has been shrunk by a factor.
type edges struct {
	vertical, horizontal edgeMap
	factor               int
}

func findEdges(pic *raster.Picture) edges {
	factor := pic.FactorFor(searchPixels)
	gray := pic.Gray(pic.Bounds, factor)
	width, height := gray.Rect.Dx(), gray.Rect.Dy()
	return edges{sumEdges(gray.Pix, width, height, 1, width), sumEdges(gray.Pix, height, width, width, 1), factor}
}

// sumEdges takes a picture's size across the edges and along them, and the step from a pixel to the next each way.
func sumEdges(pix []uint8, across, along, stepAcross, stepAlong int) edgeMap {
	m := edgeMap{make([]int32, across)}
	for start := 0; start < along; start += bandSize {
		band := slices.Clone(m[len(m)-1])
		for i := 1; i < across; i++ {
			var sum int32
			for j := range min(bandSize, along-start) {
				at := i*stepAcross + (start+j)*stepAlong
				sum += int32(edgeWeights[256+int(pix[at])-int(pix[at-stepAcross])])
			}
			band[i] += max(sum, -sum)
		}
		m = append(m, band)
	}
	return m
}

// length is how far the map reaches along its edges.
func (m edgeMap) length() float64 { return float64((len(m) - 1) * bandSize) }

// A profile has, for each position, how much of a stretch has an edge there:
// about 1 for a line that runs all the way.
type profile []float64

func (m edgeMap) profile(from, to float64) profile {
	first := max(0, min(int(math.Round(from/bandSize)), len(m)-2))
	last := max(first+1, min(int(math.Round(to/bandSize)), len(m)-1))
	p := make(profile, len(m[0]))
	unit := 1 / float64((last-first)*bandSize*fullEdge)
	for i := range p {
		p[i] = float64(m[last][i]-m[first][i]) * unit
	}
	return p
}

// around returns the positions within reach of centre, as a half-open range.
func (p profile) around(centre, reach float64) (from, to int) {
	return max(0, int(math.Ceil(centre-reach))), min(len(p), int(math.Floor(centre+reach))+1)
}

// strongest returns the most edge within reach of a position.
func (p profile) strongest(centre, reach float64) (best float64) {
	for i, to := p.around(centre, reach); i < to; i++ {
		if p[i] > best {
			best = p[i]
		}
	}
	return best
}

// sides returns the first and the last edge of the line near a position.
func (p profile) sides(centre, reach float64) (first, last float64) {
	threshold := 0.7 * p.strongest(centre, reach)
	first, last = math.Inf(1), math.Inf(-1)
	for i, to := p.around(centre, reach); i < to; i++ {
		if p[i] > threshold {
			first, last = min(first, float64(i)), float64(i)
		}
	}
	if first > last {
		return centre, centre
	}
	return first, last
}
