package playlink

import (
	"encoding/base64"
	"math/bits"
)

// The codes of lz-string that are not entries of its dictionary.
const (
	literalCode = 0 // an 8-bit character follows
	endCode     = 2
	firstEntry  = 3
)

// compress packs ASCII text as the JavaScript library lz-string does. It is
// LZW whose dictionary starts empty: a character is spelled out the first time.
func compress(text string) string {
	var out bitWriter
	var previous string
	entries := map[string]int{}
	nextCode := func() int { return firstEntry + len(entries) }
	for text != "" {
		width := bits.Len(uint(nextCode()))
		phrase := text[:1]
		fresh := entries[phrase] == 0
		if fresh {
			entries[phrase] = nextCode()
		}
		if previous != "" {
			entries[previous+phrase] = nextCode()
		}
		if fresh {
			out.write(literalCode, width)
			out.write(int(phrase[0]), 8)
		} else {
			for len(phrase) < len(text) && entries[text[:len(phrase)+1]] != 0 {
				phrase = text[:len(phrase)+1]
			}
			out.write(entries[phrase], width)
		}
		previous, text = phrase, text[len(phrase):]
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
