package glyph

import (
	"encoding/binary"
	"image"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goitalic"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

func describeText(t *testing.T, ttf []byte, size float64, text string) *Shape {
	t.Helper()
	parsed, err := opentype.Parse(ttf)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	ink := image.NewGray(image.Rect(0, 0, 200, 100))
	d := font.Drawer{Dst: ink, Src: image.White, Face: face, Dot: fixed.P(10, 80)}
	b, _ := d.BoundString(text)
	d.DrawString(text)
	return Describe(ink, image.Rect(b.Min.X.Round(), b.Min.Y.Round(), b.Max.X.Round(), b.Max.Y.Round()), Nudge{})
}

// The Go fonts are not among those that the network was trained on.
func TestClassifiesUnseenFonts(t *testing.T) {
	want := map[string]Class{"X": Cross, "A": Other, "K": Other, "?": Other, "147": Marks}
	for digit := Class(1); digit <= 9; digit++ {
		want[string(rune('0'+digit))] = digit
	}
	for name, ttf := range map[string][]byte{"regular": goregular.TTF, "bold": gobold.TTF, "italic": goitalic.TTF, "mono": gomono.TTF} {
		for _, size := range []float64{16, 30, 70} {
			for text, class := range want {
				if got, odds := Classify(describeText(t, ttf, size, text)); got != class {
					t.Errorf("%q in %s at %v: class %d (%.2f), want %d", text, name, size, got, odds, class)
				}
			}
		}
	}
}

func TestDistanceFollowsShapeNotSize(t *testing.T) {
	three := describeText(t, goregular.TTF, 30, "3")
	larger := three.Distance(describeText(t, goregular.TTF, 70, "3"))
	eight := three.Distance(describeText(t, goregular.TTF, 30, "8"))
	if larger*2 > eight {
		t.Errorf("a 3 is %.3f from a larger 3 and %.3f from an 8", larger, eight)
	}
}

func TestWeightsAreSmallAndFit(t *testing.T) {
	if want := binary.Size(new(Network)); len(weights) != want || want >= 300_000 {
		t.Errorf("weights.bin has %d bytes and the network %d; want them equal and under 300 KB", len(weights), want)
	}
}
