package drawing

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// fpuzzlesScripted lists the keys that scripts add to the site. The site cannot
// draw their clues, so a link usually holds a drawing of each as well.
var fpuzzlesScripted = map[string]validator.ClueKind{
	"renban": validator.Renban, "whispers": validator.Whisper, "regionsumline": validator.RegionSum,
	"entropicline": validator.Entropic, "modularline": validator.Modular, "zipperline": validator.Zipper,
	"nabner": validator.Nabner, "doublearrow": validator.DoubleArrow, "lockout": validator.Lockout,
	"slowthermometer": validator.SlowThermo,
}

// FPuzzles reads the cell colours and the cosmetic tools of f-puzzles.
func FPuzzles(puzzle value, size int) *source.Drawing {
	b := collector{size: size}
	for row, cells := range slices.Collect(puzzle.Get("grid").Items) {
		for col, cell := range slices.Collect(cells.Items) {
			fill := cell.Get("c")
			if !fill.IsSet() {
				fill = itemAt(cell.Get("cArray"), 0)
			}
			b.addShape(source.Shape{Centre: cellCentre(row, col), Width: 1, Height: 1, Fill: shade(fill)})
		}
	}
	drawnPaths := map[string]bool{}
	for line := range puzzle.Get("line").Items {
		ink, width := colour(line.Get("outlineC"), black), length(number(line.Get("width"), 0.25)/2)
		for path := range line.Get("lines").Items {
			drawnPaths[path.Text()] = true
			b.addLine(source.Line{Points: points(path, fpuzzlesCentre), Layer: source.Middle, Colour: ink, Width: width})
		}
	}
	for _, key := range []string{"rectangle", "circle", "text"} {
		for v := range puzzle.Get(key).Items {
			b.addShape(fpuzzlesShape(key, v))
		}
	}
	for v := range puzzle.Get("cage").Items {
		cage := source.Cage{Label: v.Get("value").Text(), Colour: colour(v.Get("outlineC"), black), LabelColour: colour(v.Get("fontC"), black)}
		b.addCage(cage, points(v.Get("cells"), fpuzzlesCentre))
	}
	for key, clues := range puzzle.Members {
		if kind, ok := fpuzzlesScripted[key]; ok && clues.IsSet() && allDrawn(clues, drawnPaths) {
			b.Shows = append(b.Shows, kind)
		}
	}
	return b.finish()
}

func allDrawn(clues value, drawnPaths map[string]bool) bool {
	for clue := range clues.Items {
		for path := range clue.Get("lines").Items {
			if !drawnPaths[path.Text()] {
				return false
			}
		}
	}
	return true
}

// fpuzzlesShape reads a shape, which lies in the middle of its cells.
func fpuzzlesShape(key string, v value) source.Shape {
	var sum source.Point
	cells := points(v.Get("cells"), fpuzzlesCentre)
	for _, p := range cells {
		sum.Row, sum.Col = sum.Row+p.Row, sum.Col+p.Col
	}
	s := source.Shape{
		Centre: source.Point{Row: rounded(sum.Row / float64(len(cells))), Col: rounded(sum.Col / float64(len(cells)))},
		Layer:  source.Over, Angle: angle(v.Get("angle")), Text: v.Get("value").Text(), TextColour: colour(v.Get("fontC"), black),
	}
	if key == "text" {
		s.FontSize = length(number(v.Get("size"), 1)/2 + padFontBoost*padPixel)
		return s
	}
	s.Width, s.Height, s.Rounded = length(number(v.Get("width"), 0.5)), length(number(v.Get("height"), 0.5)), key == "circle"
	s.Fill, s.Border, s.BorderWidth = shade(v.Get("baseC")), colour(v.Get("outlineC"), black), length(padPixel)
	s.FontSize = length(min(0.8*s.Height, (padFontSize+padFontBoost)*padPixel))
	return s
}

// Nowhere stands for a cell that cannot be read. It is too far from any board to be drawn.
var Nowhere = validator.Cell{Row: -99, Col: -99}

// FPuzzlesCell reads a name such as "R1C1". Row and column 0 are outside the grid.
func FPuzzlesCell(v value) validator.Cell {
	rest, hasRow := strings.CutPrefix(strings.ToUpper(v.Text()), "R")
	rowText, colText, _ := strings.Cut(rest, "C")
	row, rowOK := loosejson.Int(rowText)
	col, colOK := loosejson.Int(colText)
	if !hasRow || !rowOK || !colOK {
		return Nowhere
	}
	return validator.Cell{Row: row - 1, Col: col - 1}
}

func fpuzzlesCentre(v value) source.Point {
	c := FPuzzlesCell(v)
	return cellCentre(c.Row, c.Col)
}
