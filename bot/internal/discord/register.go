package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/pace"
	"sudokubot/bot/internal/discord/rest"
	"sudokubot/bot/internal/discord/wire"
	"sudokubot/bot/internal/msg"
)

// Where a command can be used.
const inGuild, inBotDM, inOtherDM = 0, 1, 2

type commandPayload struct {
	Type         discordgo.ApplicationCommandType `json:"type"`
	Name         string                           `json:"name"`
	Names        localizations                    `json:"name_localizations,omitempty"`
	Description  string                           `json:"description,omitempty"`
	Descriptions localizations                    `json:"description_localizations,omitempty"`
	Options      []optionPayload                  `json:"options,omitempty"`
	Needs        string                           `json:"default_member_permissions,omitempty"`
	Installs     []int                            `json:"integration_types,omitempty"`
	Contexts     []int                            `json:"contexts,omitempty"`
}

type optionPayload struct {
	Type         OptionType      `json:"type"`
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	Descriptions localizations   `json:"description_localizations,omitempty"`
	Required     bool            `json:"required,omitempty"`
	Choices      []choicePayload `json:"choices,omitempty"`
	MinValue     int             `json:"min_value,omitempty"`
	MaxValue     int             `json:"max_value,omitempty"`
	MinLength    int             `json:"min_length,omitempty"`
	MaxLength    int             `json:"max_length,omitempty"`
	Autocomplete bool            `json:"autocomplete,omitempty"`
	ChannelTypes []int           `json:"channel_types,omitempty"`
	Options      []optionPayload `json:"options,omitempty"`
}

type choicePayload struct {
	Name  string        `json:"name"`
	Names localizations `json:"name_localizations,omitempty"`
	Value string        `json:"value"`
}

// localizations are a text's translations, by Discord's locales.
type localizations map[string]string

func localize(text msg.Text, languages []msg.Language) localizations {
	english, byLocale := text.In(msg.English), localizations{}
	for _, lang := range languages {
		if translation := text.In(lang); translation != english {
			for _, locale := range lang.Locales() {
				byLocale[locale] = translation
			}
		}
	}
	return byLocale
}

func (c *Client) commandPayloads(app wire.Application, languages []msg.Language) []commandPayload {
	defer msg.Unload() // most bots never use most of the languages again
	payloads := make([]commandPayload, len(c.commands))
	for i, cmd := range c.commands {
		payloads[i] = cmd.payload(c.guild == "", app.UsersMayInstall(), languages)
	}
	return payloads
}

func (cmd Command) payload(global, usersMayInstall bool, languages []msg.Language) commandPayload {
	p := commandPayload{Type: discordgo.MessageApplicationCommand, Name: cmd.Name, Names: localize(cmd.Label, languages)}
	if !cmd.OnMessage {
		p.Type, p.Options = discordgo.ChatApplicationCommand, optionPayloads(cmd.Options, languages)
		p.Description, p.Descriptions = cmd.Help.In(msg.English), localize(cmd.Help, languages)
	}
	if cmd.Needs != 0 {
		p.Needs = strconv.FormatUint(uint64(cmd.Needs), 10)
	}
	switch {
	case !global: // a server's own commands have neither list
	case cmd.Anywhere && usersMayInstall: // else Discord would refuse them all
		p.Installs, p.Contexts = []int{wire.GuildInstall, wire.UserInstall}, []int{inGuild, inBotDM, inOtherDM}
	case cmd.Anywhere, cmd.InDMs:
		p.Installs, p.Contexts = []int{wire.GuildInstall}, []int{inGuild, inBotDM}
	default:
		p.Installs, p.Contexts = []int{wire.GuildInstall}, []int{inGuild}
	}
	return p
}

