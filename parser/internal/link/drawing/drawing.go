// Package drawing reads what a setter drew, from the data of SudokuPad,
// f-puzzles and SudokuMaker. It gives no meaning to any of it, and knows nothing
// of fog: the caller must drop the drawing of a puzzle that starts hidden.
//
// Each reader returns nil if nothing is drawn.
package drawing

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

type value = loosejson.Value

const (
	black   source.Colour = 0x000000ff
	white   source.Colour = 0xffffffff
	grey    source.Colour = 0xcfcfcfff
	opacity source.Colour = 0xff // the bits that hold it
)

// A collector keeps the items that are visible, within the limits.
type collector struct {
	source.Drawing
	size          int
	items, points int
}

// admits counts an item with its text and places, and reports whether to keep it.
func (b *collector) admits(text string, places ...source.Point) bool {
	reach := float64(b.size)/2 + source.MaxDrawnMargin
	isNear := func(x float64) bool { return math.Abs(x-float64(b.size)/2) <= reach } // false for NaN
	if slices.ContainsFunc(places, func(p source.Point) bool { return !isNear(p.Row) || !isNear(p.Col) }) {
		b.Partial = true
		return false
	}
	b.items, b.points = b.items+1, b.points+len(text)+len(places)
	return b.fits()
}

func (b *collector) fits() bool {
	return b.items <= source.MaxDrawnItems && b.points <= source.MaxDrawnPoints
}

func (b *collector) addLine(l source.Line) {
	if len(l.Points) == 1 { // shows as a dot
		l.Points = append(l.Points, l.Points[0])
	}
	if len(l.Points) > 0 && l.Colour|l.Fill != 0 && b.admits("", l.Points...) {
		b.Lines = append(b.Lines, l)
	}
}

func (b *collector) addShape(s source.Shape) {
	if s.Text = strings.TrimSpace(s.Text); s.Text == "" || s.TextColour == 0 || s.FontSize == 0 {
		s.Text, s.TextColour, s.FontSize = "", 0, 0
	}
	if s.Border == 0 || s.BorderWidth == 0 {
		s.Border, s.BorderWidth = 0, 0
	}
	s.Text = strings.Clone(s.Text) // or it would keep all of the puzzle's data in memory
	hasArea := s.Width > 0 && s.Height > 0 && s.Fill|s.Border != 0
	if (hasArea || s.Text != "") && b.admits(s.Text, s.Centre) {
		b.Shapes = append(b.Shapes, s)
	}
}

var metadataKey = regexp.MustCompile(`^\pL[\pL\w]{2,}[+-]?$`)

// Metadata reads the label of a cage that is not drawn, but carries a title, a
// solution and so on as "key: text". The key is in lower case, and "" for any other label.
func Metadata(label string) (key, text string) {
	if strings.EqualFold(label, "fow") || strings.EqualFold(label, "foglight") {
		return "foglight", "true"
	}
	key, text, ok := strings.Cut(label, ":")
	if key = strings.TrimSpace(key); ok && metadataKey.MatchString(key) {
		return strings.ToLower(key), strings.TrimSpace(text)
	}
	return "", ""
}

// addCage takes the centres of the cage's cells.
func (b *collector) addCage(c source.Cage, centres []source.Point) {
	c.Label = strings.Clone(strings.TrimSpace(c.Label))
	if key, _ := Metadata(c.Label); key != "" || len(centres) == 0 {
		return
	}
	if c.LabelColour == 0 {
		c.Label = ""
	}
	if c.Label == "" && c.Colour|c.Fill == 0 || !b.admits(c.Label, centres...) {
		return
	}
	for _, p := range centres {
		c.Cells = append(c.Cells, validator.Cell{Row: int(math.Floor(p.Row)), Col: int(math.Floor(p.Col))})
	}
	slices.SortFunc(c.Cells, func(a, b validator.Cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	c.Cells = slices.Compact(c.Cells)
	b.Cages = append(b.Cages, c)
}

func (b *collector) finish() *source.Drawing {
	switch {
	case !b.fits():
		return &source.Drawing{Partial: true}
	case b.items == 0 && !b.Partial:
		return nil
	}
	return &b.Drawing
}

func cellCentre(row, col int) source.Point {
	return source.Point{Row: float64(row) + 0.5, Col: float64(col) + 0.5}
}

// points reads a list of places.
func points(list value, read func(value) source.Point) (all []source.Point) {
	for item := range list.Items {
		if all = append(all, read(item)); len(all) > source.MaxDrawnPoints {
			break
		}
	}
	return all
}

// number returns usual for anything but a finite number.
func number(v value, usual float64) float64 {
	if text := v.Text(); text != "" { // an error would allocate
		if n, err := strconv.ParseFloat(text, 64); err == nil && math.Abs(n) < 1e9 {
			return n
		}
	}
	return usual
}

// pair reads the first two numbers of a list. One that is missing is NaN, which is never near the board.
func pair(list value) (first, second float64) {
	return number(itemAt(list, 0), math.NaN()), number(itemAt(list, 1), math.NaN())
}

func itemAt(list value, index int) value {
	for item := range list.Items {
		if index--; index < 0 {
			return item
		}
	}
	return value{}
}

// rounded keeps what a pixel can show, so that the JSON is short.
func rounded(x float64) float64 { return math.Round(x*1000) / 1000 }

// length bounds a width or a size by that of the largest board with its margins.
func length(cells float64) float64 { return rounded(min(max(cells, 0), 16+2*source.MaxDrawnMargin)) }

func angle(v value) float64 { return rounded(math.Mod(number(v, 0), 360)) }

// colour reads a CSS colour in hex or by name. SudokuPad may drop the "#", and
// writes #0 and #F for black and white. Any other notation gives grey.
func colour(v value, usual source.Colour) source.Colour {
	text := strings.ToLower(v.Text())
	if named, ok := colornames.Map[text]; ok {
		return source.Colour(named.R)<<24 | source.Colour(named.G)<<16 | source.Colour(named.B)<<8 | opacity
	}
	hex := strings.TrimPrefix(text, "#")
	switch len(hex) {
	case 0:
		return usual
	case 1:
		hex = strings.Repeat(hex, 6)
	case 3, 4:
		var doubled []byte
		for _, digit := range []byte(hex) {
			doubled = append(doubled, digit, digit)
		}
		hex = string(doubled)
	}
	if len(hex) == 6 {
		hex += "ff"
	}
	n, err := strconv.ParseUint(hex, 16, 32)
	switch isHex := err == nil && len(hex) == 8; {
	case text == "none", text == "transparent", isHex && source.Colour(n)&opacity == 0:
		return 0
	case isHex:
		return source.Colour(n)
	}
	return grey
}

// shade reads the colour of a shape. SudokuPad shows most that state no opacity at half strength.
func shade(v value) source.Colour {
	c, digits := colour(v, 0), len(strings.TrimPrefix(v.Text(), "#"))
	if c == 0 || c == black || c == white || c == grey || digits == 4 || digits == 8 {
		return c
	}
	return c&^opacity | 0x80
}
