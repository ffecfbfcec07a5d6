package decode

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"iter"
)

// maxScans bounds the passes over a JPEG, each of which can cost a few
// bytes to write and a whole image to decode. Encoders write about ten.
const maxScans = 64

// JPEG's markers.
const (
	baselineFrame    = 0xc0
	progressiveFrame = 0xc2
	firstRestart     = 0xd0
	startOfImage     = 0xd8
	endOfImage       = 0xd9
	startOfScan      = 0xda
)

// segments yields a JPEG's markers and their parameters, up to the end of its image, after which
// phones append previews and videos. It skips stray bytes, as image/jpeg does.
func segments(data []byte) iter.Seq2[byte, []byte] {
	return func(yield func(byte, []byte) bool) {
		for {
			at := bytes.IndexByte(data, 0xff)
			if at < 0 || at+4 > len(data) || data[at+1] == endOfImage {
				return
			}
			data = data[at+1:]
			marker := data[0]
			if marker == 0 || marker == 0xff || marker >= firstRestart && marker <= startOfImage {
				continue
			}
			end := 1 + int(binary.BigEndian.Uint16(data[1:]))
			if end < 3 || end > len(data) || !yield(marker, data[3:end]) {
				return
			}
			data = data[end:]
		}
	}
}

// jpegCost is pngCost for JPEG.
func jpegCost(data []byte, model color.Model) (cost float64) {
	const (
		componentsAt = 6 // in a frame's header; each has an id, its sampling and a table
		coefficient  = 4 // a progressive file's are all kept until the end
		converted    = 4 // RGB and CMYK files are copied to another image
	)
	for marker, body := range segments(data) {
		if marker < baselineFrame || marker > progressiveFrame {
			continue
		}
		var samples, most float64
		for at := componentsAt + 1; at < len(body); at += 3 {
			blocks := float64(body[at]>>4) * float64(body[at]&15)
			samples, most = samples+blocks, max(most, blocks)
		}
		if marker == progressiveFrame {
			samples *= 1 + coefficient
		}
		cost = max(cost, samples/max(1, most))
	}
	if model == color.RGBAModel || model == color.CMYKModel {
		cost += converted
	}
	return cost
}

// hasTooManyScans reports whether a JPEG has more than maxScans.
func hasTooManyScans(data []byte) bool {
	scans := 0
	for marker := range segments(data) {
		if marker == startOfScan {
			scans++
		}
	}
	return scans > maxScans
}
