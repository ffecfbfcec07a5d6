package locate

import (
	"image"
	"math"
	"slices"

	"sudokubot/parser/internal/picture/raster"
)

// A mesh is where a grid's lines cross, row by row.
type mesh struct {
	size  int // cells to a side
	nodes []vec
}

func newMesh(size int, node func(col, row int) vec) mesh {
	m := mesh{size, make([]vec, (size+1)*(size+1))}
	for i := range m.nodes {
		m.nodes[i] = node(i%(size+1), i/(size+1))
	}
	return m
}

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

// offLevel returns the nodes that are more than a share of a cell, and a pixel, from the
// picture's row and column through the middles of their lines.
func (m mesh) offLevel(share float64) (nodes []image.Point) {
	tolerance := 1 + share*math.Sqrt(m.cellArea())
	for i, p := range m.nodes {
		col, row := i%(m.size+1), i/(m.size+1)
		if math.Abs(p.x-m.node(col, m.size/2).x) > tolerance || math.Abs(p.y-m.node(m.size/2, row).y) > tolerance {
			nodes = append(nodes, image.Pt(col, row))
		}
	}
	return nodes
}

// isLevel reports whether all the lines run along the picture's rows and columns.
func (m mesh) isLevel() bool { return len(m.offLevel(0.025)) <= len(m.nodes)/5 }

// astray returns the cells in which a screenshot's lines were lost: most of its nodes are level, but theirs are far from it.
func (m mesh) astray() []int {
	if len(m.offLevel(0.035)) > len(m.nodes)/2 {
		return nil
	}
	return m.cellsAround(m.offLevel(0.12))
}

func (m mesh) cellsAround(nodes []image.Point) (cells []int) {
	for i := range m.size * m.size {
		corners := image.Rect(0, 0, 2, 2).Add(image.Pt(i%m.size, i/m.size))
		if slices.ContainsFunc(nodes, func(p image.Point) bool { return p.In(corners) }) {
			cells = append(cells, i)
		}
	}
	return cells
}

// kinked returns the cells around each node at which a line bends or stretches
// more than a page does. The line has probably been lost there.
func (m mesh) kinked() []int {
	const maxKink = 0.25 // in cells
	var kinks []image.Point
	for i, p := range m.nodes {
		at, all := image.Pt(i%(m.size+1), i/(m.size+1)), image.Rect(0, 0, m.size+1, m.size+1)
		for _, step := range [...]image.Point{{1, 0}, {0, 1}} {
			before, after := at.Sub(step), at.Add(step)
			if !before.In(all) || !after.In(all) {
				continue
			}
			in, out := p.minus(m.node(before.X, before.Y)), m.node(after.X, after.Y).minus(p)
			if out.minus(in).length() > maxKink*in.toward(out, 0.5).length() {
				kinks = append(kinks, at)
			}
		}
	}
	return m.cellsAround(kinks)
}

// isEven reports whether a mesh of three cells by three has equal ones, seen in any perspective.
// That keeps the cross-ratio of each line's four nodes.
func (m mesh) isEven() bool {
	isEven := func(p, q, r, s vec) bool {
		a, b, c := q.minus(p).length(), r.minus(q).length(), s.minus(r).length()
		return math.Abs(b*(a+b+c)/(3*a*c)-1) < 0.05
	}
	for i := range m.size + 1 {
		if !isEven(m.node(0, i), m.node(1, i), m.node(2, i), m.node(3, i)) || !isEven(m.node(i, 0), m.node(i, 1), m.node(i, 2), m.node(i, 3)) {
			return false
		}
	}
	return true
}

func (m mesh) moved(move func(vec) vec) mesh {
	return newMesh(m.size, func(col, row int) vec { return move(m.node(col, row)) })
}

// isWithin reports whether the grid is in an area, but for a sliver of its outer cells.
func (m mesh) isWithin(area image.Rectangle) bool {
	return m.bounds().In(area.Inset(-3 - int(maxCropped*math.Sqrt(m.cellArea()))))
}

func (m mesh) bounds() (r image.Rectangle) {
	for _, p := range m.nodes {
		r = r.Union(image.Rect(-2, -2, 3, 3).Add(image.Pt(int(p.x), int(p.y))))
	}
	return r
}

// straighten returns the brightness of the grid, with each cell made square.
func (m mesh) straighten(pic *raster.Picture) *image.Gray {
	// Sampling skips no pixel so long as cells are less than twice CellSide.
	factor := max(1, int(math.Ceil(math.Min(m.cellSize())/(1.6*CellSide))))
	area, scale := m.bounds().Intersect(pic.Bounds), 1/float64(factor)
	src, dst := pic.Gray(area, factor), image.NewGray(image.Rect(0, 0, m.size*CellSide, m.size*CellSide))
	for y := range dst.Rect.Dy() {
		down := (float64(y) + 0.5) / CellSide
		for col := range m.size {
			left := m.at(float64(col), down)
			step := m.at(float64(col+1), down).minus(left).times(scale / CellSide)
			sampleLine(dst.Pix[dst.PixOffset(col*CellSide, y):][:CellSide], src, left.minus(toVec(area.Min)).times(scale).plus(step.times(0.5)), step)
		}
	}
	return dst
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
