package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/boardtest"
	"sudokubot/validator"
)

func decode(file []byte) image.Image { return must(png.Decode(bytes.NewReader(file))) }

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("painting many pictures is slow under the race detector")
	}
}

// distance returns the largest difference in red, green or blue, from 0 to 255.
func distance(a, b color.Color) int {
	x, y := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	diff := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
	return max(diff(x.R, y.R), diff(x.G, y.G), diff(x.B, y.B))
}

func TestTilesMatchTheWholePainting(t *testing.T) {
	skipIfShort(t)
	const maxDistance = 96 // sixteen colours can only come near the edges' shades
	grids := samples()
	delete(grids, "killer")
	for seed := range 4 {
		grids[fmt.Sprint("seed ", seed)] = Grid{Board: boardtest.Board(boardtest.Rules().Example(seed)).Example(seed)}
	}
	for name, g := range grids {
		got, want := decode(PNG(g)), paintWhole(annotate(g), pitchFor(g.Board.Size(), plainGridSide, minPlainPitch))
		if got.Bounds().Size() != want.Rect.Size() {
			t.Fatalf("%s: the picture is %v, want %v", name, got.Bounds(), want.Rect)
		}
		for i := range want.Rect.Dx() * want.Rect.Dy() {
			x, y := i%want.Rect.Dx(), i/want.Rect.Dx()
			if a, b := got.At(x, y), want.At(want.Rect.Min.X+x, want.Rect.Min.Y+y); distance(a, b) > maxDistance {
				t.Fatalf("%s: pixel %d,%d is %v, want %v", name, x, y, a, b)
			}
		}
	}
}

// inksIn returns the colours inside a cell, whose row and column count from 1.
func inksIn(g Grid, row, col int) map[ink]bool {
	picture, pitch := decode(PNG(g)), pitchFor(g.Board.Size(), plainGridSide, minPlainPitch)
	if len(g.Board.Rules().ClueKinds()) > 0 || g.Drawing != nil {
		pitch = pitchFor(g.Board.Size(), clueGridSide, minCluePitch)
	}
	at := image.Pt(col-1, row-1).Mul(pitch).Add(image.Pt(1, 1).Mul(labelMargin + thickLine/2))
	inks := map[ink]bool{}
	for y := thickLine; y < pitch-thickLine; y++ {
		for x := thickLine; x < pitch-thickLine; x++ {
			inks[color.NRGBAModel.Convert(picture.At(at.X+x, at.Y+y)).(ink)] = true
		}
	}
	return inks
}

func TestEachMarkShowsInItsCell(t *testing.T) {
	skipIfShort(t)
	tests := []struct {
		sample   string
		row, col int
		has, not ink
	}{
		{"invalid", 1, 1, red, yellow},
		{"invalid", 9, 1, pink, red},    // in the column
		{"invalid", 2, 2, pink, red},    // in the box
		{"invalid", 1, 3, pink, white},  // in the box too
		{"invalid", 1, 6, white, pink},  // in neither
		{"many", 1, 1, red, yellow},     // too many groups to tint
		{"many", 1, 3, lightRed, pink},  // between the two 5s
		{"many", 1, 9, white, lightRed}, // in their row, past them
		{"killer", 1, 1, red, yellow},
		{"killer", 1, 5, black, red},
		{"wrong", 1, 4, purple, red},
		{"wrong", 2, 2, purple, red}, // eliminated
		{"wrong", 1, 3, blue, black},
		{"wrong", 1, 2, black, blue},
		{"unsure", 1, 2, yellow, pink},
		{"diagonal", 2, 2, lightBlue, pink},
		{"diagonal", 2, 3, white, lightBlue},
		{"size4", 3, 2, pink, red}, // on the diagonal
		{"jigsaw", 6, 2, pink, red},
	}
	for _, test := range tests {
		if inks := inksIn(samples()[test.sample], test.row, test.col); !inks[test.has] || inks[test.not] {
			t.Errorf("%+v: the cell has the first ink: %v; the second: %v", test, inks[test.has], inks[test.not])
		}
	}
}

