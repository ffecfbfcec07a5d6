package locate

import (
	"iter"

	"sudokubot/parser/internal/picture/raster"
	"sudokubot/validator"
)

// A Puzzle is what is known of a grid from elsewhere, such as a link.
type Puzzle struct {
	// Board has the rules and the givens, and no entries.
	Board validator.Board
}

// PuzzleGrids yields the grids that have a puzzle's size, likeliest first.
func PuzzleGrids(pic *raster.Picture, puzzle *Puzzle) iter.Seq[*Grid] {
	return func(yield func(*Grid) bool) {
		for grid := range grids(pic, puzzle.Board.Size()) {
			if grid.Puzzle = puzzle; !yield(grid) {
				return
			}
		}
	}
}
