package reply

import (
	"regexp"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/verdict"
)

// playLine is known by its shape and its place, since its label may be in any language.
var playLine = regexp.MustCompile(discord.Fence + `\s*\[[^\[\]\n]*\]\(<[^>]*>\)`)

// PlayLine returns the line that directly follows the grid in a puzzle's post.
func PlayLine(address string) msg.Text {
	return msg.New("Play it in your browser").Map(func(label string) string { return "[" + label + "](<" + address + ">)" })
}

// WithoutPlayLink blanks out a [PlayLine] below a grid, and keeps every offset.
// A phone copies the whole of a post, and its link is not a second board.
func WithoutPlayLink(text string) string {
	if !strings.Contains(text, "](<") {
		return text
	}
	for _, span := range playLine.FindAllStringIndex(text, maxBoards) {
		start, end := span[0]+strings.IndexByte(text[span[0]:], '['), span[1]
		if closesBlock := strings.Count(text[:start], discord.Fence)%2 == 0; closesBlock {
			text = text[:start] + strings.Repeat(" ", end-start) + text[end:]
		}
	}
	return text
}

// ReadOne is [verdict.One], with clues, for text that may have been copied from a puzzle's post.
func ReadOne(text string) (verdict.Result, error) {
	return verdict.One(WithoutPlayLink(text))
}
