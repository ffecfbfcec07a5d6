// Package flat compresses pictures of flat colour to the zlib format.
//
// Compression is most of what a reply with a picture costs. compress/zlib does
// some work for every byte and needs a megabyte of tables. In a picture of a
// grid nearly every byte lies in a long copy of the row above or of an earlier
// glyph, so this package works only where a copy ends, and skips the rest eight
// bytes at a time.
package flat

import "encoding/binary"

// A Compressor holds reusable buffers. Its zero value is ready for use, by one
// goroutine at a time.
type Compressor struct {
	matcher
}

// Append appends the zlib stream of data, whose rows are stride bytes long.
// Any data comes back right; a wrong stride only makes the stream longer.
func (c *Compressor) Append(dst, data []byte, stride int) []byte {
	dst = append(dst, 0x78, 0x01) // deflate, with a window of 32 KB
	c.tokenize(data, stride)
	dst = appendBlock(dst, &c.block)
	return binary.BigEndian.AppendUint32(dst, checksum(data))
}

// checksum is Adler-32. hash/adler32 adds one byte at a time, which would take
// as long as the compression; this adds eight, in the 16-bit lanes of two words.
func checksum(data []byte) uint32 {
	const (
		modulus = 65521
		lanes   = 0x00ff00ff00ff00ff
		words   = 16 // so that no lane overflows
	)
	sum, weighted := uint64(1), uint64(0)
	for ; len(data) >= 8*words; data = data[8*words:] {
		var even, odd, earlier uint64
		for i := range words {
			word := binary.LittleEndian.Uint64(data[8*i:])
			earlier += even + odd
			even += word & lanes
			odd += word >> 8 & lanes
		}
		// A byte counts once for itself and for each byte after it.
		weighted += 8*words*sum + 8*dot(earlier, 1, 1, 1, 1) + dot(even, 8, 6, 4, 2) + dot(odd, 7, 5, 3, 1)
		sum += dot(even+odd, 1, 1, 1, 1)
		weighted %= modulus
	}
	for _, b := range data {
		sum += uint64(b)
		weighted += sum
	}
	return uint32(weighted%modulus<<16 | sum%modulus)
}

// dot adds up the four lanes of a word, lowest first, each times its weight.
func dot(word, a, b, c, d uint64) uint64 {
	return word&0xffff*a + word>>16&0xffff*b + word>>32&0xffff*c + word>>48*d
}
