package parser_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"sudokubot/parser"
)

// In docs/formats.md, a comment before each code block says what it gives.
var documented = regexp.MustCompile("(?s)<!-- (.+?) -->\n```[a-z]*\n(.*?)\n```")

func TestDocumentedExamples(t *testing.T) {
	page, err := os.ReadFile("../docs/formats.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := documented.FindAllStringSubmatch(string(page), -1)
	if blocks := strings.Count(string(page), "\n```") / 2; len(examples) != blocks || blocks == 0 {
		t.Errorf("%d of %d code blocks say what they give", len(examples), blocks)
	}
	boards := map[string]string{"classic": classic, "four": four, "six": six}
	for _, example := range examples {
		want, text := example[1], example[2]
		board, err := parser.Parse(text, parser.Unasked())
		switch {
		case boards[want] != "" && err == nil && board.String() == boards[want]:
		case string(codeOf(err)) == want && strings.Contains(string(page), "> "+err.Error()):
		default:
			t.Errorf("got %v, %v, want %s, for\n%s", board, err, want, text)
		}
	}
}
