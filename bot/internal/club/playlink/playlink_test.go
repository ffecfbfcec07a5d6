package playlink

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/boardtest"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

func readBack(t *rapid.T, link string, ok bool) parser.Match {
	matches := parser.Find(link)
	if !ok || len(matches) != 1 || matches[0].Err != nil {
		t.Fatalf("%q reads as %+v", link, matches)
	}
	return matches[0]
}

func TestAPuzzleReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := boardtest.Board(boardtest.Rules().Draw(t, "rules")).Draw(t, "board")
		link, ok := Puzzle(Spec{Board: b})
		if got := readBack(t, link, ok); got.Board.String() != b.String() || !got.Board.Rules().Equal(b.Rules()) {
			t.Fatalf("%s reads as %v", link, got.Board)
		}
	})
}

func TestProgressKeepsGivensAndEntriesApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b := boardtest.Board(boardtest.Rules().Draw(t, "rules")).Draw(t, "board")
		b = b.WithDigit(validator.Cell{}, 1).WithDigit(validator.Cell{Col: 1}, 0)
		link, ok := Progress(Spec{Board: b})
		if got := readBack(t, link, ok); !got.Board.Equal(b) {
			t.Fatalf("%s reads as %v", link, got.Board)
		}
	})
}

func TestALinkCarriesItsTitleAndRules(t *testing.T) {
	b, _ := validator.NewBoard(validator.Rules{}.With(validator.AntiKing), "1"+strings.Repeat(".", 80))
	for title, want := range map[string]string{"": "Sudoku 9x9", "Größe 数独 🧩": "Größe 数独 🧩"} {
		link, _ := Puzzle(Spec{Board: b, Title: title, Setter: "Ana"})
		got := parser.Find(link)[0].Link
		if got.Title != want || got.Setter != "Ana" || !strings.Contains(got.Rules, "king's move") {
			t.Errorf("the link says %+v", got)
		}
	}
}

func TestNoLinkDropsARule(t *testing.T) {
	rules, err := validator.Rules{}.WithClues([]validator.Clue{{Kind: validator.Odd, Cells: []validator.Cell{{}}}})
	if err != nil {
		t.Fatal(err)
	}
	entered := validator.Board{}.WithDigit(validator.Cell{}, 1)
	withClue, _ := entered.WithRules(rules)
	for _, s := range []Spec{{Board: withClue}, {Board: entered, Unchecked: []source.Rule{"arrows"}}} {
		if link, ok := Puzzle(s); ok {
			t.Errorf("Puzzle gave %s", link)
		}
		if link, ok := Progress(s); ok {
			t.Errorf("Progress gave %s", link)
		}
	}
}
