package screenshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sudokubot/validator"
)

// A labelled image is a line of screenshots/expected.jsonl in the folder named by SUDOKU_TESTDATA.
type labelled struct {
	File, Family string
	Boards       []string
	Givens       json.RawMessage
	data         []byte
}

func labelledImages(t testing.TB) []labelled {
	dir := os.Getenv("SUDOKU_TESTDATA")
	if dir == "" {
		t.Skip("SUDOKU_TESTDATA is not set")
	}
	dir = filepath.Join(dir, "screenshots")
	index, err := os.ReadFile(filepath.Join(dir, "expected.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var images []labelled
	for line := range bytes.Lines(index) {
		var l labelled
		if err := json.Unmarshal(line, &l); err != nil {
			t.Fatal(err)
		}
		if l.data, err = os.ReadFile(filepath.Join(dir, l.File)); err != nil {
			t.Fatal(err)
		}
		images = append(images, l)
	}
	return images
}

func TestReadsRealApps(t *testing.T) {
	skipIfShort(t)
	var boards, exact int
	for _, l := range labelledImages(t) {
		got, err := Read(t.Context(), bytes.NewReader(l.data))
		if l.Boards == nil {
			if !errors.Is(err, ErrNoBoard) {
				t.Errorf("%s is no sudoku, but Read gave %v, %v", l.File, got.Board, err)
			}
			continue
		}
		boards++
		if err != nil || len(got.Unsure) > 0 {
			t.Logf("%s: unsure of %v, error %v", l.File, got.Unsure, err)
		} else {
			exact++
		}
		if wrong := misread(got, l.Boards[0]); err == nil && len(wrong) > 0 {
			t.Errorf("%s: misread %v", l.File, wrong)
		}
		if puzzle, ok := got.Board.Puzzle(); ok && l.Givens != nil && !bytes.Contains(l.Givens, []byte(puzzle.String())) {
			t.Errorf("%s: givens are %v, want %s", l.File, puzzle, l.Givens)
		}
	}
	t.Logf("%d of %d boards read exactly", exact, boards)
	if exact*100 < boards*95 {
		t.Error("want at least 95%")
	}
}

// misread returns the cells that are wrong and not flagged.
func misread(got Reading, want string) (wrong []validator.Cell) {
	for i, symbol := range []byte(got.Board.String()) {
		if symbol != want[i] && !slices.Contains(got.Unsure, place(i)) {
			wrong = append(wrong, place(i))
		}
	}
	return wrong
}
