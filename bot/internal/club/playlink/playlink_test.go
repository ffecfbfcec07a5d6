package playlink

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/render"
	"sudokubot/parser"
	"sudokubot/validator"
)

func TestALinkReadsBackAsItsPuzzle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{4, 6, 9, 16}).Draw(t, "size")
		rules, err := validator.Classic(size)
		if err == nil && rapid.Bool().Draw(t, "jigsaw") {
			labels := make([]int, size*size)
			for i := range labels {
				labels[i] = (i + 1) % len(labels) / size // each region is a row, shifted by one cell
			}
			rules, err = rules.WithRegions(labels)
		}
		if err != nil {
			t.Fatal(err)
		}
		rules = rules.With(validator.Extras(rapid.IntRange(0, 15).Draw(t, "extras")))
		puzzle, err := validator.NewBoard(rules, "1"+strings.Repeat(".", size*size-1))
		if err != nil {
			t.Fatal(err)
		}
		for cell := range rules.Cells() {
			if digit := rapid.IntRange(-size, size).Draw(t, "digit"); digit > 0 {
				puzzle = puzzle.WithDigit(cell, digit)
			}
		}

		got, err := parser.Parse(To(puzzle))
		if err != nil || render.Plain(render.Grid{Board: got}) != render.Plain(render.Grid{Board: puzzle}) {
			t.Fatalf("%s\nreads as %v, %v", To(puzzle), got, err)
		}
	})
}

// The wanted values come from lz-string itself, but for its padding.
func TestCompressAgreesWithLZString(t *testing.T) {
	for text, want := range map[string]string{
		"a":           "IZA=",
		"aaaaaaaaaa":  "IY1o",
		"abababcabcd": "IYI1oY0gTI==",
		`{"size":4,"grid":[[{},{"value":1,"given":true}]]}`: "N4IgzglgXgpiBcAWANCA5gJwgEwQbT2AF9lQA3AQwBsBXOeARlTQjJgDsEAXDOogXX5EgA==",
	} {
		if got := compress(text); got != strings.ReplaceAll(want, "=", "A") {
			t.Errorf("compress(%q) = %s, want %s", text, got, want)
		}
	}
}
