package club

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

func mention[ID ~string](member ID) string { return "<@" + string(member) + ">" }

func channelName[ID ~string](channel ID) string { return "<#" + string(channel) + ">" }

func channelLink(guild, channel discord.ID) string {
	return "https://discord.com/channels/" + string(guild) + "/" + string(channel)
}

func puzzleLink(p store.Puzzle) string {
	return discord.Link(discord.ID(p.Guild), discord.ID(p.Channel), discord.ID(p.Message))
}

// contestLink leads to the announcement, or to its channel until that is known.
func contestLink(c store.Contest) string {
	if c.Message == "" {
		return channelName(c.Channel)
	}
	return discord.Link(discord.ID(c.Guild), discord.ID(c.Channel), discord.ID(c.Message))
}

func title(c store.Contest) string { return "**" + discord.Escape(c.Title) + "**" }

// when shows a time in each reader's own zone, and how far off it is.
func when(t time.Time) string { return fmt.Sprintf("<t:%d:f> (<t:%[1]d:R>)", t.Unix()) }

func ordinal(n int) string {
	suffix := "th"
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		suffix = [...]string{"st", "nd", "rd"}[last-1]
	}
	return strconv.Itoa(n) + suffix
}

func joinLines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return line == "" }), "\n")
}

// roomBeside returns the bytes left in a message that holds these lines.
// Discord counts characters, which are never more.
func roomBeside(lines ...string) int { return discord.MaxContent - len(joinLines(lines...)) - 1 }

// fitList joins as many lines as fit in room bytes, and counts the rest of total.
func fitList(lines []string, total, room int) string {
	const longestRest = len("\n…and 1000000000 more")
	shown, used := 0, 0
	for shown < len(lines) && used+len(lines[shown])+1 <= room-longestRest {
		used += len(lines[shown]) + 1
		shown++
	}
	list := joinLines(lines[:shown]...)
	if shown < total {
		return joinLines(list, fmt.Sprintf("…and %d more", total-shown))
	}
	return list
}

// spoiler hides text. A zero-width space parts any bars that would end it early.
func spoiler(text string) string {
	for strings.Contains(text, "||") {
		text = strings.ReplaceAll(text, "||", "|\u200b|")
	}
	return "||" + text + "\n||"
}
