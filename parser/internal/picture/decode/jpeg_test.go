package decode

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"
)

// readSample returns a drawing of 75x53 pixels, as libjpeg-turbo's cjpeg saves it.
func readSample(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name+".jpg"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestJPEGCost(t *testing.T) {
	for name, want := range map[string]float64{
		"baseline-420": 1.5, "baseline-422-restarts": 2, "progressive-420": 7.5, "progressive-444-restarts": 15, "progressive-grey": 5,
	} {
		data := readSample(t, name)
		if got := jpegCost(data, color.YCbCrModel); got != want {
			t.Errorf("%s: %v bytes for each pixel, want %v", name, got, want)
		}
		if err := Use(t.Context(), bytes.NewReader(data), ignore); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLargeJPEGComesShrunk(t *testing.T) {
	if testing.Short() {
		t.Skip("encodes 9 million pixels")
	}
	// The sides are odd, and the bottom right quarter has another colour.
	full := image.NewYCbCr(image.Rect(0, 0, 3003, 3007), image.YCbCrSubsampleRatio444)
	for i := range full.Y {
		full.Y[i], full.Cb[i], full.Cr[i] = 200, 128, 128
		if i%full.YStride > 1500 && i/full.YStride > 1500 {
			full.Y[i], full.Cb[i] = 80, 160
		}
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, full, &jpeg.Options{Quality: 100}); err != nil {
		t.Fatal(err)
	}
	err := Use(t.Context(), &file, func(img image.Image) error {
		if size := img.Bounds().Size(); size != image.Pt(1501, 1503) {
			t.Errorf("size %v", size)
		}
		for _, p := range []image.Point{{0, 0}, {730, 770}, {770, 730}, {770, 770}, {1500, 1502}} {
			if got, want := img.At(p.X, p.Y), full.At(2*p.X, 2*p.Y); got != want {
				t.Errorf("%v is %v, want %v", p, got, want)
			}
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
