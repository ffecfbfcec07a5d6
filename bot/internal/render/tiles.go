package render

import (
	"image"
	"sync"

	"sudokubot/bot/internal/render/internal/shape"
	"sudokubot/validator"
)

// A tiler draws the boards that have no clues. It paints each style of cell when
// first needed, reduces it to the sixteen colours of the palette, and keeps it.
// A size has a few hundred styles, of 1 to 7 KB each.
type tiler struct {
	sync.Mutex
	tiles  map[tileKey]*bitmap
	blanks [maxSize + 1]*bitmap // by size: the whole picture, with only the labels
	canvas []byte
	encoder
}

type tileKey struct {
	pitch int
	style cellStyle
}

// sharedTiler is the only one, since its compressor takes over a megabyte and
// a picture holds it for well under a millisecond.
var sharedTiler = tiler{tiles: map[tileKey]*bitmap{}}

// labelsOnly paints a label at a time, which needs no full-colour copy of the picture.
func labelsOnly(size, pitch int) *bitmap {
	grid := image.Rect(0, 0, size*pitch, size*pitch).Inset(-thickLine / 2)
	b := newBitmap(withMargins(grid))
	for _, l := range labels(size, pitch, grid.Min) {
		d := drawing{pitch: pitch}
		d.addLabel(l)
		b.paste(l.area.Min, toBitmap(d.paint(l.area)))
	}
	return b
}

func (t *tiler) png(a *annotated, pitch int) []byte {
	t.Lock()
	defer t.Unlock()
	size, rules, styles := a.board.Size(), a.board.Rules(), a.cellStyles()
	if t.blanks[size] == nil {
		t.blanks[size] = labelsOnly(size, pitch)
	}
	t.canvas = append(t.canvas[:0], t.blanks[size].rows...)
	canvas := &bitmap{t.blanks[size].area, t.canvas}
	for c := range rules.Cells() {
		canvas.paste(image.Pt(c.Col, c.Row).Mul(pitch), t.tile(tileKey{pitch, styles[c.Row][c.Col]}))
	}
	var rasterizer shape.Rasterizer
	for _, line := range a.connectors() {
		canvas.fillBehind(rasterizer.Mask(line, float64(pitch)), lightRed)
	}
	canvas.fillRects(borders(rules, pitch), black)
	return t.encode(canvas)
}

func (t *tiler) tile(key tileKey) *bitmap {
	if t.tiles[key] == nil {
		d := drawing{pitch: key.pitch}
		d.addCell(validator.Cell{}, key.style)
		t.tiles[key] = toBitmap(d.paint(image.Rect(0, 0, key.pitch, key.pitch)))
	}
	return t.tiles[key]
}
