package cells

import (
	"cmp"
	"image"
	"slices"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/layer"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

// Heights in a screenshot, in pixels of a straightened cell.
const (
	minGlyphPixels   = 0.14 * layer.Side
	maxMarkPixels    = 0.36 * layer.Side // only other cells can tell whether a smaller glyph is a digit
	usualDigitPixels = 0.5 * layer.Side
)

// A screenshot is a board that is being read by colour.
type screenshot struct {
	*board
	pixels     []*layer.Cell
	tints      [][]raster.Colour // of each cell, what is drawn on its paper
	known      []*cell           // glyphs that the networks have read
	crowded    []style           // of each cell, any small glyphs that share it
	readsMarks bool              // whether the digits are done

	// How the app draws its digits.
	inks              []raster.Colour
	paper             raster.Colour // which is the ink on a block cursor
	height, minHeight float32
	strokeWidth       float32 // of its lighter digits
	centre            image.Point
}

// readByColour reads a screenshot. It reports false for a photo, and for a
// screenshot that is blurred, is turned or has handwriting.
func readByColour(grid *locate.Grid) (*board, bool) {
	if !grid.Screenshot {
		return nil, false
	}
	s := &screenshot{board: newBoard(grid), crowded: make([]style, grid.Size()*grid.Size())}
	s.contrast, s.byInk = blackOnWhite, true
	s.height, s.strokeWidth, s.centre = usualDigitPixels, usualDigitPixels/10, image.Pt(layer.Side/2, layer.Side/2)
	var papers []raster.Colour
	for i := range s.cells {
		pixels := layer.Cut(grid, i)
		s.pixels, s.tints = append(s.pixels, pixels), append(s.tints, pixels.Inks())
		s.set(i, s.loneGlyph(i), blank)
		papers = append(papers, pixels.Paper)
	}
	s.paper = raster.Commonest(papers)
	if s.isBlurred() || !s.isUprightPrint() {
		return nil, false
	}
	if s.paper.Y < 100 {
		raster.Invert(s.Gray) // the networks know dark ink best
	}
	s.learnStyle()
	for i := range s.cells {
		s.settle(i)
	}
	if s.size > 9 {
		s.alphabet = chooseAlphabet(s.cells, s.size)
	}
	for i := range s.cells {
		if c := &s.cells[i]; c.covered || c.state != blank && s.alphabet[c.class] == 0 {
			c.state = unsure
		}
	}
	s.compare()
	s.readMarks()
	return s.board, true
}

// isBlurred reports whether strokes fade so slowly that marks run together and thin digits vanish.
func (s *screenshot) isBlurred() bool {
	const minSharpness = 0.34
	var values []float32
	for i, tints := range s.tints {
		if len(tints) > 0 {
			values = append(values, s.pixels[i].Sharpness(tints[0]))
		}
	}
	return len(values) > 0 && median(values) < minSharpness
}

// set puts a glyph in cell i, or none if it is nil.
func (s *screenshot) set(i int, found *cell, state state) {
	c := *cmp.Or(found, new(cell))
	c.covered, c.style.paper, c.state = s.cells[i].covered, s.pixels[i].Paper, state
	c.onColour = len(s.tints[i]) > 1
	s.cells[i] = c
}

func (s *screenshot) isDigit(c *cell) bool {
	return c != nil && s.alphabet[c.class] != 0 && c.odds >= sureOfPrint
}

// loneGlyph returns what cell i holds in one of its own colours, if that is a
// single glyph of any size. It notes the style of any that has others beside it.
func (s *screenshot) loneGlyph(i int) (best *cell) {
	pixels := s.pixels[i]
	for _, tint := range s.tints[i] {
		l := pixels.Lift(tint, tint.Distance(pixels.Paper))
		for _, t := range layer.Tolerances {
			group := tallest(slices.DeleteFunc(l.Blobs(t), s.isFrame))
			r := layer.Bounds(group)
			if height := float32(heightOf(group)); height >= minGlyphPixels && (s.fitsOneSymbol(group) || len(group) == 2 && height > maxMarkPixels) {
				if c := s.recognise(i, l.Figure(group, t), r); s.isDigit(c) && height > maxMarkPixels {
					return c
				} else if best == nil || s.isDigit(c) && (!s.isDigit(best) || c.style.height > 1.2*best.style.height) {
					best = c
				}
				break
			} else if height > 0 && height <= maxMarkPixels {
				s.crowded[i] = style{paper: pixels.Paper, ink: l.Ink(group), height: height}
				break
			}
		}
	}
	return best
}

// isFrame reports whether a blob is a line, or a ring or frame that may surround a digit.
func (s *screenshot) isFrame(b layer.Blob) bool {
	height := float32(b.Bounds.Dy())
	return b.IsCutOff() || height > usualDigitPixels && b.Bounds.Dx() > s.maxWidth(height)
}

func heightOf(blobs []layer.Blob) (height int) {
	for _, b := range blobs {
		height = max(height, b.Bounds.Dy())
	}
	return height
}

// tallest returns the tallest blob and any that are nearly as tall.
func tallest(blobs []layer.Blob) []layer.Blob {
	height := heightOf(blobs)
	return slices.DeleteFunc(slices.Clone(blobs), func(b layer.Blob) bool { return b.Bounds.Dy() < height*7/10 })
}

// maxWidth is that of the board's widest symbol of a height.
func (s *screenshot) maxWidth(height float32) int {
	if s.size > 9 {
		height *= 1.9
	}
	return int(float64(height) * 0.95 / min(s.Aspect, max(1, s.Aspect/1.2)))
}

// fitsOneSymbol reports whether blobs may be one digit, or one number up to 16.
func (s *screenshot) fitsOneSymbol(blobs []layer.Blob) bool {
	r, height := layer.Bounds(blobs), heightOf(blobs)
	return (len(blobs) == 1 || len(blobs) == 2 && s.size > 9) && r.Dy() <= height*5/4 && r.Dx() <= s.maxWidth(float32(height))
}

// isUprightPrint reports whether the glyphs are an app's, and the right way up.
func (s *screenshot) isUprightPrint() bool {
	const minHandwritten = 3
	evidence := [glyph.Turns]float64{15} // hardly any screenshot is turned
	for _, c := range s.filter(func(c *cell) bool { return c.ink != nil }) {
		for turn, e := range c.guesses[0].TurnEvidence() {
			evidence[turn] += e
		}
	}
	handwritten := s.count(func(c *cell) bool { return c.handwrittenOdds() > 0.9 && c.odds > 0.7 && c.style.height > maxMarkPixels })
	return evidence[0] == slices.Max(evidence[:]) && handwritten < minHandwritten
}
