package lzstring

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// The packed text is lz-string's own, so that the two directions cannot share a mistake.
func TestDecompressMatchesTheOriginal(t *testing.T) {
	const text, packed = `{"size":3,"grid":[[{},{},{}],[{},{},{}],[{},{},{}]]}`, "N4IgzglgXgpiBcBmANCA5gJwgEwQbT2AF9ljSiBdZQks4qm88iiooA=="
	if got, err := Decompress(packed, 100); got != text {
		t.Errorf("Decompress = %q, %v; want %q", got, err, text)
	}
}

func TestDecompressStopsNearItsLimit(t *testing.T) {
	if got, err := Decompress(Compress(strings.Repeat("{", 100_000)), 1000); err != ErrTooLarge || len(got) > 2000 {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, text := range []string{"", "a", "aaaaaaa", "Süße 数独 🧩🧩🧩"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		Decompress(text, 1<<16) // must not panic
		if got, err := Decompress(Compress(text), len(text)); utf8.ValidString(text) && (got != text || err != nil) {
			t.Errorf("%q came back as %q, %v", text, got, err)
		}
	})
}
