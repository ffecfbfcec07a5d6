// Package verdict turns a reading into results, and results into words and JSON.
// Discord and the terminal share it, so they cannot disagree. It knows no markup:
// package reply lays results out as Discord posts.
//
// A [Judge] checks each link, gives boards their puzzle, and yields results.
// [Result.Status] then says how far each was checked. The [Solver] answers
// further questions, within its share of the processors.
package verdict

import (
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/render"
	"sudokubot/validator"
)

// A Result is one board or near miss, with whatever has been asked about it.
type Result struct {
	read.Item
	Outcome *Outcome // set once the solver has been asked about the board
	Review  *Review  // set once the entries have been compared with the puzzle's solution

	hasPuzzle bool             // it was given its original puzzle
	remarks   []msg.Text       // on where that came from
	linkRules *validator.Rules // all that the link holds as data, if Board has fewer
}

// Of returns the result of an item, before its link is checked.
func Of(item read.Item) Result { return Result{Item: item} }

// HasClues reports whether the board is checked against any cage, line or other clue.
func (r Result) HasClues() bool { return len(r.Board.Rules().ClueKinds()) > 0 }

// Grid returns what to draw. It marks mistakes only if asked to.
func (r Result) Grid(markMistakes bool) render.Grid {
	grid := render.Grid{Board: r.Board, Unsure: r.Unsure, Unchecked: r.Unchecked, Symbols: r.Symbols}
	if r.Link != nil {
		grid.Drawing = r.Link.Drawing
	}
	if markMistakes && r.Review != nil {
		grid.Wrong, grid.Eliminated = r.Review.Wrong, r.Review.Eliminated
	}
	return grid
}
