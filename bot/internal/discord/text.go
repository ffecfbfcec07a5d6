package discord

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// Link returns the address of a message. The guild is empty for a DM.
func Link(guild, channel, message ID) string {
	return "https://discord.com/channels/" + string(cmp.Or(guild, "@me")+"/"+channel+"/"+message)
}

// RoleMention returns the markup for a role's name; see [Post.Ping].
func RoleMention(role ID) string { return "<@&" + string(role) + ">" }

// Escape returns text as one line that Discord shows as it was typed, with no
// markdown, mention or link. It is not for use inside code.
func Escape(text string) string {
	text = strings.TrimSpace(strings.Map(flatten, text))
	var out strings.Builder
	for i, r := range text {
		before, after := text[:i], text[i+1:]
		if isMarkup(before, r, after) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
		if r == '@' {
			out.WriteRune('\u200b') // a backslash does not stop @everyone
		}
	}
	return out.String()
}

// flatten turns line breaks into spaces, and drops the marks that would reverse
// the rest of the line.
func flatten(r rune) rune {
	switch {
	case unicode.IsControl(r), r == '\u2028', r == '\u2029':
		return ' '
	case unicode.Is(unicode.Bidi_Control, r):
		return -1
	}
	return r
}

func isMarkup(before string, r rune, after string) bool {
	switch r {
	case '\\', '*', '_', '~', '`', '|', '<', '>', '[', ']':
		return true
	case '#', '-', '+': // a heading or a list
		return before == ""
	case '.': // a numbered list
		return before != "" && strings.HasPrefix(after, " ") && strings.TrimLeft(before, "0123456789") == ""
	case ':': // a link
		return strings.HasPrefix(after, "/")
	case '/': // an invite, which is a link even without a scheme
		tail := before[max(len(before)-len("/invite"), 0):]
		return strings.EqualFold(tail, "/invite") || strings.HasSuffix(strings.ToLower(tail), ".gg")
	}
	return false
}

// clip cuts text to at most n characters.
func clip(text string, n int) string { return fmt.Sprintf("%.*s", n, text) }
