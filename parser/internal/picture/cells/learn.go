package cells

import (
	"image"
	"slices"

	"sudokubot/parser/internal/picture/layer"
)

// isMark reports whether a glyph is drawn like those that share a cell.
func (s *screenshot) isMark(glyph style) bool {
	return slices.ContainsFunc(s.crowded, func(mark style) bool {
		return glyph.hasInk(mark.ink) && glyph.height < mark.height*1.12+1 && glyph.height <= maxMarkPixels
	})
}

// learnStyle finds the digits' height, place and inks. Small glyphs count only
// if there are enough for a puzzle, since a few may be lone pencil marks.
func (s *screenshot) learnStyle() {
	const several = 3
	middle := image.Rect(0, 0, layer.Side, layer.Side).Inset(layer.Side / 4) // corner marks may outnumber the digits
	all := s.filter(func(c *cell) bool {
		return s.isDigit(c) && c.odds >= plainOdds && centre(c.style.bounds).In(middle) && !s.isMark(c.style) && !c.style.isPale()
	})
	digits := slices.DeleteFunc(slices.Clone(all), func(c *cell) bool { return c.style.isSmall() })
	if small := len(all) - len(digits); small >= max(8, s.minGivens()*3/4) && len(digits) < s.minGivens()/2 {
		digits = all
	}
	if len(digits) > 0 {
		s.height = quantile(digits, 0.7, func(c *cell) float32 { return c.style.height })
		s.strokeWidth = quantile(digits, 0.1, func(c *cell) float32 { return c.style.strokeWidth })
		s.centre.X = int(quantile(digits, 0.5, func(c *cell) float32 { return float32(centre(c.style.bounds).X) }))
		s.centre.Y = int(quantile(digits, 0.5, func(c *cell) float32 { return float32(centre(c.style.bounds).Y) }))
	}
	// Entries may be smaller than givens, and old-style figures differ in height.
	shorter := slices.DeleteFunc(slices.Clone(all), func(c *cell) bool {
		isMarkSized := slices.ContainsFunc(s.crowded, func(mark style) bool { return c.style.height < 1.2*mark.height })
		return isMarkSized || c.style.height < maxMark*s.height || c.style.height >= minDigit*s.height || !s.isInPlace(c.style.bounds)
	})
	if s.minHeight = minDigit * s.height; len(shorter) >= several {
		s.minHeight = 0.6 * s.height
	}
	// A setter draws in the givens' ink, and no entry is to be looked for in it.
	for _, c := range slices.DeleteFunc(all, s.isGiven) {
		// A small 5 may be a pencil mark in its place on the keypad.
		if s.hasDigitHeight(c.style.height) && s.isInPlace(c.style.bounds) && !(c.class == 5 && c.style.isSmall()) && !s.hasDigitInk(c.style) {
			s.inks = append(s.inks, c.style.ink)
		}
	}
}

func (s *screenshot) isGiven(c *cell) bool {
	return s.Puzzle != nil && s.Puzzle.Board.Digit(s.place(c.origin)) != 0
}

func (s *screenshot) hasDigitInk(glyph style) bool { return slices.ContainsFunc(s.inks, glyph.hasInk) }

func (s *screenshot) hasDigitHeight(height float32) bool {
	return height >= s.minHeight && height <= maxDigit*s.height
}

// digitArea is where a digit lies, with room for old-style figures.
func (s *screenshot) digitArea() image.Rectangle {
	half := image.Pt(s.maxWidth(s.height)/2+4, int(0.72*s.height)+1)
	return image.Rectangle{s.centre.Sub(half), s.centre.Add(half)}
}

// isInPlace reports whether a glyph is centred about where the digits are.
func (s *screenshot) isInPlace(r image.Rectangle) bool {
	offset := centre(r).Sub(s.centre)
	reach := 2 + int(s.height/5)
	return offset.In(image.Rect(-reach, -reach-1, reach+1, reach+2))
}
