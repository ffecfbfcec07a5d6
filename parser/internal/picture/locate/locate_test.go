package locate

import (
	"image"
	"iter"
	"math"
	"slices"
	"testing"

	"sudokubot/parser/internal/picture/raster"
)

// A transform maps a point of the picture to the page.
type transform [6]float64

func (t transform) at(p vec) vec { return vec{t[0]*p.x + t[1]*p.y + t[2], t[3]*p.x + t[4]*p.y + t[5]} }

// A drawing is an empty grid, which may be turned.
type drawing struct {
	Shape
	thinInk, boxWidth float64 // from 0 for none to 1 for black; in cells
	toPage            transform
}

const pictureSide = 300

func level(shape Shape) drawing {
	scale := float64(shape.Size()+2) / pictureSide
	return drawing{shape, 0.5, 0.12, transform{scale, 0, -1, 0, scale, -1}}
}

func (d drawing) turned(radians float64) drawing {
	sin, cos := math.Sincos(radians)
	scale, middle := d.toPage[0]*(1+math.Abs(sin)), float64(d.Size())/2
	d.toPage = transform{
		scale * cos, scale * sin, middle - scale*(cos+sin)*pictureSide/2,
		-scale * sin, scale * cos, middle - scale*(cos-sin)*pictureSide/2,
	}
	return d
}

func (d drawing) picture() *raster.Picture {
	img, size, pixel := image.NewGray(image.Rect(0, 0, pictureSide, pictureSide)), float64(d.Size()), d.toPage[0]
	ink := func(v float64, box int) float64 {
		line := math.Round(v)
		width, depth := pixel, d.thinInk
		if int(line)%box == 0 {
			width, depth = max(d.boxWidth, pixel), max(d.thinInk, min(1, 10*d.boxWidth))
		}
		return depth * max(0, min(1, (width/2-math.Abs(v-line))/pixel+0.5))
	}
	for i := range img.Pix {
		p := d.toPage.at(vec{float64(i%pictureSide) + 0.5, float64(i/pictureSide) + 0.5})
		img.Pix[i] = 240
		if min(p.x, p.y) > -0.1 && max(p.x, p.y) < size+0.1 {
			img.Pix[i] -= uint8(220 * max(ink(p.x, d.BoxCols), ink(p.y, d.BoxRows)))
		}
	}
	return raster.New(img)
}

func first[T any](items iter.Seq[T]) (item T, ok bool) {
	for item := range items {
		return item, true
	}
	return item, false
}

// wantMesh checks that each node is where the drawing's lines cross.
func (d drawing) wantMesh(t *testing.T, m mesh) {
	t.Helper()
	for i, node := range m.nodes {
		if got, want := d.toPage.at(node), (vec{float64(i % (m.size + 1)), float64(i / (m.size + 1))}); got.minus(want).length() > 0.12 {
			t.Fatalf("node %v is at %.2f", want, got)
		}
	}
}

func TestGrids(t *testing.T) {
	noBoxes, onlyBoxes := level(classic), level(classic).turned(0.2)
	noBoxes.boxWidth, onlyBoxes.thinInk = 0, 0
	for name, test := range map[string]struct {
		drawing
		boxed, screenshot bool
	}{
		"4x4":           {level(Shape{2, 2}), true, true},
		"6x6":           {level(Shape{2, 3}), true, true},
		"6x6 on end":    {level(Shape{3, 2}), true, true},
		"9x9":           {level(classic), true, true},
		"16x16":         {level(Shape{4, 4}), true, true},
		"a scan":        {level(classic).turned(0.03), true, false},
		"tilted":        {level(classic).turned(0.5), true, false},
		"no boxes":      {noBoxes, false, true},
		"no thin lines": {onlyBoxes, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			g, ok := first(Grids(test.picture(), nil))
			if !ok {
				t.Fatal("no grid")
			}
			if g.Shape != test.Shape || g.Boxed != test.boxed || g.Screenshot != test.screenshot || len(g.Covered) > 0 {
				t.Errorf("shape %v, boxed: %v, screenshot: %v, covered: %v", g.Shape, g.Boxed, g.Screenshot, g.Covered)
			}
			test.wantMesh(t, g.mesh)
		})
	}
}

func TestAPuzzleIsNotFoundByItsBoxesAlone(t *testing.T) {
	d := level(classic).turned(0.2)
	d.thinInk = 0 // it looks just as nine cells of a grid do
	if g, ok := first(Grids(d.picture(), new(Puzzle))); ok {
		t.Errorf("found a grid of shape %v", g.Shape)
	}
}

func TestKinkedCellsAreAroundAStrayNode(t *testing.T) {
	m := newMesh(9, func(col, row int) vec { return toVec(image.Pt(col, row)).times(30 / (1 + 0.02*float64(col))) })
	if got := m.kinked(); got != nil {
		t.Errorf("perspective alone kinked %v", got)
	}
	m.nodes[4*10+4].y += 5
	if got, want := m.kinked(), []int{30, 31, 39, 40}; !slices.Equal(got, want) {
		t.Errorf("kinked %v, want %v", got, want)
	}
}
