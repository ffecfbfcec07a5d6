package render

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"sudokubot/validator"
)

// An rgbaSurface is a part of a full-colour picture, painted a pixel at a time.
type rgbaSurface struct {
	picture *image.RGBA
	area    image.Rectangle
}

func (s rgbaSurface) size() image.Point { return s.area.Size() }

func (s rgbaSurface) fill(background shade) {
	for y := s.area.Min.Y; y < s.area.Max.Y; y++ {
		for x := s.area.Min.X; x < s.area.Max.X; x++ {
			s.picture.SetRGBA(x, y, palette[background])
		}
	}
}

func (s rgbaSurface) cover(mask *image.Alpha, ink shade) {
	const untouched = shade(len(palette))
	for y := range s.area.Dy() {
		for x := range s.area.Dx() {
			if result := blend(untouched, ink, mask.AlphaAt(x, y).A); result != untouched {
				s.picture.SetRGBA(s.area.Min.X+x, s.area.Min.Y+y, palette[result])
			}
		}
	}
}

// drawSlowly paints every part afresh, with no tiles and no packed pixels.
func drawSlowly(g Grid) *image.RGBA {
	a, s := annotate(g), sheets[g.Board.Size()]
	picture := image.NewRGBA(image.Rect(0, 0, s.side(), s.side()))
	part := func(at image.Point, width, height int) rgbaSurface {
		return rgbaSurface{picture, image.Rect(at.X, at.Y, at.X+width, at.Y+height)}
	}
	rgbaSurface{picture, picture.Rect}.fill(paper)
	for i := range s.size {
		above, left := s.labelCorners(i)
		paintLabel(part(above, labelSide, labelSide), i)
		paintLabel(part(left, labelSide, labelSide), i)
	}
	looks := cellLooks(&a)
	for c := range g.Board.Rules().Cells() {
		corner := s.corner(c.Row, c.Col)
		paintCell(part(corner, s.pitch, s.pitch), looks[c.Row][c.Col])
		part(corner, s.pitch, thinLine).fill(lightGrey)
		part(corner, thinLine, s.pitch).fill(lightGrey)
	}
	region := func(row, col int) int {
		if min(row, col) < 0 || max(row, col) == s.size {
			return -1
		}
		return g.Board.Rules().Region(validator.Cell{Row: row, Col: col})
	}
	for row := range s.size + 1 {
		for col := range s.size + 1 {
			start := s.corner(row, col).Sub(image.Pt(thickLine/2, thickLine/2))
			if region(row, col) != region(row-1, col) {
				part(start, s.pitch+thickLine, thickLine).fill(black)
			}
			if region(row, col) != region(row, col-1) {
				part(start, thickLine, s.pitch+thickLine).fill(black)
			}
		}
	}
	return picture
}

