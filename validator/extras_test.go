package validator

import (
	"slices"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for extras, want := range map[Extras][]string{
		0:                           nil,
		Diagonals:                   {"diagonal"},
		RisingDiagonal | AntiKnight: {"rising-diagonal", "anti-knight"},
		FallingDiagonal:             {"falling-diagonal"},
		allExtras:                   {"diagonal", "anti-knight", "anti-king"},
	} {
		if got := extras.Names(); !slices.Equal(got, want) {
			t.Errorf("Extras(%b).Names() = %q, want %q", extras, got, want)
		}
	}
}

func TestParseExtrasReadsNames(t *testing.T) {
	for want := range allExtras + 1 {
		for _, separator := range []string{",", ", ", " ", " and ", "+", " & ", ";", "/", "|", "\n"} {
			list := strings.Join(want.Names(), separator)
			if got, err := ParseExtras(list); got != want || err != nil {
				t.Errorf("ParseExtras(%q) = %q, %v", list, got.Names(), err)
			}
		}
	}
}

func TestParseExtrasForgives(t *testing.T) {
	for want, lists := range map[Extras][]string{
		0: {"", " ", ",", "none", "Classic", "normal sudoku rules"},
		Diagonals: {
			"DIAGONAL", "diagonals", "both diagonals", "diag", "X", "Sudoku X", "x-sudoku", "SudokuX", "`diagonal`",
			"diagnal", "diagonel", "daigonal", "diagonall",
		},
		FallingDiagonal: {"falling diagonal", "negative diagonal", "faling diagnal"},
		RisingDiagonal:  {"Rising_Diagonal", "positive diagonal"},
		AntiKnight: {
			"AntiKnight", "anti knight", "anti_knight", "anti–knight", "knight", "knight's move", "Knight’s Move",
			"anti-night", "antiknigt", "anti-kinght", "anit-knight", "anti-knigth", "anti-knight constraint",
		},
		AntiKing:               {"antiking", "anti king", "kings", "king's move", "antking", "anti-kign", "anti-kingg"},
		AntiKnight | AntiKing:  {"anti-knight/king", "knight, king,", `["anti-king", "anti-knight"]`},
		AntiKnight | Diagonals: {"anti knigt x", "diagonal diagonal knight", "diagnal plus anti night"},
	} {
		for _, list := range lists {
			if got, err := ParseExtras(list); got != want || err != nil {
				t.Errorf("ParseExtras(%q) = %q, %v; want %q", list, got.Names(), err, want.Names())
			}
		}
	}
}

func TestParseExtrasNeverDropsARule(t *testing.T) {
	for _, item := range []string{
		"killer", "windoku", "XV", "kropki", "anti-queen", "anti-kropki", "non-consecutive", "hexagonal", "♞", "knight♚",
		"diagonal thermo", "anti", "king anti", "anti-x", "anti sudoku", "antiknightx", "s",
		"no diagonal", "nodiagonal", "not anti-king", "anti-diagonal", "anti-diags", "main diagonal", "diagonal 1", "diagonal2",
		"anti-kinht", // as near to the king as to the knight
	} {
		got, err := ParseExtras("anti-king, " + item + " , diagonal")
		if got != 0 || err == nil || !strings.Contains(err.Error(), `"`+item+`"`) {
			t.Errorf("with %q in the list: %q, %v; want an error that quotes it", item, got.Names(), err)
		}
	}
}

func TestParseExtrasKeepsItsErrorShort(t *testing.T) {
	if _, err := ParseExtras(strings.Repeat("k", 100_000)); err == nil || len(err.Error()) > 200 {
		t.Errorf("got %.300v, want a short error", err)
	}
}
