package cells

import (
	"slices"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

// blackOnWhite bounds a board's contrast, which light ink on a dark disc would inflate.
const blackOnWhite = 0.92

func newBoard(grid *locate.Grid) *board {
	size := grid.Size()
	b := &board{Grid: grid, size: size, alphabet: digitsUpTo(size), cells: make([]cell, size*size)}
	if size > 9 {
		b.alphabet = allSymbols()
	}
	for i := range b.cells {
		b.cells[i].covered = slices.Contains(b.Covered, i)
	}
	return b
}

// window returns cell i of the straightened picture.
func (b *board) window(i int) glyph.Window {
	const side = locate.CellSide
	return glyph.Window{X: (float32(i%b.size) + 0.5) * side, Y: (float32(i/b.size) + 0.5) * side, RightX: side, DownY: side}
}

// measure finds the cells' levels, and makes the ink darker than the paper.
func (b *board) measure() {
	for i := range b.cells {
		c := &b.cells[i]
		c.window = b.window(i)
		c.gray, c.levels = b.Gray, glyph.Cut(b.Gray, c.window).Levels()
	}
	b.findGlare()
	if b.isDarkTheme() {
		raster.Invert(b.Gray)
		for _, c := range b.all() {
			c.levels = glyph.Levels{Paper: 255 - c.levels.Paper, Darkest: 255 - c.levels.Lightest, Lightest: 255 - c.levels.Darkest}
		}
	}
	// A classic puzzle has digits in over an eighth of its cells, and a variant may
	// have very few. The darkest cells of a photo may be blots or shadows.
	b.contrast = min(blackOnWhite, max(quantile(b.all(), 7.0/8, (*cell).contrast), 0.8*quantile(b.all(), 0.96, (*cell).contrast)))
}

// findGlare counts as covered the few cells that are washed out to white on a darker page.
func (b *board) findGlare() {
	const white, minStep = 240, 25
	threshold := max(white, quantile(b.all(), 0.75, (*cell).paper)+minStep)
	for _, c := range b.filter(func(c *cell) bool { return c.levels.Paper >= threshold }) {
		c.covered = true
	}
}

// isDarkTheme goes by the ink too, since a photo may be dark for lack of light.
func (b *board) isDarkTheme() bool {
	var lightInk float32
	for _, c := range b.cells {
		lightInk += c.levels.Lightest + c.levels.Darkest - 2*c.levels.Paper
	}
	return quantile(b.all(), 0.5, (*cell).paper) < 170 && lightInk > 0
}

// A view is a network, and how a cell's window is moved and scaled for it.
type view struct {
	network    int
	x, y, zoom float32
}

// views are taken in order, for as long as a cell is in doubt.
var views = [...]view{
	{0, 0, 0, 1}, {1, 0, 0, 1.04},
	{0, 0.03, 0.02, 1.12}, {1, -0.03, -0.02, 0.94}, {0, -0.02, 0.03, 0.94}, {1, 0.02, -0.03, 1.14},
}

func (b *board) guess(c *cell, v view) glyph.Guess {
	patch := glyph.Cut(c.gray, c.window.Moved(v.x, v.y).Zoomed(v.zoom))
	patch.Normalize(b.contrast)
	guess := glyph.Networks()[v.network].Read(patch)
	guess.Height /= v.zoom
	return guess
}

// turnUpright asks clear cells which way up they are, until that is beyond doubt. It takes
// them as they come, since the very darkest may all hold one symbol.
func (b *board) turnUpright() {
	const enough = 25
	var evidence [glyph.Turns]float64
	for _, c := range b.filter(func(c *cell) bool { return c.levels.Contrast() > b.contrast/2 }) {
		c.guesses = append(c.guesses, b.guess(c, views[0]))
		if class := c.guesses[0].Best(); class == glyph.Empty || class == glyph.Marks {
			continue
		}
		for turn, e := range c.guesses[0].TurnEvidence() {
			evidence[turn] += e
		}
		if ranked := slices.Sorted(slices.Values(evidence[:])); ranked[3]-ranked[2] > enough {
			break
		}
	}
	for range slices.Index(evidence[:], slices.Max(evidence[:])) {
		b.turn()
	}
}

// turn gives the windows a quarter turn clockwise, so that the top right cell comes first.
func (b *board) turn() {
	turned := make([]cell, len(b.cells))
	for i := range turned {
		c := b.cells[i%b.size*b.size+b.size-1-i/b.size]
		c.window, c.guesses = c.window.Turned(1), nil
		turned[i] = c
	}
	b.cells, b.BoxRows, b.BoxCols = turned, b.BoxCols, b.BoxRows
}

// look measures and views each cell that has any ink.
func (b *board) look() {
	const minContrast = 5 // in steps of brightness
	for _, c := range b.all() {
		if c.levels.Lightest-c.levels.Darkest < minContrast {
			c.guesses, c.mean.Class[glyph.Empty] = nil, 1
			continue
		}
		c.ink = measureInk(c)
		b.takeViews(c, func() bool { return b.isPlain(c) })
	}
	if b.size > 9 {
		b.alphabet = chooseAlphabet(b.cells, b.size)
	}
}

// takeViews adds guesses until there are enough, or no more views.
func (b *board) takeViews(c *cell, enough func() bool) {
	for {
		if len(c.guesses) > 0 {
			c.mean = mean(c.guesses)
			c.class, c.odds = b.likeliest(c.mean)
			if len(c.guesses) == len(views) || enough() {
				return
			}
		}
		v := views[len(c.guesses)]
		if !b.byInk && b.alphabet[c.class] != 0 && c.handwrittenOdds() < 0.5 && c.mean.Height < 0.36 {
			v.zoom *= 1.4 // small print reads better enlarged
		}
		c.guesses = append(c.guesses, b.guess(c, v))
	}
}

const plainOdds = 0.99

// isPlain reports whether more views of a cell would be a waste. Both networks must
// agree, unless it is too faint to be a digit.
func (b *board) isPlain(c *cell) bool {
	return c.class == glyph.Empty && b.isFaint(c) || c.odds >= plainOdds && len(c.guesses) >= 2
}

func mean(guesses []glyph.Guess) (m glyph.Guess) {
	share := 1 / float32(len(guesses))
	for _, g := range guesses {
		for class, p := range g.Class {
			m.Class[class] += p * share
		}
		m.Handwritten += g.Handwritten * share
		m.Clue += g.Clue * share
		m.Height += g.Height * share
	}
	return m
}
