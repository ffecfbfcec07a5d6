package discord

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/wire"
	"sudokubot/bot/internal/msg"
)

// toInteraction returns false for a kind that the bot never asks for.
func (c *Client) toInteraction(w *wire.Interaction) (Interaction, bool) {
	in := Interaction{
		Place: c.locate(w), ID: w.ID, User: cmp.Or(w.Member.User.ID, w.User.ID),
		Name: cmp.Or(w.Data.CustomID, w.Data.Name), Values: map[string]Value{},
		Member: w.Member.Permissions, Bot: Usual,
		Language: msg.ForLocale(w.Locale), GuildLanguage: msg.ForLocale(cmp.Or(w.GuildLocale, w.Locale)),
	}
	if w.Guild != "" {
		in.Installed = w.Installers == nil || c.state.In(w.Guild).Exists
		in.CommandsOnly = !in.Installed && w.Installers.Guild != ""
	}
	if w.Permissions != nil {
		in.Bot = *w.Permissions
	} else if p, known := c.state.Can(in.Channel); known {
		in.Bot = p
	}
	message := w.Message
	switch w.Type {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionApplicationCommandAutocomplete:
		in.addOptions(w.Data.Options, w.Data.Resolved)
		if w.Data.Target != "" {
			in.Kind, message = MessageCommand, w.Data.Resolved.Messages[w.Data.Target]
		}
	case discordgo.InteractionMessageComponent:
		in.Kind = ButtonPress
	case discordgo.InteractionModalSubmit:
		in.Kind = FormSubmit
		in.Name, _, _ = strings.Cut(in.Name, formSuffixMark)
		in.addFields(w.Data.Components, w.Data.Resolved)
	default:
		return in, false
	}
	if message != nil {
		in.Message = c.toTarget(message, in.Place)
	}
	return in, true
}

// locate returns an interaction's place, and remembers the thread if it is in one.
func (c *Client) locate(w *wire.Interaction) Place {
	if w.Channel.Kind.IsThread() && w.Channel.Parent != "" {
		c.state.SetThreads(wire.ThreadList{Guild: w.Guild, Threads: []wire.Channel{w.Channel}})
	}
	at := Place{Guild: w.Guild, Channel: cmp.Or(w.ChannelID, w.Channel.ID)}
	at.Parent, _ = c.state.Locate(at.Guild, at.Channel)
	return at
}

func (in *Interaction) addOptions(options []wire.Option, resolved wire.Resolved) {
	for _, o := range options {
		var v Value
		switch OptionType(o.Type) {
		case SubcommandOption:
			in.Subcommand = o.Name
			in.addOptions(o.Options, resolved)
			continue
		case TextOption:
			v.Text = valueOf[string](o.Value)
		case NumberOption:
			v.Number = int(valueOf[float64](o.Value))
		case FlagOption:
			v.Flag = valueOf[bool](o.Value)
		case FileOption:
			v.File = toAttachment(resolved.Attachments[valueOf[ID](o.Value)])
		case UserOption:
			v.User = valueOf[ID](o.Value)
		case RoleOption:
			v.Role = valueOf[ID](o.Value)
			v.Mentionable = resolved.Roles[v.Role].Mentionable
		case ChannelOption:
			v.Channel = valueOf[ID](o.Value)
			if channel := resolved.Channels[v.Channel]; channel.Kind.IsThread() {
				v.Parent = channel.Parent
			}
		}
		in.Values[o.Name] = v
	}
}

func (in *Interaction) addFields(components []wire.Component, resolved wire.Resolved) {
	for _, c := range components {
		if len(c.Files) > 0 {
			in.Values[c.CustomID] = Value{File: toAttachment(resolved.Attachments[c.Files[0]])}
		} else if c.CustomID != "" {
			in.Values[c.CustomID] = Value{Text: valueOf[string](c.Value)}
		}
		in.addFields(c.Children, resolved)
		if c.Child != nil {
			in.addFields([]wire.Component{*c.Child}, resolved)
		}
	}
}

// valueOf returns the zero value for one of another type, so that the member
// still gets an answer.
func valueOf[T string | ID | float64 | bool](raw json.RawMessage) (value T) {
	_ = json.Unmarshal(raw, &value)
	return value
}
