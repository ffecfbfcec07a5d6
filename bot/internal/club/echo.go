package club

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// An echoedError comes with what the member typed, which Discord does not keep for them.
type echoedError struct {
	error
	typed string
}

func (e echoedError) Unwrap() error { return e.error }

// echoOnError hands back what was typed if the handler fails.
func echoOnError(handle handler) handler {
	return func(ctx context.Context, r request) (discord.Response, error) {
		response, err := handle(ctx, r)
		if text := typed(r); err != nil && text != "" {
			err = echoedError{err, text}
		}
		return response, err
	}
}

// typed returns a form's text, or a command in the form in which Discord lets it be pasted.
func typed(r request) string {
	if r.Kind == discord.FormSubmit {
		return r.text(gridField)
	}
	var options string
	for _, name := range slices.Sorted(maps.Keys(r.Values)) {
		switch value := r.Values[name]; {
		case value.Text != "":
			options += " " + name + ":" + value.Text
		case value.Number != 0:
			options += " " + name + ":" + strconv.Itoa(value.Number)
		case value.Flag:
			options += " " + name + ":True"
		case value.Role != "":
			options += " " + name + ":" + discord.RoleMention(value.Role)
		}
	}
	if options == "" {
		return ""
	}
	return "/" + r.Name + " " + r.Subcommand + options
}

func (e echoedError) addTo(post *discord.Post, lang msg.Language) {
	echo := words.Lines(msg.New("Here is what you typed, so that you can copy it:").In(lang), words.CodeBlock(e.typed))
	if words.Length(echo) <= words.Room(post.Content) {
		post.Content = words.Lines(post.Content, echo)
	} else {
		post.Files = append(post.Files, words.TextFile("typed.txt", e.typed))
	}
}
