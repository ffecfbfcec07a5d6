package screenshot

import (
	"image"
	"slices"
)

// A blob is a connected piece of ink, or several taken as one.
type blob struct {
	box    image.Rectangle
	pixels []image.Point
}

func newBlob(pixels []image.Point) blob {
	b := blob{pixels: pixels}
	for _, p := range pixels {
		b.box = b.box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
	}
	return b
}

func (b blob) x() float64      { return float64(b.box.Min.X+b.box.Max.X) / 2 }
func (b blob) y() float64      { return float64(b.box.Min.Y+b.box.Max.Y) / 2 }
func (b blob) height() float64 { return float64(b.box.Dy()) }

func (b blob) with(other blob) blob {
	n := len(b.pixels)
	return blob{b.box.Union(other.box), append(b.pixels[:n:n], other.pixels...)}
}

func (b blob) without(drop func(image.Point) bool) blob {
	return newBlob(slices.DeleteFunc(slices.Clone(b.pixels), drop))
}

// density is the share of the blob's box that it fills.
func (b blob) density() float64 {
	return float64(len(b.pixels)) / float64(b.box.Dx()*b.box.Dy())
}

// isBlock reports whether a blob is too solid and wide to be a digit, even a bold 1.
func (b blob) isBlock() bool { return b.density() > 0.9 && b.box.Dx()*5 >= b.box.Dy()*2 }

// isBar reports whether a blob is a bare upright stroke: a text cursor, or in a few fonts a 1.
func (b blob) isBar() bool {
	return b.box.Dx()*7 <= b.box.Dy() || b.box.Dx()*4 <= b.box.Dy() && b.density() > 0.8
}

// isPatch reports whether a blob is as wide and full as the highlight behind a pencil mark.
func (b blob) isPatch() bool { return b.density() > 0.6 && b.box.Dx()*10 >= b.box.Dy()*9 }

// pixelsIn counts the blob's pixels within an area.
func (b blob) pixelsIn(area image.Rectangle) int {
	if !b.box.Overlaps(area) {
		return 0
	}
	return count(b.pixels, func(p image.Point) bool { return p.In(area) })
}

// findBlobs returns the pieces of an area that are at least as dark as
// threshold. Pixels that touch at a corner are connected.
func findBlobs(ink *image.Gray, area image.Rectangle, threshold uint8) []blob {
	seen := make([]bool, len(ink.Pix))
	var blobs []blob
	var pixels []image.Point
	visit := func(x, y int) {
		if i := y*ink.Stride + x; ink.Pix[i] >= threshold && !seen[i] {
			seen[i] = true
			pixels = append(pixels, image.Point{x, y})
		}
	}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			start := len(pixels)
			visit(x, y)
			if len(pixels) == start {
				continue
			}
			for next := start; next < len(pixels); next++ {
				p := pixels[next]
				for ny := max(p.Y-1, area.Min.Y); ny < min(p.Y+2, area.Max.Y); ny++ {
					for nx := max(p.X-1, area.Min.X); nx < min(p.X+2, area.Max.X); nx++ {
						visit(nx, ny)
					}
				}
			}
			blobs = append(blobs, newBlob(pixels[start:]))
		}
	}
	return blobs
}
