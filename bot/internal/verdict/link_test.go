package verdict

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/parser"
	"sudokubot/parser/lzstring"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// fromLink returns what the parser gives for a link with a cage over r1c3 and r1c4.
func fromLink(t *testing.T, givens, entries string, cageTotal int, link source.Link, unchecked ...source.Rule) Result {
	t.Helper()
	cage := validator.Clue{Kind: validator.Killer, Cells: []validator.Cell{{Row: 0, Col: 2}, {Row: 0, Col: 3}}, Value: cageTotal}
	rules, err := validator.Rules{}.WithClues([]validator.Clue{cage})
	if err != nil {
		t.Fatal(err)
	}
	puzzle, _ := validator.NewBoard(rules, givens)
	board, _ := validator.NewBoard(rules, entries)
	if board, err = board.WithGivens(puzzle); err != nil {
		t.Fatal(err)
	}
	if link.Proposal != nil {
		link.Proposal.Rules = rules
	}
	return Of(read.Item{Match: parser.Match{Board: board, Link: &link, Unchecked: unchecked}})
}

func TestTrustInALink(t *testing.T) {
	const rightTotal, wrongTotal = 10, 3 // the solution has 4 and 6 in the cage
	stored := resultOf(t, solution).Board
	stale := resultOf(t, strings.NewReplacer("4", "5", "5", "4").Replace(solution)).Board
	swapped := "5364" + puzzle[4:] // two wrong entries that fit the cage
	for _, test := range []struct {
		name      string
		result    Result
		status    Status
		unchecked []source.Rule
		words     []string
	}{
		{"one solution explains the rules text", fromLink(t, puzzle, solution, rightTotal, source.Link{Proposal: &source.Proposal{}}, "written rules"),
			Solved, nil, []string{"Solved", "no broken clue", "All 51 entries are right."}},
		{"several solutions leave it unread", fromLink(t, sparse("5"), solution, rightTotal, source.Link{Proposal: &source.Proposal{}}, "written rules"),
			PartlyChecked, []source.Rule{"written rules"}, []string{"Partly checked", "were not checked: written rules"}},
		{"a stored solution among several hints at a missing rule", fromLink(t, sparse("5"), swapped, rightTotal, source.Link{Solution: &stored}),
			Invalid, []source.Rule{source.OtherRules}, []string{"2 entries are wrong.", "setter's solution"}},
		{"a broken clue", fromLink(t, puzzle, "5312"+puzzle[4:], rightTotal, source.Link{}),
			Invalid, nil, []string{"1 broken clue", "The cage at r1c3 adds up to 3, not 10"}},
		{"a broken clue beside an unread rule", fromLink(t, puzzle, "5312"+puzzle[4:], rightTotal, source.Link{}, "lines"),
			Invalid, []source.Rule{"lines"}, []string{"under the usual rule"}},
		{"data without a solution blames no entry", fromLink(t, puzzle, solution, wrongTotal, source.Link{}),
			PartlyChecked, []source.Rule{"killer"}, []string{"Partly checked", "may mean something else", "can't say which entries are wrong"}},
		{"a stored solution outranks the data", fromLink(t, puzzle, solution, wrongTotal, source.Link{Solution: &stored}),
			Solved, []source.Rule{"killer"}, []string{"may mean something else", "All 51 entries are right.", "setter's solution"}},
		{"givens that break a clue are the setter's slip", fromLink(t, solution, solution, wrongTotal, source.Link{}),
			Invalid, nil, []string{"adds up to 10, not 3"}},
		{"a diagonal is doubted as a clue is", fromLink(t, puzzle, solution, rightTotal, source.Link{}, "written rules").WithExtras(validator.Diagonals),
			PartlyChecked, []source.Rule{"written rules", "diagonal", "killer"}, []string{"may mean something else"}},
		{"another puzzle's solution blames no entry", fromLink(t, puzzle, solution, rightTotal, source.Link{Solution: &stale}),
			Solved, nil, []string{"All 51 entries are right."}},
		{"a grid full of givens explains no text", fromLink(t, solution, solution, rightTotal, source.Link{Proposal: &source.Proposal{}}, "written rules"),
			PartlyChecked, []source.Rule{"written rules"}, []string{"Partly checked"}},
		{"nor do entries without givens", Of(read.Item{Match: parser.Match{Board: stored, Link: &source.Link{Proposal: &source.Proposal{}}, Unchecked: []source.Rule{"written rules"}}}),
			PartlyChecked, []source.Rule{"written rules"}, []string{"Partly checked"}},
		{"a puzzle without givens", fromLink(t, sparse(""), sparse("1"), rightTotal, source.Link{Solution: &stored}, "lines"),
			PartlyChecked, []source.Rule{"lines"}, []string{"1 entry is wrong."}},
	} {
		solver := NewSolver()
		r := solver.CheckLink(t.Context(), solver.CheckLink(t.Context(), test.result)) // twice is as once
		r = solver.Diagnose(t.Context(), r)
		if r.Status() != test.status || !slices.Equal(r.Unchecked, test.unchecked) {
			t.Errorf("%s: got %s with %q unchecked", test.name, r.Status(), r.Unchecked)
		}
		w := r.Words()
		got := msg.Lines(w.Verdict, w.Summary, msg.Lines(w.Problems...), r.SolverWords()).In(msg.English)
		for _, want := range test.words {
			if !strings.Contains(got, want) {
				t.Errorf("%s: no %q in\n%s", test.name, want, got)
			}
		}
	}
}

