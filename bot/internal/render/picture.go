package render

import (
	"image"
	"sync"

	"sudokubot/validator"
)

// Lengths in pixels. All are even, so that everything starts on a whole byte.
const (
	labelMargin = 34 // above and to the left of the grid
	plainMargin = 12 // below and to the right
	labelSide   = 30
	thinLine    = 2 // along the top and left of every cell
	thickLine   = 4
)

// PNG returns a picture of the grid: about 600 pixels square, or 800 for a
// 16x16 board. It is safe for concurrent use.
func PNG(g Grid) []byte {
	a := annotate(g)
	s := sheets[g.Board.Size()]
	e := encoders.Get().(*encoder)
	defer encoders.Put(e)
	canvas := e.canvas(s.side(), s.side())
	s.draw(canvas, &a)
	return e.encode(canvas, s.budget)
}

// A sheet draws the boards of one size, and keeps the tiles that they needed.
// A size has a few hundred looks, and a tile takes 1 to 10 KB.
type sheet struct {
	size   int
	pitch  int // from one cell to the next
	budget int // bytes; only a board that is nearly all marks comes close

	mu     sync.Mutex
	cells  map[look]*bitmap
	labels []*bitmap
}

var sheets = [maxSize + 1]*sheet{
	4:  {size: 4, pitch: 136, budget: 20_000},
	6:  {size: 6, pitch: 90, budget: 20_000},
	9:  {size: 9, pitch: 60, budget: 20_000},
	16: {size: 16, pitch: 48, budget: 80_000},
}

func (s *sheet) side() int { return labelMargin + s.size*s.pitch + plainMargin }

// corner returns where the lines above and to the left of a cell meet.
func (s *sheet) corner(row, col int) image.Point {
	return image.Pt(labelMargin+col*s.pitch, labelMargin+row*s.pitch)
}

// labelCorners returns where the labels of a column and of a row go.
func (s *sheet) labelCorners(index int) (above, left image.Point) {
	along := labelMargin + index*s.pitch + (s.pitch-labelSide)/2&^1
	across := labelMargin - thickLine/2 - labelSide
	return image.Pt(along, across), image.Pt(across, along)
}

func (s *sheet) draw(canvas *bitmap, a *annotated) {
	for i, label := range s.labelTiles() {
		above, left := s.labelCorners(i)
		canvas.paste(above, label)
		canvas.paste(left, label)
	}
	looks := cellLooks(a)
	for row := range s.size {
		for col := range s.size {
			canvas.paste(s.corner(row, col), s.cellTile(looks[row][col]))
		}
	}
	for _, line := range s.borders(a.board.Rules()) {
		canvas.fillRect(line, black)
	}
}

// borders returns the thick lines around the grid and its boxes or regions.
func (s *sheet) borders(rules validator.Rules) []image.Rectangle {
	var lines []image.Rectangle
	add := func(from, to image.Point) {
		lines = append(lines, image.Rectangle{from, to}.Inset(-thickLine/2))
	}
	for c := range rules.Cells() {
		if c.Col == 0 || borderLeft(rules, c) {
			add(s.corner(c.Row, c.Col), s.corner(c.Row+1, c.Col))
		}
		if c.Row == 0 || borderAbove(rules, c) {
			add(s.corner(c.Row, c.Col), s.corner(c.Row, c.Col+1))
		}
	}
	add(s.corner(0, s.size), s.corner(s.size, s.size))
	add(s.corner(s.size, 0), s.corner(s.size, s.size))
	return lines
}

func cellLooks(a *annotated) (looks [maxSize][maxSize]look) {
	rules := a.board.Rules()
	extras := rules.Extras()
	_, knowsGivens := a.board.Puzzle()
	for c := range rules.Cells() {
		digit := a.board.Digit(c)
		looks[c.Row][c.Col] = look{
			digit:   uint8(digit),
			mark:    a.marks[c.Row][c.Col],
			entry:   knowsGivens && digit != 0 && !a.board.Given(c),
			falling: extras.Has(validator.FallingDiagonal) && c.Row == c.Col,
			rising:  extras.Has(validator.RisingDiagonal) && c.Row+c.Col == rules.Size()-1,
		}
	}
	for _, conflict := range a.report.Conflicts() {
		for _, c := range rules.Group(conflict.Kind, conflict.Index) {
			looks[c.Row][c.Col].tinted = true
		}
	}
	return looks
}

func (s *sheet) cellTile(l look) *bitmap {
	s.mu.Lock()
	defer s.mu.Unlock()
	tile := s.cells[l]
	if tile == nil {
		tile = newBitmap(s.pitch, s.pitch)
		paintCell(tile, l)
		tile.fillRect(image.Rect(0, 0, s.pitch, thinLine), lightGrey)
		tile.fillRect(image.Rect(0, 0, thinLine, s.pitch), lightGrey)
		if s.cells == nil {
			s.cells = map[look]*bitmap{}
		}
		s.cells[l] = tile
	}
	return tile
}

func (s *sheet) labelTiles() []*bitmap {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.labels) < s.size {
		tile := newBitmap(labelSide, labelSide)
		paintLabel(tile, len(s.labels))
		s.labels = append(s.labels, tile)
	}
	return s.labels
}
