package source

import (
	"encoding/json"
	"image/color"

	"sudokubot/validator"
)

// The limits of a [Drawing]. The most ornate published puzzles use under half of them.
const (
	MaxDrawnItems  = 2000 // lines, shapes and cages together
	MaxDrawnPoints = 4000 // points of lines, cells of cages, and bytes of text together
	MaxDrawnMargin = 8    // how many cells from the board a point may lie
)

// A Drawing is what a setter drew on and around a board, whatever it means. It
// holds only what the puzzle's site shows, so never a stored solution.
//
// Lengths are in cells. Each list is in the order of painting. Within a layer,
// lines are painted before shapes, and cages lie above [Middle].
type Drawing struct {
	Lines  []Line  `json:"lines,omitempty"`
	Shapes []Shape `json:"shapes,omitempty"`
	Cages  []Cage  `json:"cages,omitempty"`

	// Partial says that something was left out: a curve, or all of a drawing that is past the limits.
	Partial bool `json:"partial,omitempty"`

	// The clues of the board that the drawing shows: all, or those of some kinds.
	// A picture has to add the others.
	ShowsAll bool                 `json:"showsAll,omitempty"`
	Shows    []validator.ClueKind `json:"shows,omitempty"`
}

// A Layer says what covers what.
type Layer uint8

// The layers, from the bottom up. Digits lie above them all.
const (
	Under  Layer = iota // cell colours and bulbs
	Middle              // most lines
	Over                // above the lines of the grid: dots and text
)

// A Line runs straight from point to point. An arrow is a line with a head.
type Line struct {
	Points []Point `json:"p"` // at least two
	Layer  Layer   `json:"l,omitempty"`
	Colour Colour  `json:"c,omitempty"`
	Width  float64 `json:"w,omitempty"`
	Head   float64 `json:"h,omitempty"` // the length of an arrowhead's sides, at the last point
	Fill   Colour  `json:"f,omitempty"` // of the area that the line encloses
}

// A Shape is a rectangle, a text, or both. A cell's colour is a 1x1 shape in [Under].
type Shape struct {
	Centre  Point   `json:"p"`
	Layer   Layer   `json:"l,omitempty"`
	Width   float64 `json:"w,omitempty"` // with the border
	Height  float64 `json:"h,omitempty"`
	Rounded bool    `json:"r,omitempty"` // a circle, or a bar with round ends
	Angle   float64 `json:"a,omitempty"` // in degrees, clockwise; the text turns too

	Fill        Colour  `json:"f,omitempty"`
	Border      Colour  `json:"b,omitempty"`
	BorderWidth float64 `json:"bw,omitempty"`

	Text       string  `json:"t,omitempty"` // may have several lines
	TextColour Colour  `json:"tc,omitempty"`
	FontSize   float64 `json:"ts,omitempty"`
}

// A Cage is a dashed outline, with a label in its first cell.
type Cage struct {
	Cells       []validator.Cell `json:"p"` // in reading order; they may lie outside the board
	Label       string           `json:"t,omitempty"`
	Colour      Colour           `json:"c,omitempty"`
	LabelColour Colour           `json:"tc,omitempty"`
	Fill        Colour           `json:"f,omitempty"`
}

// A Point is measured from the top left corner of the board, so the centre of
// r1c1 is {0.5, 0.5}, and a clue above it is at {-0.5, 0.5}.
type Point struct{ Row, Col float64 }

// MarshalJSON writes [row, column].
func (p Point) MarshalJSON() ([]byte, error) { return json.Marshal([2]float64{p.Row, p.Col}) }

// UnmarshalJSON reads [row, column].
func (p *Point) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[2]*float64{&p.Row, &p.Col})
}

// A Colour is 0xRRGGBBAA, where AA is its opacity. Whatever is not painted has the colour 0.
type Colour uint32

// NRGBA returns the parts of the colour.
func (c Colour) NRGBA() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}
