package verdict

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

func resultOf(t *testing.T, text string) Result {
	t.Helper()
	item, err := read.OneInText(text)
	if err != nil {
		t.Fatal(err)
	}
	return Of(item)
}

// sparse returns a 9x9 board that starts with the given cells.
func sparse(start string) string { return start + strings.Repeat(".", 81-len(start)) }

func TestWords(t *testing.T) {
	unsure := func(r Result) Result {
		r.Unsure = []validator.Cell{{Row: 0, Col: 2}}
		return r
	}
	killer := resultOf(t, solution)
	killer.Unchecked = []source.Rule{"killer cages"}
	for _, test := range []struct {
		name   string
		result Result
		want   []string
	}{
		{"valid", resultOf(t, puzzle), []string{"Valid", "no duplicates, 51 cells empty"}},
		{"one cell left", resultOf(t, "."+solution[1:]), []string{"Valid", "no duplicates, 1 cell empty"}},
		{"solved", resultOf(t, solution), []string{"Solved", "every cell is filled, with no duplicates"}},
		{"full, with rules unchecked", killer, []string{"Partly checked", "no duplicates so far; extra rules were not checked: killer cages"}},
		{"in doubt", unsure(resultOf(t, puzzle)), []string{"Unsure", "no duplicates so far; 1 unsure cell"}},
		{"duplicates outweigh doubt", unsure(resultOf(t, "8"+puzzle[1:])), []string{"Invalid", "2 duplicates; 1 unsure cell",
			"8 appears twice in column 1: r1c1, r4c1", "8 appears twice in box 1 (top left): r1c1, r3c3"}},
		{"three times", resultOf(t, sparse("7..7..7")), []string{"Invalid", "1 duplicate", "7 appears 3 times in row 1: r1c1, r1c4, r1c7"}},
		{"diagonal", resultOf(t, "4"+strings.Repeat(".", 79)+"4").WithExtras(validator.Diagonals), []string{"Invalid", "1 duplicate",
			"4 repeats on the diagonal from the top left: r1c1, r9c9"}},
		{"knight", resultOf(t, sparse("..5..........5")).WithExtras(validator.AntiKnight), []string{"Invalid", "1 duplicate",
			"5 appears twice a knight's move apart: r1c3, r2c5"}},
		{"king", resultOf(t, sparse("..5.........5")).WithExtras(validator.AntiKing), []string{"Invalid", "1 duplicate",
			"5 appears twice a king's move apart: r1c3, r2c4"}},
	} {
		w := test.result.Words()
		var got []string
		for _, text := range append([]msg.Text{w.Verdict, w.Summary}, w.Problems...) {
			got = append(got, text.In(msg.English))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestDiagnosis(t *testing.T) {
	against := func(board, original string) Result { return resultOf(t, board).WithPuzzle(resultOf(t, original)) }
	partial := resultOf(t, sparse("1"))
	partial.Unchecked = []source.Rule{"arrows"}
	for _, test := range []struct {
		name   string
		result Result
		want   string
	}{
		{"one", resultOf(t, puzzle), "exactly one solution"},
		{"several", resultOf(t, sparse("1")), "several solutions. Two of them differ at r"},
		{"dead cell", resultOf(t, sparse("12345678.........9")), "r1c9 has no digit left."},
		{"rules unchecked", partial, "I can't tell"},
		{"right entries", against("534678"+puzzle[6:], puzzle), "All 3 entries are right."},
		{"wrong entries", against("5312"+puzzle[4:], puzzle), "2 entries are wrong."},
		{"other puzzle", against(puzzle, sparse("9")), "does not match this board: the puzzle has 9 in r1c1"},
		{"loose puzzle", against(puzzle, sparse("53")), "no single solution"},
		{"empty puzzle", against(puzzle, sparse("")), "no single solution"},
	} {
		got := NewSolver().Diagnose(t.Context(), test.result).SolverWords().In(msg.English)
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want it to hold %q", test.name, got, test.want)
		}
	}
}

func TestSolverSaysUnknownRatherThanWait(t *testing.T) {
	board := resultOf(t, puzzle).Board
	solver := NewSolver()
	for range cap(solver.running) {
		solver.running <- struct{}{}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := solver.searchInTurn(ctx, board).Count; got != Unknown {
		t.Errorf("out of time while waiting: got %s", got)
	}
	for range cap(solver.admitted) {
		solver.admitted <- struct{}{}
	}
	if got := solver.searchInTurn(t.Context(), board).Count; got != Unknown {
		t.Errorf("with the queue full: got %s", got)
	}
}

func TestPuzzleBringsItsRules(t *testing.T) {
	original := resultOf(t, sparse("4")).WithExtras(validator.Diagonals)
	original.Unchecked = []source.Rule{"arrows"}
	for digit, fits := range map[string]bool{"4": true, "5": false} {
		r := resultOf(t, digit+strings.Repeat(".", 79)+digit).WithPuzzle(original)
		if r.Status() != Invalid || !slices.Equal(r.Unchecked, original.Unchecked) || (r.Review == nil) != fits {
			t.Errorf("corners of %s: got %s with %q unchecked, and review %v", digit, r.Status(), r.Unchecked, r.Review)
		}
	}
}

// Every field is here, spelt out: scripts depend on them.
func TestJSONFormatIsFrozen(t *testing.T) {
	solver := NewSolver()
	reviewed := func(board, original string) Result {
		return solver.Diagnose(t.Context(), resultOf(t, board).WithPuzzle(resultOf(t, original)))
	}
	doubtful := resultOf(t, puzzle).WithExtras(validator.FallingDiagonal)
	doubtful.Unsure, doubtful.Unchecked = []validator.Cell{{Row: 0, Col: 2}}, []source.Rule{"arrows"}
	start := func(board string) string { return `{"source":"a.txt","line":1,"size":9,"board":"` + board + `",` }
	for _, test := range []struct {
		result Result
		want   string
	}{
		{resultOf(t, "8"+puzzle[1:]), start("8"+puzzle[1:]) + `"valid":false,"status":"invalid","empty":51,"conflicts":[` +
			`{"kind":"column","index":1,"digit":8,"cells":["r1c1","r4c1"]},{"kind":"box","index":1,"digit":8,"cells":["r1c1","r3c3"]}],"violations":[]}`},
		{reviewed(solution, puzzle), start(solution) + `"valid":true,"status":"solved","empty":0,"conflicts":[],"violations":[],"solutions":"one","wrong":[]}`},
		{reviewed("531"+puzzle[3:], puzzle), start("531"+puzzle[3:]) + `"valid":true,"status":"incomplete","empty":50,"conflicts":[],"violations":[],"solutions":"none","wrong":["r1c3"]}`},
		{reviewed(puzzle, sparse("9")), start(puzzle) + `"valid":true,"status":"incomplete","empty":51,"conflicts":[],"violations":[],"solutions":"one","puzzle_error":` +
			`{"code":"puzzle-mismatch","message":"That puzzle does not match this board: the puzzle has 9 in r1c1, and the board does not."}}`},
		{solver.Diagnose(t.Context(), doubtful), start(puzzle) + `"valid":false,"status":"uncertain","empty":50,"conflicts":[],"violations":[],` +
			`"rules":["falling-diagonal"],"unchecked":["arrows"],"solutions":"unknown","unsure":["r1c3"]}`},
		{Of(read.Failure(read.CannotOpen, msg.Raw("No."))), `{"source":"a.txt","line":1,"error":{"code":"cannot-open","message":"No."}}`},
	} {
		var got bytes.Buffer
		if err := test.result.WriteJSON(json.NewEncoder(&got), "a.txt", false); err != nil {
			t.Fatal(err)
		}
		if got.String() != test.want+"\n" {
			t.Errorf("got  %swant %s", &got, test.want)
		}
	}
}
