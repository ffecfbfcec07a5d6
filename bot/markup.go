package bot

import (
	"slices"
	"strings"

	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
)

const (
	fence       = "```"
	spoilerBars = "||"
)

// A span is a range of bytes in a message.
type span struct{ start, end int }

// markup is where a message has code blocks and spoilers, as Discord shows it.
type markup struct {
	codeBlocks, spoilers []span
}

// readMarkup finds the code blocks and spoilers. Bars inside code are just
// bars, unless they close a spoiler that began outside it.
func readMarkup(text string) markup {
	var m markup
	spoilerStart := -1
	for i := 0; i < len(text); {
		rest := text[i:]
		length := 1
		switch {
		case rest[0] == '\\':
			length = 2
		case strings.HasPrefix(rest, spoilerBars):
			length = len(spoilerBars)
			if spoilerStart < 0 {
				spoilerStart = i
			} else {
				m.spoilers = append(m.spoilers, span{spoilerStart, i + length})
				spoilerStart = -1
			}
		case rest[0] == '`':
			length = codeLength(rest)
			if length > 2*len(fence) && strings.HasPrefix(rest, fence) {
				m.codeBlocks = append(m.codeBlocks, span{i, i + length})
			}
			if bars := strings.Index(rest[:length], spoilerBars); bars >= 0 && spoilerStart >= 0 {
				// Clients differ on where this spoiler ends, so take the longest.
				m.spoilers = append(m.spoilers, span{spoilerStart, i + length})
			}
		}
		i += length
	}
	return m
}

// codeLength returns the length of the code that text starts with, backticks
// included, or of the opening backticks alone if nothing closes them.
func codeLength(text string) int {
	ticks := text[:min(len(text)-len(strings.TrimLeft(text, "`")), len(fence))]
	end := strings.Index(text[len(ticks):], ticks)
	if end < 0 {
		return len(ticks)
	}
	return end + 2*len(ticks)
}

func overlaps(spans []span, match parser.Match) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.start < match.End && match.Start < s.end })
}

// findInText returns the results in a message or an option, each knowing
// whether any of it was behind a spoiler.
func findInText(text string, codeBlocksOnly bool, opts ...parser.Option) []verdict.Result {
	if codeBlocksOnly && !strings.Contains(text, fence) {
		return nil
	}
	matches := parser.Find(text, opts...)
	if len(matches) == 0 {
		return nil
	}
	m := readMarkup(text)
	var results []verdict.Result
	for _, match := range matches {
		if !codeBlocksOnly || overlaps(m.codeBlocks, match) {
			results = append(results, verdict.Result{Match: match, Spoiler: overlaps(m.spoilers, match)})
		}
	}
	return results
}
