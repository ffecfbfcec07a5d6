package cells

import (
	"image"

	"sudokubot/parser/internal/picture/raster"
)

// A style is how an app has drawn a glyph. A blank cell has only paper. Lengths
// are in pixels of a straightened cell.
type style struct {
	paper, ink          raster.Colour
	bounds              image.Rectangle
	height, strokeWidth float32
	cover               float32 // the share of its bounds that is inked
}

func (s style) contrast() int { return s.ink.Distance(s.paper) }

// hasInk allows for thin strokes, which take on some of the paper's colour.
func (s style) hasInk(ink raster.Colour) bool { return s.ink.Distance(ink) <= s.contrast()/5 }

func (s style) saturation() int { return s.ink.HueDistance(raster.FromRGB(0, 0, 0)) }

// isRed reports whether a glyph has the colour in which apps show a conflict, of a given or an entry.
func (s style) isRed() bool { return s.ink.Cr > 145 && s.ink.Cb < 135 }

// isPale reports whether a large glyph is hardly darker or lighter than its paper, as a variant's line may be.
func (s style) isPale() bool { return s.ink.Contrast(s.paper) < 55 && !s.isSmall() }

// standsOut reports whether a glyph is neither a mark nor a line, whatever its ink.
func (s style) standsOut() bool { return !s.isSmall() && !s.isPale() }

// isSmall reports whether a glyph is short enough to be a pencil mark.
func (s style) isSmall() bool { return s.height <= maxMarkPixels }

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
