package discord

import (
	"cmp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/msg"
)

// toInteraction returns false for a kind that the bot never asks for.
func (c *Client) toInteraction(w *interactionData) (Interaction, bool) {
	member, guildLocale := cmp.Or(w.Member, &discordgo.Member{User: w.User}), cmp.Or(w.GuildLocale, &w.Locale)
	in := Interaction{
		Place: Place{Guild: ID(w.GuildID), Channel: ID(cmp.Or(w.ChannelID, w.Channel.ID))},
		ID:    ID(w.ID), User: idOf(member.User), Name: cmp.Or(w.Data.CustomID, w.Data.Name), Values: map[string]Value{},
		Member: Permissions(member.Permissions), Bot: Usual,
		Language: msg.ForLocale(string(w.Locale)), GuildLanguage: msg.ForLocale(string(*guildLocale)),
	}
	if w.Channel.IsThread() && w.Channel.ParentID != "" {
		c.state.SetThreads(w.GuildID, &w.Channel)
	}
	in.Parent, _ = c.parentOf(in.Place)
	if in.Guild != "" {
		in.Installed = w.Installers == nil || c.state.In(w.GuildID).Exists
		in.CommandsOnly = !in.Installed && w.Installers[guildInstall] != ""
	}
	if w.Permissions != nil {
		in.Bot = *w.Permissions
	} else if p, known := c.Can(in.Channel); known {
		in.Bot = p
	}
	message := w.Message
	switch w.Type {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionApplicationCommandAutocomplete:
		in.addOptions(w.Data.Options, w.Data.Resolved)
		if w.Data.TargetID != "" {
			in.Kind, message = MessageCommand, w.Data.Resolved.Messages[w.Data.TargetID]
		}
	case discordgo.InteractionMessageComponent:
		in.Kind = ButtonPress
	case discordgo.InteractionModalSubmit:
		in.Kind = FormSubmit
		in.Name, _, _ = strings.Cut(in.Name, formSuffixMark)
		in.addFields(w.Data.Resolved, w.Data.Children...)
	default:
		return in, false
	}
	if message != nil {
		in.Message = c.toTarget(message, in.Place)
	}
	return in, true
}

// addOptions takes a value of the wrong type for zero, where discordgo's getters would panic.
func (in *Interaction) addOptions(options []*discordgo.ApplicationCommandInteractionDataOption, resolved resolvedData) {
	for _, o := range options {
		var v Value
		text, _ := o.Value.(string)
		switch o.Type {
		case SubcommandOption:
			in.Subcommand = o.Name
			in.addOptions(o.Options, resolved)
			continue
		case TextOption:
			v.Text = text
		case NumberOption:
			number, _ := o.Value.(float64)
			v.Number = int(number)
		case FlagOption:
			v.Flag = o.Value == true
		case FileOption:
			v.File = toAttachment(resolved.Attachments[text])
		case UserOption:
			v.User = ID(text)
		case RoleOption:
			v.Role = ID(text)
		case ChannelOption:
			v.Channel = ID(text)
			if channel := resolved.Channels[text]; channel.IsThread() {
				v.Parent = ID(channel.ParentID)
			}
		}
		in.Values[o.Name] = v
	}
}

// addFields reads fields in labels, and in the rows of an older form.
func (in *Interaction) addFields(resolved resolvedData, components ...componentData) {
	for _, c := range components {
		switch {
		case c.Child != nil:
			in.addFields(resolved, *c.Child)
		case len(c.Files) > 0:
			in.Values[c.CustomID] = Value{File: toAttachment(resolved.Attachments[c.Files[0]])}
		case c.CustomID != "":
			in.Values[c.CustomID] = Value{Text: c.Value}
		}
		in.addFields(resolved, c.Children...)
	}
}
