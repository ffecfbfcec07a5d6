package parser_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
)

// A paste is a file in testdata with its answer.
type paste struct {
	File     string
	Expect   string // "boards", "error" or "silent"
	Boards   []string
	Variant  bool
	Mentions []string
	OrError  bool `json:"or_error"` // an error will do in place of the boards
	data     []byte
}

// loadPastes returns the pastes that were composed, and those met in public repositories.
func loadPastes(t testing.TB) (pastes []paste) {
	t.Helper()
	for _, folder := range []string{"testdata", "testdata/wild"} {
		index, err := os.ReadFile(filepath.Join(folder, "expected.jsonl"))
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(index) {
			var p paste
			if err := json.Unmarshal(line, &p); err != nil {
				t.Fatal(err)
			}
			if p.data, err = os.ReadFile(filepath.Join(folder, p.File)); err != nil {
				t.Fatal(err)
			}
			pastes = append(pastes, p)
		}
	}
	return pastes
}

func scanAll(t testing.TB, data []byte, opts ...parser.Option) []parser.Match {
	t.Helper()
	var matches []parser.Match
	for m, err := range parser.Scan(t.Context(), bytes.NewReader(data), opts...) {
		if err != nil {
			t.Fatalf("Scan: %v", err)
		}
		matches = append(matches, m)
	}
	return matches
}

// summary returns each match's board, or its error.
func summary(matches []parser.Match) []string {
	var lines []string
	for _, m := range matches {
		if m.Err != nil {
			lines = append(lines, string(m.Err.Code)+": "+m.Err.Message)
		} else {
			lines = append(lines, m.Board.String())
		}
	}
	return lines
}

func TestPastes(t *testing.T) {
	// Whoever asks gets a verdict on these, which are boards in all but spirit.
	boardsIfAsked := []string{"silent-81-dots.txt", "silent-adjacency-matrix.txt", "silent-minesweeper-text.txt", "silent-minesweeper-spoilers.txt"}
	silentUnlessAsked := []string{"error-letters-a-to-i.txt", "error-size25-numbers.txt"}
	refused := map[string]string{"lines-labelled-box.txt": "boxes"}
	for _, p := range loadPastes(t) {
		t.Run(p.File, func(t *testing.T) {
			text, asked, unasked := parser.Decode(p.data), p, p
			if slices.Contains(p.Mentions, "no sudoku") {
				asked.Expect, unasked.Expect = "silent", "silent"
			}
			if slices.Contains(silentUnlessAsked, p.File) {
				unasked.Expect = "silent"
			}
			if mention, ok := refused[p.File]; ok && p.OrError {
				asked.Expect, asked.Mentions = "error", []string{mention}
				unasked = asked
			}
			unasked.check(t, "Scan unasked", scanAll(t, p.data, parser.Unasked()))
			unasked.check(t, "Find unasked", parser.Find(text, parser.Unasked()))
			if !slices.Contains(boardsIfAsked, p.File) {
				asked.check(t, "Scan", scanAll(t, p.data))
				asked.check(t, "Find", parser.Find(text))
			}
		})
	}
}

func (p paste) check(t *testing.T, how string, matches []parser.Match) {
	t.Helper()
	got := summary(matches)
	if p.Expect != "error" {
		if !slices.Equal(got, p.Boards) {
			t.Errorf("%s gives %q, want %q", how, got, p.Boards)
		} else if len(matches) > 0 && (matches[0].Unchecked != nil) != p.Variant {
			t.Errorf("%s leaves %q unchecked", how, matches[0].Unchecked)
		}
		return
	}
	if len(matches) != 1 || matches[0].Err == nil {
		t.Errorf("%s gives %q, want one error", how, got)
		return
	}
	for _, mention := range p.Mentions {
		if !strings.Contains(strings.ToLower(matches[0].Err.Message), mention) {
			t.Errorf("%s gives %q, which lacks %q", how, got, mention)
		}
	}
}
