package picture

import (
	"context"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/drawn"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
	"sudokubot/validator"
)

// showsRules reports whether a grid has a variant's drawings. On a proper classic
// puzzle, all but the clearest are taken for a player's colours or a hint.
func showsRules(ctx context.Context, grid *locate.Grid, r cells.Reading) bool {
	likely := r.HasClues
	if grid.Level {
		signs := drawn.Find(grid)
		for _, conflict := range validator.Check(r.Board).Conflicts() {
			signs.IgnoreBetween(conflict.Cells)
		}
		if signs.AreClear() && grid.Screenshot {
			return true
		}
		likely = likely || signs.Any() || drawn.HasShading(grid, r.Board) || drawn.HasOutsideClues(grid)
	}
	return likely && !isClassicPuzzle(ctx, r.Board)
}

// isClassicPuzzle reports whether a board's givens have exactly one solution. If they
// are not known, its digits must be few: enough entries leave one solution to a variant too.
func isClassicPuzzle(ctx context.Context, board validator.Board) bool {
	if _, known := board.Puzzle(); known {
		return true // only such givens are kept
	}
	if board.Empty() < board.Size()*board.Size()/2 {
		return false
	}
	_, proper := cells.OnlySolution(ctx, board)
	return proper
}

// explainBoxless returns the error for a picture in which no classic grid could be read.
func explainBoxless(pic *raster.Picture) error {
	for grid := range locate.BoxlessGrids(pic) {
		if len(grid.Regions()) >= grid.Size()/2 || drawn.Find(grid).AreClear() {
			return ErrVariant
		}
		if grid.Screenshot && !grid.RunsOn() { // or else it may be a classic that is cut off
			return ErrNoBoxes
		}
	}
	return cells.ErrNoBoard
}
