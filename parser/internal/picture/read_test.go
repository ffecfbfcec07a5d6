package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"slices"
	"strings"
	"sync"
	"testing"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

var inProgress = game{board: underway, givens: puzzle, selected: 40}

// slow runs a test beside the others, or with -short not at all.
func slow(t *testing.T) {
	if testing.Short() {
		t.Skip("slow, and has no concurrency to test")
	}
	t.Parallel()
}

func mustRead(t *testing.T, img image.Image) Reading {
	t.Helper()
	got, err := readImage(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func wantExact(t *testing.T, got Reading, want string) {
	t.Helper()
	if got.Board.String() != want || len(got.Unsure) > 0 {
		t.Errorf("read %v, unsure of %v\nwant %s", got.Board, got.Unsure, want)
	}
}

func place(i int) validator.Cell { return validator.Cell{Row: i / 9, Col: i % 9} }

// misread returns the cells that are wrong and not flagged.
func misread(got Reading, want string) (wrong []validator.Cell) {
	size := got.Board.Size()
	for i, symbol := range []byte(got.Board.String()) {
		cell := validator.Cell{Row: i / size, Col: i % size}
		if len(want) != size*size || symbol != want[i] && !slices.Contains(got.Unsure, cell) {
			wrong = append(wrong, cell)
		}
	}
	return wrong
}

func TestReadsEachStyle(t *testing.T) {
	slow(t)
	grey := mix(white, black, 0.25)
	styles := map[string]func(*app){
		"plain": func(*app) {},
		"dark": func(a *app) {
			a.page, a.paper, a.givenInk, a.thickInk, a.entryInk = black, black, white, white, mix(blue, white, 0.4)
		},
		"no outer border":  func(a *app) { a.border = false },
		"faint lines":      func(a *app) { a.thinInk, a.thickInk, a.thick = mix(white, black, 0.05), grey, 1 },
		"dashed lines":     func(a *app) { a.lines = dashedLines },
		"short lines":      func(a *app) { a.lines = shortLines },
		"rounded tiles":    func(a *app) { a.lines, a.border, a.page, a.radius, a.thin, a.thick = noLines, false, grey, 0.2, 3, 8 },
		"shaded boxes":     func(a *app) { a.thick, a.thickInk, a.boxShade = 1, a.thinInk, 0.1 },
		"wide cells":       func(a *app) { a.cell.X *= 2; a.screen.X *= 2 },
		"discs":            func(a *app) { a.givenPlate = solidDisc },
		"highlights":       func(a *app) { a.highlight, a.selection = true, tinted },
		"frame":            func(a *app) { a.selection = framed },
		"inverted cell":    func(a *app) { a.selection = inverted },
		"block cursor":     func(a *app) { a.selection = blockCursor },
		"underline cursor": func(a *app) { a.selection = underline },
		"faint and small on a dark page": func(a *app) {
			a.page, a.border, a.height = mix(black, white, 0.1), false, 0.32
			a.thinInk, a.thickInk, a.thick = mix(white, black, 0.07), mix(white, black, 0.15), 2
		},
		"grid marks":   func(a *app) { a.marks = gridMarks },
		"corner marks": func(a *app) { a.marks = cornerMarks },
		"centre marks": func(a *app) { a.marks, a.markScale = centreMarks, 0.5 },
		"number pad":   func(a *app) { a.controls, a.origin.Y, a.screen.Y = true, 100, 700 },
	}
	g := inProgress
	g.marks = map[int]string{3: "5", 5: "258", 6: "49", 8: "123456789", 10: "1"}
	for name, change := range styles {
		t.Run(name, func(t *testing.T) {
			a := plainApp(40)
			change(&a)
			wantExact(t, mustRead(t, a.draw(g).RGBA), underway)
		})
	}
}

// A lone mark of this size may be a small entry, so it may be unsure. It is never a digit.
func TestLargeCentreMarksAreNoDigits(t *testing.T) {
	slow(t)
	a, g := plainApp(40), inProgress
	a.marks, a.markScale = centreMarks, 0.6
	g.marks = map[int]string{3: "5", 5: "258", 6: "49", 8: "123456789", 10: "1"}
	got := mustRead(t, a.draw(g).RGBA)
	unsureOfMore := slices.ContainsFunc(got.Unsure, func(c validator.Cell) bool { return c != place(3) && c != place(10) })
	if got.Board.String() != underway || unsureOfMore {
		t.Errorf("read %v, unsure of %v", got.Board, got.Unsure)
	}
}

// Georgia and its like draw 1 and 2 no taller than some apps' pencil marks.
func TestReadsOldStyleFigures(t *testing.T) {
	slow(t)
	const height = 30
	a := plainApp(56)
	c := a.draw(game{board: strings.Repeat(".", 81)})
	for i, digit := range underway {
		x, y := centre(a.area(i))
		switch digit {
		case '1', '2':
			c.text(string(digit), regular, x, y, height*0.66, black)
		case '6', '8':
			c.text(string(digit), regular, x, y-height*0.17, height, black)
		case '3', '4', '5', '7', '9':
			c.text(string(digit), regular, x, y+height*0.17, height, black)
		}
	}
	wantExact(t, mustRead(t, c.RGBA), underway)
}

func TestKeepsDuplicates(t *testing.T) {
	board := "555" + solution[3:80] + "7"
	wantExact(t, mustRead(t, plainApp(40).draw(game{board: board}).RGBA), board)
}

func TestCursorsAreNotOnes(t *testing.T) {
	slow(t)
	for _, cursor := range []selectionStyle{caret, blockCursor} {
		a, g := plainApp(40), inProgress
		a.selection, g.selected = cursor, strings.Index(underway, ".")
		wantExact(t, mustRead(t, a.draw(g).RGBA), underway)
	}
}

func TestLargeLoneMarkAtTheEdgeIsBlank(t *testing.T) {
	slow(t)
	a := plainApp(56)
	c := a.draw(inProgress)
	c.text("7", regular, float64(a.area(3).Min.X+12), float64(a.area(3).Min.Y+13), 18, black)
	wantExact(t, mustRead(t, c.RGBA), underway)
}

func TestReadsThroughVariantClues(t *testing.T) {
	slow(t)
	a, grey := plainApp(56), mix(white, black, 0.2)
	c := a.draw(game{board: strings.Repeat(".", 81)})
	join := func(width float64, ink color.RGBA, path ...int) {
		for i, to := range path[1:] {
			x0, y0 := centre(a.area(path[i]))
			x1, y1 := centre(a.area(to))
			c.line(x0, y0, x1, y1, width, ink)
		}
	}
	join(44, grey, 0, 0) // a thermometer
	join(16, grey, 0, 1, 2, 3, 13, 22)
	join(9, color.RGBA{100, 230, 100, 255}, 27, 28, 29, 39, 40, 41, 33)
	join(2, mix(white, black, 0.4), 72, 64, 56, 57, 58)
	x, y := centre(a.area(59)) // an arrowhead
	c.line(x-14, y-6, x+4, y-6, 2, mix(white, black, 0.4))
	c.line(x+4, y-6, x+4, y+12, 2, mix(white, black, 0.4))
	c.line(x+4, y-6, x-28, y+26, 2, mix(white, black, 0.4))
	for _, first := range []int{15, 60, 77} { // killer cages
		cage := a.area(first).Union(a.area(first + 2)).Inset(5)
		for x := cage.Min.X + 18; x < cage.Max.X; x += 8 {
			c.fill(image.Rect(x, cage.Min.Y, x+4, cage.Min.Y+1), black)
			c.fill(image.Rect(x-16, cage.Max.Y, x-12, cage.Max.Y+1), black)
		}
		c.text("17", regular, float64(cage.Min.X+6), float64(cage.Min.Y+4), 10, black)
	}
	for _, left := range []int{45, 47, 52} { // dots
		_, y := centre(a.area(left))
		c.line(float64(a.area(left).Max.X), y, float64(a.area(left).Max.X), y, 14, black)
	}
	for i, digit := range underway {
		if x, y := centre(a.area(i)); digit != '.' {
			c.text(string(digit), regular, x, y, 30, black)
		}
	}
	got := mustRead(t, c.RGBA)
	if wrong := misread(got, underway); len(wrong) > 0 || slices.ContainsFunc(got.Unsure, func(c validator.Cell) bool { return c != place(59) }) {
		t.Errorf("misread %v, unsure of %v", wrong, got.Unsure)
	}
	if plain := mustRead(t, a.draw(inProgress).RGBA); !got.HasClues || plain.HasClues {
		t.Errorf("HasClues is %v with clues and %v without", got.HasClues, plain.HasClues)
	}
}

func TestSixBySixKeepsItsBoxes(t *testing.T) {
	slow(t)
	for _, box := range []image.Point{{3, 2}, {2, 3}} {
		a, g := plainApp(48), newRandom(1).scatter(6, 6)
		a.resize(box.X, box.Y)
		got := mustRead(t, a.draw(g).RGBA)
		wantExact(t, got, g.board)
		if rules := got.Board.Rules(); rules.Region(validator.Cell{Row: box.Y - 1, Col: box.X - 1}) != 0 || rules.Jigsaw() != (box.X == 2) {
			t.Errorf("boxes of %v: the first is %v", box, rules.Group(validator.Region, 0))
		}
	}
}

func TestHexadecimalCountsFromZero(t *testing.T) {
	slow(t)
	a, want := plainApp(36), newRandom(2).scatter(16, 16).board
	a.resize(4, 4)
	hex := strings.Map(func(r rune) rune { return rune(".0123456789ABCDEF"[strings.IndexRune(".123456789ABCDEFG", r)]) }, want)
	got := mustRead(t, a.draw(game{board: hex}).RGBA)
	if wantExact(t, got, want); got.Symbols != source.Hex {
		t.Errorf("the symbols are %q", got.Symbols)
	}
}

func TestUnexplainedInkIsUnsure(t *testing.T) {
	slow(t)
	const blank, filled = 3, 40
	a := plainApp(48)
	write := func(text string, height float64) func(canvas, image.Rectangle) {
		return func(c canvas, r image.Rectangle) {
			x, y := centre(r)
			c.text(text, regular, x, y, height*48, black)
		}
	}
	for name, test := range map[string]struct {
		cell int
		draw func(canvas, image.Rectangle)
	}{
		"a letter":                       {blank, write("K", a.height)},
		"a zero":                         {blank, write("0", a.height)},
		"two digits":                     {blank, write("17", a.height)},
		"neither mark nor digit in size": {blank, write("4", a.height*0.68)},
		"a blot as tall as a digit": {blank, func(c canvas, r image.Rectangle) {
			c.fill(image.Rect(17, 11, 31, 37).Add(r.Min), black)
		}},
		"a digit over a digit": {filled, write("4", a.height)},
		"a bar as tall as a digit": {blank, func(c canvas, r image.Rectangle) {
			c.fill(image.Rect(23, 11, 26, 37).Add(r.Min), black)
		}},
		"a digit struck out": {filled, func(c canvas, r image.Rectangle) {
			c.fill(image.Rect(4, 20, 44, 28).Add(r.Min), red)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			c := a.draw(inProgress)
			test.draw(c, a.area(test.cell))
			got := mustRead(t, c.RGBA)
			if !slices.Equal(got.Unsure, []validator.Cell{place(test.cell)}) || got.Board.Digit(place(test.cell)) != 0 {
				t.Errorf("unsure of %v in %v, want only %v, and blank", got.Unsure, got.Board, place(test.cell))
			}
		})
	}
}

func TestHardToSeeDigitsAreNotBlanks(t *testing.T) {
	slow(t)
	const blank = 3
	want, grey := underway[:blank]+"6"+underway[blank+1:], color.RGBA{130, 130, 130, 255}
	for name, colours := range map[string][2]color.RGBA{
		"faint":                  {mix(white, black, 0.05), white},
		"as bright as its paper": {{255, 76, 76, 255}, grey},
	} {
		a := plainApp(48)
		c := a.draw(inProgress)
		x, y := centre(a.area(blank))
		c.fill(a.area(blank), colours[1])
		c.text("6", regular, x, y, a.height*48, colours[0])
		if wrong := misread(mustRead(t, c.RGBA), want); len(wrong) > 0 {
			t.Errorf("%s: misread %v", name, wrong)
		}
	}
}

func TestHiddenCellsAreNotBlanks(t *testing.T) {
	slow(t)
	a := plainApp(40)
	for name, cover := range map[string]image.Rectangle{
		"a toast":       a.area(56).Union(a.area(60)).Inset(-3),
		"a dialog":      a.area(20).Union(a.area(51)).Inset(-8),
		"a toolbar":     a.area(72).Union(a.area(80)).Inset(-3),
		"half of a row": a.area(72).Union(a.area(80)).Add(image.Pt(0, 20)),
		"a button":      a.area(30).Union(a.area(41)).Add(image.Pt(15, 12)),
	} {
		for _, ink := range []color.RGBA{white, blue} {
			c := a.draw(game{board: solution})
			c.fill(cover, ink)
			got, err := readImage(t.Context(), c.RGBA)
			if wrong := misread(got, solution); err == nil && len(wrong) > 0 {
				t.Errorf("%s in %v: misread %v", name, ink, wrong)
			}
		}
	}
}

func TestImagesWithoutABoard(t *testing.T) {
	slow(t)
	a := plainApp(40)
	whole := a.draw(inProgress)
	allMarks := game{board: strings.Repeat(".", 81), marks: map[int]string{}}
	for i := range 81 {
		allMarks.marks[i] = "1358"[i%4:]
	}
	marked := a
	marked.marks = gridMarks
	noise, d := image.NewGray(image.Rect(0, 0, 400, 400)), newRandom(1)
	for i := range noise.Pix {
		noise.Pix[i] = uint8(d.Uint32())
	}
	for name, img := range map[string]image.Image{
		"one pixel":     newCanvas(1, 1, white).RGBA,
		"one row":       newCanvas(5000, 1, white).RGBA,
		"blank":         newCanvas(400, 400, white).RGBA,
		"noise":         noise,
		"empty grid":    a.draw(game{board: allMarks.board}).RGBA,
		"only marks":    marked.draw(allMarks).RGBA,
		"letters":       a.draw(game{board: strings.Repeat("WORD.HUNT", 9)}).RGBA,
		"without row 9": whole.SubImage(image.Rect(0, 0, whole.Rect.Dx(), a.area(72).Min.Y)),
	} {
		if got, err := Read(t.Context(), bytes.NewReader(asPNG(t, img)), nil); !errors.Is(err, cells.ErrNoBoard) {
			t.Errorf("%s: got %v, %v; want ErrNoBoard", name, got.Board, err)
		}
	}
}

func TestReadsEachKindOfPixel(t *testing.T) {
	slow(t)
	src := plainApp(40).draw(inProgress)
	for name, dst := range map[string]draw.Image{
		"grey":        image.NewGray(src.Rect),
		"16-bit grey": image.NewGray16(src.Rect),
		"16-bit":      image.NewRGBA64(src.Rect),
		"palette":     image.NewPaletted(src.Rect, palette.WebSafe),
	} {
		t.Run(name, func(t *testing.T) {
			draw.Draw(dst, src.Rect, src, image.Point{}, draw.Src)
			wantExact(t, must(Read(t.Context(), bytes.NewReader(asPNG(t, dst)), nil)), underway)
		})
	}
}

func TestReadsTransparentBoards(t *testing.T) {
	slow(t)
	for _, ink := range []color.RGBA{black, white} {
		a := plainApp(40)
		a.page, a.paper = color.RGBA{}, color.RGBA{}
		a.givenInk, a.thickInk, a.thinInk = ink, ink, ink
		wantExact(t, must(Read(t.Context(), bytes.NewReader(asPNG(t, a.draw(inProgress).RGBA)), nil)), underway)
	}
}

func TestReadsSmallBoardsAndLargeScreens(t *testing.T) {
	slow(t)
	small := asJPEG(t, resized(plainApp(64).draw(inProgress).RGBA, 0.5), 60)
	wantExact(t, must(Read(t.Context(), bytes.NewReader(small), nil)), underway)
	a := plainApp(50)
	a.screen, a.origin = image.Pt(5120, 2880), image.Pt(3001, 1702)
	wantExact(t, mustRead(t, a.draw(inProgress).RGBA), underway)
}

func TestGivens(t *testing.T) {
	slow(t)
	for name, test := range map[string]struct {
		change func(*app)
		known  bool
	}{
		"by colour":          {func(*app) {}, true},
		"by shade":           {func(a *app) { a.entryInk, a.givenPlate = black, shadedCell }, true},
		"by weight":          {func(a *app) { a.entryInk, a.givenFont = black, bold }, true},
		"all alike":          {func(a *app) { a.entryInk = black }, false},
		"alike, highlighted": {func(a *app) { a.entryInk, a.highlight, a.selection = black, true, inverted }, false},
	} {
		t.Run(name, func(t *testing.T) {
			a := plainApp(48)
			test.change(&a)
			got, known := mustRead(t, a.draw(inProgress).RGBA).Board.Puzzle()
			if known != test.known || known && got.String() != puzzle {
				t.Errorf("givens %v (known: %v), want known: %v", got, known, test.known)
			}
		})
	}
}

func TestGivensMustMakeAPuzzle(t *testing.T) {
	slow(t)
	g := game{board: underway, givens: puzzle[:63] + strings.Repeat(".", 18)}
	if got, known := mustRead(t, plainApp(48).draw(g).RGBA).Board.Puzzle(); known {
		t.Errorf("took %v for givens, though they have several solutions", got)
	}
}

func TestReadsSeveralAtOnce(t *testing.T) {
	file := asPNG(t, plainApp(32).draw(inProgress).RGBA)
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() { wantExact(t, must(Read(t.Context(), bytes.NewReader(file), nil)), underway) })
	}
	readers.Wait()
}
