package drawing

import (
	"math"
	"slices"

	"sudokubot/parser/source"
)

// SudokuMaker reads the cosmetic lines, cages and symbols of the object under a link's key "puzzle".
func SudokuMaker(puzzle value, size int) *source.Drawing {
	b := collector{size: size}
	for constraint := range puzzle.Get("constraints").Items {
		if constraint.Get("disabled").IsSet() {
			continue
		}
		switch style := constraint.Get("style"); constraint.Get("type").Text() {
		case "2000":
			ink, width := colour(style.Get("color"), black), length(number(style.Get("thickness"), 0.15))
			for path := range constraint.Get("lines").Items {
				b.addLine(source.Line{Points: points(path, makerPoint), Layer: source.Middle, Colour: ink, Width: width})
			}
		case "2001":
			ink, labelInk := colour(style.Get("cage").Get("color"), black), colour(style.Get("text").Get("color"), black)
			for v := range constraint.Get("cages").Items {
				b.addCage(source.Cage{Label: v.Get("value").Text(), Colour: ink, LabelColour: labelInk}, points(v.Get("cells"), b.makerCell))
			}
		case "2002":
			b.readMakerSymbols(constraint)
		}
	}
	return b.finish()
}

func makerPoint(v value) source.Point {
	return source.Point{Row: rounded(number(v.Get("y"), math.NaN())), Col: rounded(number(v.Get("x"), math.NaN()))}
}

// makerCell reads a cell's id, which counts in reading order.
func (b *collector) makerCell(id value) source.Point {
	if n, ok := id.Int(); ok {
		return cellCentre(n/b.size, n%b.size)
	}
	return source.Point{Row: math.NaN()}
}

// readMakerSymbols reads symbols of the form [x, y, index of its look], where a first look goes without saying.
func (b *collector) readMakerSymbols(constraint value) {
	var looks []source.Shape
	for v := range constraint.Get("params").Items {
		looks = append(looks, makerShape(v))
		b.Partial = b.Partial || !slices.Contains([]string{"text", "ellipse", "rectangle"}, v.Get("type").Text())
	}
	for symbol := range constraint.Get("symbols").Items {
		index := int(number(itemAt(symbol, 2), 0))
		if index < 0 || index >= len(looks) {
			b.Partial = true
		} else if b.fits() {
			s := looks[index]
			x, y := pair(symbol)
			s.Centre = source.Point{Row: rounded(y), Col: rounded(x)}
			b.addShape(s)
		}
	}
}

func makerShape(v value) source.Shape {
	s := source.Shape{Layer: source.Over, Angle: angle(v.Get("angle"))}
	switch v.Get("type").Text() {
	case "text":
		s.Text, s.TextColour, s.FontSize = v.Get("text").Text(), colour(v.Get("fill"), black), length(number(v.Get("size"), 0))
		return s
	case "ellipse":
		s.Width, s.Height, s.Rounded = length(2*number(v.Get("rx"), 0)), length(2*number(v.Get("ry"), 0)), true
	case "rectangle":
		s.Width, s.Height = length(number(v.Get("width"), 0)), length(number(v.Get("height"), 0))
	}
	s.Fill, s.Border, s.BorderWidth = colour(v.Get("fill"), 0), colour(v.Get("stroke"), 0), length(number(v.Get("strokeWidth"), 0))
	return s
}
