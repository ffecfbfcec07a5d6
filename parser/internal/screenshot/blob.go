package screenshot

import "image"

// A blob is a connected piece of ink, or several taken as one.
type blob struct {
	box    image.Rectangle
	pixels []image.Point
}

func (b blob) height() float64 { return float64(b.box.Dy()) }

func (b blob) with(other blob) blob {
	n := len(b.pixels)
	return blob{b.box.Union(other.box), append(b.pixels[:n:n], other.pixels...)}
}

// density is the share of the blob's box that it fills.
func (b blob) density() float64 {
	return float64(len(b.pixels)) / float64(b.box.Dx()*b.box.Dy())
}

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
			var box image.Rectangle
			for next := start; next < len(pixels); next++ {
				p := pixels[next]
				box = box.Union(image.Rect(p.X, p.Y, p.X+1, p.Y+1))
				for ny := max(p.Y-1, area.Min.Y); ny < min(p.Y+2, area.Max.Y); ny++ {
					for nx := max(p.X-1, area.Min.X); nx < min(p.X+2, area.Max.X); nx++ {
						visit(nx, ny)
					}
				}
			}
			blobs = append(blobs, blob{box, pixels[start:]})
		}
	}
	return blobs
}

// middle returns the central part of r, of the given share of each side.
func middle(r image.Rectangle, share float64) image.Rectangle {
	margin := image.Pt(round(float64(r.Dx())*(1-share)/2), round(float64(r.Dy())*(1-share)/2))
	return image.Rectangle{r.Min.Add(margin), r.Max.Sub(margin)}
}
