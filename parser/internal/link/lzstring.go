package link

import (
	"math/bits"
	"strings"
	"unicode/utf8"
)

// The codes of lz-string that are not in its dictionary.
const (
	lzNarrowLiteral = iota // an 8-bit character follows
	lzWideLiteral          // a 16-bit character follows
	lzEnd
	lzFirstEntry
)

// unpackLZ reads an object that was packed by lz-string's compressToBase64.
func unpackLZ(packed string) (value, error) {
	if len(packed) > maxPacked {
		return "", ErrTooLarge
	}
	text, err := decompressLZ(unescape(packed))
	if err != nil {
		return "", err
	}
	return parseObject(text)
}

// A span is a dictionary entry, as a place in the output so far.
type span struct{ start, length int32 }

// decompressLZ undoes lz-string, a kind of LZW. No title is ever shown, so each
// character beyond ASCII becomes a question mark.
func decompressLZ(packed string) (string, error) {
	in := bitReader{text: packed}
	var out []byte
	dictionary := make([]span, lzFirstEntry, 1024)
	var pending span // the last output and the byte after it: the next entry
	for width := 2; len(out) <= maxUnpacked; width = bits.Len(uint(len(dictionary))) {
		code, start := in.read(width), int32(len(out))
		switch {
		case in.failed || code > len(dictionary):
			return "", errDamaged
		case code == lzEnd:
			return string(out), nil
		case code == lzNarrowLiteral || code == lzWideLiteral:
			out = append(out, asciiOnly(in.read(8<<code)))
			dictionary = append(dictionary, span{start, 1})
		case code < len(dictionary):
			out = dictionary[code].appendTo(out)
		case start > 0:
			out = pending.appendTo(out)
		default:
			return "", errDamaged
		}
		if start > 0 {
			dictionary = append(dictionary, pending)
		}
		pending = span{start, int32(len(out)) - start + 1}
	}
	return "", ErrTooLarge
}

// appendTo copies in two steps, as a pending entry ends with its own first byte.
func (s span) appendTo(out []byte) []byte {
	out = append(out, out[s.start])
	return append(out, out[s.start+1:s.start+s.length]...)
}

func asciiOnly(character int) byte {
	if character >= utf8.RuneSelf {
		return '?'
	}
	return byte(character)
}

// A bitReader takes six bits from each base64 character, the high one first.
type bitReader struct {
	text   string
	group  int
	left   int  // bits of group not yet read
	failed bool // the text ran out, or is not base64
}

// read returns a number that is written with its low bit first.
func (r *bitReader) read(width int) (n int) {
	for i := range width {
		if r.left == 0 {
			if r.text == "" || base64Value(r.text[0]) < 0 {
				r.failed = true
				return 0
			}
			r.group, r.left, r.text = base64Value(r.text[0]), 6, r.text[1:]
		}
		r.left--
		n |= r.group >> r.left & 1 << i
	}
	return n
}

func base64Value(symbol byte) int {
	switch symbol {
	case ' ': // a + that was taken for a space
		symbol = '+'
	case '-': // lz-string's alphabet for URLs
		symbol = '/'
	}
	return strings.IndexByte(upperCase+lowerCase+digits+"+/", symbol)
}
