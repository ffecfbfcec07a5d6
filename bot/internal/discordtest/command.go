package discordtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Command types.
const (
	slashCommand   = 1
	messageCommand = 3
)

// Option types.
const (
	subcommandOption = 1
	groupOption      = 2
	textOption       = 3
	numberOption     = 4
	flagOption       = 5
	userOption       = 6
	channelOption    = 7
	roleOption       = 8
	fileOption       = 11
)

// userInstall is the integration type of an app that a user has installed.
const userInstall = 1

var (
	commandName = regexp.MustCompile(`^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$`)
	locales     = strings.Fields("bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW")
)

// A Command is a command as the bot registered it. Numbers are Discord's.
type Command struct {
	ID               string            `json:"id"`
	Type             int               `json:"type"`
	Name             string            `json:"name"`
	Names            map[string]string `json:"name_localizations"`
	Description      string            `json:"description"`
	Descriptions     map[string]string `json:"description_localizations"`
	Options          []CommandOption   `json:"options"`
	Permissions      json.Number       `json:"default_member_permissions"`
	Contexts         []int             `json:"contexts"`
	IntegrationTypes []int             `json:"integration_types"`

	guildID string
	sent    object
}

// A CommandOption is a parameter or a subcommand of a [Command].
type CommandOption struct {
	Type         int               `json:"type"`
	Name         string            `json:"name"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations"`
	Required     bool              `json:"required"`
	Autocomplete bool              `json:"autocomplete"`
	Choices      []Choice          `json:"choices"`
	Options      []CommandOption   `json:"options"`
	MinValue     *int              `json:"min_value"`
	MaxValue     *int              `json:"max_value"`
	MinLength    int               `json:"min_length"`
	MaxLength    int               `json:"max_length"`
	ChannelTypes []int             `json:"channel_types"`
}

// A Choice is one of the values that a text option offers.
type Choice struct {
	Name  string            `json:"name"`
	Names map[string]string `json:"name_localizations"`
	Value string            `json:"value"`
}

// Commands returns the commands that are registered globally.
func (d *Discord) Commands() []Command {
	defer d.lock()()
	return d.commands[""]
}

// Commands returns the commands that are registered in this guild alone.
func (g *Guild) Commands() []Command {
	defer g.d.lock()()
	return g.d.commands[g.ID]
}

// CommandMention returns the markup that mentions a registered global command,
// such as "sudoku" or "sudoku-mod open".
func (d *Discord) CommandMention(command string) string {
	registered, _ := findCommand(d.Commands(), slashCommand, strings.Fields(command)[0])
	return "</" + command + ":" + registered.ID + ">"
}

func (d *Discord) forCommands(h func(guildID string, c *call) response) handler {
	return d.asBot(func(c *call) response {
		id := c.http.PathValue("guild_id")
		if g := d.guildByID[id]; c.http.PathValue("application_id") != d.Bot.ID || id != "" && (g == nil || !g.hasBot) {
			return missingAccess
		}
		return h(id, c)
	})
}

func (d *Discord) getCommands(guildID string, c *call) response {
	commands := mapSlice(d.commands[guildID], d.wireCommand)
	if c.http.Method == http.MethodGet && c.http.FormValue("with_localizations") != "true" {
		commands = mapSlice(commands, withoutTranslations)
	}
	return success(commands)
}

// withoutTranslations returns a copy of a command, an option or a choice.
func withoutTranslations(o object) object {
	o = maps.Clone(o)
	delete(o, "name_localizations")
	delete(o, "description_localizations")
	for _, key := range []string{"options", "choices"} {
		if list, ok := o[key].([]any); ok {
			o[key] = mapSlice(list, func(item any) object { return withoutTranslations(item.(map[string]any)) })
		}
	}
	return o
}

func (d *Discord) putCommands(guildID string, c *call) response {
	var commands []Command
	var sent []object
	if err := cmp.Or(c.decode(&commands), c.decode(&sent)); err != nil {
		return d.malformed(c, err)
	}
	for i := range commands {
		command := &commands[i]
		command.Type, command.guildID, command.sent = cmp.Or(command.Type, slashCommand), guildID, sent[i]
		old, _ := findCommand(d.commands[guildID], command.Type, command.Name)
		command.ID = cmp.Or(old.ID, d.newID())
	}
	if err := checkCommands(commands); err != nil {
		return d.malformed(c, err)
	}
	forUsers := func(c Command) bool { return slices.Contains(c.IntegrationTypes, userInstall) }
	if !d.userInstall && guildID == "" && slices.ContainsFunc(commands, forUsers) {
		// The documentation rules this out, but does not give the answer's code.
		return errorResponse(http.StatusBadRequest, 50035, "Invalid Form Body: the application does not support User Install")
	}
	d.commands[guildID] = commands
	return d.getCommands(guildID, c)
}

