package cells

import (
	"image"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
)

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"

	// r1c3 is blank in the puzzle, and 4 in its solution.
	r1c3 = 2
)

// emptyGrid locates a drawn grid, so that a board has paper to look at.
func emptyGrid(t *testing.T) *locate.Grid {
	const pitch, margin = 20, 10
	img := image.NewGray(image.Rect(0, 0, 9*pitch+2*margin, 9*pitch+2*margin))
	onLine := func(v int) bool { return (v-margin)%pitch == 0 || (v-margin+1)%(3*pitch) <= 2 }
	for i := range img.Pix {
		if x, y := i%img.Stride, i/img.Stride; !image.Pt(x, y).In(img.Rect.Inset(margin-1)) || !onLine(x) && !onLine(y) {
			img.Pix[i] = 255
		}
	}
	for grid := range locate.Grids(raster.New(img), nil) {
		return grid
	}
	t.Fatal("no grid was found")
	return nil
}

// A sighting is what the networks and the ink say of a cell. Sizes are shares of a printed digit's.
type sighting struct {
	class, runnerUp   glyph.Class
	odds, handwritten float32
	size, contrast    float32
	offset            float32 // to the right, as a share of the cell
}

func printed(digit glyph.Class) sighting {
	return sighting{class: digit, runnerUp: 8, odds: 1, size: 1, contrast: 1}
}

func written(digit glyph.Class, odds float32) sighting {
	return sighting{class: digit, runnerUp: 8, odds: odds, handwritten: 1, size: 1, contrast: 1}
}

func (s sighting) with(change func(*sighting)) sighting {
	change(&s)
	return s
}

// see stands in for look.
func (b *board) see(i int, s sighting) {
	c := &b.cells[i]
	c.mean = glyph.Guess{Height: 0.55 * s.size, Handwritten: s.handwritten}
	c.mean.Class[s.class] += s.odds
	c.mean.Class[s.runnerUp] += 1 - s.odds
	c.guesses = slices.Repeat([]glyph.Guess{c.mean}, len(views))
	c.ink = &ink{x: s.offset, spread: 0.2 * s.size, width: 0.1 * s.size}
	c.levels = glyph.Levels{Paper: 255, Lightest: 255, Darkest: 255 - 255*s.contrast}
}

// printedBoard is a photo of some digits.
func printedBoard(t *testing.T, digits string) *board {
	b := newBoard(emptyGrid(t))
	b.measure()
	b.Screenshot, b.contrast = false, blackOnWhite
	for i, digit := range digits {
		if b.cells[i].mean.Class[glyph.Empty] = 1; digit != '.' {
			b.see(i, printed(glyph.Class(digit-'0')))
		}
	}
	return b
}

func TestDecide(t *testing.T) {
	for name, test := range map[string]struct {
		sighting
		want state
	}{
		"clear print":             {printed(4), filled},
		"blurred print":           {printed(4).with(func(s *sighting) { s.odds = 0.7 }), likely},
		"a letter":                {printed(glyph.LetterA), unsure},
		"a printed pencil mark":   {printed(4).with(func(s *sighting) { s.size = 0.5 }), blank},
		"large for a mark":        {printed(4).with(func(s *sighting) { s.size = 0.62 }), unsure},
		"between mark and digit":  {printed(4).with(func(s *sighting) { s.size = 0.7 }), unsure},
		"marks of a digit's size": {printed(glyph.Marks), unsure},
		"clear handwriting":       {written(4, 0.99), filled},
		"unclear handwriting":     {written(4, 0.6), likely},
		"maybe candidates":        {written(4, 0.8).with(func(s *sighting) { s.runnerUp = glyph.Marks }), unsure},
		"unclear and to one side": {written(4, 0.8).with(func(s *sighting) { s.offset = 0.25 }), unsure},
		"small handwriting":       {written(4, 1).with(func(s *sighting) { s.size = 0.5 }), unsure},
		"half erased":             {written(4, 1).with(func(s *sighting) { s.contrast = 0.2 }), unsure},
		"a dim digit":             {printed(4).with(func(s *sighting) { s.odds, s.contrast = 0.6, 0.1 }), unsure},
		"dim, and maybe blank":    {printed(glyph.Empty).with(func(s *sighting) { s.odds, s.contrast = 0.8, 0.1 }), unsure},
		"print from the back":     {printed(4).with(func(s *sighting) { s.odds, s.contrast, s.offset = 0.6, 0.1, 0.2 }), blank},
	} {
		b := printedBoard(t, puzzle)
		b.see(r1c3, test.sighting)
		if b.decide(); b.cells[r1c3].state != test.want {
			t.Errorf("%s: state %d, want %d", name, b.cells[r1c3].state, test.want)
		}
	}
}

