package cells

import "sudokubot/parser/internal/picture/glyph"

// The odds that a reading needs.
const (
	sureOfPrint       = 0.85
	sureOfHandwriting = 0.95
	sureOfBlank       = 0.85
	sureOfInkedBlank  = 0.97 // with a stroke in the middle of the cell
	moreLikelyThanNot = 0.5  // where the shape of the ink bears the networks out
)

// Heights of a glyph, as shares of that of the board's digits.
const (
	maxMark  = 0.64 // a printed glyph below this is a pencil mark
	minDigit = 0.76 // and one below this is a digit only if the board has several such
	minEntry = 0.6  // handwriting below this may be a candidate
	maxDigit = 1.3  // a text cursor is taller
)

// minEntryHeight is the least for a handwritten digit, as a share of its cell.
const minEntryHeight = 0.33

// Contrasts, as shares of that of the board's digits.
const (
	faintInk = 0.13 // what has been rubbed out, or shows through the page, has less
	clearInk = 0.3  // even pencil has more
)

// likeliest returns the likeliest class and its odds, with all kinds of blank as Empty.
func (b *board) likeliest(g glyph.Guess) (best glyph.Class, odds float32) {
	p := g.Class
	p[glyph.Empty], p[glyph.Marks], p[glyph.Cursor] = p[glyph.Empty]+p[glyph.Marks]+p[glyph.Cursor], 0, 0
	var sum float32
	for class := range glyph.Class(glyph.Classes) {
		// The networks have seen far more of these than a board without them has.
		if class > 9 && class <= glyph.Zero && b.alphabet[class] == 0 {
			p[class] /= 8
		}
		if sum += p[class]; p[class] > p[best] {
			best = class
		}
	}
	return best, p[best] / sum
}

// handwrittenOdds is 0 for all but the digits 1 to 9: the networks learnt no other handwriting.
func (c *cell) handwrittenOdds() float32 {
	if c.class < 1 || c.class > 9 {
		return 0
	}
	return c.mean.Handwritten
}

// findHandwriting marks the handwritten digits. Once some are certain, a neat
// digit is more likely a neat hand's than odd print.
func (b *board) findHandwriting() {
	certain := b.count(func(c *cell) bool { return c.handwrittenOdds() > 0.9 && c.odds > 0.7 && c.mean.Height > minEntryHeight })
	b.hasHandwriting = certain >= 1
	for _, c := range b.all() {
		c.handwritten = c.handwrittenOdds() > moreLikelyThanNot || b.hasHandwriting && c.handwrittenOdds() > 0.2
	}
}

// findClues looks for a variant's drawings. Pencil marks at a cell's rim look
// like a cage's sum, so cells with marks do not count.
func (b *board) findClues() {
	const minCells, noGlyph = 4, 0.12
	b.hasClues = b.count(func(c *cell) bool { return c.mean.Clue > 0.9 && (c.class != glyph.Empty || c.mean.Height < noGlyph) }) >= minCells
}

// decide settles each cell, as far as that can be done without comparing glyphs.
func (b *board) decide() {
	for _, c := range b.all() {
		c.class, c.odds = b.likeliest(c.mean)
	}
	b.findClues()
	b.findHandwriting()
	digits, entries := b.norm(false), b.norm(true)
	if digits.count == 0 {
		digits = entries
	}
	if entries.count < 3 {
		entries = digits
	}
	for _, c := range b.all() {
		switch {
		case c.covered:
			c.state = unsure
		case c.ink == nil:
			c.state = unsureIf(b.hasColourInMiddle(c), blank)
		case b.isFaint(c):
			c.state = b.decideFaint(c, digits)
		case c.class == glyph.Empty:
			c.state = b.decideBlank(c, digits)
		case c.handwritten:
			c.state = b.decideHandwriting(c, entries)
		default:
			c.state = b.decidePrint(c, digits)
		}
		if !b.hasHandwriting && c.ink != nil && b.mayBeChangedByBlur(c, digits) {
			c.state = unsure
		}
	}
}

// mayBeChangedByBlur reports whether blur, as of an enlarged screenshot, may have made a digit
// look like another, or like none. Blur that does so clouds many other digits too.
func (b *board) mayBeChangedByBlur(c *cell, digits norm) bool {
	isClouded := digits.count > 0 && digits.odds < sureOfHandwriting
	if c.state != blank {
		return isClouded && c.odds < sureOfMistake || b.Screenshot && c.odds < plainOdds
	}
	hasTrace := b.Screenshot && b.hasStrokeInMiddle(c, faintInk/4) // a screenshot has no smudges
	return hasTrace || (b.Level || b.Flat) && isClouded && c.odds < sureOfBlank && digits.isInPlace(c.ink)
}

func (b *board) isFaint(c *cell) bool { return c.levels.Contrast() < faintInk*b.contrast }

// isSeveralGlyphs reports whether the ink is too wide for any of the board's symbols.
func (b *board) isSeveralGlyphs(c *cell) bool { return b.size <= 9 && c.ink.isWide() }

func unsureIf(doubt bool, otherwise state) state {
	if doubt {
		return unsure
	}
	return otherwise
}

func (b *board) decideHandwriting(c *cell, entries norm) state {
	height := c.mean.Height / entries.height
	small := height < minEntry || c.mean.Height < minEntryHeight
	aside := height < minDigit && c.ink.distanceTo(0, 0) > 0.2
	halfErased := b.hasHandwriting && c.levels.Contrast() < min(clearInk*b.contrast, entries.contrast/2)
	// A candidate fits the puzzle as well as an entry does, so the rules could not bear it out.
	mayBeCandidates := c.mean.Class[glyph.Marks]+c.mean.Class[glyph.Empty] > 0.1 || c.odds < sureOfPrint && c.ink.distanceTo(0, 0) > 0.18
	switch {
	case b.alphabet[c.class] == 0, c.odds < moreLikelyThanNot, small, aside, halfErased, mayBeCandidates:
		return unsure
	case c.odds < sureOfHandwriting:
		return likely
	}
	return filled
}

func (b *board) decidePrint(c *cell, digits norm) state {
	fillsDigitsPlace := digits.isInPlace(c.ink) && c.ink.spread > 0.8*digits.spread && !b.isSeveralGlyphs(c)
	switch height := c.mean.Height / digits.height; {
	case height < maxMark && fillsDigitsPlace:
		return unsure // the ink is larger than the networks say
	case height < maxMark: // a pencil mark, unless it may be a small entry
		mayBeNeatHandwriting := b.hasHandwriting || c.handwrittenOdds() > 0.05 || c.mean.Height > 0.38
		mayBeSmallPrint := digits.isInPlace(c.ink) && (digits.hasSmallDigits() || height > 0.58 && c.mean.Height > 0.28)
		return unsureIf(mayBeNeatHandwriting || mayBeSmallPrint, blank)
	case b.alphabet[c.class] == 0, height < minDigit && !digits.hasSmallDigits() && !fillsDigitsPlace:
		return unsure
	case c.odds < sureOfPrint, c.odds < sureOfHandwriting && c.handwrittenOdds() > 0.5:
		return likely
	}
	return filled
}
