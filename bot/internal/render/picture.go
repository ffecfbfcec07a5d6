package render

import (
	"bytes"
	"image"
	"image/png"
	"strconv"

	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// Lengths in pixels.
const (
	plainGridSide = 432  // about a Discord preview; compressing a picture costs as its area does
	clueGridSide  = 648  // clues have small print
	maxDrawnSide  = 1024 // cells shrink if a setter drew far outside the grid
	minPlainPitch = 40
	minCluePitch  = 56

	labelMargin = 30 // above and to the left of the grid
	plainMargin = 10 // below and to the right
	labelHeight = 14
)

// PNG returns a picture of the grid: about 480 pixels square for a plain 9x9
// board, and more for a large one or one with clues. It is safe for concurrent use.
func PNG(g Grid) []byte {
	a := annotate(g)
	if clues := a.board.Rules().Clues(); len(clues) == 0 && !a.hasDrawing() || drawnLength(clues) > maxDrawnLength {
		a.drawn = new(source.Drawing)
		return sharedTiler.png(a, pitchFor(a.board.Size(), plainGridSide, minPlainPitch))
	}
	var file bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&file, paintWhole(a, pitchFor(a.board.Size(), clueGridSide, minCluePitch))) // writing to memory cannot fail
	return file.Bytes()
}

// maxDrawnLength bounds the cost of a picture. Clues beyond it would hide the
// digits anyway, so the board is then drawn without any.
const maxDrawnLength = 2000

// drawnLength returns about how many cells the drawings of some clues run through.
func drawnLength(clues []validator.Clue) (length int) {
	for _, clue := range clues {
		if clueDrawings[clue.Kind] == nil {
			continue
		}
		from := clue.Cells[0]
		for _, to := range clue.Cells {
			length += max(1, to.Row-from.Row, from.Row-to.Row, to.Col-from.Col, from.Col-to.Col)
			from = to
		}
	}
	return length
}

// pitchFor returns the side of a cell, which is even, for a grid of about gridSide pixels.
func pitchFor(size, gridSide, minPitch int) int { return max(gridSide/size, minPitch) &^ 1 }

// paintWhole paints any board, with a margin that fits what stands outside its grid.
func paintWhole(a *annotated, pitch int) *image.RGBA {
	size := a.board.Size()
	fills, ok := setterFills(a.drawn, size)
	if !ok {
		a.drawn = &source.Drawing{Partial: true}
	}
	d := &drawing{pitch: pitch, fills: fills}
	if area := d.pixelBounds().Union(image.Rect(0, 0, size*pitch, size*pitch)); max(area.Dx(), area.Dy()) > maxDrawnSide {
		pitch = pitch * maxDrawnSide / max(area.Dx(), area.Dy()) &^ 1
		d.pitch = pitch
	}
	d.addBoard(a)
	legend := d.addClues(a)
	if a.drawn.Partial {
		legend.add("some of the drawing is not shown", func(at shape.Point, scale float64) {
			d.add(textLayer, black, shape.Bold.Text("…", at, 0.3*scale))
		})
	}
	clues := d.pixelBounds()
	for _, l := range labels(size, pitch, clues.Min) {
		d.addLabel(l)
	}
	legend.addTo(d, size, d.pixels(clues.Max.Y))
	return d.paint(withMargins(image.Rectangle{clues.Min, d.pixelBounds().Max}))
}

// withMargins returns the area of a picture, given that of its grid and clues.
func withMargins(r image.Rectangle) image.Rectangle {
	return image.Rectangle{r.Min.Sub(image.Pt(labelMargin, labelMargin)), r.Max.Add(image.Pt(plainMargin, plainMargin))}
}

// A label is the number of a row or column.
type label struct {
	text string
	area image.Rectangle // in pixels
}

// labels returns the labels for the margins above and to the left of a corner.
func labels(size, pitch int, corner image.Point) (all []label) {
	var rowPrefix, columnPrefix string
	if min(corner.X, corner.Y) < -pitch/2 {
		rowPrefix, columnPrefix = "r", "c" // or they would pass for more outside clues
	}
	for i := range size {
		number := strconv.Itoa(i + 1)
		all = append(all,
			label{rowPrefix + number, image.Rect(corner.X-labelMargin, i*pitch, corner.X, (i+1)*pitch)},
			label{columnPrefix + number, image.Rect(i*pitch, corner.Y-labelMargin, (i+1)*pitch, corner.Y)})
	}
	return all
}

func (d *drawing) addLabel(l label) {
	d.add(textLayer, darkGrey, shape.Regular.Text(l.text, shape.Mean(d.point(l.area.Min), d.point(l.area.Max)), d.pixels(labelHeight)))
}
