package picture

import (
	"context"
	"image"
	"slices"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/drawn"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
	"sudokubot/validator"
)

// readPuzzle reads a picture that probably shows a puzzle.
func readPuzzle(ctx context.Context, img image.Image, puzzle *locate.Puzzle) (Reading, error) {
	for grid := range locate.Grids(raster.New(img), puzzle) {
		if err := ctx.Err(); err != nil {
			return Reading{}, err
		}
		r, err := cells.Read(ctx, grid)
		if err != nil {
			continue
		}
		if isPuzzle(grid, r) {
			return Reading{Reading: withPuzzle(r, puzzle.Board)}, nil
		}
		break
	}
	reading, err := readImage(ctx, img)
	reading.OtherPuzzle = true
	return reading, err
}

// isPuzzle reports whether a grid is its puzzle's. Each given must be read or in
// doubt. If too few are read to tell puzzles apart, the regions and drawings must agree.
func isPuzzle(grid *locate.Grid, r cells.Reading) bool {
	const enough = 8
	puzzle := grid.Puzzle.Board
	var read, doubted int
	for cell := range puzzle.Rules().Cells() {
		switch given := puzzle.Digit(cell); {
		case given == 0:
		case slices.Contains(r.Unsure, cell):
			doubted++
		case r.Board.Digit(cell) == given:
			read++
		default:
			return false
		}
	}
	if read >= enough || doubted > read+1 {
		return doubted <= read
	}
	return !hasOtherRegions(grid, puzzle.Rules()) && !(grid.Screenshot && drawn.Find(grid).Contradict(grid.Puzzle))
}

// hasOtherRegions reports whether bold lines enclose regions that the rules lack.
// One could be an accident of a selection's frame.
func hasOtherRegions(grid *locate.Grid, rules validator.Rules) bool {
	region := func(i int) int { return rules.Region(validator.Cell{Row: i / rules.Size(), Col: i % rules.Size()}) }
	others := slices.DeleteFunc(grid.Regions(), func(cells []int) bool {
		return !slices.ContainsFunc(cells, func(i int) bool { return region(i) != region(cells[0]) })
	})
	return len(others) >= 2
}

// withPuzzle gives a reading the rules and the givens of its puzzle.
func withPuzzle(r cells.Reading, puzzle validator.Board) cells.Reading {
	board, _ := puzzle.WithGivens(puzzle) // a board holds its own digits
	for cell := range puzzle.Rules().Cells() {
		if puzzle.Digit(cell) == 0 {
			board = board.WithDigit(cell, r.Board.Digit(cell))
		}
	}
	r.Board, r.HasClues = board, false
	r.Unsure = slices.DeleteFunc(r.Unsure, board.Given)
	return r
}
