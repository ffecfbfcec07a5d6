// Package cells reads the cells of a straightened grid.
//
// A photo is read by brightness. The networks are asked about each cell (look.go),
// digits are told from marks and doubts (decide.go, blank.go), and handwriting
// that breaks the rules is doubted (mistakes.go).
//
// A screenshot is read by colour (screenshot.go). Its clear glyphs show how the app
// draws a digit (learn.go), each cell is searched for one (settle.go), and the blank
// ones for candidates (marks.go).
//
// In both, the digits are compared with each other (compare.go), and a style may set
// the givens apart (roles.go, givens.go).
package cells

import (
	"context"
	"errors"
	"image"
	"slices"
	"time"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// The ways in which a grid gives no board.
var (
	ErrNoBoard   = errors.New("no sudoku in the image")
	ErrIllegible = errors.New("too many cells are unclear")
)

// A Reading is the board in a picture.
type Reading struct {
	// Board knows its givens only if they are clearly drawn apart.
	Board validator.Board
	// Unsure lists the cells in doubt, in reading order. They are blank in Board.
	Unsure []validator.Cell
	// HasClues reports signs of a variant: cages, lines or dots, or too few givens.
	HasClues bool
	// Symbols is how the digits are written.
	Symbols source.Symbols
	// Marks are the pencil marks of a screenshot.
	Marks source.Marks
}

// A board is a grid on its way to being read.
type board struct {
	*locate.Grid
	size     int
	alphabet alphabet
	contrast float32 // of its digits
	cells    []cell  // in reading order, once the board is upright

	byInk          bool // whether the cells have their styles
	hasHandwriting bool // if not, any pencil marks are an app's
	hasClues       bool
	marks          source.Marks
}

type cell struct {
	gray    *image.Gray // the straightened picture, or a screenshot's glyph on its own
	window  glyph.Window
	levels  glyph.Levels
	covered bool

	// These are empty for a cell of even brightness.
	ink     *ink
	guesses []glyph.Guess
	mean    glyph.Guess

	class       glyph.Class // Empty for any kind of blank
	odds        float32
	handwritten bool
	state       state

	// These are for a screenshot.
	style    style
	onColour bool // something else is drawn in it
	origin   int  // the cell in which its glyph was first read
}

type state int

// From filled on, each has more doubt than the last.
const (
	blank state = iota
	filled
	likely // filled, if the rest of the board bears that out
	unsure
)

func (c *cell) filled() bool { return c.state == filled }
func (c *cell) unsure() bool { return c.state == unsure || c.state == likely }

func (c *cell) paper() float32    { return c.levels.Paper }
func (c *cell) contrast() float32 { return c.levels.Contrast() }

// Read reads a grid, whose picture it may change.
func Read(ctx context.Context, grid *locate.Grid) (Reading, error) {
	b, ok := readByColour(grid)
	if !ok {
		b = readByBrightness(ctx, grid)
	}
	digits := b.digits((*cell).filled)
	if err := b.check(ctx, digits); err != nil {
		return Reading{}, err
	}
	r := Reading{Board: digits, Marks: b.marks}
	if grid.Puzzle == nil {
		r.Board, r.HasClues = b.withGivens(ctx, digits), b.hasClues || b.lacksGivens()
	}
	if b.alphabet[glyph.Zero] != 0 && b.alphabet[glyph.LetterA] != 0 {
		r.Symbols = source.Hex
	}
	for i, c := range b.cells {
		if c.unsure() {
			r.Unsure = append(r.Unsure, b.place(i))
		}
	}
	return r, nil
}

// readByBrightness reads a photo, or a screenshot that is blurred, is turned or has handwriting.
func readByBrightness(ctx context.Context, grid *locate.Grid) *board {
	b := newBoard(grid)
	b.measure()
	b.turnUpright()
	b.look()
	b.decide()
	b.compare()
	b.doubtMistakes(ctx)
	b.marks.Unchecked = b.count(func(c *cell) bool { return c.state == blank && c.mean.Best() == glyph.Marks && c.mean.Clue < 0.5 }) > 0
	return b
}

// check refuses a grid that is no sudoku, or whose reading would be of no use.
func (b *board) check(ctx context.Context, digits validator.Board) error {
	const minDigits, maxClearOtherSymbols = 4, 4
	sure, doubted := b.count((*cell).filled), b.count((*cell).unsure)
	digitLike := b.count(func(c *cell) bool { return c.state != blank && b.alphabet[c.class] != 0 })
	isOtherSymbol := func(c *cell) bool { return c.unsure() && c.class != glyph.Empty && b.alphabet[c.class] == 0 }
	clearOtherSymbols := b.count(func(c *cell) bool { return isOtherSymbol(c) && c.class != glyph.Other && c.odds >= plainOdds })
	aboveTwo := b.count(func(c *cell) bool { return c.state != blank && c.class > 2 }) // lines may pass for 1s
	var (
		holdsDigits      = digitLike >= minDigits && (aboveTwo > 0 || b.size >= 9) && b.count(isOtherSymbol) <= digitLike/2 && clearOtherSymbols <= maxClearOtherSymbols
		isOthersSolution = b.BesideLarger && sure+doubted == len(b.cells) && b.size <= 9 // any keypad has larger cells than a 16x16
		legible          = sure >= minDigits && doubted <= max(sure/2, b.size*2/3) && len(b.Covered) < b.size-2
		hasEnoughInk     = sure+doubted >= b.minGivens() && (sure >= minDigits || digitLike >= b.minGivens() || !b.Screenshot)
		looksLikeSudoku  = b.Boxed && b.size >= 9 && len(b.Covered) <= len(b.cells)/4 && hasEnoughInk
	)
	switch {
	case b.Puzzle != nil && doubted <= max(sure/2, b.size):
		return nil
	case !holdsDigits, isOthersSolution, !legible && !looksLikeSudoku:
		return ErrNoBoard
	case !legible:
		return ErrIllegible
	case !b.Boxed && !b.isPuzzle(ctx, digits):
		return ErrNoBoard
	}
	return nil
}

// isPuzzle reports whether the digits, but for a few that conflict, have exactly
// one solution. Those of a table or a jigsaw hardly ever do.
func (b *board) isPuzzle(ctx context.Context, digits validator.Board) bool {
	report, conflicts := validator.Check(digits), 0
	for i := range b.cells {
		if at := b.place(i); report.InConflict(at) {
			digits, conflicts = digits.WithDigit(at, 0), conflicts+1
		}
	}
	_, solved := OnlySolution(ctx, digits)
	return solved && conflicts <= b.count((*cell).filled)/8
}

// solveTime is far more than a proper puzzle takes.
const solveTime = 2 * time.Second

// OnlySolution returns a puzzle's solution, and false unless it is soon found to have exactly one.
func OnlySolution(ctx context.Context, puzzle validator.Board) (validator.Board, bool) {
	ctx, cancel := context.WithTimeout(ctx, solveTime)
	defer cancel()
	solutions, err := validator.Solutions(ctx, puzzle, 2)
	if err != nil || len(solutions) != 1 {
		return validator.Board{}, false
	}
	return solutions[0], true
}

// digits returns a board of the cells that match, which must be filled.
func (b *board) digits(match func(*cell) bool) validator.Board {
	boxes, symbols := make([]int, len(b.cells)), make([]rune, len(b.cells))
	for i := range b.cells {
		boxes[i], symbols[i] = b.box(i), validator.Symbol(0)
		if c := &b.cells[i]; match(c) {
			symbols[i] = validator.Symbol(b.alphabet[c.class])
		}
	}
	// Neither call can fail: each box has as many cells as a row, and each digit fits.
	rules, _ := validator.NewRules(b.size, boxes)
	digits, _ := validator.NewBoard(rules, string(symbols))
	return digits
}

func (b *board) place(i int) validator.Cell { return validator.Cell{Row: i / b.size, Col: i % b.size} }

func (b *board) box(i int) int { return i/b.size/b.BoxRows*b.size + i%b.size/b.BoxCols }

func (b *board) filter(match func(*cell) bool) (matches []*cell) {
	for i := range b.cells {
		if match(&b.cells[i]) {
			matches = append(matches, &b.cells[i])
		}
	}
	return matches
}

func (b *board) count(match func(*cell) bool) int { return len(b.filter(match)) }

func (b *board) all() []*cell { return b.filter(func(*cell) bool { return true }) }

// quantile returns the value that a share of the cells measure less than, or 0 for no cells.
func quantile(cells []*cell, share float64, measure func(*cell) float32) float32 {
	if len(cells) == 0 {
		return 0
	}
	values := make([]float32, len(cells))
	for i, c := range cells {
		values[i] = measure(c)
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}
