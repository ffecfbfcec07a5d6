package picture

import (
	"image/color"
	"strconv"
	"strings"
	"testing"

	"sudokubot/parser/internal/picture/locate"
	"sudokubot/validator"
)

func TestAPuzzleMakesAFewDigitsReadable(t *testing.T) {
	slow(t)
	givens := "5" + strings.Repeat(".", 80)
	g := game{board: givens[:40] + "7" + givens[41:], givens: givens}
	img := plainApp(56).draw(g).RGBA
	puzzleOf := func(cells string) *locate.Puzzle {
		return &locate.Puzzle{Board: must(validator.NewBoard(validator.Rules{}, cells))}
	}
	got := must(readPuzzle(t.Context(), img, puzzleOf(givens)))
	if wantExact(t, got, g.board); got.OtherPuzzle || !got.Board.Given(place(0)) || got.Board.Given(place(40)) {
		t.Errorf("got %+v", got)
	}
	if got, _ := readPuzzle(t.Context(), img, puzzleOf(puzzle)); !got.OtherPuzzle {
		t.Error("took the picture for another puzzle's")
	}
}

func TestReadsDigitsOnAColourAsBrightAsTheyAre(t *testing.T) {
	slow(t)
	a := plainApp(56)
	c := a.draw(game{board: puzzle, givens: puzzle})
	for i := range underway {
		if x, y := centre(a.area(i)); underway[i] != puzzle[i] {
			c.line(x-28, y, x+28, y, 16, color.RGBA{170, 60, 20, 255})
			c.text(underway[i:i+1], regular, x, y, a.height*56, blue)
		}
	}
	wantExact(t, mustRead(t, c.RGBA), underway)
}

func TestReadsDigitsAFifthOfACellHigh(t *testing.T) {
	slow(t)
	a := plainApp(80)
	a.height, a.marks, a.markScale = 0.2, gridMarks, 0.85
	wantExact(t, mustRead(t, a.draw(inProgress.withCandidates()).RGBA), underway)
}

func TestOneEntryIsToldFromTheGivens(t *testing.T) {
	slow(t)
	g := game{board: "531" + puzzle[3:], givens: puzzle, selected: 2}
	for name, change := range map[string]func(*app){
		"by colour": func(a *app) { a.selection = tinted },
		"by shade":  func(a *app) { a.entryInk, a.givenPlate, a.highlight = black, shadedCell, true },
	} {
		a := plainApp(48)
		change(&a)
		if got, _ := mustRead(t, a.draw(g).RGBA).Board.Puzzle(); got.String() != puzzle {
			t.Errorf("%s: the givens are %v", name, got)
		}
	}
}

func TestTheNamesOfColumnsAreNoClues(t *testing.T) {
	slow(t)
	for name, test := range map[string]struct {
		figure func(col int) string
		clues  bool
	}{
		"numbers": {func(col int) string { return strconv.Itoa(col + 1) }, false},
		"letters": {func(col int) string { return string(rune('A' + col)) }, false},
		"sums":    {func(col int) string { return strconv.Itoa(col*7%23 + 5) }, true},
	} {
		a := plainApp(56)
		a.origin.Y, a.screen.Y = 80, a.screen.Y+60
		c := a.draw(game{board: solution, givens: solution})
		for col := range 9 {
			x, y := centre(a.area(col))
			c.text(test.figure(col), regular, x, y-56, 18, black)
		}
		if got := mustRead(t, c.RGBA); got.HasClues != test.clues {
			t.Errorf("%s: HasClues is %v", name, got.HasClues)
		}
	}
}

func TestAStrokeOffCentreIsNoOne(t *testing.T) {
	slow(t)
	const blank = 3
	a := plainApp(56)
	c := a.draw(inProgress)
	x, y := centre(a.area(blank))
	c.text("1", regular, x, y+11, a.height*56*0.9, color.RGBA{0, 150, 60, 255})
	if got := mustRead(t, c.RGBA); got.Board.Digit(place(blank)) != 0 {
		t.Errorf("read %v", got.Board)
	}
}
