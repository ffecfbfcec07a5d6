package locate

import (
	"iter"

	"sudokubot/parser/internal/picture/raster"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// A Puzzle is what is known of a grid from elsewhere, such as a link.
type Puzzle struct {
	// Board has the rules and the givens, and no entries.
	Board validator.Board
	// Drawing is what its setter drew, or nil.
	Drawing *source.Drawing
}

// PuzzleGrids yields the grids that have a puzzle's size, likeliest first.
func PuzzleGrids(pic *raster.Picture, puzzle *Puzzle) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		size := puzzle.Board.Size()
		for grid := range grids(pic, locators(pic, size), size) {
			if grid.Puzzle = puzzle; !yield(grid) {
				return
			}
		}
	}
}
