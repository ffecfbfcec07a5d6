package flat

import (
	"encoding/binary"
	"math/bits"
)

// The limits of a copy.
const (
	minLength   = 3
	maxLength   = 256 // of 258: whole words, and no special case to encode
	maxDistance = 32 << 10
)

const (
	hashBits = 12
	// worthCopying is the length from which a copy is shorter than its bytes.
	worthCopying = 4
	// longEnough is the length at which the search for a longer copy stops.
	longEnough = 32
)

// A matcher splits data into literal bytes and copies of earlier data.
type matcher struct {
	block block
	// Where a token last began with the same four, or eight, bytes.
	short, long [1 << hashBits]int32
}

func (m *matcher) tokenize(data []byte, stride int) {
	m.block.reset()
	clear(m.short[:])
	clear(m.long[:])
	at := 0
	for at+8 <= len(data) {
		word := load(data, at)
		short, long := &m.short[hash(word<<32)], &m.long[hash(word)]
		length, distance := 0, 0
		for _, d := range [...]int{stride, at - int(*long), at - int(*short), 1} {
			if uint(d-1) >= uint(min(at, maxDistance)) {
				continue
			}
			n := bits.TrailingZeros64(word^load(data, at-d)) / 8
			if n == 8 && d != distance {
				n = copyLength(data, at, d)
			}
			if n > length {
				length, distance = n, d
			}
			if n >= longEnough {
				break
			}
		}
		*short, *long = int32(at), int32(at)
		if length < worthCopying {
			m.block.addLiteral(data[at])
			at++
			continue
		}
		m.block.addCopy(length, distance)
		at += length
	}
	for _, b := range data[at:] {
		m.block.addLiteral(b)
	}
}

func load(data []byte, at int) uint64 { return binary.LittleEndian.Uint64(data[at : at+8]) }

func hash(word uint64) uint64 { return word * 0x9e3779b97f4a7c15 >> (64 - hashBits) }

// copyLength counts the bytes from at that equal those distance earlier, when
// the first eight are known to. It compares whole words only.
func copyLength(data []byte, at, distance int) int {
	length, limit := 8, min(maxLength, len(data)-at)&^7
	for ; length < limit; length += 8 {
		if diff := load(data, at+length) ^ load(data, at+length-distance); diff != 0 {
			return length + bits.TrailingZeros64(diff)/8
		}
	}
	return length
}
