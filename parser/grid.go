package parser

import (
	"strings"

	"sudokubot/parser/internal/layout"
	"sudokubot/validator"
)

var faultCodes = [...]Code{
	layout.RowLength: RowLength,
	layout.RowCount:  RowCount,
	layout.CellCount: CellCount,
	layout.BadCell:   BadCell,
	layout.TooLarge:  TooLarge,
}

// findOf makes a find of a grid.
func findOf(g layout.Grid) find {
	found := find{Match: Match{Line: g.Line, Start: g.Start, End: g.End}, evidence: g.Evidence}
	if f := g.Fault; f != nil {
		found.Err = &Error{Code: faultCodes[f.Kind], Line: f.Line, Row: f.Row, Message: f.Message}
		return found
	}
	board, err := boardOf(g)
	if err != nil {
		found.Err = &Error{Code: BadCell, Line: g.Line, Message: "I can't read that board: " + err.Error() + "."}
		return found
	}
	found.Board = board
	for i, symbol := range []byte(g.Cells) {
		if symbol == layout.Query {
			found.queries = append(found.queries, validator.Cell{Row: i / g.Size, Col: i % g.Size})
		}
	}
	// Beside another blank, a question mark must mean something else.
	if len(found.queries) < board.Empty() {
		found.Unsure = found.queries
	}
	return found
}

func boardOf(g layout.Grid) (validator.Board, error) {
	rules, err := rulesOf(g)
	if err != nil {
		return validator.Board{}, err
	}
	board, err := validator.NewBoard(rules, withoutQueries(g.Cells))
	if err != nil || g.Givens == "" {
		return board, err
	}
	puzzle, err := validator.NewBoard(rules, withoutQueries(g.Givens))
	if err != nil {
		return validator.Board{}, err
	}
	return board.WithGivens(puzzle)
}

func withoutQueries(cells string) string {
	return strings.ReplaceAll(cells, string(layout.Query), string(layout.Empty))
}

// rulesOf returns the rules of a grid's size, with its boxes as they were drawn.
func rulesOf(g layout.Grid) (validator.Rules, error) {
	rules, err := validator.Classic(g.Size)
	if err != nil || !g.Tall {
		return rules, err
	}
	var regions []int
	for c := range rules.Cells() {
		regions = append(regions, c.Row/3*3+c.Col/2)
	}
	return rules.WithRegions(regions)
}