func optionPayloads(options []Option, languages []msg.Language) []optionPayload {
	var payloads []optionPayload
	for _, o := range options {
		p := optionPayload{
			Type: o.Type, Name: o.Name, Description: o.Help.In(msg.English), Descriptions: localize(o.Help, languages),
			Required: o.Required, Options: optionPayloads(o.Options, languages),
		}
		for _, choice := range o.OneOf {
			p.Choices = append(p.Choices, choicePayload{cmp.Or(choice.Label.In(msg.English), choice.Value), localize(choice.Label, languages), choice.Value})
		}
		switch o.Type {
		case NumberOption:
			p.MinValue, p.MaxValue = o.Min, o.Max
		case TextOption:
			p.MinLength, p.MaxLength, p.Autocomplete = o.Min, o.Max, o.Suggest != nil
		case ChannelOption:
			for _, kind := range o.Kinds {
				p.ChannelTypes = append(p.ChannelTypes, int(kind))
			}
			if o.Kinds == nil {
				p.ChannelTypes = []int{int(wire.TextChannel), int(AnnouncementChannel)}
			}
		}
		payloads = append(payloads, p)
	}
	return payloads
}

func (c *Client) commandsPath(app wire.Application) string {
	path := "/applications/" + string(app.ID)
	if c.guild != "" {
		path += "/guilds/" + url.PathEscape(string(c.guild))
	}
	return path + "/commands"
}

// register replaces the registered commands with the configured ones.
func (c *Client) register(ctx context.Context, app wire.Application) error {
	ctx, cancel := context.WithTimeout(ctx, c.pace.Timeout)
	defer cancel()
	if !app.UsersMayInstall() {
		c.log.Info("members cannot add the app to their own accounts; to let them, turn on User Install on the Installation page, then restart")
	}
	put := func(payloads []commandPayload) ([]byte, error) {
		return c.rest.Do(ctx, rest.Request{Method: http.MethodPut, Path: c.commandsPath(app), Body: rest.Encode(payloads)})
	}
	answer, err := put(c.commandPayloads(app, msg.Languages()))
	if rest.HasCode(err, rest.InvalidBody) { // one bad translation would leave the bot with no command
		c.log.Warn("Discord refused the commands; trying them without translations", "err", err)
		answer, err = put(c.commandPayloads(app, nil))
	}
	if err == nil {
		c.noteCommandIDs(answer)
		c.log.Info("registered the commands", "count", len(c.commands), "where", cmp.Or(string(c.guild), "everywhere"))
	}
	return err
}

// registerLater tries again for as long as the failure may pass. That includes
// being forbidden, as the bot is until it has been invited to its one server.
func (c *Client) registerLater(ctx context.Context, app wire.Application, err error) {
	pauses := c.pace.Redials()
	mayPass := func(err error) bool { return !rest.Refused(err) || errors.Is(err, ErrForbidden) }
	for err != nil && mayPass(err) && pace.Sleep(ctx, pauses.NextBackOff()) == nil {
		err = c.register(ctx, app)
	}
}

// matches reports whether Discord's copy of a command is up to date.
func (p commandPayload) matches(got commandPayload) bool {
	sameSet := func(want, got []int) bool {
		return want == nil || got == nil || slices.Equal(want, slices.Sorted(slices.Values(got)))
	}
	// Compared as JSON, an empty list is the same as none.
	encode := func(c commandPayload) string {
		data, _ := json.Marshal(commandPayload{Names: c.Names, Description: c.Description, Descriptions: c.Descriptions, Needs: c.Needs, Options: c.Options})
		return string(data)
	}
	return sameSet(p.Installs, got.Installs) && sameSet(p.Contexts, got.Contexts) && encode(p) == encode(got)
}

func (c *Client) noteCommandIDs(registered []byte) {
	var commands []struct {
		ID   ID     `json:"id"`
		Name string `json:"name"`
	}
	_ = json.Unmarshal(registered, &commands) // without ids, commands are mentioned in plain text
	ids := map[string]ID{}
	for _, cmd := range commands {
		ids[cmd.Name] = cmd.ID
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
