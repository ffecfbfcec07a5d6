package builder

import (
	"strings"
	"unicode"
)

// The most characters that are kept of a setter's text.
const (
	maxTitle = 100
	maxRules = 4000
)

// texts returns the setter's words, without those that SudokuPad puts in for
// missing ones.
func (b *Builder) texts() (title, setter, rules string) {
	if b.Title != "Untitled" {
		title = strings.ReplaceAll(clean(b.Title, maxTitle), "\n", " ")
	}
	if b.Setter != "Unknown" {
		setter = strings.ReplaceAll(clean(b.Setter, maxTitle), "\n", " ")
	}
	return title, setter, b.Text()
}

// Text returns the rules text as it is kept.
func (b *Builder) Text() string {
	if strings.HasPrefix(b.RulesText, "No rules provided") {
		return ""
	}
	return clean(b.RulesText, maxRules)
}

// clean cuts a text to a number of characters. It drops those that could steer
// a terminal or turn the text around them.
func clean(text string, limit int) string {
	var kept strings.Builder
	for _, r := range strings.TrimSpace(text) {
		if limit--; limit == 0 {
			return kept.String() + "…"
		}
		switch {
		case r == '\t':
			kept.WriteByte(' ')
		case r == '\n' || !unicode.IsControl(r) && (r <= unicode.MaxASCII || !unicode.Is(unicode.Bidi_Control, r)):
			kept.WriteRune(r)
		}
	}
	return kept.String()
}
