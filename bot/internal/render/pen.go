package render

import (
	"reflect"
	"slices"

	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/validator"
)

// A pen draws a board's clues, one after the other.
type pen struct {
	*drawing
	size   int
	legend *legend

	// The clue that is being drawn.
	validator.Clue
	points []shape.Point // the centres of its cells
	broken bool
	badge  shape.Point // where to mark it as broken

	// What earlier clues have used, so that later ones do not cover them.
	cagesOver    map[validator.Cell]int
	cornerWidths map[validator.Cell]float64
	outsideCount map[shape.Point]int
	cloneCount   int
}

const badgeRadius = 0.15

// badgeOffset leads from the centre of a cell to its top right corner.
var badgeOffset = shape.Pt(0.36, -0.36)

// addClues draws a board's clues, and returns the legend that they need.
func (d *drawing) addClues(a *annotated) *legend {
	p := &pen{
		drawing: d, size: a.board.Size(),
		cagesOver: map[validator.Cell]int{}, cornerWidths: map[validator.Cell]float64{}, outsideCount: map[shape.Point]int{},
	}
	named := new(legend)
	violations := a.violations // in the order of the clues
	for _, clue := range a.board.Rules().Clues() {
		count := 0
		for count < len(violations) && reflect.DeepEqual(violations[count].Clue, clue) {
			count++
		}
		switch isShown := a.drawn.ShowsAll || slices.Contains(a.drawn.Shows, clue.Kind); {
		case !isShown:
			p.legend = named
			p.draw(clue, violations[:count])
		case count > 0: // red over the setter's drawing, whose colours a legend would not match
			p.legend = new(legend)
			p.draw(clue, violations[:count])
		}
		violations = violations[count:]
	}
	return named
}

func (p *pen) draw(clue validator.Clue, violations []validator.Violation) {
	draw := clueDrawings[clue.Kind]
	if draw == nil {
		for _, v := range violations {
			if len(v.Cells) == 2 {
				p.addBadge(shape.Mean(centres(v.Cells)...))
			}
		}
		return
	}
	p.Clue, p.points, p.broken = clue, centres(clue.Cells), len(violations) > 0
	p.badge = p.points[0].Add(badgeOffset)
	draw(p)
	if p.broken {
		p.addBadge(p.badge)
	}
}

func (p *pen) addBadge(at shape.Point) {
	p.add(badgeLayer, red, shape.Disc(at, badgeRadius))
	p.add(badgeTextLayer, white, shape.Bold.Text("!", at, smallText))
}

// dark returns the ink of a thin line or of text, which is red for a broken clue.
func (p *pen) dark(usual ink) ink {
	if p.broken {
		return red
	}
	return usual
}

// pale is dark for what lies behind digits.
func (p *pen) pale(usual ink) ink {
	if p.broken {
		return rgb(0xf7a1a1)
	}
	return usual
}

// dot draws a disc with an edge, over the grid's lines.
func (p *pen) dot(at shape.Point, radius float64, face ink) {
	p.add(dotEdgeLayer, p.dark(black), shape.Disc(at, radius))
	p.add(dotFaceLayer, face, shape.Disc(at, radius-hairline))
}

// cornerText writes in the top left corner of a cell, after any text that is there.
func (p *pen) cornerText(c validator.Cell, text string) {
	letters, ground := cornerLabel(text, corner(c).Add(shape.Pt(min(p.cornerWidths[c], 0.6), 0)))
	from, to := ground.Bounds()
	p.cornerWidths[c] += to.X - from.X + 0.05
	p.add(dotFaceLayer, white, ground)
	p.add(textLayer, p.dark(black), letters)
}

// cornerLabel returns small text just inside a top left corner, and a rectangle around it.
func cornerLabel(text string, corner shape.Point) (letters, ground shape.Shape) {
	const padding, margin = 0.025, 0.035
	if letters = shape.Bold.Text(text, shape.Point{}, smallText); len(letters) == 0 {
		return nil, nil
	}
	_, to := letters.Bounds()
	reach := shape.Pt(to.X+padding, smallText/2+padding)
	at := corner.Add(reach).Add(shape.Pt(margin, margin))
	return letters.Placed(1, at), shape.Rect(at.Sub(reach), at.Add(reach))
}

// betweenCells returns the place of a mark on an edge or a corner, and puts the
// badge beside it, clear of the digits.
func (p *pen) betweenCells(radius float64) shape.Point {
	at, aside := shape.Mean(p.points...), shape.Pt(0, -1)
	if len(p.points) == 2 {
		aside = p.points[0].Sub(p.points[1]).Turned()
	}
	p.badge = at.Add(aside.WithLen(radius + badgeRadius))
	return at
}

// outside returns the place of a clue that looks into the grid along step. If
// that place is taken, it goes further out.
func (p *pen) outside(step shape.Point) shape.Point {
	const maxDepth = 2
	place := p.points[0].Sub(step)
	at := place.Sub(step.Mul(0.8 * float64(min(p.outsideCount[place], maxDepth))))
	p.outsideCount[place]++
	p.add(haloLayer, white, shape.Square(at, 0.46)) // covers the setter's own number
	p.badge = at.Add(shape.Pt(0.38, -0.3))
	return at
}
