package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/decode"
)

func checkResult(t *testing.T, got Reading, err error) {
	known := []error{nil, cells.ErrNoBoard, cells.ErrIllegible, decode.ErrDamaged, decode.ErrTooManyPixels}
	if !slices.Contains(known, err) && !errors.As(err, new(decode.UnsupportedError)) {
		t.Errorf("an error of no known kind: %v", err)
	}
	for _, cell := range got.Unsure {
		if got.Board.Digit(cell) != 0 {
			t.Errorf("%v is unsure but not blank", cell)
		}
	}
}

// FuzzRead tries damaged files.
func FuzzRead(f *testing.F) {
	board := plainApp(14).draw(inProgress).RGBA
	f.Add(asPNG(f, board))
	f.Add(asJPEG(f, board, 50))
	f.Add([]byte("RIFF\x14\x00\x00\x00WEBPVP8L\x08\x00\x00\x00\x2f\x27\xc0\x09\x00\x88\x88\x08"))
	f.Fuzz(func(t *testing.T, file []byte) {
		got, err := Read(t.Context(), bytes.NewReader(file), nil)
		checkResult(t, got, err)
	})
}

// FuzzPicture tries odd pictures, which changes to a compressed file seldom
// make: a board of any proportions, cropped, painted on, and maybe photographed.
func FuzzPicture(f *testing.F) {
	f.Add(uint8(20), uint8(20), uint8(0), int8(0), []byte{})
	f.Add(uint8(3), uint8(9), uint8(8), int8(20), []byte{40, 40, 30, 30, 0, 90, 10, 2, 200, 128})
	f.Fuzz(func(t *testing.T, width, height, crop uint8, turn int8, paint []byte) {
		a := plainApp(8 + int(height%40))
		a.cell.X, a.origin = 8+int(width%40), image.Pt(4-int(crop%16), 4-int(crop/16))
		a.screen = a.extent().Max.Add(a.origin)
		c := a.draw(inProgress)
		for ; len(paint) >= 5; paint = paint[5:] {
			corner := image.Pt(int(paint[0])*a.screen.X/256, int(paint[1])*a.screen.Y/256)
			c.fill(image.Rect(0, 0, int(paint[2]), int(paint[3])).Add(corner), color.RGBA{paint[4], paint[4], paint[4] * 3, 255})
		}
		var img image.Image = c.RGBA
		if turn != 0 {
			img = camera{turn: float64(turn) / 40, lean: float64(turn%8) / 20}.shoot(img, 1)
		}
		got, err := readImage(t.Context(), img)
		checkResult(t, got, err)
	})
}
