package render

import (
	"image"
	"math"
	"strconv"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"sudokubot/validator"
)

// A look is all that decides the pixels of a cell, apart from its size.
type look struct {
	digit   uint8
	mark    mark
	entry   bool
	tinted  bool
	falling bool // on that diagonal, under the diagonal rule
	rising  bool
}

// A surface is a rectangle to paint on. The painting functions work on any
// surface so that the tests can run them without tiles, too.
type surface interface {
	size() image.Point
	fill(background shade)
	cover(mask *image.Alpha, ink shade)
}

// Sizes, as fractions of a cell's side.
const (
	digitHeight   = 0.47
	frameRadius   = 0.39 // from the middle to a side
	frameCorner   = 0.12
	frameWidth    = 0.065
	discRadius    = 0.41
	diagonalWidth = 0.05
)

var (
	boldFont    = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gobold.TTF)) })
	regularFont = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(goregular.TTF)) })
)

// must is for the embedded fonts, which cannot fail to load.
func must[T any](value T, err error) T {
	if err != nil {
		panic("render: " + err.Error())
	}
	return value
}

// paintCell paints a square surface.
func paintCell(s surface, l look) {
	switch {
	case l.mark == unsure:
		s.fill(yellow)
	case l.tinted:
		s.fill(pink)
	default:
		s.fill(paper)
	}
	if l.falling {
		paintShape(s, lightBlue, fallingLine)
	}
	if l.rising {
		paintShape(s, lightBlue, risingLine)
	}

	symbol, face, ink := validator.Symbol(int(l.digit)), boldFont, black
	if l.entry {
		face, ink = regularFont, blue
	}
	switch l.mark {
	case duplicate:
		paintShape(s, red, frame)
	case wrong:
		paintShape(s, purple, disc)
		face, ink = boldFont, paper
	case unsure:
		symbol = '?'
	}
	if symbol != validator.Symbol(0) {
		paintText(s, string(symbol), face(), digitHeight*float64(s.size().X), ink)
	}
}

// paintLabel paints the number of a row or column.
func paintLabel(s surface, index int) {
	const height = 16
	s.fill(paper)
	paintText(s, strconv.Itoa(index+1), regularFont(), height, darkGrey)
}

// A shape gives a point's distance from its edge, negative on the inside.
// Lengths are fractions of a cell's side, and 0, 0 is the cell's middle.
type shape func(x, y float64) float64

func fallingLine(x, y float64) float64 { return math.Abs(x-y)/math.Sqrt2 - diagonalWidth/2 }
func risingLine(x, y float64) float64  { return fallingLine(x, -y) }
func disc(x, y float64) float64        { return math.Hypot(x, y) - discRadius }

// frame is the outline of a square with round corners.
func frame(x, y float64) float64 {
	const straight = frameRadius - frameCorner
	square := math.Hypot(max(math.Abs(x)-straight, 0), max(math.Abs(y)-straight, 0)) - frameCorner
	return math.Abs(square) - frameWidth/2
}

func paintShape(s surface, ink shade, distance shape) {
	mask := image.NewAlpha(image.Rectangle{Max: s.size()})
	side := float64(s.size().X)
	for i := range mask.Pix {
		x, y := float64(i%mask.Stride)+0.5, float64(i/mask.Stride)+0.5
		coverage := 0.5 - distance(x/side-0.5, y/side-0.5)*side
		mask.Pix[i] = uint8(255 * min(max(coverage, 0), 1))
	}
	s.cover(mask, ink)
}

// paintText paints text in the middle of the surface, height pixels tall.
func paintText(s surface, text string, f *opentype.Font, height float64, ink shade) {
	const capHeight = 0.723 // of the Go fonts, in ems
	height = math.Round(height)
	face := must(opentype.NewFace(f, &opentype.FaceOptions{Size: height / capHeight, DPI: 72}))
	size := s.size()
	mask := image.NewAlpha(image.Rectangle{Max: size})
	d := font.Drawer{Dst: mask, Src: image.Opaque, Face: face}
	bounds, _ := d.BoundString(text)
	d.Dot.X = (fixed.I(size.X) - bounds.Min.X - bounds.Max.X) / 2
	d.Dot.Y = fixed.I((size.Y + int(height)) / 2)
	d.DrawString(text)
	s.cover(mask, ink)
}
