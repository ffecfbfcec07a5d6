package discord

import (
	"strings"
	"testing"
)

func TestMarkupAroundAWord(t *testing.T) {
	for _, test := range []struct {
		text          string
		code, spoiler bool
	}{
		{"HERE", false, false},
		{"```go\nHERE\n```", true, false},
		{"```a``` HERE ```b```", false, false},
		{"```HERE", false, false},
		{"`HERE`", false, false},
		{"||HERE||", false, true},
		{"||HE||RE", false, true},
		{"||a|| HERE ||b||", false, false},
		{"||HERE", false, false},
		{`\||HERE\||`, false, false},
		{"||```\nHERE\n```||", true, true},
		{"```\n||HERE||\n```", true, false},
		{"||```\n1 || HERE\n```", true, true},
		{"`||` HERE `||`", false, false},
	} {
		start, end := strings.Index(test.text, "HE"), strings.Index(test.text, "RE")+2
		m := ReadMarkup(test.text)
		if code, spoiler := m.InCodeBlock(start, end), m.InSpoiler(start, end); code != test.code || spoiler != test.spoiler {
			t.Errorf("%q: in a code block %v, in a spoiler %v", test.text, code, spoiler)
		}
	}
}
