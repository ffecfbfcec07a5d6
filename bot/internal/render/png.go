package render

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"sync"
)

// An encoder holds the buffers for one picture at a time.
type encoder struct {
	scanlines []byte
	packed    bytes.Buffer
	z         *zlib.Writer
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

// encode returns the PNG file of the canvas.
func (e *encoder) encode(canvas *bitmap) []byte {
	const bitDepth, indexedColor = 4, 3
	header := binary.BigEndian.AppendUint32(nil, uint32(canvas.width))
	header = binary.BigEndian.AppendUint32(header, uint32(canvas.height))
	header = append(header, bitDepth, indexedColor, 0, 0, 0)
	colors := make([]byte, 0, 3*len(palette))
	for _, c := range palette {
		colors = append(colors, c.R, c.G, c.B)
	}
	e.packed.Reset()
	if e.z == nil {
		e.z = must(zlib.NewWriterLevel(&e.packed, 2))
	}
	e.z.Reset(&e.packed)
	e.z.Write(e.scanlines)
	e.z.Close()
	data := e.packed.Bytes()

	file := append(make([]byte, 0, len(data)+128), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "PLTE", colors)
	file = appendChunk(file, "IDAT", data)
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