func TestEveryKindOfClueHasItsOwnDrawing(t *testing.T) {
	skipIfShort(t)
	seen := map[string]validator.ClueKind{}
	for _, kind := range boardtest.ClueKinds {
		draw, listed := clueDrawings[kind]
		if !listed {
			t.Errorf("%s has no entry", kind)
		}
		if draw == nil {
			continue
		}
		const pitch = 24
		empty := newBoard(6, 0, "")
		clues := rapid.SliceOfN(boardtest.Clue(empty.Rules(), kind), 4, 4).Example(1)
		a := annotate(Grid{Board: withClues(empty, clues...)})
		clue := a.board.Rules().Clues()[0] // an indexer's kind follows its direction
		pixels := string(paintWhole(a, pitch).Pix)
		if other, same := seen[pixels]; same && other != clue.Kind {
			t.Errorf("%s looks like %s", kind, other)
		}
		seen[pixels] = clue.Kind

		a.violations = []validator.Violation{{Clue: clue}}
		d := drawing{pitch: pitch}
		if d.addClues(a); !slices.ContainsFunc(d.fills, func(f fill) bool { return f.layer == badgeLayer }) {
			t.Errorf("a broken %s has no badge", kind)
		}
	}
}

func TestAnyCluesCanBeDrawn(t *testing.T) {
	skipIfShort(t)
	for seed := range 40 {
		rules := boardtest.RulesWithClues().Example(seed)
		const pitch = 12
		picture := paintWhole(annotate(Grid{Board: boardtest.Board(rules).Example(seed)}), pitch)
		if grid := image.Rect(0, 0, rules.Size()*pitch, rules.Size()*pitch); !grid.In(picture.Rect) || picture.Rect.Dx() > 3*grid.Dx() {
			t.Errorf("the picture is %v for a grid of %v with %v", picture.Rect, grid, rules.Clues())
		}
	}
}

func TestPNGIsSafeForConcurrentUse(t *testing.T) {
	var wg sync.WaitGroup
	for _, name := range []string{"invalid", "invalid", "many", "size4", "killer"} {
		g := samples()[name]
		wg.Go(func() {
			if first := PNG(g); !bytes.Equal(PNG(g), first) {
				t.Error("one grid gave two pictures")
			}
		})
	}
	wg.Wait()
}

// crowded has clues of ten cells, on lines that cross the largest board.
func crowded(count int) Grid {
	clues := make([]validator.Clue, count)
	kinds := []validator.ClueKind{validator.Thermo, validator.Arrow, validator.Whisper, validator.Renban, validator.Killer}
	for i := range clues {
		clues[i].Kind = kinds[i%len(kinds)]
		for j := range 10 {
			clues[i].Cells = append(clues[i].Cells, validator.Cell{Row: (j%2*8 + i/16) % 16, Col: (i + 7*j) % 16})
		}
	}
	return Grid{Board: withClues(newBoard(16, 0, ""), clues...)}
}

func TestTooManyCluesAreNotDrawn(t *testing.T) {
	few, many := crowded(maxCrowded), crowded(validator.MaxClues)
	width := func(g Grid) int {
		config, err := png.DecodeConfig(bytes.NewReader(PNG(g)))
		if err != nil {
			t.Fatal(err)
		}
		return config.Width
	}
	if plain := width(Grid{Board: newBoard(16, 0, "")}); width(few) == plain || width(many) != plain {
		t.Errorf("the pictures are %d and %d pixels wide, and a plain one %d", width(few), width(many), plain)
	}
}

// maxCrowded is about as many of those clues as are drawn.
const maxCrowded = maxDrawnLength / 80

func BenchmarkPNG(b *testing.B) {
	grids := samples()
	grids["crowded"] = crowded(maxCrowded)
	for _, name := range []string{"invalid", "many", "solved", "size16", "killer", "crowded"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			size := len(PNG(grids[name]))
			for b.Loop() {
				PNG(grids[name])
			}
			b.ReportMetric(float64(size), "file-bytes")
		})
	}
}

// BenchmarkPNGAgainstRGBA compares tiles with painting the same picture whole.
// The two take turns, so that both meet the same load.
func BenchmarkPNGAgainstRGBA(b *testing.B) {
	const repeats = 20
	g := samples()["invalid"]
	PNG(g)
	var whole, tiled time.Duration
	for b.Loop() {
		start := time.Now()
		png.Encode(new(bytes.Buffer), paintWhole(annotate(g), pitchFor(9, plainGridSide, minPlainPitch)))
		whole += time.Since(start)
		start = time.Now()
		for range repeats {
			PNG(g)
		}
		tiled += time.Since(start)
	}
	b.ReportMetric(float64(tiled)/repeats/float64(b.N), "ns/op")
	b.ReportMetric(repeats*float64(whole)/float64(tiled), "times-as-fast")
}

func BenchmarkText(b *testing.B) {
	g := samples()["invalid"]
	b.ReportAllocs()
	for b.Loop() {
		Text(g)
	}
}
