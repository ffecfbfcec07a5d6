package flat

import (
	"bytes"
	"compress/zlib"
	"hash/adler32"
	"io"
	"math/rand/v2"
	"testing"
)

func roundTrip(t *testing.T, c *Compressor, data []byte, stride int) {
	t.Helper()
	packed := bytes.NewReader(c.Append(nil, data, stride))
	r, err := zlib.NewReader(packed)
	if err != nil {
		t.Fatal(err)
	}
	got, err := io.ReadAll(r)
	if err != nil || !bytes.Equal(got, data) || packed.Len() > 0 {
		t.Fatalf("%d bytes came back as %d, with %d left over: %v", len(data), len(got), packed.Len(), err)
	}
}

// patchwork is made of noise, runs, and copies from near and from too far.
func patchwork(r *rand.Rand, size int) []byte {
	data := []byte{0}
	for len(data) < size {
		length, distance := r.IntN(1<<r.IntN(11)), 1+r.IntN(min(len(data), 1<<r.IntN(17)))
		for range length {
			data = append(data, data[len(data)-distance])
		}
		for range r.IntN(4) {
			data = append(data, byte(r.Uint32()))
		}
	}
	return data[:size]
}

func TestZlibReadsItBack(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var c Compressor
	for size := range 300 {
		roundTrip(t, &c, patchwork(r, size), r.IntN(20))
		roundTrip(t, &c, make([]byte, size), 1)
	}
	for _, stride := range []int{0, 1, 300, maxDistance, maxDistance + 1} {
		roundTrip(t, &c, patchwork(r, 200_000), stride)
	}
}

func TestChecksumCannotOverflow(t *testing.T) {
	data := bytes.Repeat([]byte{0xff}, 1<<20+127)
	if got, want := checksum(data), adler32.Checksum(data); got != want {
		t.Errorf("checksum = %x, want %x", got, want)
	}
}

// Fibonacci counts make the deepest tree there is.
func TestCodesAreCompleteAndNotTooWide(t *testing.T) {
	counts := []int{1, 1}
	for n := 2; n < distanceSymbols; n++ {
		counts = append(counts, counts[n-1]+counts[n-2])
	}
	codes := make([]code, len(counts))
	buildCodes(codes, counts)
	space := 0
	for symbol, c := range codes {
		if c.width < 1 || c.width > maxCodeWidth {
			t.Fatalf("symbol %d is %d bits wide", symbol, c.width)
		}
		space += 1 << (maxCodeWidth - c.width)
	}
	if space != 1<<maxCodeWidth {
		t.Errorf("the codes fill %d of %d", space, 1<<maxCodeWidth)
	}
}

func FuzzAppend(f *testing.F) {
	f.Add(patchwork(rand.New(rand.NewPCG(3, 4)), 2000), 40)
	f.Fuzz(func(t *testing.T, data []byte, stride int) { roundTrip(t, new(Compressor), data, stride) })
}
