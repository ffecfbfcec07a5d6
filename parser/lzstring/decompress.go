package lzstring

import (
	"errors"
	"math/bits"
	"strings"
	"unicode/utf16"
)

// The errors of [Decompress].
var (
	ErrDamaged  = errors.New("lzstring: the data is damaged")
	ErrTooLarge = errors.New("lzstring: the text is past its limit")
)

// Decompress undoes lz-string in its base64 or its URI alphabet. It stops once the
// text passes limit. With an error, it returns what it had unpacked by then.
func Decompress(packed string, limit int) (string, error) {
	units, err := decompress(packed, limit)
	return string(utf16.Decode(units)), err
}

// A span is a dictionary entry, as a place in the output so far.
type span struct{ start, length int32 }

// decompress returns UTF-16.
func decompress(packed string, limit int) ([]uint16, error) {
	in := bitReader{text: packed}
	out := make([]uint16, 0, 4*len(packed))
	dictionary := make([]span, firstEntry, firstEntry+len(packed))
	var pending span // the last output and the character after it: the next entry
	for width := 2; len(out) <= limit; width = bits.Len(uint(len(dictionary))) {
		code, start := in.read(width), int32(len(out))
		switch {
		case in.failed || code > len(dictionary):
			return out, ErrDamaged
		case code == endCode:
			return out, nil
		case code == narrowCode || code == wideCode:
			out = append(out, uint16(in.read(8<<code)))
			dictionary = append(dictionary, span{start, 1})
		case code < len(dictionary):
			out = dictionary[code].appendTo(out)
		case start > 0:
			out = pending.appendTo(out)
		default:
			return out, ErrDamaged
		}
		if start > 0 {
			dictionary = append(dictionary, pending)
		}
		pending = span{start, int32(len(out)) - start + 1}
	}
	return out, ErrTooLarge
}

// appendTo copies in two steps, as a pending entry ends with its own first character.
func (s span) appendTo(out []uint16) []uint16 {
	out = append(out, out[s.start])
	return append(out, out[s.start+1:s.start+s.length]...)
}

// A bitReader takes six bits from each base64 character, the high one first.
type bitReader struct {
	text   string
	bits   int  // taken from the text and not yet read, the next one lowest
	count  int  // of those bits
	failed bool // the text ran out, or is not base64
}

// read returns a number that is written with its low bit first.
func (r *bitReader) read(width int) int {
	for r.count < width {
		if r.text == "" || base64Values[r.text[0]] < 0 {
			r.failed = true
			return 0
		}
		r.bits |= int(bits.Reverse8(uint8(base64Values[r.text[0]]))>>2) << r.count
		r.count, r.text = r.count+6, r.text[1:]
	}
	n := r.bits & (1<<width - 1)
	r.bits, r.count = r.bits>>width, r.count-width
	return n
}

const base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// base64Values holds -1 for a byte that is not base64.
var base64Values = func() (values [256]int8) {
	for i := range values {
		values[i] = int8(strings.IndexByte(base64Alphabet, byte(i)))
	}
	values[' '] = values['+'] // a + that was taken for a space
	values['-'] = values['/'] // lz-string's URI alphabet
	return values
}()
