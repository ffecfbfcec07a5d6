package picture

import (
	"image"
	"image/color"
	"math/rand/v2"
	"strconv"
	"strings"
)

// An app is a made-up sudoku app: all the choices in how a board is drawn.
type app struct {
	screen, origin image.Point
	side           int                    // cells to a side
	region         func(row, col int) int // which cells are divided by box lines
	box            image.Point            // cells to a box, for the room between boxes
	cell           image.Point            // in pixels
	thin, thick    int                    // the room between cells and between boxes

	page, paper, thinInk, thickInk color.RGBA
	givenInk, entryInk, markInk    color.RGBA
	accent                         color.RGBA

	lines      lineStyle
	border     bool
	radius     float64 // of a cell's corners, as a share of its size
	boxShade   float64 // how much darker every other box is
	givenPlate plateStyle
	selection  selectionStyle
	highlight  bool // shade the selected cell's row and column, and its digit elsewhere

	givenFont, entryFont int
	height, entryScale   float64 // of a digit, as a share of the cell; and of an entry beside that
	marks                markStyle
	markScale            float64
	keyStep, keyShift    float64    // of a keypad's marks, as shares of the cell
	litMarkInk           color.RGBA // of a highlighted mark, which otherwise gets a plate
	controls             bool
	numbers              bool // 10 to 16, not A to G
}

type (
	lineStyle      int
	plateStyle     int
	selectionStyle int
	markStyle      int
)

const (
	solidLines lineStyle = iota
	dashedLines
	shortLines
	noLines // the page shows between the cells
)

const (
	noPlate plateStyle = iota
	shadedCell
	faintDisc
	solidDisc
)

const (
	noSelection selectionStyle = iota
	tinted
	framed
	ringed
	inverted
	invertedDisc
	caret
	blockCursor
	underline
	selectionStyles
)

const (
	noMarks markStyle = iota
	gridMarks
	centreMarks
	cornerMarks
	markStyles
)

// A game is a position: '.' for a blank, in reading order.
type game struct {
	board, givens string
	marks         map[int]string
	selected      int
}

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	underway = "534.7..1.6..195..8.98.4..6.85..6..234..8537.17...2...6.6.5..28.2..419..53...8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

// plainApp is black and blue on white.
func plainApp(cell int) app {
	return app{
		screen: image.Pt(cell*10+30, cell*10+30), origin: image.Pt(cell/2, cell/2),
		side: 9, region: func(row, col int) int { return row/3*3 + col/3 }, box: image.Pt(3, 3),
		cell: image.Pt(cell, cell), thin: 1, thick: 3, border: true,
		page: white, paper: white, thinInk: mix(white, black, 0.3), thickInk: black,
		givenInk: black, entryInk: blue, markInk: mix(white, black, 0.6), accent: blue,
		height: 0.55, entryScale: 1, markScale: 0.4, keyStep: 0.3,
	}
}

// area returns where cell i is drawn.
func (a app) area(i int) image.Rectangle {
	offset := func(n, box, cell int) int { return a.thick + n*(cell+a.thin) + n/box*(a.thick-a.thin) }
	corner := a.origin.Add(image.Pt(offset(i%a.side, a.box.X, a.cell.X), offset(i/a.side, a.box.Y, a.cell.Y)))
	return image.Rectangle{corner, corner.Add(a.cell)}
}

func (a app) extent() image.Rectangle {
	return a.area(0).Union(a.area(a.side*a.side - 1)).Inset(-a.thick)
}

func (a app) draw(g game) canvas {
	c := newCanvas(a.screen.X, a.screen.Y, a.page)
	if a.controls {
		a.drawControls(c)
	}
	if a.lines != noLines {
		c.fill(a.extent().Inset(a.thick), a.paper)
	}
	for i := range g.board {
		a.drawCell(c, g, i)
	}
	if a.lines != noLines {
		a.drawLines(c, false)
		a.drawLines(c, true)
	}
	if a.border {
		c.round(a.extent(), 0, float64(a.thick), a.thickInk)
	}
	return c
}

// drawLines draws either the box lines or the others, a border at a time.
func (a app) drawLines(c canvas, boxLines bool) {
	for i := range a.side * a.side {
		row, col, r := i/a.side, i%a.side, a.area(i)
		if col+1 < a.side && boxLines == (a.region(row, col) != a.region(row, col+1)) {
			a.drawBorder(c, image.Rect(r.Max.X, r.Min.Y, a.area(i+1).Min.X, r.Max.Y), image.Pt(0, 1), boxLines)
		}
		if row+1 < a.side && boxLines == (a.region(row, col) != a.region(row+1, col)) {
			a.drawBorder(c, image.Rect(r.Min.X, r.Max.Y, r.Max.X, a.area(i+a.side).Min.Y), image.Pt(1, 0), boxLines)
		}
	}
}

