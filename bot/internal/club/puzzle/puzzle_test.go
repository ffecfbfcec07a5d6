package puzzle

import (
	"reflect"
	"strings"
	"testing"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// cyclic returns a puzzle with no boxes, whose first column is empty.
func cyclic(t *testing.T, size int) Puzzle {
	t.Helper()
	rules, err := validator.NewRules(size, nil)
	if err != nil {
		t.Fatal(err)
	}
	var givens, solution []byte
	for i := range size * size {
		symbol := byte(validator.Symbol((i/size+i%size)%size + 1))
		if solution = append(solution, symbol); i%size == 0 {
			symbol = '.'
		}
		givens = append(givens, symbol)
	}
	var p Puzzle
	p.Board, _ = validator.NewBoard(rules, string(givens))
	p.Solution, _ = validator.NewBoard(rules, string(solution))
	return p
}

func TestTheFormCanBeFilledInAtEverySize(t *testing.T) {
	for size := 4; size <= 16; size++ {
		p := cyclic(t, size)
		for _, rows := range []Rows{0, 1 | 1<<(size-1)} {
			if _, flaw := p.Judge(p.AnswerTemplate(rows), rows); !strings.Contains(flaw.In(msg.English), "unfinished") {
				t.Errorf("size %d, rows %v: an untouched form gets %q", size, rows, flaw)
			}
			for _, filledIn := range []string{Puzzle{Board: p.Solution}.AnswerTemplate(rows), p.Solution.String()} {
				if correct, flaw := p.Judge(filledIn, rows); !correct {
					t.Errorf("size %d, rows %v: %q is not correct: %v", size, rows, filledIn, flaw)
				}
			}
		}
	}
}

func TestJudgeRows(t *testing.T) {
	p := cyclic(t, 4)
	for text, want := range map[string]string{
		"1234 4123": "correct", "1 2 3 4\n4,1,2,3": "correct", "Row 4: 4123 row 1: 1234": "correct", "１２３４\n４１２３": "correct",
		"4123 1234": "wrong", "r4: 1234\nr1: 4123": "wrong",
		"1234": "flaw", "1234 412.": "flaw", "1234 4125": "flaw", "r1: 1234\nr2: 4123": "flaw", "r1: 12344\nr4: 123": "flaw", "": "flaw",
	} {
		got := "wrong"
		if correct, flaw := p.Judge(text, 0b1001); correct {
			got = "correct"
		} else if !flaw.IsZero() {
			got = "flaw"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestParseRows(t *testing.T) {
	p := cyclic(t, 16)
	for text, want := range map[string]string{
		"": "", "1, 9": "1, 9", "16 1": "1, 16", "r2-r4": "2, 3, 4", "rows 1 - 2; 2": "1, 2",
		"0": "error", "17": "error", "4-2": "error", "one": "error", "1, x": "error", "123": "error", "-1": "error",
	} {
		rows, err := p.ParseRows(text)
		if got := rows.String(); (err != nil) != (want == "error") || err == nil && got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	p.Board = p.Solution
	if _, err := p.ParseRows("1"); err == nil {
		t.Error("a full row was accepted")
	}
}

func longest(t *testing.T) Puzzle {
	p := cyclic(t, 16)
	stars := strings.Repeat("*", MaxTitle)
	p.Title, p.Author, p.Unchecked = "mine", "123456789012345678", []source.Rule{"fog", "other rules"}
	p.Link = source.Link{URL: "https://sudokupad.app/" + strings.Repeat("x", 5000), Title: stars, Setter: stars, Rules: strings.Repeat("_", 4000)}
	return p
}

func TestARecordKeepsEverything(t *testing.T) {
	want := longest(t)
	got, err := FromRecord(want.Record())
	if err != nil || !got.Board.Equal(want.Board) || !got.Solution.Equal(want.Solution) {
		t.Fatalf("got %v, %v", got, err)
	}
	got.Board, got.Solution = want.Board, want.Solution
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestWhatDoesNotFitAPostGoesInItsFile(t *testing.T) {
	p := longest(t)
	for _, lang := range append(msg.Languages(), msg.English) {
		post := p.Post(lang, msg.Raw(strings.Repeat("x", 800)))
		file := string(post.Files[len(post.Files)-1].Data)
		if words.Length(post.Content) > discord.MaxContent || !strings.Contains(file, p.Link.URL) || !strings.Contains(file, p.Link.Rules) {
			t.Errorf("%q: got %d characters, and a file of %d", lang, words.Length(post.Content), len(file))
		}
	}
}
