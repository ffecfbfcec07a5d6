package club

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// No interaction can be answered later than this.
const interactionLife = 15 * time.Minute

// A request is an interaction, with what follows the kind in a button's or form's id.
type request struct {
	discord.Interaction
	argument string
}

// say returns a private answer, in the member's language, of the lines that are not empty.
func (r request) say(lines ...msg.Text) discord.Response {
	return discord.Private(words.Shorten(msg.Lines(lines...).In(r.Language), discord.MaxContent))
}

// replace is say in place of the message that holds the button, and so takes the button away.
func (r request) replace(lines ...msg.Text) discord.Response {
	response := r.say(lines...)
	response.Replace = true
	return response
}

func (r request) button(id string, label msg.Text, style discord.ButtonStyle) discord.Button {
	return discord.Button{ID: id, Label: label.In(r.Language), Style: style}
}

// receivedAt returns when Discord received the request, which its id tells. If
// that cannot be, the bot's clock is wrong, and deadlines go by that clock.
func (r request) receivedAt(now time.Time) time.Time {
	if at := r.ID.Time(); now.Sub(at).Abs() < interactionLife {
		return at
	}
	return now
}

// parseID reads a number from a button's id. It is 0, which is nothing's, if there is none.
func parseID(text string) int64 {
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}

func (r request) text(option string) string { return strings.TrimSpace(r.Values[option].Text) }

func (r request) input(option string) puzzle.Input {
	return puzzle.Input{Member: r.User, Place: r.Place, Text: r.text(option), File: r.Values["file"].File,
		Solution: r.text("solution"), Picture: r.Values["picture"].File}
}

// title returns the title option, which is empty only if it was left out.
func (r request) title() (string, error) {
	value, given := r.Values["title"]
	title := puzzle.CleanTitle(value.Text)
	if given && title == "" || words.Length(title) > puzzle.MaxTitle {
		return "", msg.New("Give a title of 1 to {limit} characters.", puzzle.MaxTitle)
	}
	return title, nil
}

// note returns the note option, which may be empty.
func (r request) note() (string, error) {
	note := puzzle.CleanTitle(r.text("note"))
	if words.Length(note) > puzzle.MaxNote {
		return "", msg.New("A `note` may have up to {limit} characters.", puzzle.MaxNote)
	}
	return note, nil
}

// count returns a number option, or 0 if it was left out.
func (r request) count(option string, limit int) (int, error) {
	value, given := r.Values[option]
	if given && (value.Number < 1 || value.Number > limit) {
		return 0, msg.New("`{option}` takes a number from 1 to {limit}.", option, limit)
	}
	return value.Number, nil
}

// choice returns an option that has choices, or "" if it was left out.
func (r request) choice(option string, choices []discord.Choice) (string, error) {
	var values []string
	for _, choice := range choices {
		values = append(values, choice.Value)
	}
	value, given := r.Values[option]
	if given && !slices.Contains(values, value.Text) {
		return "", msg.New("`{option}` takes one of these: {choices}.", option, strings.Join(values, ", "))
	}
	return value.Text, nil
}

// logAction tells the log channel what a moderator did. It returns a warning for them if that fails.
func (s *services) logAction(ctx context.Context, r request, entry msg.Text, others ...discord.ID) msg.Text {
	return s.publisher.Log(ctx, r.Guild, string(r.ID), entry, append(others, r.User)...)
}
