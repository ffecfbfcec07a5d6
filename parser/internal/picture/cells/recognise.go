package cells

import (
	"image"
	"slices"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/layer"
)

// recognise reads a figure of cell i, at the size that suits the networks.
func (s *screenshot) recognise(i int, f layer.Figure, r image.Rectangle) *cell {
	const sameGlyph = sameGlyphMax / 2
	side := f.Height / 0.55
	c := &cell{
		origin: i, gray: f.Gray, levels: glyph.Levels{Paper: 255, Lightest: 255},
		window: glyph.Window{
			X: float32(r.Min.X+r.Max.X) / 2, Y: float32(r.Min.Y+r.Max.Y) / 2,
			RightX: max(side/float32(s.Aspect), float32(r.Dx())/0.75), DownY: side,
		},
		style: style{paper: s.pixels[i].Paper, ink: f.Ink, bounds: r, height: f.Height, strokeWidth: f.StrokeWidth, cover: f.Cover},
	}
	c.ink = measureInk(c)
	for _, other := range s.known {
		if difference := other.ink.difference(c.ink); difference < sameGlyph && other.odds >= plainOdds || difference < sameGlyph/4 {
			c.guesses, c.mean, c.class, c.odds = other.guesses, other.mean, other.class, other.odds
			return c
		}
	}
	s.takeViews(c, func() bool { return s.hasEnoughViews(c) })
	s.known = append(s.known, c)
	return c
}

// hasEnoughViews reports whether both networks agree. A pencil mark gets only one view
// if that is unclear, or if another cell has a twin of it.
func (s *screenshot) hasEnoughViews(c *cell) bool {
	isPlain, isMark := c.odds >= plainOdds, s.readsMarks || c.style.isSmall() && !s.isInPlace(c.style.bounds)
	if isMark {
		return len(c.guesses) == 2 || !isPlain || s.alphabet[c.class] == 0 || s.hasTwin(c)
	}
	return len(c.guesses) >= 2 && (isPlain || s.alphabet[c.class] == 0 && c.odds >= sureOfBlank)
}

// hasTwin reports whether another cell has a glyph that is read and drawn as c is.
func (s *screenshot) hasTwin(c *cell) bool {
	return slices.ContainsFunc(s.known, func(other *cell) bool {
		return other.class == c.class && other.odds >= plainOdds && other.origin != c.origin && other.ink.difference(c.ink) < otherGlyphMin
	})
}