func decode(t *testing.T, file []byte) image.Image {
	t.Helper()
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func TestPNGMatchesTheSlowDrawing(t *testing.T) {
	grids := map[string]Grid{"costliest": costliest(), "unsure": samples()["unsure"]}
	if !testing.Short() {
		maps.Copy(grids, samples())
		r := rand.New(rand.NewPCG(2, 3))
		for _, size := range []int{4, 6, 9, 16} {
			grids[fmt.Sprint("random ", size)] = randomGrid(r, size)
		}
	}
	for name, g := range grids {
		got, want := decode(t, PNG(g)).(*image.Paletted), drawSlowly(g)
		if got.Rect != want.Rect {
			t.Fatalf("%s: the picture is %v, want %v", name, got.Rect, want.Rect)
		}
		for i, index := range got.Pix {
			if x, y := i%got.Stride, i/got.Stride; got.Palette[index].(color.RGBA) != want.RGBAAt(x, y) {
				t.Fatalf("%s: pixel %d,%d is %v, want %v", name, x, y, got.Palette[index], want.RGBAAt(x, y))
			}
		}
	}
}

func TestEachMarkShowsInItsCell(t *testing.T) {
	tests := []struct {
		sample   string
		row, col int
		has, not shade
	}{
		{"invalid", 1, 1, red, yellow},
		{"invalid", 9, 1, pink, red},   // in the column
		{"invalid", 2, 2, pink, red},   // in the box
		{"invalid", 1, 5, black, pink}, // in neither
		{"wrong", 1, 4, purple, red},
		{"wrong", 1, 3, blue, darkGrey},
		{"wrong", 1, 2, darkGrey, blue},
		{"unsure", 1, 2, yellow, pink},
		{"diagonal", 2, 2, lightBlue, pink},
		{"diagonal", 2, 3, paper, lightBlue},
		{"size4", 3, 2, pink, red}, // on the diagonal
		{"jigsaw", 6, 2, pink, red},
	}
	for _, test := range tests {
		g := samples()[test.sample]
		s, picture := sheets[g.Board.Size()], decode(t, PNG(g)).(*image.Paletted)
		corner := s.corner(test.row-1, test.col-1)
		var seen [len(palette)]bool
		for y := thickLine; y < s.pitch-thickLine; y++ {
			for x := thickLine; x < s.pitch-thickLine; x++ {
				seen[picture.ColorIndexAt(corner.X+x, corner.Y+y)] = true
			}
		}
		if !seen[test.has] || seen[test.not] {
			t.Errorf("%+v: the cell's shades are %v", test, seen)
		}
	}
}

// costliest is the largest picture that a hill-climbing search found.
func costliest() Grid {
	const (
		digits  = "978389266428572963868324897987263399798286841665789394598698272846933569256838996"
		kinds   = "gwwweewewwegwgwwggewwwwgeewegwgwgewgwwewggwgwewwgeewewwgwgwggwwewwegwgwwwwegwwgwg" // given, wrong, entry
		regions = "efhfigcdaiccadcfhfdcaegidigchfefafehhbacaddebichidbbfhgiigbegebedfgiahbgbbadegcha"
	)
	g := Grid{Board: withRegions(newBoard(9, validator.Diagonals, digits), regions)}
	givens := g.Board
	for i, kind := range kinds {
		c := validator.Cell{Row: i / 9, Col: i % 9}
		if kind != 'g' {
			givens = givens.WithDigit(c, 0)
		}
		if kind == 'w' {
			g.Wrong = append(g.Wrong, c)
		}
	}
	g.Board = must(g.Board.WithGivens(givens))
	return g
}

func TestPNGIsSmall(t *testing.T) {
	rounds := 300
	if testing.Short() {
		rounds = 20
	}
	r := rand.New(rand.NewPCG(3, 4))
	grids := []Grid{costliest()}
	for range rounds {
		grids = append(grids, randomGrid(r, 9))
	}
	for _, g := range grids {
		if len(PNG(g)) > 20_000 {
			t.Fatalf("%d bytes for\n%s", len(PNG(g)), Text(g))
		}
	}
}

func TestPNGIsSafeForConcurrentUse(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 5))
	var wg sync.WaitGroup
	for _, size := range []int{4, 6, 6, 9, 9, 9, 16, 16} {
		g := randomGrid(r, size)
		wg.Go(func() {
			first := PNG(g)
			for range 3 {
				if !bytes.Equal(PNG(g), first) {
					t.Error("one grid gave two pictures")
				}
			}
		})
	}
	wg.Wait()
}

func BenchmarkPNG(b *testing.B) {
	for _, name := range []string{"invalid", "solved", "equal", "jigsaw", "size4", "size16"} {
		g := samples()[name]
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			size := len(PNG(g))
			for b.Loop() {
				PNG(g)
			}
			b.ReportMetric(float64(size), "file-bytes")
		})
	}
}

// BenchmarkPNGAgainstRGBA takes turns with the usual way, so that both meet the
// same load. The second ratio leaves the usual way's drawing out.
func BenchmarkPNGAgainstRGBA(b *testing.B) {
	const repeats = 50
	g := samples()["invalid"]
	PNG(g)
	var drawing, encoding, ours time.Duration
	timed := func(total *time.Duration, work func()) {
		start := time.Now()
		work()
		*total += time.Since(start)
	}
	for b.Loop() {
		var picture *image.RGBA
		timed(&drawing, func() { picture = drawSlowly(g) })
		timed(&encoding, func() { png.Encode(new(bytes.Buffer), picture) })
		for range repeats {
			timed(&ours, func() { PNG(g) })
		}
	}
	b.ReportMetric(float64(ours)/repeats/float64(b.N), "ns/op")
	b.ReportMetric(repeats*float64(drawing+encoding)/float64(ours), "times-as-fast")
	b.ReportMetric(repeats*float64(encoding)/float64(ours), "times-as-fast-as-encode")
}

func BenchmarkText(b *testing.B) {
	g := samples()["invalid"]
	b.ReportAllocs()
	for b.Loop() {
		Text(g)
	}
}
