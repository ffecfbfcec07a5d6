package verdict

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sudokubot/bot/internal/read"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// outsideLines reads a file of the outside data that has a JSON object on each line.
func outsideLines[T any](t *testing.T, file string) (all []T) {
	dir := os.Getenv("SUDOKU_TESTDATA")
	if dir == "" {
		t.Skip("SUDOKU_TESTDATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, file))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		all = append(all, *new(T))
		if err := json.Unmarshal([]byte(line), &all[len(all)-1]); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// A padPuzzle is a published SudokuPad puzzle.
type padPuzzle struct {
	N              int
	Data, Solution string
	Fog            bool
	Faults         []string // of an earlier release
}

// blames reports whether a solution is called invalid, or has a digit called wrong.
func blames(t *testing.T, solver *Solver, puzzle Result, solution string) bool {
	rules, _ := validator.NewRules(puzzle.Board.Size(), nil)
	board, err := validator.NewBoard(rules, solution)
	if err != nil {
		return false // it has other digits than the board
	}
	r := solver.Review(t.Context(), Of(read.Item{Match: parser.Match{Board: board}}).WithPuzzle(puzzle))
	return r.Status() == Invalid || r.FoundMistake()
}

// TestPublishedSudokuPadPuzzles measures the table in docs/variants.md. The puzzles whose
// number is divisible by 9 are set aside: never tune on them.
func TestPublishedSudokuPadPuzzles(t *testing.T) {
	type tally struct{ all, read, unique, inFull, stored, blamed, blamedUnseen int }
	var tuning, aside tally
	solver := NewSolver()
	for _, p := range outsideLines[padPuzzle](t, "sudokupad/puzzles.jsonl") {
		count := &tuning
		if p.N%9 == 0 {
			count = &aside
		}
		count.all++
		link := Of(read.Item{Match: parser.ReadLookup(parser.Match{Link: new(source.Link)}, p.Data)})
		if link.Err != nil {
			if slices.Contains(p.Faults, "empty-region") && p.Solution != "" {
				t.Errorf("#%d: %v", p.N, link.Err)
			}
			continue
		}
		count.read++
		r := solver.CheckLink(t.Context(), link)
		solutions := solver.solveFor(t.Context(), r, onlyGivens(r.withAllLinkData())).Count
		if solutions == Unique {
			count.unique++
		}
		if len(r.Unchecked) == 0 {
			count.inFull++
		}
		if p.Fog && (!r.Link.Fog || r.Link.Drawing != nil || r.HasClues() || r.Board.Empty() < r.Board.Size()*r.Board.Size()) {
			t.Errorf("#%d shows what its fog hides", p.N)
		}
		isFlatFault := slices.Contains(p.Faults, "flat-several") || slices.Contains(p.Faults, "written-rule-not-named")
		if len(r.Unchecked) == 0 && (isFlatFault || solutions == None || solutions == Several) {
			t.Errorf("#%d has nothing unchecked, and its count of solutions is %s", p.N, solutions)
		}
		if p.Solution == "" {
			continue
		}
		count.stored++
		if blames(t, solver, r, p.Solution) {
			count.blamed++
			t.Errorf("#%d: its solution is blamed", p.N)
		}
		if unseen := solver.CheckLink(t.Context(), link.WithoutSolution()); blames(t, solver, unseen, p.Solution) {
			count.blamedUnseen++
			if len(unseen.Unchecked) == 0 {
				t.Errorf("#%d: with the stored solution hidden, it is blamed and nothing is unchecked", p.N)
			}
		}
	}
	t.Logf("\ntuning: %+v\nset aside: %+v", tuning, aside)
	if 100*aside.read < 97*aside.all || 100*aside.unique < 35*aside.all || 100*aside.inFull < 32*aside.all {
		t.Error("fewer puzzles are read or checked than before")
	}
}

func TestNoVariantsSolutionIsBlamed(t *testing.T) {
	type variant struct {
		Name, Link, Solution string
		Hard                 bool
	}
	solver := NewSolver()
	for _, v := range outsideLines[variant](t, "variants/puzzles.jsonl") {
		link := Of(read.Item{Match: parser.Find(v.Link)[0]})
		if link.Err != nil || v.Hard || v.Solution == "" {
			continue
		}
		if blames(t, solver, solver.CheckLink(t.Context(), link), v.Solution) {
			t.Errorf("%s: its solution is blamed", v.Name)
		}
		if unseen := solver.CheckLink(t.Context(), link.WithoutSolution()); blames(t, solver, unseen, v.Solution) {
			t.Errorf("%s: with the stored solution hidden, it is blamed, and %q is unchecked", v.Name, unseen.Unchecked)
		}
	}
}

func TestFactsAboutTheFormats(t *testing.T) {
	solver := NewSolver()
	for _, m := range outsideLines[struct{ Fact, Link, Solutions string }](t, "variants/meanings.jsonl") {
		r := solver.CheckLink(t.Context(), resultOf(t, m.Link))
		if count := solver.SolveGivens(t.Context(), r).Count; !r.Status().Passed() || m.Solutions != "" && count != Count(m.Solutions) {
			t.Errorf("%s: got %s, with %q unchecked and %s solutions", m.Fact, r.Status(), r.Unchecked, count)
		}
		if url, ok := parser.PlayURL(m.Link); !ok || resultOf(t, url).Link.Solution != nil {
			t.Errorf("%s: it is played with its solution, or not at all", m.Fact)
		}
	}
}

func TestEntriesThatBreakAClueAreInvalid(t *testing.T) {
	type violation struct{ Lookahead bool }
	type brokenLink struct {
		Name, Link string
		Broken     []violation
	}
	solver := NewSolver()
	for _, b := range outsideLines[brokenLink](t, "variants/broken.jsonl") {
		exit := solver.CheckLink(t.Context(), resultOf(t, b.Link)).Status().ExitStatus()
		if slices.Contains(b.Broken, violation{}) && exit != ExitInvalid || len(b.Broken) == 0 && exit == ExitInvalid {
			t.Errorf("%s: check exits with %d", b.Name, exit)
		}
	}
}