func (a app) drawBorder(c canvas, r image.Rectangle, along image.Point, boxLine bool) {
	part := func(from, to int) image.Rectangle {
		return image.Rectangle{r.Min.Add(along.Mul(from)), r.Max.Sub(along.Mul(to))}
	}
	length := max(r.Dx(), r.Dy())
	switch {
	case boxLine:
		// Where no room was left for it, a box line spreads over the cells.
		spread := image.Pt(along.Y, along.X).Mul((a.thick - min(r.Dx(), r.Dy()) + 1) / 2)
		r = part(-a.thin, -a.thick)
		c.fill(image.Rectangle{r.Min.Sub(spread), r.Max.Add(spread)}, a.thickInk)
	case a.lines == shortLines:
		c.fill(part(length/6, length/6), a.thinInk)
	case a.lines == dashedLines:
		for at, dash := 0, 2+length/16; at+dash <= length; at += dash * 5 / 3 {
			c.fill(part(at, length-at-dash), a.thinInk)
		}
	default:
		c.fill(part(0, -a.thin), a.thinInk)
	}
}

func (a app) drawCell(c canvas, g game, i int) {
	r, unit := a.area(i), float64(min(a.cell.X, a.cell.Y))
	isGiven := g.givens != "" && g.givens[i] != '.'
	ink, face, height, markInk := a.entryInk, a.entryFont, a.height*a.entryScale*unit, a.markInk
	if isGiven {
		ink, face, height = a.givenInk, a.givenFont, a.height*unit
	}
	c.round(r, a.radius*unit, 0, a.background(g, i, isGiven))

	x, y := centre(r)
	radius := unit * 0.44
	disc := image.Rect(round(x-radius), round(y-radius), round(x+radius), round(y+radius))
	switch {
	case isGiven && a.givenPlate == faintDisc:
		c.round(disc, radius, 0, mix(a.paper, a.givenInk, 0.15))
	case isGiven && a.givenPlate == solidDisc:
		c.round(disc, radius, 0, mix(a.paper, a.givenInk, 0.7))
		ink = a.paper
	}
	switch selected := i == g.selected; {
	case selected && a.selection == framed:
		c.round(r, a.radius*unit, 1+unit/16, a.accent)
	case selected && a.selection == ringed:
		c.round(disc, radius, 1+unit/40, a.accent)
	case selected && a.selection == inverted:
		c.round(r, a.radius*unit, 0, a.accent)
		ink, markInk = a.paper, a.paper
	case selected && a.selection == caret:
		at := round(x)
		if g.board[i] != '.' {
			at += round(height * 0.6)
		}
		c.fill(image.Rect(at, round(y-height*0.7), at+1+int(unit)/60, round(y+height*0.7)), ink)
	case selected && a.selection == blockCursor:
		c.fill(image.Rect(round(x-height*0.5), round(y-height*0.75), round(x+height*0.5), round(y+height*0.75)), a.accent)
		ink = a.paper
	case selected && a.selection == underline:
		c.fill(image.Rect(round(x-height*0.4), round(y+height*0.6), round(x+height*0.4), round(y+height*0.6)+2), ink)
	case selected && a.selection == invertedDisc:
		c.round(disc, radius, 0, a.accent)
		ink, markInk = a.paper, a.paper
	}
	if g.board[i] != '.' {
		c.text(a.symbol(g.board[i]), face, x, y, height, ink)
	} else if i != g.selected || a.selection < caret {
		a.drawMarks(c, r, g.marks[i], markInk)
	}
}

func (a app) symbol(digit byte) string {
	if a.numbers && digit >= 'A' {
		return strconv.Itoa(10 + int(digit-'A'))
	}
	return string(digit)
}

func (a app) background(g game, i int, isGiven bool) color.RGBA {
	paper := a.paper
	if a.region(i/a.side, i%a.side)%2 == 1 {
		paper = mix(paper, a.givenInk, a.boxShade)
	}
	if isGiven && a.givenPlate == shadedCell {
		paper = mix(paper, a.givenInk, 0.14)
	}
	switch {
	case i == g.selected && a.selection == tinted:
		return mix(paper, a.accent, 0.4)
	case a.highlight && g.board[i] != '.' && g.board[i] == g.board[g.selected]:
		return mix(paper, a.accent, 0.3)
	case a.highlight && (i/a.side == g.selected/a.side || i%a.side == g.selected%a.side):
		return mix(paper, a.accent, 0.12)
	}
	return paper
}

