package render

import (
	"bufio"
	"bytes"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const green, orange source.Colour = 0x00c000ff, 0xff8000ff

func middleOf(row, col int) source.Point {
	return source.Point{Row: float64(row) - 0.5, Col: float64(col) - 0.5}
}

func colouredCell(row, col int, layer source.Layer, fill source.Colour) source.Shape {
	return source.Shape{Centre: middleOf(row, col), Layer: layer, Width: 1, Height: 1, Fill: fill}
}

func TestADrawingKeepsItsOrderAndLayers(t *testing.T) {
	g := Grid{Board: newBoard(9, 0, ""), Drawing: &source.Drawing{
		Lines: []source.Line{{Points: []source.Point{middleOf(1, 1), middleOf(1, 2)}, Layer: source.Middle, Colour: orange, Width: 0.2}},
		Shapes: []source.Shape{
			colouredCell(1, 2, source.Over, green), colouredCell(1, 1, source.Under, green),
			colouredCell(2, 1, source.Under, orange), colouredCell(2, 1, source.Under, green),
			colouredCell(2, 2, source.Under, green), colouredCell(2, 2, source.Under, orange),
		},
	}}
	for _, test := range []struct {
		row, col      int
		green, orange bool
	}{{1, 1, true, true}, {1, 2, true, false}, {2, 1, true, false}, {2, 2, false, true}} {
		if inks := inksIn(g, test.row, test.col); inks[green.NRGBA()] != test.green || inks[orange.NRGBA()] != test.orange {
			t.Errorf("%+v: green shows: %v; orange: %v", test, inks[green.NRGBA()], inks[orange.NRGBA()])
		}
	}
}

func TestMarksStayOnTopOfADrawing(t *testing.T) {
	g := Grid{
		Board: withClues(newBoard(9, 0, "11.2.....9"), validator.Clue{Kind: validator.Even, Cells: cells(2, 1)}),
		Wrong: cells(1, 4), Eliminated: cells(1, 5), Unsure: cells(1, 6),
		Drawing: &source.Drawing{ShowsAll: true, Shapes: []source.Shape{{Centre: middleOf(5, 5), Layer: source.Over, Width: 9, Height: 9, Fill: green}}},
	}
	for cell, want := range map[[2]int]ink{{1, 1}: red, {1, 2}: black, {1, 4}: purple, {1, 5}: purple, {1, 6}: black, {2, 1}: red} {
		if !inksIn(g, cell[0], cell[1])[want] {
			t.Errorf("cell %v lacks %v", cell, want)
		}
	}
}

func TestShownCluesAreNotDrawnTwice(t *testing.T) {
	plain := newBoard(6, 0, "")
	withClue := withClues(plain, validator.Clue{Kind: validator.Whisper, Cells: cells(1, 1, 1, 2)})
	shapes := []source.Shape{colouredCell(3, 3, source.Under, green)}
	for _, test := range []struct {
		drawn source.Drawing
		adds  bool
	}{
		{source.Drawing{Shapes: shapes, ShowsAll: true}, false},
		{source.Drawing{Shapes: shapes, Shows: []validator.ClueKind{validator.Whisper}}, false},
		{source.Drawing{Shapes: shapes, Shows: []validator.ClueKind{validator.Renban}}, true},
	} {
		if same := bytes.Equal(PNG(Grid{Board: withClue, Drawing: &test.drawn}), PNG(Grid{Board: plain, Drawing: &test.drawn})); same == test.adds {
			t.Errorf("%+v: the clue is drawn: %v", test.drawn, !same)
		}
	}
}

func TestThePictureGrowsForOutsideClues(t *testing.T) {
	size := func(row, col int) image.Point {
		text := source.Shape{Centre: middleOf(row, col), Text: "12\n\u200b🐀 ", TextColour: green, FontSize: 0.4, Angle: 45}
		return decode(PNG(Grid{Board: newBoard(9, 0, ""), Drawing: &source.Drawing{Shapes: []source.Shape{text}}})).Bounds().Size()
	}
	inside, outside, far := size(5, 5), size(5, 10), size(5, 9+source.MaxDrawnMargin)
	if outside.X <= inside.X || outside.Y != inside.Y || far.X > maxDrawnSide+2*labelMargin {
		t.Errorf("the pictures are %v, %v and %v", inside, outside, far)
	}
}

// costly has as many crossings of the largest board as are painted, with all the points that are allowed.
func costly(lines int) Grid {
	drawn := new(source.Drawing)
	for range lines {
		line := source.Line{Colour: 0x00c00080, Width: 0.3}
		for i := range source.MaxDrawnPoints / lines {
			line.Points = append(line.Points, middleOf(1+i%2*14, 1+i*7%16))
		}
		drawn.Lines = append(drawn.Lines, line)
	}
	return Grid{Board: newBoard(16, 0, ""), Drawing: drawn}
}

func TestACostlyDrawingIsLeftOut(t *testing.T) {
	if _, ok := setterFills(costly(maxPaintedBoards).Drawing, 16); !ok {
		t.Error("a drawing within the limit is left out")
	}
	g := costly(2 * maxPaintedBoards)
	if !bytes.Equal(PNG(g), PNG(Grid{Board: g.Board, Drawing: &source.Drawing{Partial: true}})) {
		t.Error("a drawing past the limit is painted")
	}
}

func TestSymbols(t *testing.T) {
	g := Grid{Board: newBoard(16, 0, "1AG"), Symbols: source.Hex}
	if text := Plain(g); !strings.HasPrefix(text, "0 9 F .") || !strings.Contains(Text(g), " 0  9  F  . ") || !strings.Contains(NarrowText(g), " 0 9 F .") {
		t.Errorf("got\n%s", text)
	}
	if g.Board = newBoard(16, 0, "2AG"); !bytes.Equal(PNG(g), PNG(Grid{Board: newBoard(16, 0, "19F")})) {
		t.Error("the picture does not show 1, 9 and F")
	}
}

func BenchmarkCostliestDrawing(b *testing.B) {
	g := costly(maxPaintedBoards)
	for b.Loop() {
		PNG(g)
	}
}

// BenchmarkPublishedDrawings paints each published SudokuPad puzzle that has a drawing.
func BenchmarkPublishedDrawings(b *testing.B) {
	file, err := os.Open(filepath.Join(os.Getenv("SUDOKU_TESTDATA"), "sudokupad", "puzzles.jsonl"))
	if err != nil {
		b.Skip("SUDOKU_TESTDATA is not set")
	}
	defer file.Close()
	var grids []Grid
	for decoder := json.NewDecoder(bufio.NewReader(file)); decoder.More(); {
		var puzzle struct{ Data string }
		if err := decoder.Decode(&puzzle); err != nil {
			b.Fatal(err)
		}
		if m := parser.ReadLookup(parser.Match{Link: new(source.Link)}, puzzle.Data); m.Link.Drawing != nil {
			grids = append(grids, Grid{Board: m.Board, Drawing: m.Link.Drawing})
		}
	}
	if len(grids) == 0 {
		b.Fatal("no puzzle has a drawing")
	}
	var times []time.Duration
	for b.Loop() {
		for _, g := range grids {
			start := time.Now()
			PNG(g)
			times = append(times, time.Since(start))
		}
	}
	slices.Sort(times)
	b.ReportMetric(float64(len(grids)), "pictures")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "worst-ms")
}
