package infer

import (
	"math"

	"sudokubot/parser/source"
)

// The "hues" of colours that have none, and of a word that fits any colour.
const (
	noHue  = -1
	anyHue = -2
)

// hues has the angle on the colour wheel for each word.
var hues = func() map[string]float64 {
	all := map[string]float64{}
	for words, hue := range map[string]float64{
		"grey black white": noHue, "shaded": anyHue, "red": 0, "orange peach brown": 28, "yellow gold golden": 52, "green": 105,
		"teal turquoise cyan": 175, "blue": 210, "lavender": 265, "purple violet": 285, "magenta": 300, "pink": 320,
	} {
		for _, word := range stems(words) {
			all[word] = hue
		}
	}
	return all
}()

// farHue is the distance from which a word no longer fits a colour.
const farHue = 55

func hueOf(colour source.Colour) float64 {
	c := colour.NRGBA()
	r, g, b := float64(c.R), float64(c.G), float64(c.B)
	if max(r, g, b)-min(r, g, b) < 20 {
		return noHue
	}
	return math.Mod(math.Atan2(math.Sqrt(3)*(g-b), 2*r-g-b)*180/math.Pi+360, 360)
}

// hues returns those that the statement names.
func (st *statement) hues() (named []float64) {
	for _, word := range st.words {
		if hue, ok := hues[word]; ok && hue != anyHue {
			named = append(named, hue)
		}
	}
	return named
}

// distance says how badly the statement's colour fits. One with no colour fits all, but only just.
func (st *statement) distance(colour source.Colour) float64 {
	best, wanted, drawn := float64(farHue), st.hues(), hueOf(colour)
	if wanted == nil {
		best--
		if usual, ok := hues[stem(choose(st.matches(isDutch), "orange", st.colour))]; ok && usual != anyHue {
			wanted = []float64{usual}
		}
	}
	for _, hue := range wanted {
		if gap := math.Abs(hue - drawn); (hue == noHue) == (drawn == noHue) {
			best = min(best, gap, 360-gap)
		}
	}
	return best
}

func isWhite(colour source.Colour) bool {
	c := colour.NRGBA()
	return colour == 0 || min(c.R, c.G, c.B) >= 0xf8
}

func isDark(colour source.Colour) bool {
	c := colour.NRGBA()
	return colour != 0 && max(c.R, c.G, c.B) < 0x70
}