func (a app) drawMarks(c canvas, r image.Rectangle, marks string, ink color.RGBA) {
	unit := float64(min(r.Dx(), r.Dy()))
	height := a.markScale * a.height * unit
	x, y := centre(r)
	if a.marks == centreMarks && marks != "" {
		c.text(marks, a.givenFont, x, y, min(height, unit/float64(len(marks))), ink)
		return
	}
	for n, mark := range marks {
		slot := int(mark - '1')
		if a.marks == cornerMarks {
			slot = [...]int{0, 2, 6, 8, 1, 7, 3, 5, 4}[n]
		}
		if a.marks != noMarks {
			dx, dy := float64((slot%3-1)*r.Dx())*a.keyStep, (float64(slot/3-1)*a.keyStep+a.keyShift)*float64(r.Dy())
			ink := ink
			if a.litMarkInk.A > 0 && mark == rune('1'+a.cell.Y%9) {
				ink = a.litMarkInk
			} else if a.highlight && mark == '5' {
				half := unit * 0.15
				c.round(image.Rect(round(x+dx-half), round(y+dy-half), round(x+dx+half), round(y+dy+half)), half*a.markScale, 0, mix(a.paper, a.accent, 0.5))
			}
			c.text(string(mark), a.givenFont, x+dx, y+dy, min(height, unit*a.keyStep*0.8), ink)
		}
	}
}

// drawControls draws a title bar, and a number pad below the board or beside it.
func (a app) drawControls(c canvas) {
	board, unit := a.extent(), min(a.cell.X, a.cell.Y)
	c.fill(image.Rect(0, 0, a.screen.X, board.Min.Y/3), a.accent)
	c.text("Medium   Mistakes 1/3   12:45", regular, float64(board.Min.X+board.Max.X)/2, float64(board.Min.Y-unit/2), float64(unit)/4, a.givenInk)
	for n := range min(a.side, 9) {
		key := a.area(a.side*(a.side-1) + n%a.side).Add(image.Pt(0, a.cell.Y*3/2))
		if a.screen.X > a.screen.Y {
			key = a.area(a.side*(1+n/3) + n%3).Add(image.Pt(board.Dx()+unit/2, 0))
		}
		c.round(key.Inset(unit/16), float64(unit)/8, 0, mix(a.page, a.accent, 0.25))
		x, y := centre(key)
		c.text(strconv.Itoa(n+1), a.givenFont, x, y, float64(unit)*0.55, a.givenInk)
	}
}

// random makes seeded choices.
type random struct{ *rand.Rand }

func newRandom(seed int) random                 { return random{rand.New(rand.NewPCG(uint64(seed), 7))} }
func (r random) between(lo, hi float64) float64 { return lo + (hi-lo)*r.Float64() }
func (r random) oneIn(n int) bool               { return r.IntN(n) == 0 }
func (r random) of(c ...color.RGBA) color.RGBA  { return c[r.IntN(len(c))] }

func (r random) app() app {
	a := plainApp(32 + int(r.between(0, 1)*r.between(0, 90)))
	if r.oneIn(6) {
		a.cell.X = int(float64(a.cell.X) * r.between(0.9, 1.6))
	}
	r.chooseColours(&a)
	r.chooseLines(&a)
	a.selection, a.highlight = selectionStyle(r.IntN(int(selectionStyles))), r.oneIn(2)
	a.marks, a.markScale = markStyle(r.IntN(int(markStyles))), r.between(0.33, 0.6)
	a.givenFont, a.height = r.IntN(len(testFonts())), r.between(0.38, 0.7)
	a.entryFont = a.givenFont
	if r.oneIn(4) {
		a.entryFont, a.entryScale = r.IntN(len(testFonts())), r.between(0.85, 1.05)
	}
	if r.oneIn(3) {
		a.givenPlate = plateStyle(1 + r.IntN(3))
	}
	if a.givenPlate >= faintDisc || a.selection == ringed || a.selection >= invertedDisc || a.radius > 0.3 {
		a.height = min(a.height, 0.55)
	}
	board, unit := a.extent().Size(), a.cell.Y
	switch r.IntN(3) {
	case 0: // cropped to the grid
		a.origin = image.Pt(r.IntN(8), r.IntN(8))
		a.screen = board.Add(a.origin.Mul(2))
	case 1: // a phone
		a.origin, a.controls = image.Pt(r.IntN(unit/2), unit*2+r.IntN(unit)), true
		a.screen = image.Pt(board.X+2*a.origin.X, board.X+board.Y)
	default: // a window
		a.origin, a.controls = image.Pt(unit+r.IntN(3*unit), unit+r.IntN(unit)), true
		a.screen = board.Add(a.origin).Add(image.Pt(6*a.cell.X, unit))
	}
	return a
}

