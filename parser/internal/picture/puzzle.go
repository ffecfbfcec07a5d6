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
	for grid := range locate.PuzzleGrids(raster.New(img), puzzle) {
		if err := ctx.Err(); err != nil {
			return Reading{}, err
		}
		r, err := cells.Read(ctx, grid)
		if err != nil {
			continue
		}
		if hasGivens(r, puzzle.Board) && !hasOtherRegions(grid, puzzle.Board.Rules()) && !(grid.Screenshot && drawn.Find(grid).Lack(puzzle)) {
			return Reading{Reading: withPuzzle(r, puzzle.Board)}, nil
		}
		break
	}
	reading, err := readImage(ctx, img)
	reading.OtherPuzzle = true
	return reading, err
}

// hasGivens reports whether each of the puzzle's givens was read or is in doubt, and most were read.
func hasGivens(r cells.Reading, puzzle validator.Board) bool {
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
	return doubted <= max(read, 1)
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
