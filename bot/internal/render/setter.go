package render

import (
	"math"
	"strings"
	"unicode"

	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/parser/source"
)

// maxPaintedBoards bounds the cost of a setter's drawing: the rectangles around
// its parts may cover the board this many times. Past that, it is left out.
const maxPaintedBoards = 40

// minSetterLine is in cells. Anything thinner vanishes on a phone.
const minSetterLine = 0.035

// A digit's height, and the step from one line of text to the next, in font sizes.
const digitPerFontSize, lineSpacing = 0.7, 0.9

var setterLayers = map[source.Layer]layer{source.Under: setterUnderLayer, source.Middle: setterMiddleLayer, source.Over: setterOverLayer}

// A setterPen keeps a fill for each part of a setter's drawing, since their order matters.
type setterPen struct {
	size  float64
	fills []fill
	area  float64 // of the rectangles around the fills
}

// setterFills returns what a setter drew, or false if it would take too long to paint.
func setterFills(drawn *source.Drawing, size int) ([]fill, bool) {
	p := setterPen{size: float64(size)}
	for _, l := range drawn.Lines {
		p.line(l)
	}
	for _, c := range drawn.Cages {
		p.cage(c)
	}
	for _, s := range drawn.Shapes {
		p.rectangle(s)
		p.text(s)
	}
	if p.area > maxPaintedBoards*p.size*p.size {
		return nil, false
	}
	return p.fills, true
}

// add leaves out a part that reaches too far from the board.
func (p *setterPen) add(l layer, colour source.Colour, s shape.Shape) {
	if colour == 0 || len(s) == 0 {
		return
	}
	const margin = source.MaxDrawnMargin + 1
	if from, to := s.Bounds(); min(from.X, from.Y) >= -margin && max(to.X, to.Y) <= p.size+margin {
		p.area += (to.X - from.X) * (to.Y - from.Y)
		p.fills = append(p.fills, fill{l, colour.NRGBA(), s})
	}
}

func place(p source.Point) shape.Point { return shape.Pt(p.Col, p.Row) }

func (p *setterPen) line(l source.Line) {
	if len(l.Points) < 2 {
		return
	}
	points := make([]shape.Point, len(l.Points))
	for i, point := range l.Points {
		points[i] = place(point)
	}
	p.add(setterLayers[l.Layer], l.Fill, shape.Shape{points})
	if l.Width == 0 {
		return
	}
	width, tip := max(l.Width, minSetterLine), points[len(points)-1]
	stroke := shape.Line(width, points...)
	if l.Head > 0 {
		stroke = append(stroke, shape.Chevron(tip, tip.Sub(points[len(points)-2]).WithLen(l.Head/math.Sqrt2), width)...)
	}
	p.add(setterLayers[l.Layer], strokeColour(l.Colour, width), stroke)
}

// strokeColour darkens thin lines in SudokuPad's usual grey, which would look like the grid's own.
func strokeColour(colour source.Colour, width float64) source.Colour {
	if colour == 0xcfcfcfff && width < shaftWidth {
		return 0x999999ff
	}
	return colour
}

func (p *setterPen) cage(c source.Cage) {
	if len(c.Cells) == 0 {
		return
	}
	p.add(setterMiddleLayer, c.Fill, inset(c.Cells, cageMargin))
	p.add(setterMiddleLayer, c.Colour, dashedOutline(c.Cells, cageMargin, hairline))
	letters, ground := cornerLabel(printable(c.Label), corner(c.Cells[0]))
	p.add(setterLabelLayer, 0xffffffe6, ground)
	p.add(setterLabelLayer, c.LabelColour, letters)
}

// rectangle draws the border inside the shape's width and height.
func (p *setterPen) rectangle(s source.Shape) {
	shorter := min(s.Width, s.Height)
	if shorter <= 0 {
		return
	}
	inside := func(margin float64) shape.Shape {
		radius := 0.0
		if s.Rounded {
			radius = shorter/2 - margin
		}
		return shape.RoundRect(shape.Pt(s.Width/2-margin, s.Height/2-margin), radius).Rotated(s.Angle).Placed(1, place(s.Centre))
	}
	p.add(setterLayers[s.Layer], s.Fill, inside(min(s.BorderWidth, shorter)/2))
	if s.Border != 0 {
		p.add(setterLayers[s.Layer], strokeColour(s.Border, s.BorderWidth), inside(0).WithHole(inside(min(max(s.BorderWidth, minSetterLine), shorter/2))))
	}
}

func (p *setterPen) text(s source.Shape) {
	var letters shape.Shape
	lines := strings.Split(s.Text, "\n")
	for i, line := range lines {
		down := (float64(i) - float64(len(lines)-1)/2) * lineSpacing * s.FontSize
		letters = append(letters, shape.Bold.Text(printable(line), shape.Pt(0, down), digitPerFontSize*s.FontSize)...)
	}
	if len(letters) > 0 && !s.Rounded && s.Border == 0 { // a patch behind text grows to fit it
		p.add(setterLayers[s.Layer], s.Fill, shape.Rect(letters.Bounds()).Rotated(s.Angle).Placed(1, place(s.Centre)))
	}
	p.add(setterLayers[s.Layer], s.TextColour, letters.Rotated(s.Angle).Placed(1, place(s.Centre)))
}

// printable replaces spaces, signs and chess pieces that the font lacks, and drops what has no shape.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Mn, unicode.C):
			return -1
		case strings.ContainsRune("˄∧Ʌ⋀", r):
			return 'Λ'
		case strings.ContainsRune("˅∨⋁", r):
			return 'V'
		case strings.ContainsRune("❌✕✖", r):
			return '×'
		case '♔' <= r && r <= '♟':
			return rune("KQRBNPkqrbnp"[r-'♔'])
		}
		return r
	}, text)
}