func (r random) chooseColours(a *app) {
	a.accent = r.of(blue, color.RGBA{0, 130, 70, 255}, color.RGBA{130, 60, 190, 255}, color.RGBA{200, 100, 0, 255})
	a.paper, a.givenInk = r.of(white, white, color.RGBA{250, 240, 215, 255}, color.RGBA{228, 232, 238, 255}), mix(black, white, r.between(0, 0.3))
	if r.oneIn(3) {
		a.paper, a.givenInk = r.of(black, color.RGBA{35, 38, 48, 255}, color.RGBA{20, 50, 80, 255}), mix(white, black, r.between(0, 0.35))
		a.accent = mix(a.accent, white, 0.4)
	}
	a.page = r.of(a.paper, a.paper, mix(a.paper, a.givenInk, 0.1), mix(a.paper, a.accent, 0.7))
	a.entryInk = r.of(a.accent, a.accent, a.givenInk, mix(a.paper, a.givenInk, 0.6), red)
	a.markInk = r.of(a.accent, a.givenInk, mix(a.paper, a.givenInk, 0.6))
	faintness := r.between(0.08, 0.5)
	a.thinInk = mix(a.paper, a.givenInk, faintness)
	a.thickInk = r.of(a.givenInk, a.accent, mix(a.paper, a.givenInk, faintness*2))
}

func (r random) chooseLines(a *app) {
	a.thin = 1 + r.IntN(1+a.cell.Y/45)
	a.thick = a.thin + r.IntN(2+a.cell.Y/25)
	a.border = !r.oneIn(3)
	switch r.IntN(10) {
	case 0:
		a.lines = dashedLines
	case 1:
		a.lines = shortLines
	case 2, 3:
		a.lines, a.border = noLines, false
		a.page = mix(a.paper, a.givenInk, r.between(0.08, 0.6))
		a.thin = 1 + r.IntN(a.cell.Y/8)
		a.thick = 2*a.thin + 1 + r.IntN(a.cell.Y/8)
		a.radius = max(0, r.between(-0.1, 0.3))
		if r.oneIn(6) {
			a.radius = 0.5
		}
	case 4:
		a.boxShade = r.between(0.06, 0.15)
		if r.oneIn(2) {
			a.thick, a.thickInk = a.thin, a.thinInk
		}
	}
}

// game relabels the digits of one puzzle and plays a part of it, with mistakes.
func (r random) game() game {
	label, progress, noted := r.Perm(9), r.between(-0.2, 1.1), r.between(0.1, 1)
	board, givens := []byte(puzzle), []byte(puzzle)
	g := game{marks: map[int]string{}, selected: r.IntN(len(puzzle))}
	for i := range board {
		right := byte('1' + label[solution[i]-'1'])
		switch {
		case puzzle[i] != '.':
			board[i], givens[i] = right, right
		case r.Float64() < progress:
			board[i] = right
			if r.oneIn(15) {
				board[i] = byte('1' + r.IntN(9))
			}
		case r.Float64() < noted:
			for _, mark := range r.Perm(9)[:1+r.IntN(1+r.IntN(6))] {
				g.marks[i] += strconv.Itoa(mark + 1)
			}
		}
	}
	g.board, g.givens = string(board), string(givens)
	return g
}

// withCandidates marks in each blank cell the digits that its row, column and box lack.
func (g game) withCandidates() game {
	g.marks = map[int]string{}
	for i := range g.board {
		marks := "123456789"
		for j, digit := range g.board {
			if i/9 == j/9 || i%9 == j%9 || i/27 == j/27 && i%9/3 == j%9/3 {
				marks = strings.ReplaceAll(marks, string(digit), "")
			}
		}
		if g.board[i] == '.' {
			g.marks[i] = marks
		}
	}
	return g
}

// resize gives the app boxes of another shape, and a screen to fit.
func (a *app) resize(cols, rows int) {
	before := a.extent().Size()
	a.side, a.box = cols*rows, image.Pt(cols, rows)
	a.region = func(row, col int) int { return row/rows*(2*a.side+1) + col/cols }
	a.screen = a.screen.Add(a.extent().Size()).Sub(before)
}

// scatter fills over half of a board with random digits up to a limit.
func (r random) scatter(side, limit int) game {
	board := make([]byte, side*side)
	for i := range board {
		board[i] = '.'
		if r.IntN(5) < 3 {
			board[i] = "123456789ABCDEFG"[r.IntN(limit)]
		}
	}
	return game{board: string(board), selected: r.IntN(len(board))}
}
