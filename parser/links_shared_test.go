package parser_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/validator"
)

// A variantLink is a line of the outside data's puzzles.jsonl or broken.jsonl.
type variantLink struct {
	Name, Link, Form, Trap string
	Rules                  []string
	Solution, Board        string
	DataSolutions          string `json:"data_solutions"`
	Complete, Drawn, Fog   bool
	Hard, Full             bool
	Broken                 []struct {
		Kind      string
		Cells     []string
		Lookahead bool
	}
}

func variantLinks(t *testing.T, file string) (links []variantLink) {
	dir := os.Getenv("SUDOKU_TESTDATA")
	if dir == "" {
		t.Skip("SUDOKU_TESTDATA is not set")
	}
	data, err := os.ReadFile(filepath.Join(dir, "variants", file))
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var link variantLink
		if err := json.Unmarshal([]byte(line), &link); err != nil {
			t.Fatal(err)
		}
		links = append(links, link)
	}
	return links
}

func (v variantLink) find(t *testing.T, opts ...parser.Option) parser.Match {
	t.Helper()
	matches := parser.Find(v.Link, opts...)
	if len(matches) != 1 || matches[0].Link == nil || matches[0].Link.URL != v.Link {
		t.Fatalf("%s: got %.200q, want the link", v.Name, summary(matches))
	}
	return matches[0]
}

// kindsOf names rules as the outside data does.
func kindsOf(rules validator.Rules) (kinds []string) {
	for _, kind := range rules.ClueKinds() {
		kinds = append(kinds, string(kind))
	}
	for kind, has := range map[string]bool{
		"jigsaw": rules.Jigsaw(), "diagonal": rules.Extras()&validator.Diagonals != 0,
		"anti-knight": rules.Extras().Has(validator.AntiKnight), "anti-king": rules.Extras().Has(validator.AntiKing),
	} {
		if has {
			kinds = append(kinds, kind)
		}
	}
	return sorted(kinds)
}

func sorted(words []string) []string { return slices.Sorted(slices.Values(words)) }

func TestPublishedLinksGiveTheirRules(t *testing.T) {
	var doubted []string
	for _, v := range variantLinks(t, "puzzles.jsonl") {
		m := v.find(t)
		if (m.Err != nil) != (v.DataSolutions == "" && !v.Drawn) {
			t.Errorf("%s: error is %v", v.Name, m.Err)
		}
		if m.Err != nil || v.Drawn || m.Link.Fog {
			continue
		}
		if got := kindsOf(m.Board.Rules()); !slices.Equal(got, sorted(v.Rules)) {
			t.Errorf("%s: got %q, want %q", v.Name, got, v.Rules)
		}
		if v.Complete && m.Unchecked != nil && (m.Link.Proposal == nil || m.Link.Proposal.Unexplained != nil) {
			doubted = append(doubted, v.Name)
		}
		if v.Hard || testing.Short() {
			continue
		}
		solutions, err := validator.Solutions(t.Context(), withoutEntries(m.Board), 2)
		if got := []string{"none", "one", "several"}[len(solutions)]; err != nil || got != v.DataSolutions {
			t.Errorf("%s: got %s solutions and %v, want %s", v.Name, got, err, v.DataSolutions)
		}
	}
	// One puzzle redraws just parts of its lines, which could be another rule. Five have a
	// sentence that reads as one, such as "All positive diagonals are Dutch whispers."
	if len(doubted) > 6 {
		t.Errorf("these state every rule as data, but cannot be checked in full: %q", doubted)
	}
}

func TestPublishedLinksAreNotTrustedTooFar(t *testing.T) {
	for _, v := range variantLinks(t, "puzzles.jsonl") {
		for _, m := range []parser.Match{v.find(t)} {
			if m.Err != nil {
				continue
			}
			if !v.Complete && m.Unchecked == nil {
				t.Errorf("%s: nothing is unchecked, though %s", v.Name, v.Trap)
			}
			_, showsGivens := m.Board.Puzzle()
			if v.Fog != m.Link.Fog || v.Fog && (showsGivens || m.Board.Rules().Clues() != nil || m.Link.Drawing != nil || showsAny(m.Board, *m.Link.Hidden)) {
				t.Errorf("%s: fog is %v, with the board %v", v.Name, m.Link.Fog, m.Board)
			}
			if s := m.Link.Solution; s != nil && !validator.Check(*s).Valid() && !strings.HasPrefix(v.Trap, "meaning changed") {
				t.Errorf("%s: its solution breaks a clue", v.Name)
			}
			if s := m.Link.Solution; s != nil && v.Solution != "" && s.String() != v.Solution {
				t.Errorf("%s: the solution is %v, want %s", v.Name, s, v.Solution)
			}
		}
	}
}

// showsAny reports whether a board has a digit in the cell of any hidden given.
func showsAny(board, hidden validator.Board) bool {
	return slices.ContainsFunc(slices.Collect(board.Rules().Cells()), func(c validator.Cell) bool { return hidden.Digit(c) != 0 && board.Digit(c) != 0 })
}

func TestPublishedLinksArePlayedWithoutTheirSolution(t *testing.T) {
	for _, v := range variantLinks(t, "puzzles.jsonl") {
		m := v.find(t)
		if m.Err != nil || m.Link.Fog {
			continue
		}
		url, ok := parser.PlayURL(m.Link.URL)
		if !ok {
			t.Fatalf("%s has no link to play", v.Name)
		}
		played := variantLink{Name: v.Name, Link: url}.find(t)
		if !played.Board.Equal(withoutEntries(m.Board)) || played.Link.Solution != nil || played.Link.Rules != m.Link.Rules {
			t.Errorf("%s is played as %v, with the solution %v", v.Name, played.Board, played.Link.Solution)
		}
	}
}

func withoutEntries(board validator.Board) validator.Board {
	for c := range board.Rules().Cells() {
		if !board.Given(c) {
			board = board.WithDigit(c, 0)
		}
	}
	return board
}

func TestPublishedLinksWithBrokenClues(t *testing.T) {
	describe := func(kind string, cells []string) string {
		return kind + " " + strings.Join(slices.Compact(sorted(cells)), " ")
	}
	for _, v := range variantLinks(t, "broken.jsonl") {
		m := v.find(t)
		if m.Board.String() != v.Board {
			t.Errorf("%s: got %v, %v", v.Name, m.Board, m.Err)
		}
		if board, err := parser.Parse(v.Link); (err != nil) != (m.Unchecked != nil) || !board.Equal(m.Board) {
			t.Errorf("%s: Parse gives %v, with the clues %q and %v", v.Name, board, board.Rules().ClueKinds(), err)
		}
		found, listed := map[string]bool{}, map[string]bool{}
		for _, violation := range validator.Check(m.Board).Violations() {
			var cells []string
			for _, c := range violation.Cells {
				cells = append(cells, c.String())
			}
			found[describe(string(violation.Clue.Kind), cells)] = true
		}
		for _, broken := range v.Broken {
			clue := describe(broken.Kind, broken.Cells)
			isConflict := slices.Contains([]string{"diagonal", "anti-knight", "anti-king"}, broken.Kind)
			if !found[clue] && !broken.Lookahead && !isConflict {
				t.Errorf("%s: %s is not reported", v.Name, clue)
			}
			listed[clue] = true
		}
		for clue := range found {
			if !listed[clue] {
				t.Errorf("%s: %s is not broken", v.Name, clue)
			}
		}
	}
}
