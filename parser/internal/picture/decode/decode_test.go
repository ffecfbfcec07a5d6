package decode

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
	"strings"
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
		"53..7....6..195":              false,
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
	for name, test := range map[string]struct {
		file []byte
		fits bool
	}{
		"5K PNG":                        {pngHeader(5120, 2880, 8, 0), true},
		"4K 16-bit PNG":                 {pngHeader(3840, 2160, 16, 0), true},
		"tablet 16-bit PNG":             {pngHeader(2064, 2752, 16, 0), true},
		"5K JPEG":                       {jpegHeader(5120, 2880, baselineFrame, 0x11), true},
		"4K progressive JPEG":           {jpegHeader(3840, 2160, progressiveFrame, 0x22), true},
		"64-megapixel JPEG":             {jpegHeader(9248, 6936, baselineFrame, 0x22), true},
		"50-megapixel JPEG in 4:2:2":    {jpegHeader(8160, 6144, baselineFrame, 0x21), true},
		"12-megapixel progressive JPEG": {jpegHeader(4032, 3024, progressiveFrame, 0x22), true},
		"50-megapixel progressive JPEG": {jpegHeader(8160, 6144, progressiveFrame, 0x22), false},
		"the same behind stray bytes":   {slices.Insert(jpegHeader(8160, 6144, progressiveFrame, 0x22), 20, 0xff, 0xff), false},
		"5K lossless WebP":              {webpHeader(5120, 2880), true},
		"5K 16-bit PNG":                 {pngHeader(5120, 2880, 16, 0), false},
		"5K interlaced PNG":             {pngHeader(5120, 2880, 8, 1), false},
		"huge PNG":                      {pngHeader(60000, 60000, 8, 0), false},
		"endless ribbon":                {pngHeader(1_000_000, 2, 8, 0), false},
		"huge JPEG":                     {jpegHeader(65535, 65535, baselineFrame, 0x22), false},
		"108-megapixel JPEG":            {jpegHeader(12000, 9000, baselineFrame, 0x22), false},
		"huge WebP":                     {webpHeader(16000, 16000), false},
		"too many bytes":                {append(pngHeader(10, 10, 8, 0), make([]byte, MaxBytes)...), false},
	} {
		p, err := open(bytes.NewReader(test.file))
		tooLarge := errors.Is(err, ErrTooManyPixels) || errors.Is(err, ErrTooManyBytes)
		if test.fits && (err != nil || p.memory > memoryBudget) || !test.fits && !tooLarge {
			t.Errorf("%s: %d bytes of memory and error %v, want it to fit: %v", name, p.memory, err, test.fits)
		}
	}
}

func smallPNG(t *testing.T) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 40, 40))); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func ignore(image.Image) error { return nil }

func TestUnreadableFiles(t *testing.T) {
	whole, jpeg := string(smallPNG(t)), string(readSample(t, "baseline-420"))
	for name, test := range map[string]struct {
		file string
		want error
	}{
		"empty":           {"", ErrDamaged},
		"cut short":       {whole[:len(whole)/2], ErrDamaged},
		"GIF":             {"GIF89a\x2c\x01\x2c\x01", UnsupportedError{"GIF"}},
		"HEIC":            {"\x00\x00\x00\x18ftypheic", UnsupportedError{"HEIC"}},
		"endless scans":   {jpeg[:len(jpeg)-2] + strings.Repeat("\xff\xda\x00\x02", maxScans), ErrJPEG},
		"JPEG cut short":  {jpeg[:len(jpeg)-40], ErrJPEG},
		"arithmetic JPEG": {string(jpegHeader(40, 40, 0xc9, 0x22)), ErrJPEG},
		// A motion photo's video holds every pair of bytes, now and then.
		"scans after the end": {jpeg + strings.Repeat("\xff\xda\x00\x02", maxScans), nil},
	} {
		if err := Use(t.Context(), strings.NewReader(test.file), ignore); !errors.Is(err, test.want) {
			t.Errorf("%s: error %v, want %v", name, err, test.want)
		}
	}
}

func TestPassesOnTheReadersError(t *testing.T) {
	if err := Use(t.Context(), iotest.ErrReader(io.ErrClosedPipe), ignore); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("error %v, want the reader's", err)
	}
}

// The bot's readers wait for a core, which another call may hold.
func TestAWaitingReaderHoldsNobodyUp(t *testing.T) {
	file := smallPNG(t)
	for range 4 {
		r, w := io.Pipe()
		defer w.Close()
		go Use(t.Context(), r, ignore)
		if _, err := w.Write(file[:1]); err != nil {
			t.Fatal(err)
		}
	}
	if err := Use(t.Context(), bytes.NewReader(file), ignore); err != nil {
		t.Error(err)
	}
}

func TestWaitsForMemory(t *testing.T) {
	err := budget.Acquire(t.Context(), memoryBudget)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := Use(ctx, bytes.NewReader(smallPNG(t)), ignore); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with the budget spent: error %v, want the context's", err)
	}
	budget.Release(memoryBudget)
	if err := Use(t.Context(), bytes.NewReader(smallPNG(t)), ignore); err != nil {
		t.Errorf("with the budget free: %v", err)
	}
}
