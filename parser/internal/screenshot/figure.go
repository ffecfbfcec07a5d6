package screenshot

import (
	"image"

	"sudokubot/parser/internal/screenshot/glyph"
)

// A figure is a blob made ready for the classifier, and what that made of it.
type figure struct {
	blob
	ink      *image.Gray // the blob alone, at full strength
	colour   colour      // of the middle of its strokes
	contrast uint8       // of its darkest point with the paper
	shape    *glyph.Shape
	class    glyph.Class
	odds     float64
}

func (l *layer) figure(b blob) *figure {
	var peak uint8
	for _, p := range b.pixels {
		peak = max(peak, l.ink.GrayAt(p.X, p.Y).Y)
	}
	f := &figure{blob: b, contrast: peak, ink: image.NewGray(b.box.Inset(-1).Intersect(l.inner))}
	var core blend
	for _, p := range b.pixels {
		if l.ink.GrayAt(p.X, p.Y).Y >= peak-peak/5 {
			core.add(l.at(p))
		}
		// The pixels next to the blob hold its soft edge.
		for y := max(p.Y-1, f.ink.Rect.Min.Y); y < min(p.Y+2, f.ink.Rect.Max.Y); y++ {
			for x := max(p.X-1, f.ink.Rect.Min.X); x < min(p.X+2, f.ink.Rect.Max.X); x++ {
				f.ink.Pix[f.ink.PixOffset(x, y)] = l.ink.Pix[l.ink.PixOffset(x, y)]
			}
		}
	}
	for i, v := range f.ink.Pix {
		f.ink.Pix[i] = uint8(min(255, 255*uint32(v)/uint32(peak)))
	}
	f.colour = core.colour()
	f.shape = glyph.Describe(f.ink, b.box, glyph.Nudge{})
	f.class, f.odds = glyph.Classify(f.shape)
	return f
}

// steady reports whether the figure keeps its class when it is cropped a little differently.
func (f *figure) steady() bool {
	for _, nudge := range [...]glyph.Nudge{{X: 0.8, Y: 0.6, Grow: -1}, {X: -0.8, Y: -0.6, Grow: 1}} {
		if class, _ := glyph.Classify(glyph.Describe(f.ink, f.box, nudge)); class != f.class {
			return false
		}
	}
	return true
}

// isDigit reports whether the figure is probably a digit.
func (f *figure) isDigit() bool { return f.class.IsDigit() && f.odds >= likely && !f.isBlock() }
