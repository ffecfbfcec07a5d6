package render

import (
	"image"
)

// A bitmap is a picture in the colours of the palette, laid out as a 4-bit PNG
// is. Each row is a zero byte, which says that it is not filtered, and then two
// pixels in each byte, the left one in the high bits.
type bitmap struct {
	area image.Rectangle // its left and right edges are even
	rows []byte
}

// newBitmap returns a bitmap in the first colour of the palette.
func newBitmap(area image.Rectangle) *bitmap {
	b := &bitmap{area: area}
	b.rows = make([]byte, b.stride()*area.Dy())
	return b
}

// toBitmap gives each pixel of a picture the nearest colour of the palette.
func toBitmap(picture *image.RGBA) *bitmap {
	b := newBitmap(picture.Rect)
	for y := b.area.Min.Y; y < b.area.Max.Y; y++ {
		for x := b.area.Min.X; x < b.area.Max.X; x++ {
			b.set(x, y, byte(palette.Index(picture.RGBAAt(x, y))))
		}
	}
	return b
}

func (b *bitmap) stride() int { return 1 + b.area.Dx()/2 }

// offset returns the index of the byte that holds a pixel.
func (b *bitmap) offset(x, y int) int { return (y-b.area.Min.Y)*b.stride() + 1 + (x-b.area.Min.X)/2 }

// shift returns the place of a pixel's bits in its byte.
func shift(x int) int { return 4 * (1 - x&1) }

func (b *bitmap) at(x, y int) byte { return b.rows[b.offset(x, y)] >> shift(x) & 0xf }

func (b *bitmap) set(x, y int, index byte) {
	pair := &b.rows[b.offset(x, y)]
	*pair = *pair&^(0xf<<shift(x)) | index<<shift(x)
}

// paste copies a tile to a place whose x is even.
func (b *bitmap) paste(at image.Point, tile *bitmap) {
	to, stride, tileStride := b.offset(at.X, at.Y), b.stride(), tile.stride()
	for from := 0; from < len(tile.rows); from, to = from+tileStride, to+stride {
		copy(b.rows[to:], tile.rows[from+1:from+tileStride])
	}
}

// fillRects fills rectangles whose left and right edges are even.
func (b *bitmap) fillRects(rects []image.Rectangle, ink ink) {
	pair := byte(palette.Index(ink)) * 0x11
	for _, r := range rects {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			row := b.rows[b.offset(r.Min.X, y):][:r.Dx()/2]
			for i := range row {
				row[i] = pair
			}
		}
	}
}

// fillBehind fills a mask where the bitmap has only background, so that digits stay in front.
func (b *bitmap) fillBehind(mask *image.Alpha, ink ink) {
	index, lastBackground := byte(palette.Index(ink)), byte(palette.Index(lightGrey))
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			if mask.AlphaAt(x, y).A >= 0x80 && b.at(x, y) <= lastBackground {
				b.set(x, y, index)
			}
		}
	}
}
