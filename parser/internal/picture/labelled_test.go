package picture

import (
	"bytes"
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"testing"
)

// A labelled image is a line of expected.jsonl in a folder of SUDOKU_TESTDATA.
type labelled struct {
	File   string
	Boards []string
	data   []byte
}

func labelledImages(t testing.TB, folder string) []labelled {
	dir := os.Getenv("SUDOKU_TESTDATA")
	if dir == "" {
		t.Skip("SUDOKU_TESTDATA is not set")
	}
	var images []labelled
	for line := range bytes.Lines(must(os.ReadFile(filepath.Join(dir, folder, "expected.jsonl")))) {
		var l labelled
		if err := json.Unmarshal(line, &l); err != nil {
			t.Fatal(err)
		}
		l.data = must(os.ReadFile(filepath.Join(dir, folder, l.File)))
		images = append(images, l)
	}
	return images
}

func TestReadsRealScreenshotsThroughACamera(t *testing.T) {
	slow(t)
	var s tally
	for i, l := range labelledImages(t, "screenshots") {
		if l.Boards == nil {
			continue
		}
		screen, _, err := image.Decode(bytes.NewReader(l.data))
		if err != nil {
			t.Fatal(err)
		}
		got, err := readImage(t.Context(), newRandom(i).screenCamera().shoot(screen, i))
		s.add(t, l.File, got, err, l.Boards[0])
	}
	t.Log(s)
	if s.exact*100 < s.boards*85 {
		t.Error("want at least 85% exact")
	}
}
