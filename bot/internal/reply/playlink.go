package reply

import (
	"regexp"
	"strings"

	"sudokubot/bot/internal/verdict"
)

const playLabel = "[Play it in your browser]"

var playLink = regexp.MustCompile(regexp.QuoteMeta(playLabel) + `\(<[^>]*>\)`)

// PlayLink returns the line that follows the grid in a puzzle's post.
func PlayLink(address string) string { return playLabel + "(<" + address + ">)" }

// WithoutPlayLink blanks out a [PlayLink] below a grid, and keeps every offset.
// A phone copies the whole of a post, and its link is not a second board.
func WithoutPlayLink(text string) string {
	if strings.Index(text, playLabel) <= 0 {
		return text
	}
	return playLink.ReplaceAllStringFunc(text, func(link string) string { return strings.Repeat(" ", len(link)) })
}

// ReadOne is [verdict.One] for text that may have been copied from a puzzle's post.
func ReadOne(text string) (verdict.Result, error) { return verdict.One(WithoutPlayLink(text)) }
