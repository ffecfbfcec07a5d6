package render

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/validator"
)

// clueDrawings draws each kind of clue as solving sites do. A rule for the
// whole grid has nothing to draw, and shows only where it is broken.
var clueDrawings = map[validator.ClueKind]func(*pen){
	validator.Killer:      (*pen).cage,
	validator.Sum:         (*pen).cage,
	validator.EqualSums:   func(p *pen) { p.shadedArea(rgb(0xf5e6b8), p.Cells) },
	validator.ExtraRegion: func(p *pen) { p.shadedArea(shadingGrey, p.Cells) },
	validator.Clone:       (*pen).clones,
	validator.Quadruple:   (*pen).quadruple,
	validator.Even:        func(p *pen) { p.parity(shape.Square, 0.35) },
	validator.Odd:         func(p *pen) { p.parity(shape.Disc, 0.38) },
	validator.Minimum:     func(p *pen) { p.extreme(false) },
	validator.Maximum:     func(p *pen) { p.extreme(true) },

	validator.KropkiWhite: func(p *pen) { p.kropki(white, black, 1) },
	validator.KropkiBlack: func(p *pen) { p.kropki(black, white, 2) },
	validator.X:           (*pen).edgeLetter,
	validator.V:           (*pen).edgeLetter,
	validator.GreaterThan: (*pen).inequality,

	validator.Thermo:      (*pen).thermometer,
	validator.SlowThermo:  (*pen).slowThermometer,
	validator.Arrow:       (*pen).arrow,
	validator.Between:     func(p *pen) { p.lineWithEnds(shape.Disc, bulbRadius) },
	validator.Lockout:     func(p *pen) { p.lineWithEnds(shape.Diamond, 0.48) },
	validator.DoubleArrow: (*pen).doubleArrow,

	validator.Whisper:    (*pen).whisper,
	validator.Renban:     func(p *pen) { p.plainLine(rgb(0xe592f2), "R") },
	validator.Nabner:     func(p *pen) { p.plainLine(rgb(0xe6cf3c), "N") },
	validator.Palindrome: func(p *pen) { p.plainLine(rgb(0xb4b7be), "P") },
	validator.RegionSum:  func(p *pen) { p.plainLine(rgb(0x6cc8fa), "S") },
	validator.Entropic:   func(p *pen) { p.plainLine(rgb(0xffc4a0), "E") },
	validator.Modular:    func(p *pen) { p.plainLine(rgb(0x4fc9bd), "M") },
	validator.Parity:     func(p *pen) { p.plainLine(rgb(0xcfa57e), "O") },
	validator.Zipper:     func(p *pen) { p.plainLine(rgb(0xb9a8f5), "Z") },

	validator.LittleKiller: (*pen).littleKiller,
	validator.Sandwich:     func(p *pen) { p.outsideNumber(nil) },
	validator.XSum:         func(p *pen) { p.outsideNumber(shape.Disc) },
	validator.Skyscraper:   func(p *pen) { p.outsideNumber(shape.Square) },
	validator.NumberedRoom: func(p *pen) { p.outsideNumber(shape.Diamond) },

	validator.ColumnIndexer: func(p *pen) { p.indexer(rgb(0xf7d9b8)) },
	validator.RowIndexer:    func(p *pen) { p.indexer(rgb(0xc9e6f7)) },

	validator.Disjoint:       nil,
	validator.Nonconsecutive: nil,
	validator.NegativeRatio:  nil,
	validator.NegativeXV:     nil,
}

var (
	shadingGrey = rgb(0xe1e3e7)
	solidGrey   = rgb(0xcdd0d5) // thermometers, and the marks of odd and even
)

// Lengths in cells.
const (
	smallText  = 0.21
	hairline   = 0.03
	shaftWidth = 0.06
	lineWidth  = 0.24
	bulbRadius = 0.4
	cageMargin = 0.09
	dashPeriod = 0.17
)

// A figure is a shape such as a disc, around a centre.
type figure func(centre shape.Point, radius float64) shape.Shape

// Cells and regions.

func (p *pen) cage() {
	depth := 0 // cages that overlap are drawn one inside the other
	for _, c := range p.Cells {
		depth = max(depth, p.cagesOver[c])
		p.cagesOver[c]++
	}
	width := hairline
	if p.broken {
		width *= 2
	}
	p.add(outlineLayer, p.dark(black), dashedOutline(p.Cells, cageMargin+0.06*float64(min(depth, 2)), width))
	if p.Value != 0 {
		p.cornerText(p.Cells[0], strconv.Itoa(p.Value))
	}
}

func (p *pen) shadedArea(shade ink, cells []validator.Cell) {
	p.add(shadingLayer, p.pale(shade), inset(cells, 0.06))
	p.legend.add(string(p.Kind), func(at shape.Point, scale float64) { p.add(shadingLayer, shade, shape.Square(at, 0.25*scale)) })
}

