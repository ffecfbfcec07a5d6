package picture

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"slices"
	"strings"
	"testing"

	"sudokubot/validator"
)

var (
	sweepSize = flag.Int("sweep", 4, "how many random pictures of each kind to read")
	firstSeed = flag.Int("first", 0, "the seed of the first of them")
)

// A tally counts how some boards were read.
type tally struct{ boards, exact, fewUnsure, manyUnsure, notRead, misread, withGivens, withCandidates int }

// add counts a reading, and fails the test if it has a wrong cell that is not flagged.
func (s *tally) add(t *testing.T, name string, got Reading, err error, want string) {
	t.Helper()
	s.boards++
	if _, known := got.Board.Puzzle(); known {
		s.withGivens++
	}
	if len(got.Marks.Candidates) > 0 {
		s.withCandidates++
	}
	switch {
	case err != nil:
		s.notRead++
	case len(misread(got, want)) > 0:
		s.misread++
		t.Errorf("%s: misread %v", name, misread(got, want))
	case len(got.Unsure) > 3:
		s.manyUnsure++
	case len(got.Unsure) > 0:
		s.fewUnsure++
	default:
		s.exact++
	}
}

func (s tally) String() string {
	return fmt.Sprintf("%d boards: %d exact, %d with 1 to 3 unsure cells, %d with more, %d not read, %d misread; %d with givens, %d with candidates",
		s.boards, s.exact, s.fewUnsure, s.manyUnsure, s.notRead, s.misread, s.withGivens, s.withCandidates)
}

// compress may shrink a screenshot, and may save it as JPEG.
func (r random) compress(t testing.TB, a app, g game) image.Image {
	var img image.Image = a.draw(g).RGBA
	if smallest := 33 / float64(a.cell.Y); r.oneIn(3) && smallest < 1 {
		img = resized(img, r.between(smallest, (1+smallest)/2))
	}
	if r.oneIn(2) {
		img = must(jpeg.Decode(bytes.NewReader(asJPEG(t, img, 55+r.IntN(40)))))
	}
	return img
}

// randomPictures makes each kind of picture, and says what share must have at most so many unsure cells.
var randomPictures = map[string]struct {
	draw      func(t testing.TB, r random) (image.Image, game)
	minShare  float64
	fewUnsure bool
}{
	"screenshots": {minShare: 0.85, draw: func(t testing.TB, r random) (image.Image, game) {
		a, g := r.app(), r.game()
		return r.compress(t, a, g), g
	}},
	"other sizes": {minShare: 0.7, draw: func(t testing.TB, r random) (image.Image, game) {
		a, box := r.app(), []image.Point{{2, 2}, {2, 2}, {3, 2}, {3, 2}, {4, 4}}[r.IntN(5)]
		if box.X == 4 {
			a.cell, a.height, a.numbers = image.Pt(40, 40), min(a.height, 0.5), r.oneIn(2)
		}
		a.resize(box.X, box.Y)
		g := r.scatter(a.side, a.side)
		return r.compress(t, a, g), g
	}},
	"candidates": {minShare: 0.85, fewUnsure: true, draw: func(t testing.TB, r random) (image.Image, game) {
		a, g := r.app(), r.game().withCandidates()
		a.marks, a.keyStep, a.keyShift = []markStyle{gridMarks, gridMarks, centreMarks}[r.IntN(3)], r.between(0.17, 0.36), r.between(-0.06, 0.06)
		a.markInk = mix(a.paper, a.markInk, r.between(0.4, 1))
		a.litMarkInk = r.of(color.RGBA{}, a.accent, red, mix(a.paper, a.accent, 0.3))
		return r.compress(t, a, g), g
	}},
	"screens": {minShare: 0.5, draw: func(_ testing.TB, r random) (image.Image, game) {
		a, g, c := r.app(), r.game(), r.screenCamera()
		return c.shoot(a.draw(g).RGBA, 1), g
	}},
	"handwriting": {minShare: 0.85, fewUnsure: true, draw: func(_ testing.TB, r random) (image.Image, game) {
		g, c := r.game(), r.camera()
		c.turn += math.Pi / 2 * float64(r.IntN(4))
		return c.shoot(paperPuzzle(r, g).RGBA, 1), g
	}},
}

