package cells

import "sudokubot/parser/internal/picture/glyph"

// decideFaint decides a trace in a photo. A dim digit on a screen lies where the others
// do. Print from the back of the page lies anywhere, and so does an erased entry.
func (b *board) decideFaint(c *cell, digits norm) state {
	const clearOdds = 0.9
	readable := c.class != glyph.Empty && c.odds >= clearOdds
	clearlyBlank := c.class == glyph.Empty && c.odds >= clearOdds
	dimDigit := !clearlyBlank && !b.hasHandwriting && digits.isInPlace(c.ink)
	return unsureIf(readable || dimDigit || b.hasColourInMiddle(c), blank)
}

// decideBlank decides a cell that the networks call blank. Most misreadings are of this kind.
func (b *board) decideBlank(c *cell, digits norm) state {
	switch c.mean.Best() {
	case glyph.Cursor: // a block cursor is larger than a digit, so this may be a blot
		return unsureIf(c.odds < sureOfBlank || b.hasHandwriting || digits.isInPlace(c.ink) && c.ink.isBlock(), blank)
	case glyph.Empty:
		if c.odds < sureOfBlank { // as at the edge of a shadow
			return unsureIf(c.odds < moreLikelyThanNot || b.hasStrokeInMiddle(c, faintInk), blank)
		}
		return unsureIf(b.hasStrokeInMiddle(c, clearInk), blank)
	}
	return b.decideMarks(c, digits)
}

// decideMarks decides a cell in which the networks see pencil marks or a variant's clues.
func (b *board) decideMarks(c *cell, digits norm) state {
	height, inDigitsPlace := c.mean.Height/digits.height, digits.isInPlace(c.ink)
	var (
		mayHideDigit     = c.mean.Clue > 0.5 && b.hasStrokeInMiddle(c, clearInk)
		mayBeSmallEntry  = digits.hasSmallDigits() && inDigitsPlace && height > 0.5 && !b.isSeveralGlyphs(c)
		mayBeNumber      = b.size > 9 && inDigitsPlace // from 10 to 16, and not two marks
		printed          = !b.hasHandwriting && c.mean.Handwritten < 0.3
		candidatesInARow = b.isSeveralGlyphs(c) && c.ink.distanceTo(0, 0) > 0.14
	)
	switch {
	case mayHideDigit:
		return unsureIf(c.odds < sureOfBlank || !b.hasClues && c.odds < sureOfInkedBlank, blank)
	case mayBeSmallEntry:
		return unsure
	case printed && b.hasInkOfMarks(c, digits), candidatesInARow:
		return unsureIf(c.odds < moreLikelyThanNot, blank)
	case c.odds < sureOfBlank, inDigitsPlace && height > minDigit, mayBeNumber:
		return unsure
	}
	return unsureIf(c.odds < sureOfInkedBlank && b.hasStrokeInMiddle(c, clearInk), blank)
}

// hasInkOfMarks reports whether the ink is too small or too scattered for a printed digit.
func (b *board) hasInkOfMarks(c *cell, digits norm) bool {
	height, spread := c.mean.Height/digits.height, c.ink.spread/digits.spread
	tiny := spread < 0.68
	scattered := spread > 1.15 || b.isSeveralGlyphs(c) || c.ink.distanceTo(digits.x, digits.y) > 0.12
	return height < maxMark && tiny || height < minDigit && scattered
}
