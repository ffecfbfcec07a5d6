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
	"sudokubot/parser"
	"sudokubot/validator"
)

// A Result is one board or near miss, with whatever has been asked about it.
type Result struct {
	parser.Match
	Spoiler bool     // it came behind a spoiler
	Outcome *Outcome // set once the solver has been asked about the board
	Review  *Review  // set once the entries have been compared with the puzzle's solution

	failure   msg.Text         // why there is no board, if the parser was not the one to say
	hasPuzzle bool             // it was given its original puzzle
	remarks   []msg.Text       // on where that came from
	linkRules *validator.Rules // all that the link holds as data, if Board has fewer
	solved    *solvedBoard     // an earlier search, which need not be repeated
}

// Of returns the result of an item, before its link is checked.
func Of(item read.Item) Result {
	return Result{Match: item.Match, Spoiler: item.Spoiler, failure: item.Why}
}

// Reason says why a result has no board. It may quote a little of the input,
// so escape it for Discord.
func (r Result) Reason() msg.Text { return read.Item{Match: r.Match, Why: r.failure}.Reason() }

// IsBoardLike tells a board, a near miss or a link from a file that gave none of those.
func (r Result) IsBoardLike() bool { return read.Item{Match: r.Match}.IsBoardLike() }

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