// clones shades each copy, and gives them all one letter.
func (p *pen) clones() {
	letter := string(rune('a' + p.cloneCount%26))
	p.cloneCount++
	for cells := range slices.Chunk(p.Cells, len(p.Cells)/p.Value) {
		p.shadedArea(rgb(0xd7ecd0), cells)
		p.cornerText(cells[0], letter)
	}
}

func (p *pen) parity(mark figure, radius float64) {
	p.add(lineLayer, p.pale(solidGrey), mark(p.points[0], radius))
}

// extreme draws a minimum or a maximum. Its arrowheads point at the smaller digit.
func (p *pen) extreme(outwards bool) {
	p.add(shadingLayer, p.pale(shadingGrey), shape.Square(p.points[0], 0.5))
	for _, neighbour := range p.points[1:] {
		out := neighbour.Sub(p.points[0]).WithLen(1)
		tip, step := 0.32, -0.11
		if outwards {
			tip, step = 0.43, 0.11
		}
		p.add(outlineLayer, p.dark(black), shape.Chevron(p.points[0].Add(out.Mul(tip)), out.Mul(step), hairline))
	}
}

// indexer shades the marked cell, and shows the direction in which it counts.
func (p *pen) indexer(shade ink) {
	at, along := p.points[p.Value-1], p.points[1].Sub(p.points[0])
	draw := func(at shape.Point, scale float64, shade ink) {
		ahead := shape.Pt(math.Abs(along.X), math.Abs(along.Y)).Mul(scale) // right or down
		side := at.Add(shape.Pt(ahead.Y, ahead.X).Mul(0.38))
		p.add(shadingLayer, shade, shape.Square(at, scale/2))
		p.add(outlineLayer, darkGrey,
			shape.Chevron(side.Add(ahead.Mul(0.17)), ahead.Mul(0.06), hairline),
			shape.Chevron(side.Sub(ahead.Mul(0.17)), ahead.Mul(-0.06), hairline),
			shape.Segment(side.Sub(ahead.Mul(0.17)), side.Add(ahead.Mul(0.17)), hairline))
	}
	draw(at, 1, p.pale(shade))
	p.badge = at.Add(badgeOffset)
	p.legend.add(string(p.Kind), func(at shape.Point, scale float64) { draw(at, 0.55*scale, shade) })
}

// Marks between cells.

func (p *pen) quadruple() {
	const radius = 0.29
	at := p.betweenCells(radius)
	p.dot(at, radius, white)
	rows := slices.Collect(slices.Chunk(p.Digits, 2))
	for i, digits := range rows {
		var text []rune
		for _, digit := range digits {
			text = append(text, validator.Symbol(digit))
		}
		const height, spacing = 0.18, 0.22
		down := (float64(i) - float64(len(rows)-1)/2) * spacing
		p.add(textLayer, p.dark(black), shape.Bold.Text(string(text), at.Add(shape.Pt(0, down)), height))
	}
}

// kropki draws a dot, with its number if that is not the usual one.
func (p *pen) kropki(face, number ink, usual int) {
	if p.Value == usual {
		p.dot(p.betweenCells(0.13), 0.13, face)
		return
	}
	at := p.betweenCells(0.19)
	p.dot(at, 0.19, face)
	p.add(textLayer, number, shape.Bold.Text(strconv.Itoa(p.Value), at, smallText))
}

func (p *pen) edgeLetter() {
	at := p.betweenCells(0.16)
	p.add(dotFaceLayer, white, shape.Disc(at, 0.18))
	p.add(textLayer, p.dark(black), shape.Bold.Text(strings.ToUpper(string(p.Kind)), at, 0.26))
}

// inequality draws a sign that points at the smaller digit.
func (p *pen) inequality() {
	at, step := p.betweenCells(0.16), p.points[1].Sub(p.points[0]).WithLen(0.14)
	p.add(dotFaceLayer, white, shape.Disc(at, 0.16))
	p.add(textLayer, p.dark(black), shape.Chevron(at.Add(step.Mul(0.5)), step, 1.5*hairline))
}

// Lines.

func (p *pen) thermometer() {
	p.add(lineLayer, p.pale(solidGrey), shape.Disc(p.points[0], bulbRadius), shape.Line(0.3, p.points...))
}

// slowThermometer is a thermometer with a hollow stem.
func (p *pen) slowThermometer() {
	p.thermometer()
	stem := slices.Clone(p.points)
	stem[0] = stem[0].Add(stem[1].Sub(stem[0]).WithLen(bulbRadius))
	p.add(bulbFaceLayer, white, shape.Line(0.12, stem...))
	p.legend.add(string(p.Kind), func(at shape.Point, scale float64) {
		p.add(lineLayer, solidGrey, sampleLine(at, scale, 0.3))
		p.add(bulbFaceLayer, white, sampleLine(at, scale, 0.12))
	})
}

