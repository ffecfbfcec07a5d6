package parser_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/validator"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]parser.Code{
		classic:                      "",
		"":                           parser.NoBoard,
		"hello":                      parser.NoBoard,
		classic + " " + solved:       parser.SeveralBoards,
		classic + "\n" + classic[1:]: parser.CellCount,
	} {
		board, err := parser.Parse(text)
		if codeOf(err) != want || want == "" && (err != nil || board.String() != classic) {
			t.Errorf("Parse(%q) = %v, %v, want %q", text, board, err, want)
		}
	}
}

func TestPlaces(t *testing.T) {
	grid, link := spaced.write(solved), "https://sudoku.coach/en/play/"+zeros(classic)
	bad := editLine(packed.write(classic), 4, dropLast(1))
	text := "héllo ||" + classic + "|| and\r\n```\n" + grid + "\n```\n<" + link + ">\n" + bad + "\n" + repeated + "\n"
	want := []struct {
		line int
		text string
	}{{1, classic}, {3, grid}, {13, link}, {14, bad}, {23, repeated}}
	matches := parser.Find(text)
	if len(matches) != len(want) {
		t.Fatalf("got %q", summary(matches))
	}
	for i, m := range matches {
		if m.Line != want[i].line || text[m.Start:m.End] != want[i].text {
			t.Errorf("match %d is on line %d: %q", i, m.Line, text[m.Start:m.End])
		}
	}
	if line := matches[3].Err.Line; line != 17 {
		t.Errorf("the short row is on line %d", line)
	}
}

func TestLinksInMarkup(t *testing.T) {
	const address = "sudokuwiki.org/sudoku.htm?bd=%s"
	link := fmt.Sprintf(address, zeros(classic))
	for _, form := range []string{"%s", "https://%s.", "<https://www.%s>", "||https://%s||", "[my puzzle](https://%s)", "**%s**", "`%s`", `<a href="https://%s">1</a>`} {
		wantBoards(t, "see "+fmt.Sprintf(form, link)+" and "+solved, classic, solved)
	}
}

func TestGivens(t *testing.T) {
	const progress = "534.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	var saved strings.Builder
	for i := range progress {
		fmt.Fprintf(&saved, "%c|%s|%d|", zeros(progress)[i], []string{"-", "1,2,", "0"}[i%3], strings.Count(classic[i:i+1], "."))
	}
	for name, text := range map[string]string{
		"HoDoKu":                 ":0000:x:53+4" + progress[3:] + ":::",
		"SudoCue":                strings.Replace(style{blank: "129", cell: " "}.write(progress), "4", "u4", 1),
		"OpenSudoku":             `<game created="1617955200000" state="0" time="73000" data="version: 1&#10;` + saved.String() + `" note=""/>`,
		"OpenSudoku, a line end": `<game data="version: 2` + "\n" + saved.String() + `" />`,
	} {
		board, err := parser.Parse(text, parser.Unasked())
		if puzzle, _ := board.Puzzle(); err != nil || board.String() != progress || puzzle.String() != classic {
			t.Errorf("%s: got %v with the givens %v, %v", name, board, puzzle, err)
		}
	}
	for _, text := range []string{classic, style{box: "+", row: "+"}.write(solved)} {
		if board, err := parser.Parse(text); err != nil || board.Given(validator.Cell{}) {
			t.Errorf("%s has givens, or %v", text, err)
		}
	}
}

func TestPencilMarks(t *testing.T) {
	for _, marks := range []string{"12", "1479", "123456789", "46*", "{158}"} {
		for _, s := range []style{spaced, boxed, {cell: "\t"}, {cell: ";"}, anySize["row numbers"], anySize["Markdown"]} {
			s.blank = marks
			wantBoards(t, s.write(classic), classic)
			wantBoards(t, flatten(style{blank: marks, cell: " ", box: " | "}.write(classic)), classic)
		}
	}
}

