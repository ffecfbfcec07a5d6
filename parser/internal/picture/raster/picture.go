// Package raster gives uniform access to the pixels of any decoded image.
package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

// A Picture gives the pixels of any decoded image as opaque colours, without
// making a copy of it.
type Picture struct {
	img      image.Image
	Bounds   image.Rectangle
	backdrop uint8       // the grey that shows through transparent pixels
	palette  [256]Colour // if the image has one
}

// New wraps an image whose bounds start at 0, 0.
func New(img image.Image) *Picture {
	p := &Picture{img: img, Bounds: img.Bounds(), backdrop: chooseBackdrop(img)}
	if indexed, ok := img.(*image.Paletted); ok {
		for i, c := range indexed.Palette {
			p.palette[i] = p.flatten(c.RGBA())
		}
	}
	return p
}

// chooseBackdrop returns white, black or grey: whichever would hide the least.
// A transparent image does not say whether it was drawn for a light page or a dark one.
func chooseBackdrop(img image.Image) uint8 {
	switch img.(type) {
	case *image.YCbCr, *image.RGBA, *image.Gray: // the decoders use these for opaque images
		return 255
	}
	const samples, hidden = 10_000, 50
	greys := [3]uint8{255, 0, 128}
	var lost [3]int
	b := img.Bounds()
	for i := range samples {
		// Steps of the golden ratio cannot fall in with the grid's own period.
		x, y := i*6181%samples*b.Dx()/samples, i*b.Dy()/samples
		c := color.NRGBAModel.Convert(img.At(b.Min.X+x, b.Min.Y+y)).(color.NRGBA)
		for j, grey := range greys {
			if c.A > 128 && FromRGB(c.R, c.G, c.B).Contrast(Colour{grey, 128, 128}) < hidden {
				lost[j]++
			}
		}
	}
	best := 0
	for j := range greys {
		if lost[j] < lost[best] {
			best = j
		}
	}
	return greys[best]
}

// flatten lays a 16-bit premultiplied colour over the backdrop.
func (p *Picture) flatten(r, g, b, a uint32) Colour {
	through := uint32(p.backdrop) * (0xffff - a) / 255
	return FromRGB(uint8((r+through)>>8), uint8((g+through)>>8), uint8((b+through)>>8))
}

// At returns a pixel, or the nearest one to a point outside the picture.
func (p *Picture) At(x, y int) Colour {
	x, y = max(0, min(x, p.Bounds.Max.X-1)), max(0, min(y, p.Bounds.Max.Y-1))
	switch img := p.img.(type) {
	case *image.YCbCr:
		return Colour(img.YCbCrAt(x, y))
	case *image.Paletted:
		return p.palette[img.ColorIndexAt(x, y)]
	case image.RGBA64Image:
		return p.flatten(img.RGBA64At(x, y).RGBA())
	}
	return p.flatten(p.img.At(x, y).RGBA())
}

// RGBA returns an area as opaque pixels, with its bounds. They may be the
// picture's own, so they are only to be read.
func (p *Picture) RGBA(area image.Rectangle) *image.RGBA {
	switch img := p.img.(type) {
	case *image.RGBA:
		if part := img.SubImage(area).(*image.RGBA); part.Opaque() {
			return part
		}
	case *image.NRGBA:
		if part := img.SubImage(area).(*image.NRGBA); part.Opaque() {
			return &image.RGBA{Pix: part.Pix, Stride: part.Stride, Rect: part.Rect}
		}
	case *image.YCbCr:
		dst := image.NewRGBA(area)
		draw.Draw(dst, area, img, area.Min, draw.Src)
		return dst
	}
	dst := image.NewRGBA(area)
	draw.Draw(dst, area, image.NewUniform(color.Gray{p.backdrop}), area.Min, draw.Src)
	draw.Draw(dst, area, p.img, area.Min, draw.Over)
	return dst
}

// Gray returns the brightness of an area, averaged over squares of factor pixels
// a side. Its bounds start at 0, 0.
func (p *Picture) Gray(area image.Rectangle, factor int) *image.Gray {
	gray := image.NewGray(image.Rectangle{Max: area.Size().Div(factor)})
	rows := make([][]uint8, factor)
	for i := range rows {
		rows[i] = make([]uint8, gray.Stride*factor)
	}
	for y := range gray.Rect.Dy() {
		for i, row := range rows {
			p.brightnessRow(row, area.Min.X, area.Min.Y+y*factor+i)
		}
		shrink(gray.Pix[y*gray.Stride:][:gray.Stride], rows)
	}
	return gray
}

// shrink fills dst with the means of squares that are as wide as there are rows.
func shrink(dst []uint8, rows [][]uint8) {
	factor, done := len(rows), 0
	switch factor {
	case 1:
		done = copy(dst, rows[0])
	case 2: // the usual case, four pixels at a time
		const lanes = 0x00ff00ff00ff00ff
		for ; done+4 <= len(dst); done += 4 {
			a, b := binary.LittleEndian.Uint64(rows[0][2*done:]), binary.LittleEndian.Uint64(rows[1][2*done:])
			means := (a&lanes + a>>8&lanes + b&lanes + b>>8&lanes) >> 2 & lanes
			means |= means >> 8
			binary.LittleEndian.PutUint32(dst[done:], uint32(means&0xffff|means>>16&0xffff0000))
		}
	}
	share := uint32(1<<23/(factor*factor) + 1) // multiplying stands in for dividing
	for i := done; i < len(dst); i++ {
		var sum uint32
		for _, row := range rows {
			for _, v := range row[i*factor:][:factor] {
				sum += uint32(v)
			}
		}
		dst[i] = uint8(sum * share >> 23)
	}
}

// brightnessRow fills dst with the pixels from (x, y) rightwards, which must be in bounds.
func (p *Picture) brightnessRow(dst []uint8, x, y int) {
	switch img := p.img.(type) {
	case *image.YCbCr:
		copy(dst, img.Y[img.YOffset(x, y):])
	case *image.Gray:
		copy(dst, img.Pix[img.PixOffset(x, y):])
	case *image.RGBA: // the decoders make these only of opaque images
		p.rgbaRow(dst, img.Pix[img.PixOffset(x, y):])
	case *image.NRGBA:
		p.rgbaRow(dst, img.Pix[img.PixOffset(x, y):])
	case *image.Paletted:
		for i, index := range img.Pix[img.PixOffset(x, y):][:len(dst)] {
			dst[i] = p.palette[index].Y
		}
	default:
		for i := range dst {
			dst[i] = p.At(x+i, y).Y
		}
	}
}

// rgbaRow converts a colour only where it changes: screenshots are mostly flat.
func (p *Picture) rgbaRow(dst, pix []uint8) {
	last, brightness := uint32(0), p.backdrop
	for i := range dst {
		if v := binary.LittleEndian.Uint32(pix[4*i : 4*i+4]); v != last {
			last, brightness = v, p.flatten(color.NRGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), uint8(v >> 24)}.RGBA()).Y
		}
		dst[i] = brightness
	}
}

// IsFlat reports whether a good part of an area is of exactly one colour, as in a
// screenshot. Light is never that even in a photo.
func (p *Picture) IsFlat(area image.Rectangle) bool {
	const side, minShare = 32, 0.06
	counts, most := map[Colour]int{}, 0
	for i := range side * side {
		// The rim is left out, since a photo may have been padded.
		c := p.At(area.Min.X+area.Dx()*(i%side+4)/(side+8), area.Min.Y+area.Dy()*(i/side+4)/(side+8))
		counts[c]++
		most = max(most, counts[c])
	}
	return float64(most) >= minShare*side*side
}
