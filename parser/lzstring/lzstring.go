// Package lzstring packs and unpacks text as the JavaScript library lz-string does.
// That is how the links of f-puzzles, SudokuPad and SudokuMaker hold a puzzle.
package lzstring

import (
	"encoding/base64"
	"math/bits"
	"unicode/utf16"
)

// The codes of lz-string that are not entries of its dictionary.
const (
	narrowCode = 0 // an 8-bit character follows
	wideCode   = 1 // a 16-bit character follows
	endCode    = 2
	firstEntry = 3
)

// A phrase is an entry of the dictionary, or 0 for none, and one more character.
type phrase struct {
	prefix int
	last   uint16
}

// Compress is lz-string's compressToBase64, padded with zero bits instead of "=".
// It is LZW over UTF-16 whose dictionary starts empty: a character is spelled
// out the first time.
func Compress(text string) string {
	var out bitWriter
	entries := map[phrase]int{}
	nextCode := func() int { return firstEntry + len(entries) }
	previous := 0
	for rest := utf16.Encode([]rune(text)); len(rest) > 0; {
		width, first := bits.Len(uint(nextCode())), rest[0]
		rest = rest[1:]
		code, known := entries[phrase{0, first}]
		if !known {
			code = nextCode()
			entries[phrase{0, first}] = code
		}
		if previous != 0 {
			entries[phrase{previous, first}] = nextCode()
		}
		switch {
		case known:
			for len(rest) > 0 && entries[phrase{code, rest[0]}] != 0 {
				code, rest = entries[phrase{code, rest[0]}], rest[1:]
			}
			out.write(code, width)
		case first < 1<<8:
			out.write(narrowCode, width)
			out.write(int(first), 8)
		default:
			out.write(wideCode, width)
			out.write(int(first), 16)
		}
		previous = code
	}
	out.write(endCode, bits.Len(uint(nextCode())))
	// Whole groups of three bytes need no padding, and lose no bits to a reader that ignores it.
	return base64.StdEncoding.EncodeToString(append(out.bytes, make([]byte, (3-len(out.bytes)%3)%3)...))
}

// A bitWriter takes each value low bit first, and fills each byte high bit first.
type bitWriter struct {
	bytes []byte
	count int
}

func (w *bitWriter) write(value, width int) {
	for bit := range width {
		if w.count%8 == 0 {
			w.bytes = append(w.bytes, 0)
		}
		w.bytes[w.count/8] |= byte(value>>bit&1) << (7 - w.count%8)
		w.count++
	}
}