// isSamePuzzle allows what a picture cannot show: on which side the copies of one highlighted
// digit are, and one selected cell. They are right digits, so the same entries are found wrong.
func isSamePuzzle(t *testing.T, got validator.Board, givens string) bool {
	want := must(validator.NewBoard(got.Rules(), givens))
	solution, solutions := must(validator.Solutions(t.Context(), want, 1))[0], must(validator.Solutions(t.Context(), got, 2))
	unlike, copies := 0, make([]int, got.Size()+1)
	for cell := range got.Rules().Cells() {
		if got.Digit(cell) != want.Digit(cell) {
			unlike++
			copies[solution.Digit(cell)]++
		}
	}
	return len(solutions) == 1 && solutions[0].String() == solution.String() && unlike <= min(got.Size(), slices.Max(copies)+1)
}

func TestReadsRandomPictures(t *testing.T) {
	slow(t)
	for name, kind := range randomPictures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var s tally
			for _, seed := range seeds(*sweepSize) {
				img, g := kind.draw(t, newRandom(seed))
				got, err := readImage(t.Context(), img)
				s.add(t, fmt.Sprint("seed ", seed), got, err, g.board)
				if p, ok := got.Board.Puzzle(); ok && g.givens != "" && !isSamePuzzle(t, p, g.givens) {
					t.Errorf("seed %d: givens are %v, want %s", seed, p, g.givens)
				}
				for _, c := range got.Marks.Candidates {
					if marks := g.marks[c.Cell.Row*9+c.Cell.Col]; marks == "" || strings.Trim(marks, fmt.Sprint(c.Digits)) != "" {
						t.Errorf("seed %d: the candidates of %v are %v, want %s", seed, c.Cell, c.Digits, marks)
					}
				}
			}
			t.Log(s)
			good := s.exact
			if kind.fewUnsure {
				good += s.fewUnsure
			}
			if float64(good) < kind.minShare*float64(s.boards) {
				t.Errorf("want at least %.0f%%", 100*kind.minShare)
			}
		})
	}
}

// otherGrids turns a random app into one that shows a grid which is not read.
var otherGrids = map[string]func(*app){
	"no boxes": func(a *app) {
		a.region, a.thick = func(row, col int) int { return 0 }, a.thin
	},
	"jigsaw": func(a *app) {
		const regions = "000111222" + "001111222" + "000014422" + "333414525" + "333444555" + "363474555" + "366777788" + "666778888" + "666778888"
		a.region, a.box = func(row, col int) int { return int(regions[row*9+col]) }, image.Pt(99, 99)
	},
	"6x6 cages": func(a *app) {
		const cages = "001122" + "034452" + "334556" + "778896" + "7aa896" + "bbacc6"
		a.resize(3, 2)
		a.region, a.box = func(row, col int) int { return int(cages[row*6+col]) }, image.Pt(99, 99)
	},
	"8x8":   func(a *app) { a.resize(4, 2) },
	"10x10": func(a *app) { a.resize(5, 2) },
	"12x12": func(a *app) { a.resize(4, 3) },
}

// seeds returns n from the first. Unless -first asks for fresh ones, it adds those that have shown a fault.
func seeds(n int, faulty ...int) []int {
	if *firstSeed > 0 {
		faulty = nil
	}
	for i := range n {
		faulty = append(faulty, *firstSeed+i)
	}
	return slices.Compact(slices.Sorted(slices.Values(faulty)))
}

func TestOtherGridsAreNoBoards(t *testing.T) {
	slow(t)
	faulty := map[string][]int{"8x8": {206}, "10x10": {618}, "12x12": {30, 42, 43, 44, 202, 618}}
	for name, change := range otherGrids {
		for _, seed := range seeds(max(1, *sweepSize/10), faulty[name]...) {
			r := newRandom(seed)
			a := r.app()
			change(&a)
			var img image.Image = a.draw(r.scatter(a.side, min(a.side, 9))).RGBA
			if seed%2 == 1 {
				img = r.camera().shoot(img, seed)
			}
			if got, err := readImage(t.Context(), img); err == nil {
				t.Errorf("%s, seed %d: read as %v", name, seed, got.Board)
			}
		}
	}
}

func TestBlurLosesNoDigitSilently(t *testing.T) {
	slow(t)
	var s tally
	for _, seed := range seeds(*sweepSize, 4, 40, 149, 302, 310, 323, 380, 422, 1093, 1187, 1195, 5642, 5952, 6258, 10396, 20160, 20531, 20899, 30274) {
		r := newRandom(seed)
		a, g := r.app(), r.game()
		scale := r.between(7, 20) / float64(a.cell.Y)
		got, err := readImage(t.Context(), resized(resized(a.draw(g).RGBA, scale), 1/scale))
		s.add(t, fmt.Sprint("seed ", seed), got, err, g.board)
	}
	t.Log(s)
}
