package layer

import (
	"image"
	"math"

	"sudokubot/parser/internal/picture/raster"
)

// A Layer says how far each pixel of a cell is from one ink.
type Layer struct {
	cell *Cell
	// distance is 0 for the ink, and 255 for colours as far from it as the paper, or farther.
	distance [Side * Side]uint8
}

// Lift returns the layer of an ink, which lies on a colour at some distance from it.
func (c *Cell) Lift(ink raster.Colour, contrast int) *Layer {
	l, scale := &Layer{cell: c}, 255<<16/max(contrast, 1)+1
	last, distance := ink, uint8(0)
	for i, colour := range &c.pixels {
		if colour != last {
			last, distance = colour, uint8(min(255, colour.Distance(ink)*scale>>16))
		}
		l.distance[i] = distance
	}
	return l
}

// A Tolerance is how far from an ink a pixel may be and still count as inked, where the paper is at 255.
type Tolerance uint8

// Tolerances are from loose to strict. A loose one keeps thin strokes whole, and
// a strict one parts a digit from a line of a similar colour.
var Tolerances = [...]Tolerance{150, 90, 48}

// A Blob is a connected piece of a layer.
type Blob struct {
	Bounds image.Rectangle
	pixels []uint16
}

// area is the part of a cell in which blobs are followed.
var area = image.Rect(0, 0, Side, Side).Inset(2)

// IsCutOff reports whether a blob runs to the edge of its cell, as lines and frames do.
func (b Blob) IsCutOff() bool { return !b.Bounds.In(area.Inset(1)) }

// Blobs returns the pieces of the layer, but for specks and the grid's lines.
func (l *Layer) Blobs(t Tolerance) (blobs []Blob) {
	const minPixels = 5
	var seen [Side * Side]bool
	pixels := make([]uint16, 0, Side*Side/8)
	seeds := area.Inset(4)
	for y := seeds.Min.Y; y < seeds.Max.Y; y++ {
		for i := y*Side + seeds.Min.X; i < y*Side+seeds.Max.X; i++ {
			if l.distance[i] >= uint8(t) || seen[i] {
				continue
			}
			start, low, high := len(pixels), image.Pt(Side, Side), image.Point{}
			seen[i], pixels = true, append(pixels, uint16(i))
			for next := start; next < len(pixels); next++ {
				at := int(pixels[next])
				p := image.Pt(at%Side, at/Side)
				low, high = image.Pt(min(low.X, p.X), min(low.Y, p.Y)), image.Pt(max(high.X, p.X+1), max(high.Y, p.Y+1))
				if !p.In(area.Inset(1)) {
					continue
				}
				for _, step := range &around {
					if j := at + step; l.distance[j] < uint8(t) && !seen[j] {
						seen[j], pixels = true, append(pixels, uint16(j))
					}
				}
			}
			if len(pixels)-start >= minPixels {
				blobs = append(blobs, Blob{image.Rectangle{low, high}, pixels[start:]})
			}
		}
	}
	return blobs
}

// Split cuts a blob that is wider than a glyph into glyphs of one width.
func (b Blob) Split(maxWidth int) []Blob {
	const usualWidth = 0.78 // of a digit with its spacing, over its height
	if b.Bounds.Dx() <= maxWidth {
		return []Blob{b}
	}
	parts := make([]Blob, max(2, int(float64(b.Bounds.Dx()+1)/float64(b.Bounds.Dy())/usualWidth+0.5)))
	for _, at := range b.pixels {
		x, y := int(at)%Side, int(at)/Side
		part := &parts[(x-b.Bounds.Min.X)*len(parts)/b.Bounds.Dx()]
		part.Bounds, part.pixels = part.Bounds.Union(image.Rect(x, y, x+1, y+1)), append(part.pixels, at)
	}
	return parts
}

// around are the steps to a pixel's neighbours.
var around = [...]int{-Side - 1, -Side, -Side + 1, -1, 1, Side - 1, Side, Side + 1}

// Bounds returns the rectangle that holds all the blobs.
func Bounds(blobs []Blob) (r image.Rectangle) {
	for _, b := range blobs {
		r = r.Union(b.Bounds)
	}
	return r
}

// A Figure is some blobs on their own. Lengths are in pixels.
type Figure struct {
	// Gray shows them in black on white, with soft edges.
	Gray *image.Gray
	// Ink is the colour in the middle of their strokes.
	Ink                 raster.Colour
	Height, StrokeWidth float32
	// Cover is the share of their bounds that is inked.
	Cover float32
}

// Figure draws blobs that were found with a tolerance.
func (l *Layer) Figure(blobs []Blob, t Tolerance) Figure {
	var cover [256]uint8 // by distance
	for d := range cover {
		cover[d] = uint8(max(0, min(255, (int(t)*8/5-d)*255/(int(t)*13/10))))
	}
	f := Figure{Gray: image.NewGray(image.Rect(0, 0, Side, Side))}
	pix := f.Gray.Pix
	for _, b := range blobs {
		for _, at := range b.pixels {
			pix[at] = cover[l.distance[at]]
			for _, step := range &around {
				pix[int(at)+step] = cover[l.distance[int(at)+step]]
			}
		}
	}
	var mass, outline float32
	r := Bounds(blobs).Inset(-1)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		var darkest uint8
		for i := y*Side + r.Min.X; i < y*Side+r.Max.X; i++ {
			dx, dy := int(pix[i+1])-int(pix[i]), int(pix[i+Side])-int(pix[i])
			darkest, mass, outline = max(darkest, pix[i]), mass+float32(pix[i]), outline+float32(math.Sqrt(float64(dx*dx+dy*dy)))
		}
		f.Height += min(1, float32(darkest)/160)
	}
	raster.Invert(f.Gray)
	f.Ink, f.StrokeWidth, f.Cover = l.Ink(blobs), 2*mass/outline, mass/255/float32((r.Dx()-2)*(r.Dy()-2))
	return f
}

// Ink returns the colour in the middle of some blobs' strokes: that of their nearest quarter.
func (l *Layer) Ink(blobs []Blob) raster.Colour {
	var counts [256]int
	total := 0
	for _, b := range blobs {
		for _, at := range b.pixels {
			counts[l.distance[at]]++
		}
		total += len(b.pixels)
	}
	limit := uint8(0)
	for n := counts[0]; n < total/4; n += counts[limit] {
		limit++
	}
	cores := make([]raster.Colour, 0, total/2)
	for _, b := range blobs {
		for _, at := range b.pixels {
			if l.distance[at] <= limit {
				cores = append(cores, l.cell.pixels[at])
			}
		}
	}
	return raster.Mean(cores)
}
