package read

import (
	"regexp"
	"slices"
	"strings"

	"sudokubot/bot/internal/discord"
	"sudokubot/parser"
)

// Text returns the items in a message or an option, with no link looked up.
func Text(text string, opts ...parser.Option) []Item {
	return itemsOf(text, parser.Find(withoutPlayLink(text), opts...))
}

func itemsOf(text string, matches []parser.Match) (items []Item) {
	if len(matches) == 0 {
		return nil
	}
	markup := discord.ReadMarkup(text)
	for _, match := range matches {
		items = append(items, Item{Match: match, Spoiler: markup.InSpoiler(match.Start, match.End)})
	}
	return items
}

// OneInText is [Only] for the items of [Text].
func OneInText(text string) (Item, error) { return Only(slices.Values(Text(text))) }

// playLink is the link under the grid of a puzzle's post. It is known by its
// shape and its place, since its label may be in any language.
var playLink = regexp.MustCompile(discord.Fence + `\s*\[[^\[\]\n]*\]\(<[^>]*>\)`)

// withoutPlayLink blanks out a [playLink], and keeps every offset. A phone copies
// the whole of a post, and its link is not a second board.
func withoutPlayLink(text string) string {
	if !strings.Contains(text, "](<") {
		return text
	}
	const maxPosts = 10
	for _, span := range playLink.FindAllStringIndex(text, maxPosts) {
		start, end := span[0]+strings.IndexByte(text[span[0]:], '['), span[1]
		if closesBlock := strings.Count(text[:start], discord.Fence)%2 == 0; closesBlock {
			text = text[:start] + strings.Repeat(" ", end-start) + text[end:]
		}
	}
	return text
}

// splitByCodeBlock separates the items that are in code blocks from the others.
func splitByCodeBlock(text string, items []Item) (inside, outside []Item) {
	markup := discord.ReadMarkup(text)
	for _, item := range items {
		if markup.InCodeBlock(item.Start, item.End) {
			inside = append(inside, item)
		} else {
			outside = append(outside, item)
		}
	}
	return inside, outside
}