// wireCommand is what was sent, with what Discord adds.
func (d *Discord) wireCommand(c Command) object {
	o := c.sent
	o["id"], o["version"], o["application_id"], o["type"], o["description"] = c.ID, c.ID, d.Bot.ID, c.Type, c.Description
	o["default_member_permissions"] = nil
	if c.Permissions != "" {
		o["default_member_permissions"] = c.Permissions.String()
	}
	if c.guildID != "" {
		o["guild_id"] = c.guildID
	}
	return o
}

func findCommand(commands []Command, kind int, name string) (Command, bool) {
	i := slices.IndexFunc(commands, func(c Command) bool { return c.Type == kind && c.Name == name })
	if i < 0 {
		return Command{}, false
	}
	return commands[i], true
}

func checkCommands(commands []Command) error {
	var problems []error
	names := map[int][]string{}
	for _, c := range commands {
		names[c.Type] = append(names[c.Type], c.Name)
		if err := c.check(); err != nil {
			problems = append(problems, fmt.Errorf("command %q: %w", c.Name, err))
		}
	}
	return errors.Join(append(problems,
		checkCount("slash commands", len(names[slashCommand]), 0, 100), checkDistinct("command", names[slashCommand]),
		checkCount("message commands", len(names[messageCommand]), 0, 15), checkDistinct("command", names[messageCommand]))...)
}

func (c Command) check() error {
	if c.Type != slashCommand {
		problems := []error{checkLength("name", c.Name, 1, 32), checkLength("description", c.Description, 0, 0), checkCount("options", len(c.Options), 0, 0)}
		for locale, name := range c.Names {
			problems = append(problems, checkLength("name in "+locale, name, 1, 32))
		}
		return errors.Join(append(problems, checkTranslated("name", c.Name, c.Names))...)
	}
	whole := CommandOption{Name: c.Name, Description: c.Description, Descriptions: c.Descriptions, Options: c.Options}
	return errors.Join(whole.check(), checkCount("characters in all", whole.characters(), 0, 8000))
}

func (o CommandOption) check() error {
	problems := []error{
		checkTranslated("the description of "+o.Name, o.Description, o.Descriptions), checkCount("choices", len(o.Choices), 0, 25),
		checkCount("options", len(o.Options), 0, 25), checkCount("as max_length", o.MaxLength, 0, 6000),
		checkDistinct("option", mapSlice(o.Options, func(o CommandOption) string { return o.Name })),
	}
	if !commandName.MatchString(o.Name) {
		problems = append(problems, fmt.Errorf("%q is not a valid name", o.Name))
	}
	for _, choice := range o.Choices {
		problems = append(problems, checkTranslated("a choice's name", choice.Name, choice.Names), checkLength("a choice's value", choice.Value, 1, 100))
	}
	if o.Required && o.isSubcommand() {
		problems = append(problems, fmt.Errorf("the subcommand %q is required", o.Name))
	}
	if o.Autocomplete && len(o.Choices) > 0 {
		problems = append(problems, fmt.Errorf("%q has both choices and autocomplete", o.Name))
	}
	for i, inner := range o.Options {
		problems = append(problems, inner.check())
		if i > 0 && inner.Required && !o.Options[i-1].Required {
			problems = append(problems, fmt.Errorf("the required option %q follows an optional one", inner.Name))
		}
		if inner.isSubcommand() != o.Options[0].isSubcommand() {
			problems = append(problems, fmt.Errorf("%q mixes subcommands with other options", o.Name))
		}
	}
	return errors.Join(problems...)
}

// checkTranslated checks a description or a choice's name in every locale.
func checkTranslated(what, text string, translations map[string]string) error {
	problems := []error{checkLength(what, text, 1, 100)}
	for locale, translation := range translations {
		problems = append(problems, checkLength(what+" in "+locale, translation, 1, 100))
		if !slices.Contains(locales, locale) {
			problems = append(problems, fmt.Errorf("there is no locale %q", locale))
		}
	}
	return errors.Join(problems...)
}

func (o CommandOption) isSubcommand() bool {
	return o.Type == subcommandOption || o.Type == groupOption
}

// characters counts what Discord limits for a whole command: of each text, its longest translation.
func (o CommandOption) characters() int {
	longest := func(text string, translations map[string]string) int {
		n := utf8.RuneCountInString(text)
		for _, translation := range translations {
			n = max(n, utf8.RuneCountInString(translation))
		}
		return n
	}
	n := utf8.RuneCountInString(o.Name) + longest(o.Description, o.Descriptions)
	for _, choice := range o.Choices {
		n += longest(choice.Name, choice.Names) + utf8.RuneCountInString(choice.Value)
	}
	for _, inner := range o.Options {
		n += inner.characters()
	}
	return n
}
