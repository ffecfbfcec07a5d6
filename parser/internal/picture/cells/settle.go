package cells

import (
	"image"
	"slices"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/layer"
	"sudokubot/parser/internal/picture/raster"
)

// settle decides cell i, now that the digits' style is known.
func (s *screenshot) settle(i int) {
	lone := s.cells[i]
	inPlace := lone.ink != nil && s.isInPlace(lone.style.bounds)
	isDigitSized := s.hasDigitHeight(lone.style.height)
	isLargeNumber := int(lone.class) > s.size && lone.class <= 16 && lone.odds >= sureOfPrint
	if isLargeNumber && inPlace && isDigitSized { // the grid may be a part of a larger one
		s.set(i, &lone, unsure)
		return
	}
	isCleanDigit := s.isDigit(&lone) && lone.isClean() && isDigitSized && !s.isMark(lone.style)
	hasDigitStyle := inPlace && (s.hasDigitInk(lone.style) || s.isGiven(&lone)) || lone.style.standsOut()
	mayBeLineEnd := lone.class == 1 && !inPlace
	found, state := &lone, unsureIf(lone.style.contrast() < minInkContrast || mayBeLineEnd, filled)
	if !isCleanDigit || !hasDigitStyle {
		found, state = s.search(i)
	}
	switch {
	case state == filled && s.hasSecondDigit(i, found.style):
		state = unsure
	case state == blank && (inPlace && s.mayBeDigit(&lone) || s.mayBeLowerCase(&lone)):
		found, state = &lone, unsure
	}
	s.set(i, found, state)
}

// minInkContrast is the least at which a digit is read for sure.
const minInkContrast = 25

// isClean reports whether a glyph reads as plain print. One that has merged with a line reads as handwriting.
func (c *cell) isClean() bool { return c.odds >= plainOdds && c.handwrittenOdds() < 0.5 }

// hasSecondDigit reports whether cell i has a glyph of a digit's size in another of the digits' inks.
func (s *screenshot) hasSecondDigit(i int, first style) bool {
	const minStep = 120 // the fringes of a digit differ less
	return slices.ContainsFunc(s.tints[i], func(tint raster.Colour) bool {
		second := style{paper: first.paper, ink: tint}
		if tint.Distance(first.ink) < minStep || !s.hasDigitInk(second) {
			return false
		}
		pieces, larger := s.pieces(s.pixels[i].Lift(tint, second.contrast()).Blobs(layer.Tolerances[1]))
		return !larger && s.hasDigitHeight(float32(layer.Bounds(pieces).Dy())) && s.isInPlace(layer.Bounds(pieces))
	})
}

// mayBeDigit reports whether a lone glyph in a digit's place may be one, though its style differs.
func (s *screenshot) mayBeDigit(c *cell) bool {
	const maxSureMark = 0.58
	height := c.style.height / s.height
	switch {
	case s.isMark(c.style):
		return s.isDigit(c) && height >= minDigit && (c.class != 5 || s.hasDigitInk(c.style))
	case c.style.isSmall() && height >= minDigit: // compression may leave little of a small digit
		return true
	case height >= 1 && c.style.cover > 0.55 && c.style.cover < 0.96: // a block cursor with a gap may be on a digit
		return !c.ink.isBar()
	}
	if s.alphabet[c.class] != 0 && c.odds > moreLikelyThanNot && s.hasDigitHeight(c.style.height) && c.style.standsOut() {
		return true
	}
	return s.isDigit(c) && height >= maxSureMark && (s.hasDigitInk(c.style) || c.isClean())
}

// mayBeLowerCase reports whether a lone glyph may be a 16x16's letter, though it is short for a digit.
func (s *screenshot) mayBeLowerCase(c *cell) bool {
	return s.size > 9 && c.class != glyph.Empty && c.style.height > 0.4*s.height && s.hasDigitInk(c.style) && c.style.bounds.In(s.digitArea())
}

