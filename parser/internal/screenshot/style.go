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
	shortFigure   = 0.6  // an old-style 1 or 2
	tallestMark   = 0.47 // unless the board has sure marks of a larger size
	tallestAside  = 0.7  // the same, for a glyph away from the digits' place
)

// A style is how a board draws its digits and pencil marks. Digit sizes vary so
// much between apps that only the board's other glyphs can tell one from the other.
type style struct {
	height   float64 // of a digit
	shortest float64 // the least height of a digit
	x, y     float64 // the centre of a digit in its cell
	contrast uint8
	oldStyle bool   // 6 and 8 rise, 1 and 2 are short, and the rest hang down
	marks    []blob // the glyphs that are surely pencil marks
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
	s.x = medianOf(digits, (*figure).x)
	s.y = medianOf(digits, (*figure).y)
	s.contrast = medianOf(digits, func(f *figure) uint8 { return f.contrast })
	if y, ok := oldStyleMiddle(digits, s.height); ok {
		s.oldStyle, s.y = true, y
	}

	for _, c := range cs {
		if len(c.blobs) > 0 && (c.crowded() || !s.inPlace(c.blobs[0].box) && c.blobs[0].height() <= tallestAside*s.height) {
			s.marks = append(s.marks, c.blobs[0])
		}
	}
	s.shortest = s.shortestAmong(lone)
	// If glyphs of this height share cells, they are marks or numbers of two digits.
	shared := count(cs[:], func(c cell) bool { return c.crowded() && c.blobs[0].height() >= 0.85*s.height })
	return s, shared <= len(digits)/4
}

// oldStyleMiddle reports whether the digits are old-style figures, such as
// Georgia's, and if so how far down the cell the short ones are centred.
func oldStyleMiddle(digits []*figure, height float64) (y float64, ok bool) {
	rises := func(f *figure) bool { return f.class == 6 || f.class == 8 }
	rising := slices.DeleteFunc(slices.Clone(digits), func(f *figure) bool { return !rises(f) })
	if len(rising) == 0 {
		return 0, false
	}
	high := medianOf(rising, (*figure).y)
	hanging := slices.DeleteFunc(slices.Clone(digits), func(f *figure) bool { return rises(f) || f.y() <= high+1+height/10 })
	if len(hanging) == 0 {
		return 0, false
	}
	return (high + medianOf(hanging, (*figure).y)) / 2, true
}

// shortestAmong returns the least height of a digit, given the board's lone glyphs.
func (s style) shortestAmong(lone []*figure) float64 {
	usual, small := shortestDigit*s.height, 1+smallDigit*s.height
	isSmallDigit := func(f *figure) bool {
		return f.height() >= small && f.height() < usual && s.inPlace(f.box) && len(s.marksLike(f)) < 3
	}
	switch {
	case s.oldStyle:
		return shortFigure * s.height
	case count(lone, isSmallDigit) >= 3: // entries in a smaller font
		return small
	}
	return usual
}

func (s style) isShortFigure(f *figure) bool { return s.oldStyle && (f.class == 1 || f.class == 2) }

// tooShort reports whether a figure is too short to be the digit that it looks like.
func (s style) tooShort(f *figure) bool {
	if s.oldStyle && !s.isShortFigure(f) {
		return f.height() < shortestDigit*s.height
	}
	return f.height() < s.shortest
}

// isCursor reports whether a blob is a bar too tall to be a 1.
func (s style) isCursor(b blob) bool { return b.isBar() && b.height() > usualDigit*s.height }

// inPlace reports whether a box is centred where the board's digits are.
func (s style) inPlace(box image.Rectangle) bool {
	x, y := centre(box)
	return math.Abs(x-s.x) <= 1+0.3*s.height && math.Abs(y-s.y) <= 1+0.3*s.height
}

// marksLike returns the board's sure pencil marks of about a figure's height.
func (s style) marksLike(f *figure) []blob {
	return slices.DeleteFunc(slices.Clone(s.marks), func(m blob) bool {
		return math.Abs(m.height()-f.height()) > 1+f.height()/16 || m.height() >= 0.9*s.height
	})
}

// hasCentreMarkLike reports whether the app would put a pencil mark like f in
// the middle of a cell: it writes its marks there, or f is the 5 of a 3x3 block.
func (s style) hasCentreMarkLike(f *figure) bool {
	return slices.ContainsFunc(s.marksLike(f), func(m blob) bool {
		return f.class == 5 || math.Abs(m.y()-f.y()) <= f.height()/4
	})
}
