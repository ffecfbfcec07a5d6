package render

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/boardtest"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

func TestText(t *testing.T) {
	tests := map[string]struct {
		grid Grid
		want string
	}{
		"duplicates": {samples()["invalid"], `
   1  2  3   4  5  6   7  8  9
1 [8] 3  . | .  7  . | .  .  .
2  6  .  . | 1  9  5 | .  .  .
3  .  9 [8]| .  .  . | .  6  .
  ---------+---------+---------
4 [8] .  . | .  6  . | .  .  3
5  4  .  . | 8  .  3 | .  .  1
6  7  .  . | .  2  . | .  .  6
  ---------+---------+---------
7  .  6  . | .  .  . | 2  8  .
8  .  .  . | 4  1  9 | .  .  5
9  .  .  . | .  8  . | .  7  9`},
		"a wrong duplicate shows as wrong": {Grid{Board: newBoard(6, 0, "1....1"), Wrong: cells(1, 6)}, `
   1  2  3   4  5  6
1 [1] .  . | .  . (1)
2  .  .  . | .  .  .
  ---------+---------
3  .  .  . | .  .  .
4  .  .  . | .  .  .
  ---------+---------
5  .  .  . | .  .  .
6  .  .  . | .  .  .`},
		"a broken clue": {Grid{Board: withClues(newBoard(4, 0, "12"),
			validator.Clue{Kind: validator.Thermo, Cells: cells(3, 1, 3, 2)},
			validator.Clue{Kind: validator.Killer, Cells: cells(1, 1, 1, 2), Value: 4})}, `
   1  2   3  4
1 [1][2]| .  .
2  .  . | .  .
  ------+------
3  .  . | .  .
4  .  . | .  .
clues: killer, thermo`},
		"the whole footer": {Grid{
			Board:     withRegions(newBoard(4, validator.Diagonals|validator.AntiKnight, "12"), "aaabcabbccdbcddd"),
			Unsure:    cells(2, 4),
			Unchecked: []source.Rule{"killer cages", "arrows"},
		}, `
   1  2  3  4
1  1  2  .  .
2  .  .  .  ?
3  .  .  .  .
4  .  .  .  .
rules: diagonal, anti-knight
not checked: killer cages, arrows
? = unsure
regions:
aaab
cabb
ccdb
cddd`},
	}
	for name, test := range tests {
		if got := "\n" + Text(test.grid); got != test.want {
			t.Errorf("%s: got%s\nwant%s", name, got, test.want)
		}
	}
}

func TestTextOfSize16(t *testing.T) {
	lines := strings.Split(Text(Grid{Board: newBoard(16, 0, "123456789ABCDEGG")}), "\n")
	for i, want := range map[int]string{
		0:  "    1  2  3  4   5  6  7  8   9 10 11 12  13 14 15 16",
		1:  " 1  1  2  3  4 | 5  6  7  8 | 9  A  B  C | D  E [G][G]",
		5:  "   ------------+------------+------------+------------",
		19: "16  .  .  .  . | .  .  .  . | .  .  .  . | .  .  .  .",
	} {
		if lines[i] != want {
			t.Errorf("line %d = %q, want %q", i, lines[i], want)
		}
	}
}

func TestNarrowText(t *testing.T) {
	lines := strings.Split(NarrowText(Grid{Board: newBoard(16, 0, "123416789ABCDEGG"+"5.7"), Wrong: cells(2, 3)}), "\n")
	for i, want := range map[int]string{
		0:  "   1 2 3 4 5 6 7 8 9 A B C D E F G",
		1:  " 1[1]2 3 4[1]6 7 8|9 A B C|D E[G][G]",
		2:  " 2 5 .(7).|. . . .|. . . .|. . . .",
		5:  "   -------+-------+-------+-------",
		19: "16 . . . .|. . . .|. . . .|. . . .",
	} {
		if lines[i] != want {
			t.Errorf("line %d = %q, want %q", i, lines[i], want)
		}
	}
}

func TestTextPastesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := drawGrid(t, rapid.OneOf(boardtest.Rules(), boardtest.RulesWithClues()))
		want := annotate(g).board
		if want.Empty() == want.Size()*want.Size() {
			t.Skip("no digits")
		}
		for _, text := range []string{Text(g), NarrowText(g), Plain(g)} {
			matches := parser.Find(text)
			if len(matches) != 1 || matches[0].Err != nil {
				t.Fatalf("%+v from\n%s", matches, text)
			}
			got := matches[0]
			if got.Board.String() != want.String() || !got.Board.Rules().Equal(must(want.Rules().WithClues(nil))) {
				t.Fatalf("%v from\n%s", got.Board, text)
			}
			for _, kind := range want.Rules().ClueKinds() {
				if !slices.Contains(got.Unchecked, source.Rule(kind)) {
					t.Fatalf("unchecked rules %q from\n%s", got.Unchecked, text)
				}
			}
		}
	})
}

func TestColorTextOnlyAddsColor(t *testing.T) {
	colored := regexp.MustCompile(`\x1b\[1;3\dm(\[.\]|\(.\)|\{\.\}|\?)\x1b\[0m`)
	rapid.Check(t, func(t *rapid.T) {
		g := drawGrid(t, boardtest.RulesWithClues())
		plain, color := Text(g), ColorText(g)
		if got := colored.ReplaceAllString(color, "$1"); got != plain {
			t.Fatalf("without its colour:\n%s\nwant:\n%s", got, plain)
		}
		if rest := colored.ReplaceAllString(color, ""); strings.ContainsAny(rest, "[({") {
			t.Fatalf("a marked cell has no colour:\n%s", rest)
		}
	})
}

func TestEverySizeFitsAPhone(t *testing.T) {
	for size := 4; size <= maxSize; size++ {
		rules, err := validator.Classic(size)
		if err != nil {
			rules = must(validator.NewRules(size, nil))
		}
		g := Grid{Board: must(validator.NewBoard(rules, "1"+strings.Repeat(".", size-2)+"1"+strings.Repeat(".", size*size-size)))}
		for line := range strings.SplitSeq(NarrowText(g)+"\n"+Plain(g), "\n") {
			if len(line) > 35 || strings.HasSuffix(line, " ") {
				t.Errorf("%q is too wide or ends in a space", line)
			}
		}
	}
}

func TestPlain(t *testing.T) {
	b := newBoard(4, validator.AntiKing, "11.4...2")
	if got, want := Plain(Grid{Board: b}), "1 1  . 4\n. .  . 2\n. .  . .\n. .  . .\nrules: anti-king"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	b = withRegions(newBoard(4, 0, "12"), "aaabcabbccdbcddd")
	if got, want := Plain(Grid{Board: b}), "1 2 . .\n. . . .\n. . . .\n. . . .\nregions:\naaab\ncabb\nccdb\ncddd"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
