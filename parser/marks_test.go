package parser_test

import (
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

func findOne(t *testing.T, text string) parser.Match {
	t.Helper()
	matches := parser.Find(text)
	if len(matches) != 1 || matches[0].Err != nil {
		t.Fatalf("got %q for\n%s", summary(matches), text)
	}
	return matches[0]
}

// savedInOpenSudoku writes the classic puzzle with one note in all its blanks.
func savedInOpenSudoku(note string) string {
	return `<game data="version: 1&#10;` + style{blank: "0|" + note + "|1|", digit: "#|-|0|", row: "\u200b"}.write(classic) + `"/>`
}

func TestCandidatesInEveryBlank(t *testing.T) {
	slots := strings.NewReplacer(".", ".2.4..7..", "1", "1........", "2", ".2.......", "3", "..3......", "4", "...4.....",
		"5", "....5....", "6", ".....6...", "7", "......7..", "8", ".......8.", "9", "........9")
	for name, text := range map[string]string{
		"a forum's grid": style{blank: "247", cell: " ", box: " | "}.write(classic),
		"with signs":     style{blank: "247#@", cell: " ", box: " | "}.write(classic),
		"braces":         style{blank: "{247}"}.write(classic),
		"lists":          style{blank: "[2, 4, 7]", digit: "[#]", cell: ", ", open: "[", close: "],"}.write(classic),
		"objects":        style{blank: `{"value":0,"candidates":[2,4,7]}`, digit: `{"value":#}`, cell: ",", row: ","}.write(classic),
		"729 slots":      slots.Replace(classic),
		"OpenSudoku":     savedInOpenSudoku("2,4,7,"),
		"with bit masks": savedInOpenSudoku("74"),
		"SadMan":         "[State]\n" + packed.write(classic) + "\n[PencilMarks]\n" + style{blank: "247", digit: " ", cell: ","}.write(classic),
	} {
		t.Run(name, func(t *testing.T) {
			m := findOne(t, text)
			if m.Board.String() != classic || m.Marks.Unchecked || len(m.Marks.Candidates) != strings.Count(classic, ".") {
				t.Fatalf("got %v with %+v", m.Board, m.Marks)
			}
			for _, c := range m.Marks.Candidates {
				if m.Board.Digit(c.Cell) != 0 || !slices.Equal(c.Digits, []int{2, 4, 7}) {
					t.Errorf("got %+v", c)
				}
			}
		})
	}
}

func TestCandidatesThatHoDoKuDeleted(t *testing.T) {
	first := findOne(t, ":0000:x:"+classic+":413 913::").Marks.Candidates[0]
	if first.Cell != (validator.Cell{Col: 2}) || !slices.Equal(first.Digits, []int{1, 2, 3, 5, 6, 7, 8}) {
		t.Errorf("got %+v", first)
	}
}

func TestSparseNotesAreNoCandidates(t *testing.T) {
	for text, wantUnchecked := range map[string]bool{
		spaced.write(classic):                                                     false,
		savedInOpenSudoku("-"):                                                    false,
		strings.Replace(spaced.write(classic), ".", "12", 3):                      true,
		strings.Replace(packed.write(classic), ".", "{12}", 1):                    true,
		strings.Replace(savedInOpenSudoku("1,2,"), "1,2,", "-", 1):                true,
		strings.Replace(pzprFile(classic, classic), "\n. . ", "\n.[1,2,,] . ", 1): true,
	} {
		if m := findOne(t, text); m.Marks.Candidates != nil || m.Marks.Unchecked != wantUnchecked {
			t.Errorf("got %+v for\n%s", m.Marks, text)
		}
	}
}

func TestSymbols(t *testing.T) {
	for symbols, want := range map[string]source.Symbols{
		"123456789ABCDEFG": "", "0123456789ABCDEF": source.Hex, "abcdefghijklmnop": "ABCDEFGHIJKLMNOP",
	} {
		if m := findOne(t, translate(spaced.write(large), symbols)); m.Symbols != want || m.Board.String() != large {
			t.Errorf("in %s: got %v in %q", symbols, m.Board, m.Symbols)
		}
	}
}