func TestDoubtMistakes(t *testing.T) {
	noPuzzle := strings.Repeat("12.", 27)
	for name, test := range map[string]struct {
		print string
		entry sighting
		want  state
	}{
		"unclear, but it fits":      {puzzle, written(4, 0.6), filled},
		"unclear, and wrong":        {puzzle, written(2, 0.9), unsure},
		"fairly clear, and wrong":   {puzzle, written(2, 0.995), unsure},
		"a clear mistake":           {puzzle, written(2, 0.999), filled},
		"a clear duplicate":         {puzzle, written(5, 0.999), filled},
		"unclear, with no solution": {puzzle[:27], written(4, 0.97), unsure},
		"random digits":             {noPuzzle, written(7, 0.97), filled},
		"a 7 that may be a 1":       {noPuzzle, written(7, 0.99).with(func(s *sighting) { s.runnerUp = 1 }), unsure},
	} {
		b := printedBoard(t, test.print+strings.Repeat(".", 81-len(test.print)))
		b.see(r1c3, test.entry)
		b.decide()
		b.doubtMistakes(t.Context())
		if c := b.cells[r1c3]; c.state != test.want || c.class != test.entry.class {
			t.Errorf("%s: %d in state %d, want %d in state %d", name, c.class, c.state, test.entry.class, test.want)
		}
	}
}

func TestCheck(t *testing.T) {
	unboxed := func(b *board) { b.Boxed = false }
	besideLarger := func(b *board) { b.BesideLarger = true }
	addNumbers := func(b *board) {
		for _, i := range []int{2, 3, 5, 6, 7} {
			b.see(i, printed(12))
		}
		b.decide()
	}
	doubtHalf := func(b *board) {
		for _, c := range b.filter((*cell).filled)[:15] {
			c.state = unsure
		}
	}
	for name, test := range map[string]struct {
		digits string
		change func(*board)
		want   error
	}{
		"three digits":                {"123" + strings.Repeat(".", 78), func(*board) {}, ErrNoBoard},
		"a part of a 16x16":           {puzzle, addNumbers, ErrNoBoard},
		"half in doubt":               {puzzle, doubtHalf, ErrIllegible},
		"half in doubt, and no boxes": {puzzle, func(b *board) { doubtHalf(b); unboxed(b) }, ErrNoBoard},
		"no boxes":                    {puzzle, unboxed, nil},
		"no boxes, and a duplicate":   {"3" + solution[1:], unboxed, nil},
		"a table":                     {strings.Repeat("123456789", 9), unboxed, ErrNoBoard},
		"a small puzzle":              {puzzle, besideLarger, nil},
		"a small solution":            {solution, besideLarger, ErrNoBoard},
	} {
		b := printedBoard(t, test.digits)
		b.decide()
		test.change(b)
		if err := b.check(t.Context(), b.digits((*cell).filled)); err != test.want {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestChooseAlphabet(t *testing.T) {
	const letterF, letterG = glyph.LetterA + 5, glyph.LetterA + 6
	for name, want := range map[string]map[glyph.Class]int{
		"1 to 16": {1: 1, 10: 10, 16: 16},
		"0 to 15": {glyph.Zero: 1, 1: 2, 15: 16},
		"1 to G":  {1: 1, glyph.LetterA: 10, letterG: 16},
		"0 to F":  {glyph.Zero: 1, 9: 10, letterF: 16},
	} {
		var cells []cell
		for class := range want {
			var c cell
			c.mean.Class[class] = 1
			cells = append(cells, c)
		}
		got := chooseAlphabet(cells, 16)
		for class, digit := range want {
			if got[class] != digit {
				t.Errorf("%s: class %d is digit %d, want %d", name, class, got[class], digit)
			}
		}
	}
}
