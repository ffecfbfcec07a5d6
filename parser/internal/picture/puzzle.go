package picture

import (
	"cmp"
	"context"
	"errors"
	"image"
	"slices"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
	"sudokubot/validator"
)

// ErrOtherPuzzle says that the grid in a picture is not the puzzle's. It comes
// with what was read without the puzzle.
var ErrOtherPuzzle = errors.New("the image shows another puzzle")

// readPuzzle reads a picture of a known puzzle.
func readPuzzle(ctx context.Context, img image.Image, puzzle *locate.Puzzle) (cells.Reading, error) {
	for grid := range locate.PuzzleGrids(raster.New(img), puzzle) {
		if err := ctx.Err(); err != nil {
			return cells.Reading{}, err
		}
		if reading, err := cells.Read(ctx, grid); err == nil && hasGivens(reading, puzzle.Board) {
			return withPuzzle(reading, puzzle.Board), nil
		}
	}
	reading, err := readImage(ctx, img)
	return reading, cmp.Or(err, ErrOtherPuzzle)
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
