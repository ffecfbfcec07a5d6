package render

import "image"

// A bitmap holds two pixels in each byte, the left one in the high bits, as a
// 4-bit PNG does. Its width is even.
type bitmap struct {
	width, height int
	stride        int // bytes from one row to the next
	pix           []byte
}

func newBitmap(width, height int) *bitmap {
	return &bitmap{width, height, width / 2, make([]byte, width/2*height)}
}

func (b *bitmap) size() image.Point { return image.Pt(b.width, b.height) }

func (b *bitmap) fill(s shade) { b.fillRect(image.Rectangle{Max: b.size()}, s) }

func (b *bitmap) cover(mask *image.Alpha, ink shade) {
	for y := range b.height {
		for x := range b.width {
			pair, shift := &b.pix[y*b.stride+x/2], 4*(1-x%2)
			s := blend(*pair>>shift&0xf, ink, mask.AlphaAt(x, y).A)
			*pair = *pair&^(0xf<<shift) | s<<shift
		}
	}
}

// fillRect fills a rectangle whose left and right edges are even.
func (b *bitmap) fillRect(r image.Rectangle, s shade) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := b.pix[y*b.stride:][r.Min.X/2 : r.Max.X/2]
		for i := range row {
			row[i] = s<<4 | s
		}
	}
}

// paste copies a tile to a place whose x is even.
func (b *bitmap) paste(at image.Point, tile *bitmap) {
	for y := range tile.height {
		copy(b.pix[(at.Y+y)*b.stride+at.X/2:], tile.pix[y*tile.stride:][:tile.stride])
	}
}
