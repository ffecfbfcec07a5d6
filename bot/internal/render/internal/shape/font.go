package shape

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// A Font gives the shapes of text. It is safe for concurrent use.
type Font struct{ parsed func() *sfnt.Font }

// The fonts.
var (
	Regular = newFont(goregular.TTF)
	Bold    = newFont(gobold.TTF)
)

func newFont(file []byte) Font {
	return Font{sync.OnceValue(func() *sfnt.Font { return must(sfnt.Parse(file)) })}
}

// must is for the embedded fonts, which cannot fail to load.
func must[T any](value T, err error) T {
	if err != nil {
		panic("shape: " + err.Error())
	}
	return value
}

// Glyphs are loaded at this size, at which a capital or a digit is capHeight tall.
const (
	em        fixed.Int26_6 = 2048
	capHeight               = 0.723 * float64(em)
)

// Text returns a line of text around a centre, with digits of a given height.
// It is empty for mere spaces. A letter that the font lacks shows as a box.
func (f Font) Text(text string, centre Point, height float64) Shape {
	var (
		parsed = f.parsed()
		buffer sfnt.Buffer
		s      Shape
		pen    Point
	)
	for _, r := range text {
		glyph := must(parsed.GlyphIndex(&buffer, r))
		s = append(s, flatten(must(parsed.LoadGlyph(&buffer, glyph, em, nil))).Placed(1, pen)...)
		pen.X += float64(must(parsed.GlyphAdvance(&buffer, glyph, em, font.HintingNone)))
	}
	from, to := s.Bounds()
	scale, middle := height/capHeight, Point{(from.X + to.X) / 2, -capHeight / 2}
	return s.Placed(scale, centre.Sub(middle.Mul(scale)))
}

// flatten replaces the curves of a TrueType outline with short lines.
func flatten(outline sfnt.Segments) (s Shape) {
	const linesPerCurve = 4
	point := func(p fixed.Point26_6) Point { return Point{float64(p.X), float64(p.Y)} }
	for _, segment := range outline {
		if segment.Op == sfnt.SegmentOpMoveTo {
			s = append(s, nil)
		}
		polygon := &s[len(s)-1]
		if segment.Op != sfnt.SegmentOpQuadTo {
			*polygon = append(*polygon, point(segment.Args[0]))
			continue
		}
		from, control, to := (*polygon)[len(*polygon)-1], point(segment.Args[0]), point(segment.Args[1])
		for i := range linesPerCurve {
			t := float64(i+1) / linesPerCurve
			*polygon = append(*polygon, from.Mul((1-t)*(1-t)).Add(control.Mul(2*t*(1-t))).Add(to.Mul(t*t)))
		}
	}
	return s
}
