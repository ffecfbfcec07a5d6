// Package playlink writes links that open a puzzle in a site where people can
// solve it. The whole puzzle is in the link; nothing is sent anywhere.
package playlink

import (
	"encoding/json"
	"net/url"
	"strings"

	"sudokubot/validator"
)

// To returns a link to play a puzzle: a short one to Sudoku Exchange for
// classic 9x9, and one to SudokuPad for other sizes and rules.
func To(puzzle validator.Board) string {
	rules := puzzle.Rules()
	if rules.Size() == 9 && rules.Extras() == 0 && !rules.Jigsaw() {
		return "https://sudokuexchange.com/play/?s=" + strings.ReplaceAll(puzzle.String(), ".", "0")
	}
	text, _ := json.Marshal(toFPuzzle(puzzle)) // these types always marshal
	return "https://sudokupad.app/?puzzleid=fpuzzles" + url.QueryEscape(compress(string(text)))
}

// An fPuzzle is a puzzle in the format of f-puzzles, which SudokuPad reads.
type fPuzzle struct {
	Size            int       `json:"size"`
	Grid            [][]fCell `json:"grid"`
	RisingDiagonal  bool      `json:"diagonal+,omitempty"`
	FallingDiagonal bool      `json:"diagonal-,omitempty"`
	AntiKnight      bool      `json:"antiknight,omitempty"`
	AntiKing        bool      `json:"antiking,omitempty"`
}

type fCell struct {
	Value  int  `json:"value,omitempty"`
	Given  bool `json:"given,omitempty"`
	Region *int `json:"region,omitempty"` // only where it is not the cell's box
}

func toFPuzzle(puzzle validator.Board) fPuzzle {
	rules, extras := puzzle.Rules(), puzzle.Rules().Extras()
	boxes, _ := validator.Classic(rules.Size()) // every board has one of its sizes
	grid := make([][]fCell, rules.Size())
	for at := range rules.Cells() {
		cell := fCell{Value: puzzle.Digit(at), Given: puzzle.Digit(at) != 0}
		if region := rules.Region(at); region != boxes.Region(at) {
			cell.Region = &region
		}
		grid[at.Row] = append(grid[at.Row], cell)
	}
	return fPuzzle{
		Size:            rules.Size(),
		Grid:            grid,
		RisingDiagonal:  extras.Has(validator.RisingDiagonal),
		FallingDiagonal: extras.Has(validator.FallingDiagonal),
		AntiKnight:      extras.Has(validator.AntiKnight),
		AntiKing:        extras.Has(validator.AntiKing),
	}
}
