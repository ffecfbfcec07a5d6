package drawing

import (
	"cmp"
	"slices"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// SudokuPad gives thicknesses and font sizes in pixels.
const (
	padPixel     = 1.0 / 64
	padFontSize  = 20
	padFontBoost = 4 // the site adds this to every font size
	padDigitSize = 0.65
	padSmallText = 0.26
)

var padLayers = map[string]source.Layer{
	"background": source.Under, "underlay": source.Under, "cell-colors": source.Under,
	"arrows": source.Middle, "cages": source.Middle,
}

type sclReader struct {
	collector
	origin validator.Cell
}

// SCL reads SudokuPad's own format, with full or shortened keys. The board has
// size rows, and starts at origin in a grid that may have a margin.
func SCL(puzzle value, origin validator.Cell, size int) *source.Drawing {
	r := sclReader{collector{size: size}, origin}
	r.ShowsAll = true
	for arrow := range puzzle.Get("arrows", "a").Items {
		line := r.line(arrow)
		line.Head = length(cmp.Or(number(arrow.Get("headLength", "hl"), 0), 5*line.Width))
		r.addLine(line)
	}
	for line := range puzzle.Get("lines", "l").Items {
		r.addLine(r.line(line))
	}
	for shape := range puzzle.Get("underlays", "u").Items {
		r.readShape(shape, source.Under)
	}
	for shape := range puzzle.Get("overlays", "o").Items {
		r.readShape(shape, source.Over)
	}
	for cage := range puzzle.Get("cages", "ca").Items {
		if cage.IsSet() && !cage.Get("hidden").IsSet() {
			r.readCage(cage)
		}
	}
	r.readCells(puzzle.Get("cells", "ce"))
	return r.finish()
}

func (r *sclReader) point(v value) source.Point {
	row, col := pair(v)
	return source.Point{Row: rounded(row - float64(r.origin.Row)), Col: rounded(col - float64(r.origin.Col))}
}

func padLayer(item value, usual source.Layer) source.Layer {
	target := item.Get("target").Text()
	if layer, ok := padLayers[target]; ok {
		return layer
	} else if target != "" {
		return source.Over
	}
	return usual
}

func (r *sclReader) line(v value) source.Line {
	wayPoints := v.Get("wayPoints", "wp")
	if v.Get("d", "d2").IsSet() && !wayPoints.IsSet() { // an SVG path
		r.Partial = true
	}
	return source.Line{
		Points: points(wayPoints, r.point), Layer: padLayer(v, source.Middle),
		Colour: colour(v.Get("color", "c"), 0), Fill: colour(v.Get("fill"), 0),
		Width: length(number(v.Get("thickness", "th"), 1) * padPixel),
	}
}

func (r *sclReader) readShape(v value, layer source.Layer) {
	s := source.Shape{
		Centre: r.point(v.Get("center", "ct")), Layer: padLayer(v, layer),
		Width: length(number(v.Get("width", "w"), 0)), Height: length(number(v.Get("height", "h"), 0)),
		Rounded: v.Get("rounded", "r").IsSet(), Angle: angle(v.Get("angle")),

		Fill: shade(v.Get("backgroundColor", "c2")), Border: shade(v.Get("borderColor", "c1")),
		BorderWidth: length(cmp.Or(number(v.Get("borderSize"), 0), number(v.Get("thickness", "th"), 0), 2) * padPixel),

		Text: v.Get("text", "te").Text(), TextColour: colour(v.Get("textColor"), colour(v.Get("color", "c"), black)),
		FontSize: length((number(v.Get("fontSize", "fs"), padFontSize) + padFontBoost) * padPixel),
	}
	if 0 < s.Height && s.Height <= 0.1 && !v.Get("fontSize", "fs").Exists() {
		s.FontSize = padSmallText // such as one digit of a quadruple
	}
	if s.Border == s.Fill {
		s.Border = 0
	}
	r.addShape(s)
}

func (r *sclReader) readCage(v value) {
	cage := source.Cage{Label: v.Get("value", "v").Text(), Colour: colour(v.Get("outlineC"), black), LabelColour: colour(v.Get("fontC"), black)}
	switch cmp.Or(v.Get("style").Text(), v.Get("type").Text()) {
	case "hidden", "rowcol", "disjoint":
		cage.Colour = 0
	case "extraregion", "windoku":
		cage.Colour, cage.Fill = 0, 0xb2b2b266
	}
	r.addCage(cage, points(v.Get("cells", "ce"), func(cell value) source.Point {
		corner := r.point(cell)
		return source.Point{Row: corner.Row + 0.5, Col: corner.Col + 0.5}
	}))
}

// readCells reads the digits in the margin, which are clues outside the board.
func (r *sclReader) readCells(rows value) {
	for i, cells := range slices.Collect(rows.Items) {
		for j, cell := range slices.Collect(cells.Items) {
			if row, col := i-r.origin.Row, j-r.origin.Col; min(row, col) < 0 || max(row, col) >= r.size {
				r.addShape(source.Shape{Centre: cellCentre(row, col), Layer: source.Over, Text: cell.Get("value", "v").Text(), TextColour: black, FontSize: padDigitSize})
			}
		}
	}
}
