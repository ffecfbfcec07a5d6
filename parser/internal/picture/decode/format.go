package decode

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

// A format is a kind of image file. One that cannot be read has only a name.
type format struct {
	name         string
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(io.Reader) (image.Image, error)
	cost         func(data []byte, model color.Model) float64 // bytes for each pixel
	maxPixels    int
	failure      error
}

const (
	maxScreenPixels = 16_000_000 // a 5K screen has 14.7 million
	maxCameraPixels = 66_000_000 // phones save up to 64 million within MaxBytes
)

// IsImage reports whether a file is an image, given its first 32 bytes or all
// of a shorter one. It is true also for formats that [Use] refuses, such as GIF
// and HEIC, and never for text.
func IsImage(head []byte) bool {
	_, ok := sniff(head)
	return ok
}

func sniff(head []byte) (format, bool) {
	at := func(offset int, magic ...string) bool {
		return slices.ContainsFunc(magic, func(m string) bool {
			return len(head) >= offset && bytes.HasPrefix(head[offset:], []byte(m))
		})
	}
	// Some magic numbers are plain letters, with which a text could start too.
	notText := slices.ContainsFunc(head[:min(len(head), 32)], func(b byte) bool { return b < '\t' })
	switch {
	case at(0, "\x89PNG\r\n\x1a\n"):
		return format{"PNG", png.DecodeConfig, png.Decode, pngCost, maxScreenPixels, ErrDamaged}, true
	case at(0, "\xff\xd8\xff"):
		return format{"JPEG", jpeg.DecodeConfig, jpeg.Decode, jpegCost, maxCameraPixels, ErrJPEG}, true
	case at(0, "RIFF") && at(8, "WEBP") && notText:
		return format{"WebP", webp.DecodeConfig, webp.Decode, webpCost, maxScreenPixels, ErrDamaged}, true
	case at(0, "GIF87a", "GIF89a") && notText:
		return format{name: "GIF"}, true
	case at(0, "\x00\x00") && at(4, "ftypavif", "ftypavis"):
		return format{name: "AVIF"}, true
	case at(0, "\x00\x00") && at(4, "ftyphei", "ftyphev", "ftypmif1", "ftypmsf1"):
		return format{name: "HEIC"}, true
	case at(0, "BM") && at(15, "\x00\x00\x00"):
		return format{name: "BMP"}, true
	case at(0, "II*\x00", "MM\x00*"):
		return format{name: "TIFF"}, true
	case at(0, "\xff\x0a", "\x00\x00\x00\x0cJXL "):
		return format{name: "JPEG XL"}, true
	}
	return format{}, false
}

// pngCost returns the most bytes that decoding allocates for each pixel.
func pngCost(data []byte, model color.Model) float64 {
	const depthAt, interlaceAt = 24, 28 // in the header, which comes first
	cost := 4.0                         // even grey takes this much, if one shade is transparent
	if _, indexed := model.(color.Palette); indexed {
		cost = 1
	} else if data[depthAt] == 16 {
		cost = 8
	}
	if data[interlaceAt] != 0 {
		cost *= 2 // each pass is decoded apart and then copied
	}
	return cost
}

// webpCost is pngCost for WebP.
func webpCost(data []byte, _ color.Model) float64 {
	const lossy, lossless = 2, 6 // lossless: 4, and 2 more if it unpacks a palette
	hasAlpha := false
	for at := uint64(12); at+8 <= uint64(len(data)); {
		switch string(data[at : at+4]) {
		case "VP8 ":
			if hasAlpha {
				return lossy + lossless + 1
			}
			return lossy
		case "VP8L":
			return lossless
		case "ALPH":
			hasAlpha = true
		}
		size := uint64(binary.LittleEndian.Uint32(data[at+4:]))
		at += 8 + size + size%2
	}
	return lossy + lossless + 1
}
