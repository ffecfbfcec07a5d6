package screenshot

import (
	"image"
	"math"
	"slices"
)

// Heights of a glyph, as shares of that of the board's digits.
const (
	tallestDigit  = 1.3
	usualDigit    = 1.15 // anything taller may be a cursor, or have something stuck to it
	shortestDigit = 0.8  // unless the board has several digits of a smaller size
	smallDigit    = 0.68 // which is at least this, with a pixel to spare
	tallestMark   = 0.55 // unless the board has sure marks of a larger size
	tallestAside  = 0.7  // the same, for a glyph away from the digits' place
)

// A style is how a board draws its digits and pencil marks. Digit sizes vary so
// much between apps that only the board's other glyphs can tell one from the other.
type style struct {
	height   float64 // of a digit
	shortest float64 // the least height of a digit
	x, y     float64 // the centre of a digit in its cell
	contrast uint8
	marks    []float64 // the heights of glyphs that are surely pencil marks
}

// style reports false if the cells hold too few digits to have one.
func (cs *cells) style() (s style, ok bool) {
	var lone []*figure
	for _, c := range cs {
		if c.main != nil && c.main.isDigit() && !c.crowded() {
			lone = append(lone, c.main)
		}
	}
	if len(lone) < minDigits {
		return s, false
	}
	// Lone pencil marks may outnumber the digits, and a few digits may have
	// something stuck to them, so the yardstick is a fifth of the way down.
	slices.SortFunc(lone, func(a, b *figure) int { return b.box.Dy() - a.box.Dy() })
	yardstick := lone[max(minDigits-1, len(lone)/5)].height()
	digits := lone[:count(lone, func(f *figure) bool { return f.height() >= 0.85*yardstick })]
	s.height = medianOf(digits, (*figure).height)
	s.x = medianOf(digits, func(f *figure) float64 { x, _ := centre(f.box); return x })
	s.y = medianOf(digits, func(f *figure) float64 { _, y := centre(f.box); return y })
	s.contrast = medianOf(digits, func(f *figure) uint8 { return f.contrast })

	for _, c := range cs {
		if len(c.blobs) > 0 && (c.crowded() || !s.inPlace(c.blobs[0].box) && c.blobs[0].height() <= tallestAside*s.height) {
			s.marks = append(s.marks, c.blobs[0].height())
		}
	}
	s.shortest = shortestDigit * s.height
	// Entries in a smaller font, or old-style figures, whose 1 and 2 are short.
	small := 1 + smallDigit*s.height
	isSmallDigit := func(f *figure) bool {
		return f.height() >= small && f.height() < s.shortest && s.inPlace(f.box) && s.marksLike(f.height()) < 3
	}
	if count(lone, isSmallDigit) >= 3 {
		s.shortest = small
	}
	// If glyphs of this height share cells, they are marks or numbers of two digits.
	shared := count(cs[:], func(c cell) bool { return c.crowded() && c.blobs[0].height() >= 0.85*s.height })
	return s, shared <= len(digits)/4
}

// inPlace reports whether a box is centred where the board's digits are.
func (s style) inPlace(box image.Rectangle) bool {
	x, y := centre(box)
	return math.Abs(x-s.x) <= 1+0.3*s.height && math.Abs(y-s.y) <= 1+0.3*s.height
}

// marksLike counts the board's sure pencil marks of about this height.
func (s style) marksLike(height float64) int {
	return count(s.marks, func(h float64) bool { return math.Abs(h-height) <= 1+height/16 && h < 0.9*s.height })
}
