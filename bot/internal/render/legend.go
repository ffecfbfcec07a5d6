package render

import (
	"slices"
	"strings"

	"sudokubot/bot/internal/render/internal/shape"
)

// A legend names, under the grid, the kinds of clue that look like others. Its
// names are those of the kinds, in English: the font lacks some languages' letters.
type legend struct {
	entries []legendEntry
	tags    []lineTag
}

type legendEntry struct {
	name   string
	sample sample
}

// A sample draws a kind of clue around a point, within a square of side scale.
type sample func(at shape.Point, scale float64)

// A lineTag is a letter on a line, for readers who cannot tell its colour.
type lineTag struct {
	text string
	at   shape.Point
}

func (l *legend) add(name string, s sample) {
	if !slices.ContainsFunc(l.entries, func(e legendEntry) bool { return e.name == name }) {
		l.entries = append(l.entries, legendEntry{name, s})
	}
}

// addTo draws the entries in rows below top, and the tags if they differ.
func (l *legend) addTo(d *drawing, size int, top float64) {
	scale := float64(size) / 9 // the legend grows with the picture, not with its cells
	at := shape.Pt(0, top+0.45*scale)
	for _, entry := range l.entries {
		name := shape.Regular.Text(strings.ReplaceAll(entry.name, "-", " "), shape.Point{}, 0.25*scale)
		from, to := name.Bounds()
		sampleWidth, nameWidth := 0.9*scale, to.X-from.X
		if at.X+sampleWidth+nameWidth > float64(size) {
			at = shape.Pt(0, at.Y+0.62*scale)
		}
		entry.sample(at.Add(shape.Pt(0.4*scale, 0)), scale)
		d.add(textLayer, black, name.Placed(1, at.Add(shape.Pt(sampleWidth-from.X, 0))))
		at.X += sampleWidth + nameWidth + 0.35*scale
	}
	if slices.ContainsFunc(l.tags, func(t lineTag) bool { return t.text != l.tags[0].text }) {
		for _, tag := range l.tags {
			d.add(textLayer, black, shape.Bold.Text(tag.text, tag.at, smallText))
			reach := shape.Pt(0.09*float64(len(tag.text)-1), 0) // of its white ground, beyond a disc
			d.add(dotFaceLayer, white, shape.Line(0.3, tag.at.Sub(reach), tag.at.Add(reach)))
		}
	}
}

func sampleLine(at shape.Point, scale, width float64) shape.Shape {
	return shape.Line(width*scale, at.Sub(shape.Pt(0.27*scale, 0)), at.Add(shape.Pt(0.27*scale, 0)))
}
