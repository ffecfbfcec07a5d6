package screenshot

import (
	"encoding/binary"
	"image"
	"image/color"
)

// A picture gives the pixels of any decoded image as opaque colours, without
// making a copy of it.
type picture struct {
	img      image.Image
	bounds   image.Rectangle
	backdrop uint8       // the grey that shows through transparent pixels
	palette  [256]colour // if the image has one
}

func newPicture(img image.Image) *picture {
	p := &picture{img: img, bounds: img.Bounds(), backdrop: chooseBackdrop(img)}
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
			if c.A > 128 && fromRGB(c.R, c.G, c.B).contrast(colour{grey, 128, 128}) < hidden {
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
func (p *picture) flatten(r, g, b, a uint32) colour {
	through := uint32(p.backdrop) * (0xffff - a) / 255
	return fromRGB(uint8((r+through)>>8), uint8((g+through)>>8), uint8((b+through)>>8))
}

// row fills dst with the pixels from (x, y) rightwards, which must be in bounds.
func (p *picture) row(dst []colour, x, y int) {
	switch img := p.img.(type) {
	case *image.RGBA:
		p.rgbaRow(dst, img.Pix[img.PixOffset(x, y):])
	case *image.NRGBA:
		p.rgbaRow(dst, img.Pix[img.PixOffset(x, y):])
	case *image.YCbCr:
		ycbcrRow(dst, img, x, y)
	case *image.Paletted:
		for i, index := range img.Pix[img.PixOffset(x, y):][:len(dst)] {
			dst[i] = p.palette[index]
		}
	case *image.Gray:
		for i, grey := range img.Pix[img.PixOffset(x, y):][:len(dst)] {
			dst[i] = colour{grey, 128, 128}
		}
	case *image.NYCbCrA:
		for i := range dst {
			dst[i] = p.flatten(img.NYCbCrAAt(x+i, y).RGBA())
		}
	case image.RGBA64Image:
		for i := range dst {
			dst[i] = p.flatten(img.RGBA64At(x+i, y).RGBA())
		}
	}
}

// rgbaRow converts a colour only where it changes: screenshots are mostly flat.
// It serves for image.RGBA too, which the decoders make only of opaque images.
func (p *picture) rgbaRow(dst []colour, pix []uint8) {
	var last uint32
	c := colour{p.backdrop, 128, 128}
	for i := range dst {
		if v := binary.LittleEndian.Uint32(pix[4*i : 4*i+4]); v != last {
			last, c = v, p.flatten(color.NRGBA{uint8(v), uint8(v >> 8), uint8(v >> 16), uint8(v >> 24)}.RGBA())
		}
		dst[i] = c
	}
}

func ycbcrRow(dst []colour, img *image.YCbCr, x, y int) {
	shift := 0
	switch img.SubsampleRatio {
	case image.YCbCrSubsampleRatio420, image.YCbCrSubsampleRatio422:
		shift = 1
	case image.YCbCrSubsampleRatio410, image.YCbCrSubsampleRatio411:
		shift = 2
	}
	cb, cr := img.Cb[img.COffset(0, y):], img.Cr[img.COffset(0, y):]
	for i, luma := range img.Y[img.YOffset(x, y):][:len(dst)] {
		dst[i] = colour{luma, cb[(x+i)>>shift], cr[(x+i)>>shift]}
	}
}

// at returns a pixel, or the nearest one to a point outside the picture.
func (p *picture) at(x, y int) colour {
	var c [1]colour
	p.row(c[:], max(0, min(x, p.bounds.Max.X-1)), max(0, min(y, p.bounds.Max.Y-1)))
	return c[0]
}

// shrink calls use with each row of an area, averaged over squares of factor
// pixels a side. The row is reused.
func (p *picture) shrink(area image.Rectangle, factor int, use func(row []colour)) {
	width := area.Dx() / factor
	in, out, sums := make([]colour, width*factor), make([]colour, width), make([]uint64, width)
	// One sum holds all three channels, and multiplying stands in for dividing.
	const lane, mask = 21, 1<<21 - 1
	share := uint64(1<<32/uint64(factor*factor) + 1)
	for y := area.Min.Y; y+factor <= area.Max.Y; y += factor {
		if factor == 1 {
			p.row(out, area.Min.X, y)
			use(out)
			continue
		}
		clear(sums)
		for dy := range factor {
			p.row(in, area.Min.X, y+dy)
			for dx := range factor {
				for i := range sums {
					c := in[i*factor+dx]
					sums[i] += uint64(c.y) | uint64(c.cb)<<lane | uint64(c.cr)<<(2*lane)
				}
			}
		}
		for i, s := range sums {
			out[i] = colour{uint8(s & mask * share >> 32), uint8(s >> lane & mask * share >> 32), uint8(s >> (2 * lane) * share >> 32)}
		}
		use(out)
	}
}
