package playlink

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/msg"
	"sudokubot/parser/lzstring"
	"sudokubot/validator"
)

// An fPuzzle is a puzzle in the format of f-puzzles, which SudokuPad reads too.
type fPuzzle struct {
	Size            int       `json:"size"`
	Title           string    `json:"title"`
	Author          string    `json:"author,omitempty"`
	Ruleset         string    `json:"ruleset"`
	Grid            [][]fCell `json:"grid"`
	RisingDiagonal  bool      `json:"diagonal+,omitempty"`
	FallingDiagonal bool      `json:"diagonal-,omitempty"`
	AntiKnight      bool      `json:"antiknight,omitempty"`
	AntiKing        bool      `json:"antiking,omitempty"`
}

type fCell struct {
	Value  int             `json:"value,omitempty"`
	Given  bool            `json:"given,omitempty"`
	Region json.RawMessage `json:"region,omitempty"` // absent for the cell's box, null for none
}

// encodeFPuzzle returns the data of a link, in base64.
func encodeFPuzzle(s Spec) string {
	rules, extras := s.Board.Rules(), s.Board.Rules().Extras()
	grid := make([][]fCell, rules.Size())
	for c := range rules.Cells() {
		grid[c.Row] = append(grid[c.Row], fCell{Value: s.Board.Digit(c), Given: s.Board.Given(c), Region: regionJSON(rules, c)})
	}
	text, _ := json.Marshal(fPuzzle{ // these types always marshal
		Size:            rules.Size(),
		Title:           cmp.Or(s.Title, fmt.Sprintf("Sudoku %dx%[1]d", rules.Size())),
		Author:          s.Setter,
		Ruleset:         rulesText(rules).In(s.Language),
		Grid:            grid,
		RisingDiagonal:  extras.Has(validator.RisingDiagonal),
		FallingDiagonal: extras.Has(validator.FallingDiagonal),
		AntiKnight:      extras.Has(validator.AntiKnight),
		AntiKing:        extras.Has(validator.AntiKing),
	})
	return lzstring.Compress(string(text))
}

func regionJSON(rules validator.Rules, c validator.Cell) json.RawMessage {
	if rules.Boxless() {
		return json.RawMessage("null")
	}
	if boxes, err := validator.Classic(rules.Size()); err == nil && boxes.Region(c) == rules.Region(c) {
		return nil
	}
	return json.RawMessage(strconv.Itoa(rules.Region(c)))
}

// rulesText states the rules for a player. The sites do not show all of them otherwise.
func rulesText(rules validator.Rules) msg.Text {
	text := msg.New("Normal sudoku rules apply.")
	if rules.Boxless() {
		text = msg.New("Put the digits 1 to {size} once in each row and column.", rules.Size())
	} else if rules.Jigsaw() {
		text = msg.New("Put the digits 1 to {size} once in each row, column and region.", rules.Size())
	}
	return msg.Join(" ", text,
		words.If(rules.Extras()&validator.Diagonals != 0, msg.New("Digits cannot repeat along a marked diagonal.")),
		words.If(rules.Extras().Has(validator.AntiKnight), msg.New("Cells a knight's move apart cannot contain the same digit.")),
		words.If(rules.Extras().Has(validator.AntiKing), msg.New("Cells a king's move apart cannot contain the same digit.")))
}
