// Package words holds the pieces that the club's messages share: mentions,
// times, places and lists that fit.
package words

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// Member names a member. List the id in [discord.Post.Names] too, or clients may not resolve it.
func Member(id discord.ID) string { return "<@" + string(id) + ">" }

// Channel names a channel.
func Channel(id discord.ID) string { return "<#" + string(id) + ">" }

// Link returns the address of a message, or names its channel if the message is not known yet.
func Link(guild, channel, message discord.ID) string {
	if message == "" {
		return Channel(channel)
	}
	return discord.Link(guild, channel, message)
}

// Bold shows a user's text, such as a title, in bold and with no markup of its own.
func Bold(text string) string { return "**" + discord.Escape(text) + "**" }

// When shows a time in each reader's own zone, and how far off it is.
func When(t time.Time) string { return fmt.Sprintf("<t:%d:f> (%s)", t.Unix(), Relative(t)) }

// Relative shows how far off a time is.
func Relative(t time.Time) string { return fmt.Sprintf("<t:%d:R>", t.Unix()) }

// Ranked names a member in a list of places.
func Ranked(place int, member discord.ID) msg.Text {
	return msg.New("{place} {member}", msg.Ordinal(place), Member(member))
}

// If returns a sentence if a condition holds, and otherwise nothing.
func If(condition bool, sentence msg.Text) msg.Text {
	if !condition {
		return msg.Text{}
	}
	return sentence
}

// Warnings gives each problem a line with a warning sign, leaving out repeats and empty ones.
func Warnings(problems ...msg.Text) []msg.Text {
	var lines []msg.Text
	seen := map[string]bool{"": true}
	for _, problem := range problems {
		if english := problem.In(msg.English); !seen[english] {
			seen[english] = true
			lines = append(lines, Warning(problem))
		}
	}
	return lines
}

// Warning puts a warning sign before sentences.
func Warning(sentences ...msg.Text) msg.Text {
	return msg.Join(" ", append([]msg.Text{msg.Raw("⚠️")}, sentences...)...)
}

// Lines joins the lines that are not empty.
func Lines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" }), "\n")
}

// Length counts characters as Discord's limits do.
func Length(text string) int { return utf8.RuneCountInString(text) }

// Room returns the characters left in a message that holds these lines.
func Room(lines ...string) int { return discord.MaxContent - Length(Lines(lines...)) - 1 }

// Shorten cuts text to at most limit characters, and marks the cut.
func Shorten(text string, limit int) string {
	if Length(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// Fit joins as many lines as fit in room characters, and counts the rest of total.
func Fit(lang msg.Language, lines []msg.Text, total, room int) string {
	more := func(n int) string { return msg.Plural("…and {count} more", "…and {count} more", n).In(lang) }
	room -= Length(more(total)) + len("\n") + 4 // a plural form may be longer for a smaller number
	var shown []string
	for _, line := range lines {
		text := line.In(lang)
		if room -= Length(text) + len("\n"); room < 0 {
			break
		}
		shown = append(shown, text)
	}
	if rest := total - len(shown); rest > 0 {
		shown = append(shown, more(rest))
	}
	return Lines(shown...)
}

// Spoiler hides text. A zero-width space separates any bars that would end it early.
func Spoiler(text string) string {
	for strings.Contains(text, "||") {
		text = strings.ReplaceAll(text, "||", "|\u200b|")
	}
	return "||" + text + "\n||"
}

// CodeBlock shows text as it is. A zero-width space separates any backticks that would end it early.
func CodeBlock(text string) string {
	return discord.Fence + "\n" + strings.ReplaceAll(text, "``", "`\u200b`\u200b") + "\n" + discord.Fence
}

// TextFile returns text as an attachment.
func TextFile(name, text string) discord.File {
	return discord.File{Name: name, ContentType: "text/plain; charset=utf-8", Data: []byte(text)}
}