func (p *pen) arrow() {
	bulb, shaft := p.points[:p.Value], p.points[p.Value:]
	start := slices.MinFunc(bulb, func(a, b shape.Point) int {
		return cmp.Compare(a.Sub(shaft[0]).Len(), b.Sub(shaft[0]).Len())
	})
	path := append([]shape.Point{start}, shaft...)
	tip := &path[len(path)-1]
	ahead := tip.Sub(path[len(path)-2]).WithLen(1)
	*tip = tip.Add(ahead.Mul(0.38)) // so that a digit does not hide it
	p.add(lineLayer, p.dark(midGrey), shape.Line(shaftWidth, path...), shape.Chevron(*tip, ahead.Mul(0.15), shaftWidth))
	p.add(bulbEdgeLayer, p.dark(midGrey), shape.Line(2*bulbRadius, bulb...))
	p.add(bulbFaceLayer, white, shape.Line(2*(bulbRadius-shaftWidth), bulb...))
}

func (p *pen) lineWithEnds(end figure, radius float64) {
	p.add(lineLayer, p.dark(midGrey), shape.Line(shaftWidth, p.points...))
	for _, at := range []shape.Point{p.points[0], p.points[len(p.points)-1]} {
		p.add(bulbEdgeLayer, p.dark(midGrey), end(at, radius))
		p.add(bulbFaceLayer, white, end(at, radius-shaftWidth))
	}
}

// doubleArrow is a between line with an arrowhead at each circle.
func (p *pen) doubleArrow() {
	p.lineWithEnds(shape.Disc, bulbRadius)
	last := len(p.points) - 1
	for _, end := range [][2]shape.Point{{p.points[0], p.points[1]}, {p.points[last], p.points[last-1]}} {
		away := end[1].Sub(end[0]).WithLen(1)
		p.add(lineLayer, p.dark(midGrey), shape.Chevron(end[0].Add(away.Mul(bulbRadius)), away.Mul(-0.2), shaftWidth))
	}
}

// whisper is green, or orange with its gap named if that is not the usual one.
func (p *pen) whisper() {
	if p.Value == (p.size+1)/2 {
		p.plainLine(rgb(0x74e07c), "W")
		return
	}
	gap := strconv.Itoa(p.Value)
	p.namedLine(rgb(0xffab45), "W"+gap, string(p.Kind)+" "+gap)
}

func (p *pen) plainLine(ink ink, tag string) { p.namedLine(ink, tag, string(p.Kind)) }

// namedLine draws a line that only its colour or its tag tells from other kinds.
func (p *pen) namedLine(ink ink, tag, name string) {
	ink.A = 0xb8 // lines that run together both show
	p.add(lineLayer, p.pale(ink), shape.Line(lineWidth, p.points...))
	p.legend.tags = append(p.legend.tags, lineTag{tag, shape.Mean(p.points[:2]...)})
	p.legend.add(name, func(at shape.Point, scale float64) {
		p.add(lineLayer, ink, sampleLine(at, scale, lineWidth))
		p.legend.tags = append(p.legend.tags, lineTag{tag, at})
	})
}

// Clues outside the grid.

func (p *pen) littleKiller() {
	// A diagonal of one cell cuts off a corner. It comes in from the side.
	step := shape.Pt(math.Copysign(1, 1-p.points[0].X), math.Copysign(1, p.points[0].Y-1))
	if len(p.points) > 1 {
		step = p.points[1].Sub(p.points[0])
	}
	at := p.outside(step)
	p.badge = at.Add(shape.Pt(-step.X*0.38, step.Y*0.2)) // clear of the arrow
	from, tip := at.Add(step.Mul(0.24)), at.Add(step.Mul(0.44))
	p.add(textLayer, p.dark(black),
		shape.Bold.Text(strconv.Itoa(p.Value), at, 0.3),
		shape.Segment(from, tip, hairline), shape.Chevron(tip, step.Mul(0.07), hairline))
}

// outsideNumber draws a number beside a row or column. The border, which may be
// nil, tells the kinds apart.
func (p *pen) outsideNumber(border figure) {
	draw := func(text string, at shape.Point, scale float64, ink ink) {
		p.add(textLayer, ink, shape.Bold.Text(text, at, 0.3*scale))
		if border != nil {
			p.add(dotEdgeLayer, ink, border(at, 0.37*scale))
			p.add(dotFaceLayer, white, border(at, 0.37*scale-hairline))
		}
	}
	draw(strconv.Itoa(p.Value), p.outside(p.points[1].Sub(p.points[0])), 1, p.dark(black))
	p.legend.add(string(p.Kind), func(at shape.Point, scale float64) { draw("#", at, 0.7*scale, black) })
}
