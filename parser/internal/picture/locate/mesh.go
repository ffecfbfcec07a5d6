package locate

import (
	"encoding/binary"
	"image"
	"math"

	"sudokubot/parser/internal/picture/raster"
)

// A mesh is where a grid's lines cross, row by row.
type mesh struct {
	size  int // cells to a side
	nodes []vec
}

func newMesh(size int) mesh { return mesh{size, make([]vec, (size+1)*(size+1))} }

func (m mesh) node(col, row int) vec { return m.nodes[row*(m.size+1)+col] }

// at returns the place that is some cells from the top left corner.
func (m mesh) at(across, down float64) vec {
	col, row := max(0, min(int(across), m.size-1)), max(0, min(int(down), m.size-1))
	left := m.node(col, row).toward(m.node(col, row+1), down-float64(row))
	right := m.node(col+1, row).toward(m.node(col+1, row+1), down-float64(row))
	return left.toward(right, across-float64(col))
}

// cellSize returns the size of an average cell.
func (m mesh) cellSize() (width, height float64) {
	n, middle := m.size, m.size/2
	return m.node(n, middle).minus(m.node(0, middle)).length() / float64(n),
		m.node(middle, n).minus(m.node(middle, 0)).length() / float64(n)
}

func (m mesh) cellArea() float64 {
	width, height := m.cellSize()
	return width * height
}

func (m mesh) centre() vec { return m.at(float64(m.size)/2, float64(m.size)/2) }

// contains reports whether a point is within the four corners.
func (m mesh) contains(p vec) bool {
	corners := [...]vec{m.node(0, 0), m.node(m.size, 0), m.node(m.size, m.size), m.node(0, m.size)}
	for i, from := range corners {
		if corners[(i+1)%len(corners)].minus(from).cross(p.minus(from)) < 0 {
			return false
		}
	}
	return true
}

// isBesideLarger reports whether another mesh has much larger cells, and lies elsewhere.
func (m mesh) isBesideLarger(other mesh) bool {
	const minRatio = 1.5
	return math.Min(other.cellSize()) > minRatio*math.Min(m.cellSize()) && !m.contains(other.centre())
}

// isWithin reports whether the grid is in an area, but for a sliver of its outer cells.
func (m mesh) isWithin(area image.Rectangle) bool {
	return m.bounds().In(area.Inset(-3 - int(maxCropped*math.Sqrt(m.cellArea()))))
}

// isLevel reports whether all the lines run along the picture's rows and columns.
func (m mesh) isLevel() bool {
	tolerance := 1 + math.Sqrt(m.cellArea())/40
	strays := 0
	for i, p := range m.nodes {
		col, row := i%(m.size+1), i/(m.size+1)
		if math.Abs(p.x-m.node(col, m.size/2).x) > tolerance || math.Abs(p.y-m.node(m.size/2, row).y) > tolerance {
			strays++
		}
	}
	return strays <= len(m.nodes)/5
}

// kinked returns the cells around each node at which a line bends or stretches
// more than a page does. The line has probably been lost there.
func (m mesh) kinked() (cells []int) {
	const maxKink = 0.25 // in cells
	for i, p := range m.nodes {
		at, all := image.Pt(i%(m.size+1), i/(m.size+1)), image.Rect(0, 0, m.size+1, m.size+1)
		for _, step := range [...]image.Point{{1, 0}, {0, 1}} {
			before, after := at.Sub(step), at.Add(step)
			if !before.In(all) || !after.In(all) {
				continue
			}
			in, out := p.minus(m.node(before.X, before.Y)), m.node(after.X, after.Y).minus(p)
			if out.minus(in).length() > maxKink*in.toward(out, 0.5).length() {
				for row := max(at.Y-1, 0); row <= min(at.Y, m.size-1); row++ {
					for col := max(at.X-1, 0); col <= min(at.X, m.size-1); col++ {
						cells = append(cells, row*m.size+col)
					}
				}
			}
		}
	}
	return cells
}

func (m mesh) scaled(factor int) mesh {
	scaled := newMesh(m.size)
	for i, p := range m.nodes {
		scaled.nodes[i] = p.times(float64(factor))
	}
	return scaled
}

func (m mesh) bounds() (r image.Rectangle) {
	for _, p := range m.nodes {
		r = r.Union(image.Rect(-2, -2, 3, 3).Add(image.Pt(int(p.x), int(p.y))))
	}
	return r
}

