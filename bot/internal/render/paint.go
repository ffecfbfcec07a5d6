package render

import (
	"image"
	"math"
	"strconv"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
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
	markedHeight  = 0.41 // of a digit that has to fit in a shape
	ringRadius    = 0.385
	ringWidth     = 0.075
	diamondRadius = 0.47
	diagonalWidth = 0.05
)

var (
	boldFont   = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gobold.TTF)) })
	mediumFont = sync.OnceValue(func() *opentype.Font { return must(opentype.Parse(gomedium.TTF)) })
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
		paintShape(s, lightBlue, func(x, y float64) float64 { return math.Abs(x-y)/math.Sqrt2 - diagonalWidth/2 })
	}
	if l.rising {
		paintShape(s, lightBlue, func(x, y float64) float64 { return math.Abs(x+y)/math.Sqrt2 - diagonalWidth/2 })
	}

	side := float64(s.size().X)
	symbol, face, ink, height := validator.Symbol(int(l.digit)), boldFont, black, digitHeight
	if l.entry {
		face, ink = mediumFont, blue
	}
	switch l.mark {
	case duplicate:
		paintShape(s, red, func(x, y float64) float64 { return math.Abs(math.Hypot(x, y)-ringRadius) - ringWidth/2 })
		height = markedHeight
	case wrong:
		paintShape(s, purple, func(x, y float64) float64 { return (math.Abs(x) + math.Abs(y) - diamondRadius) / math.Sqrt2 })
		face, ink, height = boldFont, paper, markedHeight
	case unsure:
		symbol, face, ink = '?', boldFont, black
	}
	if symbol != validator.Symbol(0) {
		paintText(s, string(symbol), face(), height*side, ink)
	}
}

// paintLabel paints the number of a row or column.
func paintLabel(s surface, index int) {
	const height = 14
	s.fill(paper)
	paintText(s, strconv.Itoa(index+1), mediumFont(), height, darkGrey)
}

// paintShape paints where distance is negative. Its arguments and its result
// are fractions of the surface's side, with 0, 0 in the middle.
func paintShape(s surface, ink shade, distance func(x, y float64) float64) {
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
