package bot_test

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sudokubot/bot"
	"sudokubot/bot/internal/discordtest"
	"sudokubot/parser"
)

const pastesFolder = "../parser/testdata"

type pasteCase struct {
	File, Family, Expect string
	Boards, Mentions     []string
	Variant              bool
}

func decodeLines[T any](t *testing.T, data []byte) []T {
	t.Helper()
	var records []T
	for line := range bytes.Lines(data) {
		var record T
		if err := json.Unmarshal(line, &record); err != nil {
			t.Fatal(err)
		}
		records = append(records, record)
	}
	return records
}

func readPaste(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(pastesFolder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestEveryPasteThroughCheck(t *testing.T) {
	for _, c := range decodeLines[pasteCase](t, readPaste(t, "expected.jsonl")) {
		if c.Expect == "silent" {
			continue // a terminal always asks
		}
		var out bytes.Buffer
		finding, err := bot.Check(t.Context(), bot.CheckOptions{Files: []string{filepath.Join(pastesFolder, c.File)}, JSON: true, Stdout: &out, Stderr: io.Discard})
		if err != nil || (finding == 2) != (c.Expect == "error" || c.Variant) {
			t.Errorf("%s: finding %d, error %v", c.File, finding, err)
		}
		var boards []string
		for _, line := range decodeLines[struct {
			Board     string
			Unchecked []string
		}](t, out.Bytes()) {
			if line.Board != "" {
				boards = append(boards, line.Board)
			}
			if (len(line.Unchecked) > 0) != c.Variant {
				t.Errorf("%s: unchecked is %q", c.File, line.Unchecked)
			}
		}
		if !slices.Equal(boards, c.Boards) || !mentionsAll(out.String(), c.Mentions) {
			t.Errorf("%s: got %s", c.File, &out)
		}
	}
}

func TestEveryPasteThroughDiscord(t *testing.T) {
	w := newWorld(t)
	w.moderate(w.general, "channel", discordtest.Text("mode", "everything"))
	var silent []discordtest.Message
	for _, c := range decodeLines[pasteCase](t, readPaste(t, "expected.jsonl")) {
		w.advance(time.Minute)
		data := readPaste(t, c.File)
		var paste discordtest.Message
		if c.Family == "app-file" || c.Family == "dataset" {
			paste = w.ana.Post(w.general, "", discordtest.File{Name: c.File, Data: data})
		} else {
			paste = w.ana.Post(w.general, string(data))
		}
		if c.Expect == "silent" {
			silent = append(silent, paste)
			continue
		}
		reply := paste.WaitReply().Content
		if !mentionsAll(reply, c.Mentions) || c.Variant != strings.Contains(reply, "not checked") {
			t.Errorf("%s: got\n%s", c.File, reply)
		}
		shown := slices.DeleteFunc(parser.Find(reply), func(m parser.Match) bool { return m.Err != nil })
		if len(shown) < min(len(c.Boards), 2) || slices.ContainsFunc(shown, func(m parser.Match) bool { return !slices.Contains(c.Boards, m.Board.String()) }) {
			t.Errorf("%s: other boards are shown:\n%s", c.File, reply)
		}
	}
	w.settle()
	wantNoReply(t, silent...)
}

func mentionsAll(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(text), word) })
}
