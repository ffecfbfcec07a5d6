package discord

import (
	"slices"
	"strings"
)

// The marks around a code block and around a spoiler.
const (
	Fence       = "```"
	SpoilerBars = "||"
)

type span struct{ start, end int }

// Markup is where a message has code blocks, spoilers and mentions, as Discord shows it.
type Markup struct {
	codeBlocks, spoilers []span
	mentions             []string // those outside code, such as "<@&12>"
}

// ReadMarkup finds the code blocks, spoilers and mentions. Bars inside code are just bars.
func ReadMarkup(text string) Markup {
	var m Markup
	spoilerStart := -1
	for i := 0; i < len(text); {
		rest, length := text[i:], 1
		switch {
		case rest[0] == '\\':
			length = 2
		case strings.HasPrefix(rest, SpoilerBars):
			length = len(SpoilerBars)
			if spoilerStart < 0 {
				spoilerStart = i
			} else {
				m.spoilers = append(m.spoilers, span{spoilerStart, i + length})
				spoilerStart = -1
			}
		case strings.HasPrefix(rest, "<@"):
			m.mentions = append(m.mentions, rest[:strings.IndexByte(rest, '>')+1])
		case rest[0] == '`':
			length = codeLength(rest)
			if length > 2*len(Fence) && strings.HasPrefix(rest, Fence) {
				m.codeBlocks = append(m.codeBlocks, span{i, i + length})
			}
			// A client may let them close an open spoiler. If in doubt, it is hidden.
			if spoilerStart >= 0 && strings.Contains(rest[:length], SpoilerBars) {
				m.spoilers = append(m.spoilers, span{spoilerStart, i + length})
			}
		}
		i += length
	}
	return m
}

// InCodeBlock reports whether any of text[start:end] is in a code block.
func (m Markup) InCodeBlock(start, end int) bool { return overlaps(m.codeBlocks, start, end) }

// InSpoiler reports whether any of text[start:end] is behind a spoiler.
func (m Markup) InSpoiler(start, end int) bool { return overlaps(m.spoilers, start, end) }

func overlaps(spans []span, start, end int) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.start < end && start < s.end })
}

// mentions reports whether text mentions the user or the role outside code.
func mentions(text string, user, role ID) bool {
	if !strings.Contains(text, "<@") {
		return false
	}
	found := ReadMarkup(text).mentions
	has := func(opening string, id ID) bool { return id != "" && slices.Contains(found, opening+string(id)+">") }
	return has("<@", user) || has("<@!", user) || has("<@&", role)
}

// codeLength returns the length of the code that text starts with, or of its
// opening backticks if they are never closed.
func codeLength(text string) int {
	head := text[:min(len(text), len(Fence))]
	fence := head[:len(head)-len(strings.TrimLeft(head, "`"))]
	if end := strings.Index(text[len(fence):], fence); end >= 0 {
		return end + 2*len(fence)
	}
	return len(fence)
}
