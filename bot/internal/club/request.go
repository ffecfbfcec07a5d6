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

// A request is an interaction, with what its handler works with.
type request struct {
	discord.Interaction
	*services
	route    string // the command and subcommand, or the kind of button or form
	argument string // what follows the kind in an id
}

func newRequest(s *services, in discord.Interaction) request {
	if in.Kind == discord.SlashCommand {
		return request{in, s, in.Name + " " + in.Subcommand, ""}
	}
	kind, argument, _ := strings.Cut(strings.TrimPrefix(in.Name, "club:"), ":")
	return request{in, s, "club:" + kind, argument}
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

func withButtons(response discord.Response, buttons ...discord.Button) discord.Response {
	response.Buttons = append(response.Buttons, buttons...)
	return response
}

// show returns a private answer that has a puzzle under some lines.
func (r request) show(p puzzle.Puzzle, lines ...msg.Text) discord.Response {
	return discord.Response{Post: p.Post(r.Language, lines...)}
}

// receivedAt returns when Discord received the request, which its id tells. If
// that cannot be, the bot's clock is wrong, and deadlines go by that clock.
func (r request) receivedAt() time.Time {
	if at := r.ID.Time(); r.Now().Sub(at).Abs() < interactionLife {
		return at
	}
	return r.Now()
}

// subject returns the number that the argument starts with. It is 0, which is nothing's, if there is none.
func (r request) subject() int64 {
	number, _, _ := strings.Cut(r.argument, ":")
	id, _ := strconv.ParseInt(number, 10, 64)
	return id
}

// detail returns what follows the subject in the argument.
func (r request) detail() string {
	_, rest, _ := strings.Cut(r.argument, ":")
	return rest
}

func (r request) text(option string) string { return strings.TrimSpace(r.Values[option].Text) }

func (r request) input(option string) puzzle.Input {
	return puzzle.Input{Member: r.User, Place: r.Place, Text: r.text(option), File: r.Values["file"].File,
		Solution: r.text("solution"), Picture: r.Values["picture"].File}
}

// line returns a text option as one line.
func (r request) line(option string) string { return puzzle.CleanTitle(r.text(option)) }

// hours returns the option of that name, or 0 if it was left out.
func (r request) hours() time.Duration { return time.Duration(r.Values["hours"].Number) * time.Hour }

// checkOptions holds the options to their declarations, since a member's client may know older ones.
func (r request) checkOptions() error {
	if _, given := r.Values["title"]; given && r.line("title") == "" || words.Length(r.line("title")) > puzzle.MaxTitle {
		return msg.New("Give a title of 1 to {limit} characters.", puzzle.MaxTitle)
	}
	if words.Length(r.line("note")) > puzzle.MaxNote {
		return msg.New("A `note` may have up to {limit} characters.", puzzle.MaxNote)
	}
	for _, option := range declaredOptions()[r.route] {
		var choices []string
		for _, choice := range option.OneOf {
			choices = append(choices, choice.Value)
		}
		switch value, given := r.Values[option.Name]; {
		case given && option.Type == discord.NumberOption && option.Max > 0 && (value.Number < 1 || value.Number > option.Max):
			return msg.New("`{option}` takes a number from 1 to {limit}.", option.Name, option.Max)
		case given && choices != nil && !slices.Contains(choices, value.Text):
			return msg.New("`{option}` takes one of these: {choices}.", option.Name, strings.Join(choices, ", "))
		}
	}
	return nil
}

// logAction tells the log channel what a moderator did. It returns a warning for them if that fails.
func (r request) logAction(ctx context.Context, entry msg.Text, others ...discord.ID) msg.Text {
	return r.Publisher.Log(ctx, r.Guild, string(r.ID), entry, append(others, r.User)...)
}
