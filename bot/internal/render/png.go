package render

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zlib"
)

// An encoder writes bitmaps as PNG files, and keeps its buffers for the next.
// Package png would first unpack the pixels, and then pack them one by one,
// and the standard zlib would take twice as long.
type encoder struct {
	compressed bytes.Buffer
	zlib       *zlib.Writer
}

func (e *encoder) encode(b *bitmap) []byte {
	const bitDepth, indexedColor = 4, 3
	header := binary.BigEndian.AppendUint32(nil, uint32(b.area.Dx()))
	header = binary.BigEndian.AppendUint32(header, uint32(b.area.Dy()))
	header = append(header, bitDepth, indexedColor, 0, 0, 0)
	colors := make([]byte, 0, 3*len(palette))
	for _, c := range palette {
		colors = append(colors, c.(ink).R, c.(ink).G, c.(ink).B)
	}

	if e.zlib == nil {
		e.zlib, _ = zlib.NewWriterLevel(nil, zlib.BestSpeed) // the level is valid
	}
	// Writing to memory cannot fail.
	e.compressed.Reset()
	e.zlib.Reset(&e.compressed)
	_, _ = e.zlib.Write(b.rows)
	_ = e.zlib.Close()

	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", header)
	file = appendChunk(file, "PLTE", colors)
	file = appendChunk(file, "IDAT", e.compressed.Bytes())
	return appendChunk(file, "IEND", nil)
}

func appendChunk(file []byte, kind string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, kind...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