// eachPixelRow calls sample for each row of pixels of each straightened cell, with where
// its first pixel goes, where that lies in the picture, and the step to the next.
func (m mesh) eachPixelRow(sample func(x, y int, from, step vec)) {
	for y := range m.size * CellSide {
		down := (float64(y) + 0.5) / CellSide
		for col := range m.size {
			left := m.at(float64(col), down)
			step := m.at(float64(col+1), down).minus(left).times(1.0 / CellSide)
			sample(col*CellSide, y, left.plus(step.times(0.5)), step)
		}
	}
}

// straighten returns the brightness of the grid, with each cell made square.
func (m mesh) straighten(pic *raster.Picture) *image.Gray {
	// Sampling skips no pixel so long as cells are less than twice CellSide.
	factor := max(1, int(math.Ceil(math.Min(m.cellSize())/(1.6*CellSide))))
	area, scale := m.bounds().Intersect(pic.Bounds), 1/float64(factor)
	src, dst := pic.Gray(area, factor), image.NewGray(image.Rect(0, 0, m.size*CellSide, m.size*CellSide))
	m.eachPixelRow(func(x, y int, from, step vec) {
		sampleLine(dst.Pix[dst.PixOffset(x, y):][:CellSide], src, from.minus(toVec(area.Min)).times(scale), step.times(scale))
	})
	return dst
}

// straightenColour is straighten in colour.
func (m mesh) straightenColour(pic *raster.Picture) *image.RGBA {
	src, dst := pic.RGBA(m.bounds().Intersect(pic.Bounds)), image.NewRGBA(image.Rect(0, 0, m.size*CellSide, m.size*CellSide))
	m.eachPixelRow(func(x, y int, from, step vec) {
		sampleColours(dst.Pix[dst.PixOffset(x, y):][:4*CellSide], src, from.minus(toVec(src.Rect.Min)), step)
	})
	return dst
}

// sampleColours is sampleLine in colour. The point is counted from the corner of src.
func sampleColours(dst []uint8, src *image.RGBA, from, step vec) {
	const one, lanes = 1 << 16, 0x00ff00ff00ff00ff
	x, y, dx, dy := int((from.x-0.5)*one), int((from.y-0.5)*one), int(step.x*one), int(step.y*one)
	maxX, maxY := (src.Rect.Dx()-1)*one-1, (src.Rect.Dy()-1)*one-1
	// Each channel has 16 bits of a word, so that all are mixed at once.
	load := func(at int) uint64 {
		v := uint64(binary.LittleEndian.Uint32(src.Pix[at:]))
		return (v | v<<24) & lanes
	}
	mix := func(a, b, share uint64) uint64 { return (a*(256-share) + b*share + 0x0080008000800080) >> 8 & lanes }
	for i := 0; i < len(dst); i += 4 {
		cx, cy := max(0, min(x, maxX)), max(0, min(y, maxY))
		at, fx, fy := cy>>16*src.Stride+cx>>16*4, uint64(cx>>8&255), uint64(cy>>8&255)
		v := mix(mix(load(at), load(at+4), fx), mix(load(at+src.Stride), load(at+src.Stride+4), fx), fy)
		binary.LittleEndian.PutUint32(dst[i:], uint32(v|v>>24))
		x, y = x+dx, y+dy
	}
}

// sampleLine fills dst with the brightness at even steps from a point, interpolating
// between pixels. Outside the picture, which is at least 2x2, it takes the nearest pixel.
func sampleLine(dst []uint8, src *image.Gray, from, step vec) {
	const one = 1 << 16
	x, y, dx, dy := int((from.x-0.5)*one), int((from.y-0.5)*one), int(step.x*one), int(step.y*one)
	maxX, maxY := (src.Rect.Dx()-1)*one-1, (src.Rect.Dy()-1)*one-1
	for i := range dst {
		cx, cy := max(0, min(x, maxX)), max(0, min(y, maxY))
		at, fx, fy := cy>>16*src.Stride+cx>>16, cx>>8&255, cy>>8&255
		above := int(src.Pix[at])*(256-fx) + int(src.Pix[at+1])*fx
		below := int(src.Pix[at+src.Stride])*(256-fx) + int(src.Pix[at+src.Stride+1])*fx
		dst[i] = uint8((above*(256-fy) + below*fy + one/2) >> 16)
		x, y = x+dx, y+dy
	}
}
