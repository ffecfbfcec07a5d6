package decode

import (
	"bytes"
	"image/color"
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
