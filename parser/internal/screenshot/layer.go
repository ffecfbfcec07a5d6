package screenshot

import (
	"cmp"
	"image"
	"slices"
)

const (
	maxCellPixels = 72 // a cell is shrunk until it is no higher than this
	faintestInk   = 16 // less contrast than this is noise
)

// A tile is the pixels of one cell.
type tile struct {
	bounds image.Rectangle // starts at 0, 0
	pix    []colour
}

func cutTile(pic *picture, area image.Rectangle) tile {
	factor := (area.Dy() + maxCellPixels - 1) / maxCellPixels
	t := tile{bounds: image.Rect(0, 0, area.Dx()/factor, area.Dy()/factor)}
	t.pix = make([]colour, 0, t.bounds.Dx()*t.bounds.Dy())
	// An outer cell that is cropped slides inwards, and so keeps its size.
	area = area.Add(image.Pt(max(0, -area.Min.X), max(0, -area.Min.Y)))
	area = area.Sub(image.Pt(max(0, area.Max.X-pic.bounds.Max.X), max(0, area.Max.Y-pic.bounds.Max.Y)))
	pic.shrink(area, factor, func(row []colour) { t.pix = append(t.pix, row...) })
	return t
}

func (t tile) at(p image.Point) colour { return t.pix[p.Y*t.bounds.Dx()+p.X] }

// paper returns the cell's background: on a disc, the disc's colour.
func (t tile) paper() colour {
	area := middle(t.bounds, 0.72)
	samples := make([]colour, 0, area.Dx()*area.Dy()/3)
	for y := area.Min.Y; y < area.Max.Y; y += 2 {
		for x := area.Min.X; x < area.Max.X; x += 2 {
			samples = append(samples, t.at(image.Pt(x, y)))
		}
	}
	return commonest(samples)
}

// A layer is what is drawn on one background in a cell.
type layer struct {
	tile
	paper     colour
	ink       *image.Gray     // each pixel's contrast with the paper
	inner     image.Rectangle // the cell without its lines
	threshold uint8           // the least contrast that counts as ink
	blobs     []blob          // all but frames and specks, tallest first
}

// lift separates the ink from the paper within an area of the tile.
func (t tile) lift(paper colour, area image.Rectangle) *layer {
	l := &layer{tile: t, paper: paper, ink: image.NewGray(t.bounds)}
	for i, c := range t.pix {
		l.ink.Pix[i] = c.contrast(paper)
	}
	// Ink in the middle sets the threshold, for a digit may be fainter than the lines.
	threshold := max(faintestInk, uint8(0.38*float64(l.darkest(middle(area, 0.5)))), l.darkest(middle(area, 0.8))/6)
	l.inner = l.trim(area, threshold)
	l.split(threshold)
	return l
}

// split finds the blobs at a threshold.
func (l *layer) split(threshold uint8) {
	l.threshold = threshold
	l.blobs = slices.DeleteFunc(findBlobs(l.ink, l.inner, threshold), l.isDecoration)
	slices.SortStableFunc(l.blobs, func(a, b blob) int { return cmp.Compare(b.box.Dy(), a.box.Dy()) })
}

// withHairlines returns the layer with fainter ink counted too.
func (l layer) withHairlines() *layer {
	l.split(l.threshold / 2)
	return &l
}

func (l *layer) darkest(area image.Rectangle) (peak uint8) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for _, v := range l.ink.Pix[l.ink.PixOffset(area.Min.X, y):][:area.Dx()] {
			peak = max(peak, v)
		}
	}
	return peak
}

// trim cuts the grid's lines and any selection frame from the sides of an area.
func (l *layer) trim(area image.Rectangle, threshold uint8) image.Rectangle {
	isLine := func(x, y, stride, length int) bool {
		inked := 0
		for i := range length {
			if l.ink.Pix[l.ink.PixOffset(x, y)+i*stride] >= threshold {
				inked++
			}
		}
		return inked*100 >= length*85
	}
	inner := area.Inset(1)
	for d := range area.Dx() / 5 {
		if isLine(area.Min.X+d, area.Min.Y, l.ink.Stride, area.Dy()) {
			inner.Min.X = area.Min.X + d + 1
		}
		if isLine(area.Max.X-d-1, area.Min.Y, l.ink.Stride, area.Dy()) {
			inner.Max.X = area.Max.X - d - 1
		}
	}
	for d := range area.Dy() / 5 {
		if isLine(area.Min.X, area.Min.Y+d, 1, area.Dx()) {
			inner.Min.Y = area.Min.Y + d + 1
		}
		if isLine(area.Min.X, area.Max.Y-d-1, 1, area.Dx()) {
			inner.Max.Y = area.Max.Y - d - 1
		}
	}
	return inner
}

// isDecoration reports whether a blob is a speck, or keeps to the rim of the
// cell as frames, rings, cages and rounded corners do.
func (l *layer) isDecoration(b blob) bool {
	if len(b.pixels) < 3 || b.pixelsIn(middle(l.bounds, 0.7)) == 0 {
		return true
	}
	wide := min(b.box.Dx(), b.box.Dy())*3 >= min(l.bounds.Dx(), l.bounds.Dy())*2
	touches := !b.box.In(l.inner.Inset(1))
	return wide && b.pixelsIn(middle(b.box, 0.5)) == 0 || touches && b.pixelsIn(middle(l.inner, 0.45)) == 0
}

// tallest returns the tallest blob, with any scraps that have broken off it.
func (l *layer) tallest() (main blob, rest []blob) {
	main = l.blobs[0]
	reach := 1 + main.box.Dy()/12
	for _, b := range l.blobs[1:] {
		centre := (b.box.Min.X + b.box.Max.X) / 2
		inLine := centre >= main.box.Min.X && centre <= main.box.Max.X+reach
		if inLine && b.box.Overlaps(main.box.Inset(-reach)) && b.height() < 0.6*main.height() {
			main = main.with(b)
		} else {
			rest = append(rest, b)
		}
	}
	return main, rest
}

// inside returns what is drawn on a blob, taking that as a disc or a cursor.
func (l *layer) inside(plate blob) *layer {
	samples := make([]colour, len(plate.pixels))
	for i, p := range plate.pixels {
		samples[i] = l.at(p)
	}
	return l.lift(commonest(samples), plate.box.Inset(-1).Intersect(l.bounds))
}