// search looks for a digit in each of the board's inks, then in the cell's own
// colours, and last in that of its paper, which shows on a block cursor.
func (s *screenshot) search(i int) (found *cell, result state) {
	pixels := s.pixels[i]
	if len(s.tints[i]) == 0 {
		return nil, blank
	}
	crossed, inks := false, s.shown(i, s.inks, s.digitArea())
	for n, ink := range slices.Concat(inks, s.tints[i], []raster.Colour{pixels.Paper}) {
		contrast := ink.Distance(pixels.Paper)
		if contrast < 10 {
			contrast = ink.Distance(s.tints[i][0])
		}
		l := pixels.Lift(ink, contrast)
		mayBeInk := ink != pixels.Paper && (n < len(inks) || len(s.inks) == 0 || ink.Distance(s.paper) < minInkContrast)
		for _, t := range layer.Tolerances {
			pieces, larger := s.pieces(l.Blobs(t))
			crossed = crossed || larger && t != layer.Tolerances[0] && mayBeInk
			c, state := s.judge(i, l, pieces, t)
			if state == filled && c.style.contrast() < minInkContrast && ink != pixels.Paper {
				state = unsure
			}
			switch {
			case state == filled && result == filled && c.class != found.class:
				return c, unsure
			case state == filled && c.isClean():
				return c, filled
			case state != blank && (result == blank || state < result || state == result && c.odds > found.odds):
				found, result = c, state
			}
			if state == blank && !larger {
				break
			}
		}
	}
	if result == blank && crossed && s.showsDigit(i) {
		return nil, unsure
	}
	return found, result
}

// shown returns those of some inks that a part of cell i has.
func (s *screenshot) shown(i int, inks []raster.Colour, area image.Rectangle) []raster.Colour {
	return slices.DeleteFunc(slices.Clone(inks), func(ink raster.Colour) bool { return !s.pixels[i].Shows(ink, area) })
}

// pieces returns the blobs that may make up a digit, and reports whether a larger one runs through its place.
func (s *screenshot) pieces(blobs []layer.Blob) (pieces []layer.Blob, larger bool) {
	area := s.digitArea()
	for _, b := range blobs {
		if b.Bounds.In(area) && !b.IsCutOff() && float32(b.Bounds.Dy()) <= maxDigit*s.height {
			pieces = append(pieces, b)
		} else if float32(b.Bounds.Intersect(area).Dy()) >= s.minHeight {
			larger = true
		}
	}
	if s.hasDigitHeight(float32(heightOf(pieces))) {
		pieces = tallest(pieces)
	}
	return pieces, larger
}

// judge reads some blobs of a layer, if they have a digit's size, place and strokes.
// They are several if a line is drawn over the digit.
func (s *screenshot) judge(i int, l *layer.Layer, pieces []layer.Blob, t layer.Tolerance) (*cell, state) {
	r, pieceHeight := layer.Bounds(pieces), float32(heightOf(pieces))
	if !s.hasDigitHeight(float32(r.Dy())) || !s.isInPlace(r) {
		return nil, blank
	}
	f := l.Figure(pieces, t)
	look := style{paper: s.pixels[i].Paper, ink: f.Ink, height: pieceHeight}
	whole, digitInk := s.hasDigitHeight(pieceHeight), s.hasDigitInk(look)
	isCrowded := look.isSmall() && s.crowded[i].height > 0
	isThin := f.StrokeWidth < 0.7*s.strokeWidth
	areMarks := s.isMark(look) && (whole || isThin)
	isDrawing := !digitInk && (isThin && f.StrokeWidth < s.height/16 || !whole || isCrowded)
	if areMarks || isDrawing {
		return nil, blank
	}
	switch c := s.recognise(i, f, r); {
	case whole && s.isDigit(c) && (digitInk || c.odds >= plainOdds && c.style.standsOut()):
		return c, filled
	case s.alphabet[c.class] != 0 && (digitInk || c.odds > moreLikelyThanNot && c.handwrittenOdds() < 0.5 && f.StrokeWidth < 1.7*s.strokeWidth):
		return c, likely
	case digitInk && (c.class != glyph.Empty || c.odds < sureOfBlank && whole || whole && (c.ink.isBlock() || c.ink.isBar())):
		return c, unsure
	}
	return nil, blank
}

// showsDigit asks the networks about a cell as it is, in case a digit has merged
// with a line of its own colour.
func (s *screenshot) showsDigit(i int) bool {
	c := &cell{gray: s.Gray, window: s.window(i)}
	s.takeViews(c, func() bool { return len(c.guesses) >= 2 || c.class == glyph.Empty && c.odds >= sureOfBlank })
	return c.class != glyph.Empty && s.hasDigitHeight(c.mean.Height*layer.Side)
}
