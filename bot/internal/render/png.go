package render

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sync"

	"sudokubot/bot/internal/render/internal/flat"
)

// An encoder holds the buffers for one picture at a time.
type encoder struct {
	scanlines  []byte
	packed     []byte
	compressor flat.Compressor
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// canvas returns a blank bitmap laid out as PNG scanlines: each row follows a
// zero byte, which says that the row is not filtered.
func (e *encoder) canvas(width, height int) *bitmap {
	stride := 1 + width/2
	e.scanlines = slices.Grow(e.scanlines[:0], stride*height)[:stride*height]
	clear(e.scanlines)
	return &bitmap{width, height, stride, e.scanlines[1:]}
}

// overhead is the size of a file without its pixels.
const overhead = 117

// encode returns the PNG file of the canvas. It takes much longer, to save a
// quarter, if the file would be over budget bytes.
func (e *encoder) encode(canvas *bitmap, budget int) []byte {
	const bitDepth, indexedColor = 4, 3
	header := binary.BigEndian.AppendUint32(nil, uint32(canvas.width))
	header = binary.BigEndian.AppendUint32(header, uint32(canvas.height))
	header = append(header, bitDepth, indexedColor, 0, 0, 0)
	colors := make([]byte, 0, 3*len(palette))
	for _, c := range palette {
		colors = append(colors, c.R, c.G, c.B)
	}
	e.packed = e.compressor.Append(e.packed[:0], e.scanlines, canvas.stride)
	if len(e.packed)+overhead > budget {
		e.packed = compressHard(e.scanlines)
	}

	file := append(make([]byte, 0, len(e.packed)+overhead), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", colors)
	file = appendChunk(file, "IDAT", e.packed)
	return appendChunk(file, "IEND", nil)
}

func compressHard(data []byte) []byte {
	var packed bytes.Buffer
	z := must(zlib.NewWriterLevel(&packed, zlib.BestCompression))
	// Writing to memory cannot fail.
	_, _ = z.Write(data)
	_ = z.Close()
	return packed.Bytes()
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
