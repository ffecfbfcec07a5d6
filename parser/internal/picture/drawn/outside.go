package drawn

import (
	"image"

	"sudokubot/parser/internal/picture/glyph"
	"sudokubot/parser/internal/picture/locate"
)

// HasOutsideClues reports whether several cells around the grid hold a figure in their
// middle, with nothing beside it. The names of rows and columns are no clues.
func HasOutsideClues(grid *locate.Grid) bool {
	size, clues := grid.Size(), 0
	for side := range 4 {
		var figures, names int
		for i := range size {
			v := view{grid, image.Pt(side/2*(2*size+2)-1, 2*i+1), side%2 == 1}
			if v.horizontal {
				v.place = image.Pt(v.place.Y, v.place.X)
			}
			if ink, ok := v.figure(); ok {
				figures++
				if class := int(v.read(ink)); class == i+1 || class == size-i || class == int(glyph.LetterA)+i {
					names++
				}
			}
		}
		if names < max(3, figures/2) {
			clues += figures
		}
	}
	return clues >= 2
}

// figure returns the bounds of the ink around a place, in twentieths of a cell
// across and along, and reports whether it stands alone in the middle.
func (v view) figure() (ink image.Rectangle, ok bool) {
	paper := v.at(0, -0.48)
	for j := range 17 * 21 {
		if p := image.Pt(j%17-8, j/17-10); differ(v.at(float64(p.X)/20, float64(p.Y)/20), paper) {
			ink = ink.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		}
	}
	off := ink.Min.Y + ink.Max.Y - 1
	return ink, max(ink.Dx(), ink.Dy()) >= 4 && ink.In(image.Rect(-7, -9, 8, 10)) && max(off, -off) <= 2
}

// read returns the symbol within such bounds.
func (v view) read(ink image.Rectangle) glyph.Class {
	paper, patch := v.at(0, -0.48), new(glyph.Patch)
	middle, step := ink.Min.Add(ink.Max), 1.8*float64(max(ink.Dx(), ink.Dy()))/glyph.Side
	for i := range patch {
		across, along := float64(i%glyph.Side-glyph.Side/2)*step, float64(i/glyph.Side-glyph.Side/2)*step
		if v.horizontal {
			across, along = along, across
		}
		across, along = across+float64(middle.X-1)/2, along+float64(middle.Y-1)/2
		if patch[i] = 255; image.Pt(int(across), int(along)).In(ink.Inset(-1)) {
			patch[i] -= float32(v.at(across/20, along/20).Contrast(paper))
		}
	}
	patch.Normalize(patch.Levels().Contrast())
	return glyph.Networks()[0].Read(patch).Best()
}
