package screenshot

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"
)

func TestIsImage(t *testing.T) {
	for head, want := range map[string]bool{
		"\x89PNG\r\n\x1a\n":            true,
		"\xff\xd8\xff\xe0":             true,
		"RIFF\x10\x20\x00\x00WEBPVP8 ": true,
		"GIF89a\x2c\x01\x2c\x01":       true,
		"\x00\x00\x00\x18ftypheic":     true,
		"\x00\x00\x00\x1cftypavif":     true,
		"BM6\x10\x0e\x00\x00\x00\x00\x006\x00\x00\x00(\x00\x00\x00": true,
		"II*\x00\x08": true,

		"":                             false,
		puzzle:                         false,
		"BMW club sudoku of the week":  false,
		"GIF89a is a format":           false,
		"RIFF in WEBP":                 false,
		"\xff\xfe5\x003\x00.\x00":      false, // UTF-16
		"RIFF\x10\x20\x00\x00WAVEfmt ": false,
		"\x00\x00\x00\x18ftypmp42":     false,
	} {
		if got := IsImage([]byte(head)); got != want {
			t.Errorf("IsImage(%q) = %v", head, got)
		}
	}
}

// pngHeader, jpegHeader and webpHeader make files that end where their pixels would begin.
func pngHeader(width, height uint32, depth, interlace byte) []byte {
	chunk := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), width), height)
	chunk = append(chunk, depth, 6, 0, 0, interlace)
	return binary.BigEndian.AppendUint32(append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), chunk...), crc32.ChecksumIEEE(chunk))
}

func jpegHeader(width, height uint16, frame, lumaSampling byte) []byte {
	file := append([]byte("\xff\xd8\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"), 0xff, frame, 0, 17, 8)
	file = binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint16(file, height), width)
	return append(file, 3, 1, lumaSampling, 0, 2, 0x11, 1, 3, 0x11, 1)
}

func webpHeader(width, height uint32) []byte {
	file := []byte("RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f")
	return append(binary.LittleEndian.AppendUint32(file, (width-1)|(height-1)<<14), 0)
}

func TestLimitsAreCheckedBeforeDecoding(t *testing.T) {
	const baseline, progressive = 0xc0, 0xc2
	for name, test := range map[string]struct {
		file []byte
		fits bool
	}{
		"5K PNG":                      {pngHeader(5120, 2880, 8, 0), true},
		"4K 16-bit PNG":               {pngHeader(3840, 2160, 16, 0), true},
		"tablet 16-bit PNG":           {pngHeader(2064, 2752, 16, 0), true},
		"5K JPEG":                     {jpegHeader(5120, 2880, baseline, 0x11), true},
		"4K progressive JPEG":         {jpegHeader(3840, 2160, progressive, 0x22), true},
		"5K lossless WebP":            {webpHeader(5120, 2880), true},
		"5K 16-bit PNG":               {pngHeader(5120, 2880, 16, 0), false},
		"5K interlaced PNG":           {pngHeader(5120, 2880, 8, 1), false},
		"huge PNG":                    {pngHeader(60000, 60000, 8, 0), false},
		"endless ribbon":              {pngHeader(1_000_000, 2, 8, 0), false},
		"huge JPEG":                   {jpegHeader(65535, 65535, baseline, 0x22), false},
		"5K progressive JPEG":         {jpegHeader(5120, 2880, progressive, 0x11), false},
		"the same behind stray bytes": {slices.Insert(jpegHeader(5120, 2880, progressive, 0x11), 20, 0xff, 0xff), false},
		"huge WebP":                   {webpHeader(16000, 16000), false},
		"too many bytes":              {append(pngHeader(10, 10, 8, 0), make([]byte, MaxBytes)...), false},
	} {
		if _, err := open(bytes.NewReader(test.file)); test.fits && err != nil || !test.fits && !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: error %v, want it to fit: %v", name, err, test.fits)
		}
	}
}

func TestUnreadableFiles(t *testing.T) {
	board := plainApp(32).draw(inProgress).RGBA
	whole := asPNG(t, board)
	for name, test := range map[string]struct{ file, says string }{
		"empty":         {"", "damaged"},
		"cut short":     {string(whole[:len(whole)/2]), "damaged"},
		"GIF":           {"GIF89a\x2c\x01\x2c\x01", "GIF"},
		"HEIC":          {"\x00\x00\x00\x18ftypheic", "HEIC"},
		"endless scans": {string(asJPEG(t, board, 80)) + strings.Repeat("\xff\xda", maxScans), "damaged"},
	} {
		_, err := Read(t.Context(), strings.NewReader(test.file))
		if !errors.Is(err, ErrUnreadable) || !strings.Contains(err.Error(), test.says) || !strings.Contains(err.Error(), "Send a PNG") {
			t.Errorf("%s: error %v, want ErrUnreadable that says %q and what to send", name, err, test.says)
		}
	}
}

func TestPassesOnTheReadersError(t *testing.T) {
	if _, err := Read(t.Context(), iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("error %v, want the reader's", err)
	}
}

func TestReadsSeveralAtOnce(t *testing.T) {
	file := asPNG(t, plainApp(32).draw(inProgress).RGBA)
	var readers sync.WaitGroup
	for range 2 * maxFiles {
		readers.Go(func() { wantExact(t, must(Read(t.Context(), bytes.NewReader(file))), underway) })
	}
	readers.Wait()
}

func TestWaitsForMemory(t *testing.T) {
	file := asPNG(t, plainApp(32).draw(inProgress).RGBA)
	release := must(reserve(t.Context(), memoryBudget))
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := Read(ctx, bytes.NewReader(file)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with the budget spent: error %v, want the context's", err)
	}
	release()
	wantExact(t, must(Read(t.Context(), bytes.NewReader(file))), underway)
}
