package picture

import (
	"context"
	"slices"
	"time"

	"sudokubot/parser/internal/picture/cells"
	"sudokubot/parser/internal/picture/drawn"
	"sudokubot/parser/internal/picture/locate"
	"sudokubot/parser/internal/picture/raster"
	"sudokubot/validator"
)

// showsRules reports whether a screenshot has a variant's drawings. On a proper
// classic puzzle, all but the clearest are taken for a player's colours or a hint.
func showsRules(ctx context.Context, grid *locate.Grid, board validator.Board) bool {
	signs := drawn.Find(grid)
	if signs.AreClear() {
		return true
	}
	return (signs.Any() || drawn.HasShading(grid, board) || drawn.HasOutsideClues(grid)) && !isClassicPuzzle(ctx, board)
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
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	solutions, _ := validator.Solutions(ctx, board, 2) // none, if time runs out
	return len(solutions) == 1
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

// explainBoxless returns the error for a screenshot in which no classic grid could be read.
func explainBoxless(pic *raster.Picture) error {
	for grid := range locate.BoxlessGrids(pic) {
		if len(grid.Regions()) >= grid.Size()/2 || drawn.Find(grid).AreClear() {
			return ErrVariant
		}
		return ErrNoBoxes
	}
	return cells.ErrNoBoard
}
