package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/msg"
)

// Where a command can be used.
const inGuild, inBotDM, inOtherDM = 0, 1, 2

type commandPayload struct {
	discordgo.ApplicationCommand
	Installs []int `json:"integration_types,omitempty"`
	Contexts []int `json:"contexts,omitempty"`
}

// localizations are a text's translations.
type localizations = map[discordgo.Locale]string

func localize(text msg.Text, languages []msg.Language) localizations {
	english, byLocale := text.In(msg.English), localizations{}
	for _, lang := range languages {
		if translation := text.In(lang); translation != english {
			for _, locale := range lang.Locales() {
				byLocale[discordgo.Locale(locale)] = translation
			}
		}
	}
	return byLocale
}

func (c *Client) commandPayloads(app Application, languages []msg.Language) []commandPayload {
	defer msg.Unload() // most bots never use most of the languages again
	payloads := make([]commandPayload, len(c.commands))
	for i, cmd := range c.commands {
		payloads[i] = cmd.payload(c.guild == "", app.usersMayInstall(), languages)
	}
	return payloads
}

func (cmd Command) payload(global, usersMayInstall bool, languages []msg.Language) commandPayload {
	var p commandPayload
	if p.Name = cmd.Name; cmd.OnMessage {
		p.Type, p.NameLocalizations = discordgo.MessageApplicationCommand, new(localize(cmd.Label, languages))
	} else {
		p.Type, p.Options = discordgo.ChatApplicationCommand, optionPayloads(cmd.Options, languages)
		p.Description, p.DescriptionLocalizations = cmd.Help.In(msg.English), new(localize(cmd.Help, languages))
	}
	if cmd.Needs != 0 {
		p.DefaultMemberPermissions = new(int64(cmd.Needs))
	}
	switch {
	case !global: // a server's own commands have neither list
	case cmd.Anywhere && usersMayInstall: // else Discord would refuse them all
		p.Installs, p.Contexts = []int{guildInstall, userInstall}, []int{inGuild, inBotDM, inOtherDM}
	case cmd.Anywhere, cmd.InDMs:
		p.Installs, p.Contexts = []int{guildInstall}, []int{inGuild, inBotDM}
	default:
		p.Installs, p.Contexts = []int{guildInstall}, []int{inGuild}
	}
	return p
}

func optionPayloads(options []Option, languages []msg.Language) (payloads []*discordgo.ApplicationCommandOption) {
	for _, o := range options {
		p := &discordgo.ApplicationCommandOption{
			Type: o.Type, Name: o.Name, Description: o.Help.In(msg.English), DescriptionLocalizations: localize(o.Help, languages),
			Required: o.Required, Options: optionPayloads(o.Options, languages), Autocomplete: o.Suggest != nil, ChannelTypes: o.Kinds,
		}
		for _, choice := range o.OneOf {
			p.Choices = append(p.Choices, &discordgo.ApplicationCommandOptionChoice{
				Name: cmp.Or(choice.Label.In(msg.English), choice.Value), NameLocalizations: localize(choice.Label, languages), Value: choice.Value,
			})
		}
		switch o.Type {
		case NumberOption:
			p.MinValue, p.MaxValue = nilIfZero(float64(o.Min)), float64(o.Max)
		case TextOption:
			p.MinLength, p.MaxLength = nilIfZero(o.Min), o.Max
		case ChannelOption:
			if o.Kinds == nil {
				p.ChannelTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildNews}
			}
		}
		payloads = append(payloads, p)
	}
	return payloads
}

func nilIfZero[T int | float64](n T) *T {
	if n == 0 {
		return nil
	}
	return &n
}

func (c *Client) commandsPath(app Application) string {
	path := "/applications/" + string(app.ID)
	if c.guild != "" {
		path += "/guilds/" + url.PathEscape(string(c.guild))
	}
	return path + "/commands"
}

// register replaces the registered commands with the configured ones.
func (c *Client) register(ctx context.Context, app Application) error {
	ctx, cancel := context.WithTimeout(ctx, c.pace.Timeout)
	defer cancel()
	if !app.usersMayInstall() {
		c.log.Info("members cannot add the app to their own accounts; to let them, turn on User Install on the Installation page, then restart")
	}
	var answer json.RawMessage
	put := func(payloads []commandPayload) error {
		return c.rest.Do(ctx, rest.Request{Method: http.MethodPut, Path: c.commandsPath(app), Body: rest.Encode(payloads), Answer: &answer})
	}
	err := put(c.commandPayloads(app, msg.Languages()))
	if rest.HasCode(err, discordgo.ErrCodeInvalidFormBody) { // one bad translation would leave the bot with no command
		c.log.Warn("Discord refused the commands; trying them without translations", "err", err)
		err = put(c.commandPayloads(app, nil))
	}
	if err == nil {
		c.noteCommandIDs(answer)
		c.log.Info("registered the commands", "count", len(c.commands), "where", cmp.Or(string(c.guild), "everywhere"))
	}
	return err
}

// registerLater tries again for as long as the failure may pass. That includes
// being forbidden, as the bot is until it has been invited to its one server.
func (c *Client) registerLater(ctx context.Context, app Application, err error) {
	pauses := c.pace.Redials()
	mayPass := func(err error) bool { return !rest.Refused(err) || errors.Is(err, ErrForbidden) }
	for err != nil && mayPass(err) && rest.Sleep(ctx, pauses.NextBackOff()) == nil {
		err = c.register(ctx, app)
	}
}

// matches reports whether Discord's copy of a command is up to date.
func (p commandPayload) matches(got commandPayload) bool {
	sameSet := func(want, got []int) bool {
		return want == nil || got == nil || slices.Equal(want, slices.Sorted(slices.Values(got)))
	}
	// Discord may give an empty list or map as null, or the other way round.
	encode := func(c commandPayload) string {
		data, _ := json.Marshal([]any{c.NameLocalizations, c.Description, c.DescriptionLocalizations, c.DefaultMemberPermissions, c.Options})
		return strings.NewReplacer("[]", "null", "{}", "null").Replace(string(data))
	}
	return sameSet(p.Installs, got.Installs) && sameSet(p.Contexts, got.Contexts) && encode(p) == encode(got)
}

func (c *Client) noteCommandIDs(registered []byte) {
	var commands []discordgo.ApplicationCommand
	_ = json.Unmarshal(registered, &commands) // without ids, commands are mentioned in plain text
	ids := map[string]ID{}
	for _, cmd := range commands {
		ids[cmd.Name] = ID(cmd.ID)
	}
	c.commandIDs.Store(&ids)
}

// CommandMention returns markup for a slash command, such as "sudoku-mod open",
// that a member can click. Until the command is registered it is plain code.
func (c *Client) CommandMention(command string) string {
	name, _, _ := strings.Cut(command, " ")
	if id := (*c.commandIDs.Load())[name]; id != "" {
		return "</" + command + ":" + string(id) + ">"
	}
	return "`/" + command + "`"
}
