// Package playlink writes links that open a board on a site where people can
// solve it. The whole board is in the link; nothing is sent anywhere.
//
// A link never leaves a rule out. There is none for a board with clues or with
// unchecked rules: those are played from the setter's own link.
package playlink

import (
	"net/url"
	"strings"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// A Spec says what a link opens.
type Spec struct {
	Board     validator.Board
	Unchecked []source.Rule // the puzzle's rules that Board lacks
	Title     string        // plain text; if empty, the size is the title
	Setter    string        // plain text, or empty
	Language  msg.Language  // of the rules text
}

// Puzzle returns a link in which every digit is a given, and whether there is
// one. Classic 9x9 gets a short link to Sudoku Exchange, which needs no rules
// and takes no title. The rest go to SudokuPad.
func Puzzle(s Spec) (string, bool) {
	if !s.expressible() {
		return "", false
	}
	if s.Board.Rules().Equal(validator.Rules{}) {
		return "https://sudokuexchange.com/play/?s=" + strings.ReplaceAll(s.Board.String(), ".", "0"), true
	}
	s.Board, _ = s.Board.WithGivens(s.Board) // a board holds its own digits
	return "https://sudokupad.app/?puzzleid=fpuzzles" + url.QueryEscape(encodeFPuzzle(s)), true
}

// Progress returns a link that keeps givens and entries apart, and whether
// there is one. A digit that is not known to be a given can be changed, since
// it may be the mistake. SudokuPad drops entries, so those go to f-puzzles.
func Progress(s Spec) (string, bool) {
	if givens, _ := s.Board.Puzzle(); givens.Empty() == s.Board.Empty() {
		return Puzzle(s)
	}
	if !s.expressible() {
		return "", false
	}
	// Unlike SudokuPad, this site does not undo percent-encoding.
	return "https://www.f-puzzles.com/?load=" + encodeFPuzzle(s), true
}

func (s Spec) expressible() bool {
	return len(s.Unchecked) == 0 && len(s.Board.Rules().ClueKinds()) == 0
}
