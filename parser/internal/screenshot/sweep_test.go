package screenshot

import (
	"bytes"
	"flag"
	"image"
	"image/jpeg"
	"testing"
)

var sweepSize = flag.Int("apps", 80, "how many random apps to read")

// randomScreenshot draws a random game in a random app, and may shrink it and spoil it as JPEG.
func randomScreenshot(t testing.TB, seed int) (image.Image, game) {
	d := newDice(seed)
	a, g := d.app(), d.game()
	var img image.Image = a.draw(g).RGBA
	if smallest := 300 / float64(a.extent().Dy()); d.oneIn(3) && smallest < 1 {
		img = resized(img, d.between(smallest, (1+smallest)/2))
	}
	if d.oneIn(2) {
		img = must(jpeg.Decode(bytes.NewReader(asJPEG(t, img, 55+d.IntN(40)))))
	}
	return img, g
}

func TestReadsRandomApps(t *testing.T) {
	skipIfShort(t)
	apps := *sweepSize
	var exact, unsure, missed, withGivens int
	for seed := range apps {
		img, g := randomScreenshot(t, seed)
		got, err := readImage(t.Context(), img)
		switch {
		case err != nil:
			missed++
		case len(misread(got, g.board)) > 0:
			t.Errorf("seed %d: misread %v", seed, misread(got, g.board))
		case len(got.Unsure) > 0:
			unsure++
		default:
			exact++
		}
		if p, ok := got.Board.Puzzle(); ok {
			withGivens++
			if p.String() != g.givens {
				t.Errorf("seed %d: givens are %v, want %s", seed, p, g.givens)
			}
		}
	}
	t.Logf("of %d boards: %d exact (%d with givens), %d with unsure cells, %d not found", apps, exact, withGivens, unsure, missed)
	if exact < apps*9/10 {
		t.Error("want at least 90% exact")
	}
}

// notClassic turns a random app into one that shows some other grid of digits.
var notClassic = map[string]func(*app){
	"no boxes": func(a *app) {
		a.region, a.thick = func(row, col int) int { return 0 }, a.thin
	},
	"jigsaw": func(a *app) {
		const regions = "000111222" + "001111222" + "000014422" + "333414525" + "333444555" + "363474555" + "366777788" + "666778888" + "666778888"
		a.region, a.box = func(row, col int) int { return int(regions[row*size+col]) }, image.Pt(99, 99)
	},
	"4x4":   func(a *app) { a.resize(2, 2) },
	"6x6":   func(a *app) { a.resize(3, 2) },
	"8x8":   func(a *app) { a.resize(4, 2) },
	"10x10": func(a *app) { a.resize(5, 2) },
	"12x12": func(a *app) { a.resize(4, 3) },
	"16x16": func(a *app) { a.resize(4, 4) },
}

// resize gives the app boxes of another shape, and a screen to fit.
func (a *app) resize(cols, rows int) {
	before := a.extent().Size()
	a.side, a.box = cols*rows, image.Pt(cols, rows)
	a.region = func(row, col int) int { return row/rows*(2*a.side+1) + col/cols }
	a.screen = a.screen.Add(a.extent().Size()).Sub(before)
}

func TestOtherGridsAreNoBoards(t *testing.T) {
	skipIfShort(t)
	apps := *sweepSize / 20
	for name, change := range notClassic {
		for seed := range apps {
			d := newDice(seed)
			a := d.app()
			change(&a)
			board := make([]byte, a.side*a.side)
			for i := range board {
				board[i] = "123456789......."[d.IntN(16)]
			}
			if got, err := readImage(t.Context(), a.draw(game{board: string(board)}).RGBA); err == nil {
				t.Errorf("%s, seed %d: read as %v", name, seed, got.Board)
			}
		}
	}
}
