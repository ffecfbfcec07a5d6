package screenshot

import (
	"image/color"
	"slices"
)

// A colour is a brightness and two colour differences, as in JPEG.
type colour struct{ y, cb, cr uint8 }

func fromRGB(r, g, b uint8) colour {
	y, cb, cr := color.RGBToYCbCr(r, g, b)
	return colour{y, cb, cr}
}

// contrast is how well c shows on other, from 0 to 255. Hue counts for little,
// because JPEG and WebP smear it.
func (c colour) contrast(other colour) uint8 {
	return uint8(min(255, apart(c.y, other.y)+c.hueDistance(other)/4))
}

// distance is how different two flat areas look.
func (c colour) distance(other colour) int {
	return apart(c.y, other.y) + c.hueDistance(other)
}

func (c colour) hueDistance(other colour) int {
	return apart(c.cb, other.cb) + apart(c.cr, other.cr)
}

func apart(a, b uint8) int { return abs(int(a) - int(b)) }

// A blend averages colours.
type blend struct{ y, cb, cr, n uint32 }

func (b *blend) add(c colour) {
	b.y += uint32(c.y)
	b.cb += uint32(c.cb)
	b.cr += uint32(c.cr)
	b.n++
}

func (b blend) colour() colour {
	n := max(b.n, 1)
	return colour{uint8((b.y + n/2) / n), uint8((b.cb + n/2) / n), uint8((b.cr + n/2) / n)}
}

// commonest returns the colour that most of the samples are close to.
func commonest(samples []colour) colour {
	const spread = 4
	var counts [256 + 2*spread]int
	for _, c := range samples {
		for i := range 2*spread + 1 {
			counts[int(c.y)+i] += 2*spread - abs(i-spread)
		}
	}
	y := slices.Index(counts[:], slices.Max(counts[:])) - spread
	var b blend
	for _, c := range samples {
		if abs(int(c.y)-y) <= spread {
			b.add(c)
		}
	}
	return b.colour()
}