func TestALinkLendsItsCluesToAPastedGrid(t *testing.T) {
	pasted := resultOf(t, "5312"+puzzle[4:])
	pasted.Unchecked = []source.Rule{"killer", source.DrawnClues} // as under a copied grid, and from a picture
	r := pasted.WithPuzzle(fromLink(t, puzzle, puzzle, 10, source.Link{}))
	if r.Status() != Invalid || len(r.Unchecked) > 0 || !r.KnowsGivens() || len(r.limits()) > 0 {
		t.Errorf("got %s with %q unchecked", r.Status(), r.Unchecked)
	}
}

func TestAPuzzleLendsItsRegionsToAGridWithoutBoxes(t *testing.T) {
	const regions = "regions:\naaabb\naacbb\ndcccb\nddcee\nddeee"
	blanks := strings.Repeat(". . . . .\n", 3)
	pasted := Of(read.Item{Match: parser.Find("1 . . . .\n. 1 . . .\n" + blanks)[0]})
	if r := pasted.WithPuzzle(resultOf(t, "1 . . . .\n. . . . .\n"+blanks+regions)); r.Status() != Invalid {
		t.Errorf("with its regions, got %s", r.Status())
	}
	if r := pasted.WithPuzzle(resultOf(t, puzzle)); r.Status() != Unreadable {
		t.Errorf("with a puzzle of another size, got %s", r.Status())
	}
}

// padLink returns a 4x4 SudokuPad link with the givens 1 and 2 in its first row, and whatever is added.
func padLink(more string) string {
	return "https://sudokupad.app/scl" + lzstring.Compress(`{"cells":[[{"value":1},{"value":2},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],`+
		`"regions":[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]`+more+`}`)
}

func TestRulesFromALinksDrawingAndText(t *testing.T) {
	const (
		killer = `,"rules":"Normal sudoku rules apply. Digits in a cage do not repeat, and sum to the clue in its corner."`
		stored = `,"solution":"1234341221434321"`
		one    = `{"cells":[[0,2],[1,2]],"value":4}`
		enough = one + `,{"cells":[[1,0],[2,0]],"value":5},{"cells":[[2,2],[2,1]],"value":5}`
	)
	for _, test := range []struct {
		name, link, want string
	}{
		{"one solution confirms drawn cages", killer + `,"cages":[` + enough + `]`, "drawing one [killer] []"},
		{"several do not", killer + `,"cages":[` + one + `]`, "data several [] [killer cages]"},
		{"but a stored solution bears them out", killer + stored + `,"cages":[` + one + `]`, "drawing several [killer] [other rules]"},
		{"unless it breaks them", killer + stored + `,"cages":[{"cells":[[0,2],[1,2]],"value":5}]`, "data several [] [killer]"},
		{"another rule is named all the same", `,"rules":"Cages show sums. Odd digits form a snake.","cages":[` + enough + `]`, "drawing one [killer] [written rules]"},
		{"text that restates the data hides no second solution", killer + `,"cages":[{"cells":[[0,2],[1,2]],"value":4,"unique":true}]`, "data several [killer] []"},
		{"nor a mistyped total", killer + `,"cages":[{"cells":[[0,2],[1,2]],"value":3,"unique":true}]`, "data none [killer] []"},
		{"with no rules at all, they may be told elsewhere", ``, "data several [] [other rules]"},
		{"boxes that the stored solution breaks are dropped", `,"rules":"Find the regions.","solution":"1234214334124321"`, "contradicted several [no-boxes] [written rules regions]"},
		{"fog hides clues that solve it", killer + `,"foglight":[],"cages":[` + enough + `]`, "data one [] [fog killer cages]"},
	} {
		solver := NewSolver()
		r := solver.Diagnose(t.Context(), solver.CheckLink(t.Context(), resultOf(t, padLink(test.link))))
		if got := fmt.Sprintf("%s %s %s %s", r.Link.Trust, r.Outcome.Count, source.RulesOf(r.Board.Rules()), r.Unchecked); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
