package render

import (
	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/validator"
)

// sides leads from a cell to each of its neighbours.
var sides = [...]shape.Point{{X: 0, Y: -1}, {X: 1, Y: 0}, {X: 0, Y: 1}, {X: -1, Y: 0}}

func centreSet(cells []validator.Cell) map[shape.Point]bool {
	set := make(map[shape.Point]bool, len(cells))
	for _, c := range cells {
		set[centre(c)] = true
	}
	return set
}

// dashedOutline returns the edge of a group of cells, moved inwards by margin.
func dashedOutline(cells []validator.Cell, margin, width float64) (dashes shape.Shape) {
	inside := centreSet(cells)
	// end returns where the edge on side out of a cell stops, going along.
	end := func(at, out, along shape.Point) shape.Point {
		reach := 0.5
		if !inside[at.Add(along)] {
			reach -= margin // an outer corner
		} else if inside[at.Add(along).Add(out)] {
			reach += margin // an inner corner
		}
		return at.Add(out.Mul(0.5 - margin)).Add(along.Mul(reach))
	}
	for _, at := range centres(cells) {
		for _, out := range sides {
			if !inside[at.Add(out)] {
				dashes = append(dashes, shape.Dashes(end(at, out, out.Turned().Mul(-1)), end(at, out, out.Turned()), width, dashPeriod)...)
			}
		}
	}
	return dashes
}

// inset returns the area inside the [dashedOutline], so that groups which touch stay apart.
func inset(cells []validator.Cell, margin float64) (area shape.Shape) {
	inside, reach := centreSet(cells), shape.Pt(0.5-margin, 0.5-margin)
	for _, from := range centres(cells) {
		// Cover each block of 1x1, 1x2, 2x1 or 2x2 cells that starts here.
		for _, step := range [...]shape.Point{{}, {X: 1}, {Y: 1}, {X: 1, Y: 1}} {
			if to := from.Add(step); inside[to] && inside[shape.Pt(from.X, to.Y)] && inside[shape.Pt(to.X, from.Y)] {
				area = append(area, shape.Rect(from.Sub(reach), to.Add(reach))...)
			}
		}
	}
	return area
}
