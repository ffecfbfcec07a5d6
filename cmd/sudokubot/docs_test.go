package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var consoleExample = regexp.MustCompile("(?s)```console\n\\$ echo (\\S+) \\| sudokubot ([^\n]*)\n(.*?)```")

func readDoc(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", path))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func TestExamplesInTheDocsAreRealOutput(t *testing.T) {
	examples := consoleExample.FindAllStringSubmatch(readDoc(t, "docs/terminal.md"), -1)
	if len(examples) == 0 {
		t.Fatal("found no examples")
	}
	for _, example := range examples {
		cmd := exec.Command("sudokubot", strings.Fields(example[2])...) // TestMain puts it on the path
		cmd.Stdin = strings.NewReader(example[1])
		if got, _ := cmd.Output(); string(got) != example[3] {
			t.Errorf("%s\nnow prints\n%s", example[0], got)
		}
	}

	got, _ := exec.Command("sudokubot", "check", "../../docs/sample.txt").Output()
	_, rest, _ := strings.Cut(string(got), "\n")
	readme := readDoc(t, "README.md")
	for line := range strings.Lines(strings.TrimSpace(rest)) {
		if !strings.Contains(readme, line) {
			t.Errorf("the README's reply lacks %q", line)
		}
	}
	if rest == "" {
		t.Error("the sample gives no reply")
	}
}
