package discord

import (
	"cmp"
	"context"
	"slices"

	"github.com/bwmarrin/discordgo"
)

const (
	maxChoices    = 25
	maxChoiceText = 100
)

// suggest completes the option that is being typed. This cannot be deferred,
// and the next key brings another request, so a failure hardly matters.
func (r *responder) suggest(ctx context.Context, typed []*discordgo.ApplicationCommandInteractionDataOption) {
	var suggested []Choice
	if i := slices.IndexFunc(r.commands, func(c Command) bool { return c.Name == r.in.Name }); i >= 0 {
		if option := focusedOption(r.commands[i].Options, typed); option.Suggest != nil {
			suggested = option.Suggest(ctx, r.in, r.in.Values[option.Name].Text)
		}
	}
	choices := []discordgo.ApplicationCommandOptionChoice{}
	for _, c := range suggested {
		// A value that was cut short would be another value.
		if c.Value != "" && clip(c.Value, maxChoiceText) == c.Value && len(choices) < maxChoices {
			choices = append(choices, discordgo.ApplicationCommandOptionChoice{Name: clip(cmp.Or(c.Label.In(r.in.Language), c.Value), maxChoiceText), Value: c.Value})
		}
	}
	answer := firstResponse(discordgo.InteractionApplicationCommandAutocompleteResult, map[string]any{"choices": choices})
	if err := r.callback(ctx, answer); err != nil {
		r.log.Debug("could not suggest values", "interaction", r.in.ID, "err", err)
	}
}

// focusedOption returns the declaration of the option that is being typed.
func focusedOption(declared []Option, typed []*discordgo.ApplicationCommandInteractionDataOption) Option {
	for _, t := range typed {
		switch i := slices.IndexFunc(declared, func(o Option) bool { return o.Name == t.Name }); {
		case i < 0:
		case t.Focused:
			return declared[i]
		case t.Type == SubcommandOption:
			return focusedOption(declared[i].Options, t.Options)
		}
	}
	return Option{}
}
