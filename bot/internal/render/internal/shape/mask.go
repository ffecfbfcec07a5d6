package shape

import (
	"image"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// A Rasterizer turns shapes into masks, and reuses its memory.
// The zero value is ready for use.
type Rasterizer struct {
	vector vector.Rasterizer
	pix    []uint8
}

// Mask returns how much of each pixel a shape covers, at scale pixels to a
// unit. The mask is valid until the next call.
func (r *Rasterizer) Mask(s Shape, scale float64) *image.Alpha {
	from, to := s.Bounds()
	area := image.Rect(
		int(math.Floor(from.X*scale)), int(math.Floor(from.Y*scale)),
		int(math.Ceil(to.X*scale))+1, int(math.Ceil(to.Y*scale))+1)
	pixel := func(p Point) (x, y float32) {
		return float32(p.X*scale - float64(area.Min.X)), float32(p.Y*scale - float64(area.Min.Y))
	}

	r.vector.Reset(area.Dx(), area.Dy())
	r.vector.DrawOp = draw.Src
	for _, polygon := range s {
		r.vector.MoveTo(pixel(polygon[0]))
		for _, p := range polygon[1:] {
			r.vector.LineTo(pixel(p))
		}
		r.vector.ClosePath()
	}
	// Package vector is fastest on a mask that starts at 0, 0, so it is moved afterwards.
	r.pix = slices.Grow(r.pix[:0], area.Dx()*area.Dy())[:area.Dx()*area.Dy()]
	mask := &image.Alpha{Pix: r.pix, Stride: area.Dx(), Rect: r.vector.Bounds()}
	r.vector.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = area
	return mask
}
