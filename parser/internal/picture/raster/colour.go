package raster

import (
	"image/color"
	"slices"
)

// A Colour is a brightness and two colour differences, as in JPEG.
type Colour struct{ Y, Cb, Cr uint8 }

// FromRGB converts a colour.
func FromRGB(r, g, b uint8) Colour {
	y, cb, cr := color.RGBToYCbCr(r, g, b)
	return Colour{y, cb, cr}
}

// Contrast is how well c shows on other, from 0 to 255. Hue counts for little,
// because JPEG and WebP smear it.
func (c Colour) Contrast(other Colour) int {
	return min(255, c.BrightnessDistance(other)+c.HueDistance(other)/4)
}

// Distance is how different two flat areas look.
func (c Colour) Distance(other Colour) int { return c.BrightnessDistance(other) + c.HueDistance(other) }

// BrightnessDistance is the part of Distance that a grey picture keeps.
func (c Colour) BrightnessDistance(other Colour) int { return difference(c.Y, other.Y) }

// HueDistance is the part of Distance that a grey picture loses.
func (c Colour) HueDistance(other Colour) int {
	return difference(c.Cb, other.Cb) + difference(c.Cr, other.Cr)
}

func difference(a, b uint8) int { return int(max(a, b) - min(a, b)) }

// Mean returns the average of some colours.
func Mean(colours []Colour) Colour {
	var y, cb, cr int
	for _, c := range colours {
		y, cb, cr = y+int(c.Y), cb+int(c.Cb), cr+int(c.Cr)
	}
	n := max(len(colours), 1)
	return Colour{uint8((y + n/2) / n), uint8((cb + n/2) / n), uint8((cr + n/2) / n)}
}

// Commonest returns the colour that most of the samples are close to.
func Commonest(samples []Colour) Colour {
	const same = 8
	var best, near []Colour
	for i := 0; i < len(samples) && len(best) <= len(samples)/2; i += 3 {
		near = slices.DeleteFunc(append(near[:0], samples...), func(c Colour) bool { return c.Distance(samples[i]) > same })
		if len(near) > len(best) {
			best, near = near, best
		}
	}
	return Mean(best)
}
