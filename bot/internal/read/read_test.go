package read

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"sudokubot/parser/source"
)

const puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

func TestScanReportsAFailureAfterTheBoardsBeforeIt(t *testing.T) {
	file := io.MultiReader(strings.NewReader(strings.Repeat(puzzle+"\n", 5000)), iotest.ErrReader(errors.New("disk on fire")))
	items := slices.Collect(Scan(t.Context(), file))
	last := items[len(items)-1]
	if items[0].Err != nil || !last.failedWith(CannotOpen) || !strings.Contains(last.Err.Message, "disk on fire") {
		t.Errorf("got %d items, ending in %v", len(items), last.Err)
	}
}

func TestNamedVariants(t *testing.T) {
	for words, want := range map[string]string{
		"Finished today's anti-knight, is it right?": "anti-knight",
		"AntiKnight + antiking":                      "anti-knight, anti-king",
		"the knight’s move one":                      "anti-knight",
		"my Killer":                                  "killer cages",
		"Sudoku X from Monday":                       "diagonal",
		"das Thermo-Sudoku":                          "thermometers",
		"今日のキラー数独":                                   "killer cages",
		"моё диагональное судоку":                    "diagonal",

		"is this right?": "",
		"I narrowed it down, thinking of an X-wing":      "",
		"I used a skyscraper and a naked quad":           "",
		"a painkiller, and foggy weather":                "",
		"from https://example.com/killer/1 <:arrow:123>": "",
	} {
		for _, text := range []string{words + "\n" + puzzle, puzzle + "\n\n" + words} {
			if got := source.Join(namedVariants(text, Text(text))); got != want {
				t.Errorf("%q names %q, want %q", text, got, want)
			}
		}
	}
}