func TestPencilMarksAsSmallGrids(t *testing.T) {
	var lines []string
	for line := range 27 {
		text := "|"
		for col := range 9 {
			candidates := strings.ReplaceAll(classic[line/3*9+col:][:1], ".", "2479")
			text += " " + strings.Map(func(digit rune) rune {
				if strings.ContainsRune(candidates, digit) {
					return digit
				}
				return '.'
			}, "123456789"[line%3*3:][:3]) + []string{"", "", " |"}[col%3]
		}
		lines = append(lines, text)
	}
	for _, between := range []string{"\n", "\n\n", "\n+---+---+\n", "\n|     |     |     |\n"} {
		wantBoards(t, wrap(lines, 3, "\n", between), classic)
	}
	if _, err := parser.Parse(strings.Join(lines[1:], "\n")); codeOf(err) != parser.RowCount {
		t.Errorf("with a line missing, got %v", err)
	}
}

func TestZeroOn16x16(t *testing.T) {
	hex := strings.NewReplacer(strings.Split("1 0 2 1 3 2 4 3 5 4 6 5 7 6 8 7 9 8 A 9 B A C B D C E D F E G F", " ")...).Replace(large)
	wantBoards(t, spaced.write(hex), large)
	wantBoards(t, strings.ToLower(spaced.write(hex)), large)
	wantBoards(t, hex, large)
	wantBoards(t, spaced.write(zeros(large)), large)
	withoutG := strings.ReplaceAll(large, "G", ".")
	wantBoards(t, spaced.write(withoutG), withoutG)
}

func TestTallBoxesOn6x6(t *testing.T) {
	board, err := parser.Parse("1 . | . . | . .\n. . | 1 . | . .\n. 2 | . . | 3 .\n----+-----+----\n. . | . 4 | . .\n. 5 | . . | . .\n. . | . . | . 6")
	if err != nil || !validator.Check(board).Valid() || board.Rules().Region(validator.Cell{Row: 2, Col: 1}) != 0 {
		t.Errorf("got %v, %v", board, err)
	}
}

// A zero-width space keeps a line off the fast path.
func TestFastPathAgreesWithTheRest(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 0))
	for range trials() {
		line := []byte(randomBoard(rng, 9))
		alphabet := pick(rng, ".", "1", "12", "123456789", "123456789.")
		for range pick(rng, 0, 20, 400) {
			line[rng.IntN(81)] = alphabet[rng.IntN(len(alphabet))]
		}
		text := pick(rng, string(line), zeros(string(line)))
		text = pick(rng, "", "1f1ec6dcb97c ", "17,", solved+",") + text + pick(rng, "", ":1", "  10.1", ";"+solved) + " "
		if fast, slow := parser.Find(text, parser.Unasked()), parser.Find(text+"\u200b", parser.Unasked()); !reflect.DeepEqual(fast, slow) {
			t.Fatalf("%s gives %q and %q", text, summary(fast), summary(slow))
		}
	}
}

var chat = []string{
	"",
	"thanks!",
	"did the hard sudoku in 14:32 today. r4c5 was 3 or 7, then the 2/8 pair in box 6 cracked it. still 9 behind on the streak",
	"<@100000000000000042> <@&100000000000000043> see <#100000000000000044> at <t:1710000000:R> <:party:112233445566778899>",
	"good read https://www.sudokuwiki.org/X_Wing_Strategy and https://discord.com/channels/100000000000000042/100000000000000043/100000000000000044",
	"wow 🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉🎉 that's (1) “great”... :tada: ¿no? すごい！",
	"meet on 2025-03-17 at 19:30 (room 12), bring 2 or 3 pencils [15] and $25.50",
	"```go\nfor i := range 9 {\n\tfmt.Println(rows[i], \"\")\n}\n```",
	"796236046898133107 is the message id",
	strings.Repeat("Well, I think that a naked pair is easier to spot than a hidden one, but it depends. ", 20),
}

func TestChatCostsNoAllocation(t *testing.T) {
	for _, text := range chat {
		var matches []parser.Match
		allocations := testing.AllocsPerRun(10, func() {
			matches = append(parser.Find(text), parser.Find(text, parser.Unasked())...)
		})
		if allocations != 0 || matches != nil {
			t.Errorf("%.60q: %v allocations, and %q", text, allocations, summary(matches))
		}
	}
}
