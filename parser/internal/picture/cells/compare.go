package cells

import (
	"sudokubot/parser/internal/picture/glyph"
)

// Differences between glyphs.
const (
	sameGlyphMax  = 0.04 // the most between two prints of one digit
	otherGlyphMin = 0.08 // the least between glyphs that one font would not draw alike
)

// compare settles each printed glyph by how like the others it is.
func (b *board) compare() {
	isCursorOrOne := func(c *cell) bool { return c.state == blank && c.mean.Best() == glyph.Cursor && c.ink.isBar() }
	isPrint := func(c *cell) bool { return !c.handwritten && (c.state == likely || c.state == filled) }
	doubted := b.filter(func(c *cell) bool { return isCursorOrOne(c) || isPrint(c) && !b.standsComparison(c) })
	for _, c := range b.filter(isPrint) {
		c.state = filled
	}
	for _, c := range doubted {
		c.state = unsure
	}
}

// standsComparison reports whether the other glyphs bear out how c is read. It never uses the rules of sudoku.
func (b *board) standsComparison(c *cell) bool {
	const beyondDoubt = 0.9998
	own, other := b.nearest(c)
	var (
		onClue          = b.hasClues || c.mean.Clue > 0.5 || c.onColour
		mayBeArrowhead  = onClue && c.handwrittenOdds() > 0.3 && (c.class == 7 || c.odds < plainOdds)
		mayBeBlurredOne = b.byInk && c.class == 7 && c.handwrittenOdds() > moreLikelyThanNot && c.odds < beyondDoubt
		isUnclear       = c.odds < sureOfHandwriting || c.mean.Clue > 0.5 && c.odds < sureOfMistake // as a 3 that blur or a line closes
		likeAnother     = other < sameGlyphMax/4 && other < own/2 || isUnclear && other < own && own < 1
		likeItsOwn      = own < sameGlyphMax && own < other/1.5 || own < otherGlyphMin && own < other/4
	)
	switch {
	case likeAnother, mayBeArrowhead, mayBeBlurredOne:
		return false
	case c.state == likely:
		return c.odds > moreLikelyThanNot && likeItsOwn
	case b.byInk && c.handwrittenOdds() > moreLikelyThanNot && own >= otherGlyphMin: // marks or lines that have merged
		return false
	case own < otherGlyphMin, own < 2*otherGlyphMin && own < other/4: // thin strokes differ more
		return true
	case c.ink.isBar(): // a text cursor, for all we know
		return false
	}
	// An app draws a digit the same each time, so something may be drawn over this one.
	peers := b.count(func(peer *cell) bool {
		return peer != c && peer.filled() && peer.class == c.class && c.style.hasInk(peer.style.ink)
	})
	return !b.byInk || onClue || peers < 2 || c.odds >= beyondDoubt
}

// nearest returns how a glyph differs from the most alike of those read as the
// same digit, and of those read as another.
func (b *board) nearest(c *cell) (own, other float64) {
	own, other = 1, 1
	for i := range b.cells {
		switch peer := &b.cells[i]; {
		case peer == c || !peer.filled():
		case peer.class == c.class:
			own = min(own, c.ink.difference(peer.ink))
		default:
			other = min(other, c.ink.difference(peer.ink))
		}
	}
	return own, other
}
