package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/validator"
)

// Lengths in pixels. All are even, so that in a [bitmap] everything starts on a whole byte.
const (
	thinLine  = 2 // along the top and left of every cell
	thickLine = 4
)

// Lengths in cells.
const (
	digitHeight    = 0.47
	frameRadius    = 0.39
	frameCorner    = 0.12
	frameWidth     = 0.065
	diamondRadius  = 0.42
	discRadius     = 0.41
	diagonalWidth  = 0.05
	connectorWidth = 0.11
	haloWidth      = 0.05
)

// Tints run together when there are many, and so do connectors.
const (
	maxTintedGroups = 3 // as many as one digit can spoil in classic sudoku
	maxConnectors   = 24
)

// A cellStyle is all that decides the pixels of a cell, apart from its size and clues.
type cellStyle struct {
	symbol  rune
	mark    mark
	entry   bool
	tinted  bool
	halo    bool // around the digit and the mark, since a clue may run through them
	falling bool // on that diagonal, under the diagonal rule
	rising  bool
}

func (a *annotated) tintsGroups() bool { return len(a.conflicts)+len(a.violations) <= maxTintedGroups }

func (a *annotated) cellStyles() (styles [maxSize][maxSize]cellStyle) {
	rules := a.board.Rules()
	_, knowsGivens := a.board.Puzzle()
	hasClues := len(rules.ClueKinds()) > 0 || a.hasDrawing()
	diagonals := rules.Extras()
	if a.drawn.ShowsAll && a.hasDrawing() {
		diagonals = 0
	}
	for c := range rules.Cells() {
		digit, mark := a.board.Digit(c), a.marks[c.Row][c.Col]
		styles[c.Row][c.Col] = cellStyle{
			symbol:  a.symbol(c),
			mark:    mark,
			entry:   knowsGivens && digit != 0 && !a.board.Given(c),
			tinted:  mark == clashing,
			halo:    hasClues,
			falling: diagonals.Has(validator.FallingDiagonal) && c.Row == c.Col,
			rising:  diagonals.Has(validator.RisingDiagonal) && c.Row+c.Col == rules.Size()-1,
		}
	}
	if !a.tintsGroups() {
		return styles
	}
	var tinted []validator.Cell
	for _, conflict := range a.conflicts {
		tinted = append(tinted, rules.Group(conflict.Kind, conflict.Index)...)
	}
	for _, v := range a.violations {
		tinted = append(tinted, v.Cells...)
	}
	for _, c := range tinted {
		styles[c.Row][c.Col].tinted = true
	}
	return styles
}

// connectors returns the lines that join each duplicate to the next, from frame
// to frame. They take over from the tints when there are too many of those.
func (a *annotated) connectors() (lines []shape.Shape) {
	if a.tintsGroups() {
		return nil
	}
	var joined [][2]validator.Cell
	for _, conflict := range a.conflicts {
		for i := range len(conflict.Cells) - 1 {
			pair := [2]validator.Cell(conflict.Cells[i:])
			if slices.Contains(joined, pair) {
				continue
			}
			if joined = append(joined, pair); len(joined) > maxConnectors {
				return nil
			}
			from, to := centre(pair[0]), centre(pair[1])
			step := to.Sub(from)
			toFrame := step.Mul(frameRadius / max(math.Abs(step.X), math.Abs(step.Y)))
			lines = append(lines, shape.Segment(from.Add(toFrame), to.Sub(toFrame), connectorWidth))
		}
	}
	return lines
}

// borders returns the thick lines around the grid and its boxes or regions, in pixels.
func borders(rules validator.Rules, pitch int) (lines []image.Rectangle) {
	add := func(row, col, rows, cols int) {
		lines = append(lines, image.Rect(col*pitch, row*pitch, (col+cols)*pitch, (row+rows)*pitch).Inset(-thickLine/2))
	}
	for c := range rules.Cells() {
		if c.Col == 0 || borderLeft(rules, c) {
			add(c.Row, c.Col, 1, 0)
		}
		if c.Row == 0 || borderAbove(rules, c) {
			add(c.Row, c.Col, 0, 1)
		}
	}
	add(0, rules.Size(), rules.Size(), 0)
	add(rules.Size(), 0, 0, rules.Size())
	return lines
}

// addBoard draws the grid with its digits and marks, but no clues or labels.
func (d *drawing) addBoard(a *annotated) {
	styles := a.cellStyles()
	for c := range a.board.Rules().Cells() {
		d.addCell(c, styles[c.Row][c.Col])
	}
	d.add(connectorLayer, lightRed, a.connectors()...)
	for _, line := range borders(a.board.Rules(), d.pitch) {
		d.add(borderLayer, black, shape.Rect(d.point(line.Min), d.point(line.Max)))
	}
}

// A diagonal's part of a cell. It stays inside the cell, as a tile must.
var fallingBand, risingBand = func() (falling, rising shape.Shape) {
	const w = diagonalWidth / math.Sqrt2
	return shape.Shape{{shape.Pt(0, 0), shape.Pt(w, 0), shape.Pt(1, 1-w), shape.Pt(1, 1), shape.Pt(1-w, 1), shape.Pt(0, w)}},
		shape.Shape{{shape.Pt(1, 0), shape.Pt(1, w), shape.Pt(w, 1), shape.Pt(0, 1), shape.Pt(0, 1-w), shape.Pt(1-w, 0)}}
}()

func (d *drawing) addCell(c validator.Cell, style cellStyle) {
	at, middle, thin := corner(c), centre(c), d.pixels(thinLine)
	gridInk := lightGrey
	if style.halo {
		gridInk = clearGrey
	}
	d.add(thinGridLayer, gridInk, shape.Rect(at, at.Add(shape.Pt(1, thin))), shape.Rect(at, at.Add(shape.Pt(thin, 1))))
	if style.mark == unsure {
		d.add(tintLayer, yellow, shape.Square(middle, 0.5))
	} else if style.tinted {
		d.add(tintLayer, pink, shape.Square(middle, 0.5))
	}
	if style.falling {
		d.add(lineLayer, lightBlue, fallingBand.Placed(1, at))
	}
	if style.rising {
		d.add(lineLayer, lightBlue, risingBand.Placed(1, at))
	}

	symbol, font, ink := style.symbol, shape.Bold, black
	if style.entry {
		font, ink = shape.Regular, blue
	}
	add := func(l layer, ink color.NRGBA, s shape.Shape) {
		if d.add(l, ink, s); style.halo {
			d.add(haloLayer, haloWhite, s.Thickened(haloWidth))
		}
	}
	switch style.mark {
	case clashing:
		add(markLayer, red, shape.Frame(middle, frameRadius, frameCorner, frameWidth))
	case wrong:
		add(markLayer, purple, shape.Disc(middle, discRadius))
		font, ink = shape.Bold, white
	case eliminated:
		add(markLayer, purple, shape.Diamond(middle, diamondRadius))
		symbol, font, ink = '!', shape.Bold, white
	}
	if symbol != validator.Symbol(0) {
		add(textLayer, ink, font.Text(string(symbol), middle, digitHeight))
	}
}
