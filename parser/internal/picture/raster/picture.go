// Package raster gives uniform access to the pixels of any decoded image.
package raster

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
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
	return greys[slices.Index(lost[:], slices.Min(lost[:]))]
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

// Resample fills a square of colours, row by row, from a rectangle whose sides need not lie between pixels.
func (p *Picture) Resample(dst []Colour, side int, left, top, right, bottom float64) {
	scaleX, scaleY := float64(side)/(right-left), float64(side)/(bottom-top)
	square := image.NewRGBA(image.Rect(0, 0, side, side))
	draw.ApproxBiLinear.Transform(square, f64.Aff3{scaleX, 0, -left * scaleX, 0, scaleY, -top * scaleY}, p.img, p.Bounds, draw.Src, nil)
	for i := range dst {
		switch c := square.Pix[4*i:]; {
		case c[3] == 0: // it may be outside the picture
			dst[i] = p.At(int(left+float64(i%side)/scaleX), int(top+float64(i/side)/scaleY))
		case i > 0 && [4]uint8(c) == [4]uint8(square.Pix[4*i-4:]): // screenshots are mostly flat
			dst[i] = dst[i-1]
		default:
			dst[i] = p.flatten(color.RGBA{c[0], c[1], c[2], c[3]}.RGBA())
		}
	}
}

// Gray returns the brightness of an area, averaged over squares of factor pixels
// a side. Its bounds start at 0, 0.
func (p *Picture) Gray(area image.Rectangle, factor int) *image.Gray {
	gray := image.NewGray(image.Rectangle{Max: area.Size().Div(factor)})
	row, sums := make([]uint8, gray.Stride*factor), make([]uint32, gray.Stride)
	for y := range gray.Rect.Dy() {
		clear(sums)
		for down := range factor {
			p.brightnessRow(row, area.Min.X, area.Min.Y+y*factor+down)
			for across := range factor {
				for x := range sums {
					sums[x] += uint32(row[x*factor+across])
				}
			}
		}
		for x, sum := range sums {
			gray.Pix[y*gray.Stride+x] = uint8(sum / uint32(factor*factor))
		}
	}
	return gray
}

// Invert swaps light and dark.
func Invert(gray *image.Gray) {
	for i, v := range gray.Pix {
		gray.Pix[i] = 255 - v
	}
}

// FactorFor returns the least factor that shrinks the picture to some number of pixels.
func (p *Picture) FactorFor(pixels float64) int {
	return int(math.Ceil(math.Sqrt(float64(p.Bounds.Dx()*p.Bounds.Dy()) / pixels)))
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
