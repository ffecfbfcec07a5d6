package club

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/store"
	"sudokubot/validator"
)

// These are in old messages and databases, so they must always read the same.
func TestFrozenFormats(t *testing.T) {
	id, err := offline(t).postButtonID(t.Context(), "1", board(t, puzzle))
	if err != nil {
		t.Fatal(err)
	}
	rows, _ := validator.Classic(4)
	rows, _ = rows.WithRegions([]int{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3})
	jigsaw, _ := validator.NewBoard(rows, "1...............")
	variant, _ := jigsaw.WithRules(rows.With(validator.RisingDiagonal | validator.AntiKing))
	for got, want := range map[string]string{
		id:                                       "club:post:a4ayc_80:" + puzzle,
		answerButton(store.Contest{ID: 7})[0].ID: "club:answer:7",
		submitID:                                 "club:submit",
		forgetID:                                 "club:forget",
		keepID:                                   "club:keep",
		encodeBoard(jigsaw):                      "1...............;;aaaabbbbccccdddd",
		encodeBoard(variant):                     "1...............;rising-diagonal,anti-king;aaaabbbbccccdddd",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, b := range []validator.Board{jigsaw, variant, {}} {
		if got := board(t, encodeBoard(b)); encodeBoard(got) != encodeBoard(b) {
			t.Errorf("%s reads back as %s", encodeBoard(b), encodeBoard(got))
		}
	}
}

func TestDamagedBoardsAreErrors(t *testing.T) {
	for _, text := range []string{"", puzzle[1:], puzzle + "1", puzzle + ";killer", puzzle + ";;aab", "x" + puzzle[1:]} {
		if _, err := decodeBoard(text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func TestDefuse(t *testing.T) {
	for title, want := range map[string]string{
		"Week 1 - the x=y one": "Week 1 - the x=y one",
		"=1+1":                 "'=1+1",
		"+1":                   "'+1",
		"-1":                   "'-1",
		"@SUM(A1)":             "'@SUM(A1)",
		"＝1":                   "'＝1",
		"\u200b =1":            "'\u200b =1",
		`"=1`:                  `'"=1`,
		"a;=1,=2":              "a;'=1,'=2",
	} {
		if got := defuse(title); got != want {
			t.Errorf("defuse(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestAListFitsItsRoomAndCountsTheRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(rapid.StringMatching(`x{1,80}`)).Draw(t, "lines")
		total, room := len(lines)+rapid.IntRange(0, 3).Draw(t, "unlisted"), rapid.IntRange(30, 500).Draw(t, "room")
		list := fitList(lines, total, room)
		shown, rest, _ := strings.Cut(list, "…and ")
		left, _ := strconv.Atoi(strings.TrimSuffix(rest, " more"))
		if len(list) > room || len(strings.Fields(shown))+left != total {
			t.Fatalf("got %q", list)
		}
	})
}

func TestNoTextEscapesItsSpoiler(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[|a\\]*`).Draw(t, "text")
		if hidden := spoiler(text); strings.Index(hidden[2:], "||") != len(hidden)-4 {
			t.Fatalf("the spoiler ends early in %q", hidden)
		}
	})
}

func TestOrdinal(t *testing.T) {
	for n, want := range map[int]string{1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 11: "11th", 12: "12th", 21: "21st", 100: "100th", 113: "113th"} {
		if got := ordinal(n); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
