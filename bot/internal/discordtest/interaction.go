package discordtest

import (
	"slices"
	"strings"
	"time"
)

// Interaction types.
const (
	commandInteraction = 2
	buttonInteraction  = 3
	typingInteraction  = 4
	formInteraction    = 5
)

// An Interaction is a command, a press of a button or a submitted form, and
// what the bot has answered to it.
type Interaction struct {
	ID    string
	Token string

	d           *Discord
	user        *User
	channel     *Channel
	kind        int
	commandType int
	source      *Message // the message that holds the button, also for a form that it opened
	sent        time.Time
	responded   chan struct{} // closed by the first response

	latency     time.Duration
	callback    int      // the type of the first response; 0 before it
	original    *Message // what the first response made, or is to update
	oldEdits    int      // original's edits before this interaction
	form        *Form
	followUps   []*Message
	suggestions []Suggestion
}

// Slash runs a slash command such as "sudoku" or "sudoku-mod open", once the bot
// has registered it. Where the bot is not a member, it runs as u's own app.
// Default permissions stop nobody, as if the guild's admins had lifted them.
func (u *User) Slash(c *Channel, command string, args ...Arg) *Interaction {
	u.d.t.Helper()
	return u.slash(commandInteraction, c, command, args)
}

// Type starts typing an option of a slash command, which asks the bot for suggestions.
func (u *User) Type(c *Channel, command, option, typed string, others ...Arg) *Interaction {
	u.d.t.Helper()
	return u.slash(typingInteraction, c, command, append(others, Arg{name: option, kind: textOption, text: typed, focused: true}))
}

// A Suggestion is a value that the bot offers for an option being typed.
type Suggestion struct {
	Label string `json:"name"`
	Value string `json:"value"`
}

func (u *User) slash(kind int, c *Channel, command string, args []Arg) *Interaction {
	u.d.t.Helper()
	path := strings.Fields(strings.TrimPrefix(command, "/"))
	registered := c.waitCommand(slashCommand, path[0])
	defer u.d.lock()()
	v := invocation{user: u, resolved: map[string]object{}}
	options, err := v.options(registered.Options, path[1:], args)
	if err != nil {
		u.d.t.Fatalf("discordtest: cannot run %q: %v", command, err)
	}
	data := registered.wireData()
	if len(options) > 0 {
		data["options"] = options
	}
	if len(v.resolved) > 0 {
		data["resolved"] = v.resolved
	}
	return u.interact(&Interaction{channel: c, kind: kind, commandType: slashCommand}, data)
}

// MessageCommand runs an entry of a message's Apps menu.
func (u *User) MessageCommand(target Message, name string) *Interaction {
	u.d.t.Helper()
	data := target.Channel.waitCommand(messageCommand, name).wireData()
	defer u.d.lock()()
	data["target_id"], data["resolved"] = target.ID, object{"messages": object{target.ID: target.stored().wire(true)}}
	return u.interact(&Interaction{channel: target.Channel, kind: commandInteraction, commandType: messageCommand}, data)
}

// Press presses the button that has this label on the message as it is now.
func (u *User) Press(m Message, label string) *Interaction {
	u.d.t.Helper()
	defer u.d.lock()()
	now := m.stored()
	i := slices.IndexFunc(now.Buttons, func(b Button) bool { return b.Label == label && b.URL == "" })
	if i < 0 || now.Private && now.interaction.user != u {
		u.d.t.Fatalf("discordtest: %s has no button %q to press on %v", u.Name, label, now)
	}
	return u.press(now, now.Buttons[i].ID)
}

// PressID presses a button that m need not have, such as one that an older
// version of the bot made, or one that a slow client still shows.
func (u *User) PressID(m Message, customID string) *Interaction {
	defer u.d.lock()()
	return u.press(m.stored(), customID)
}

func (u *User) press(m *Message, customID string) *Interaction {
	data := object{"id": 2, "component_type": buttonComponent, "custom_id": customID}
	return u.interact(&Interaction{channel: m.Channel, kind: buttonInteraction, source: m}, data)
}

// Submit waits for the form that answers in, and sends it with one value for
// each text box, in order. Boxes beyond the values keep what they hold.
func (in *Interaction) Submit(values ...string) *Interaction {
	in.d.t.Helper()
	return in.submit(nil, values)
}

// SubmitFile is [Interaction.Submit] with a file in the form's upload field.
func (in *Interaction) SubmitFile(file File, values ...string) *Interaction {
	in.d.t.Helper()
	return in.submit([]File{file}, values)
}

func (in *Interaction) submit(files []File, values []string) *Interaction {
	d := in.d
	d.t.Helper()
	form := in.WaitForm()
	defer d.lock()()
	data, files := object{"custom_id": form.ID}, mapSlice(files, d.upload)
	for _, file := range files {
		data["resolved"] = object{"attachments": object{file.id: file.wire().with("ephemeral", true)}}
	}
	var filled []object
	for _, f := range form.Fields {
		if !f.File && len(values) > 0 {
			f.Value, values = values[0], values[1:]
		}
		filled = append(filled, f.wire(files))
		err := checkLength(f.Label, f.Value, max(f.minLength, 1), f.maxLength)
		if f.File {
			err, files = checkCount("files", len(files), 1, 1), nil
		}
		if err != nil && (f.Required || f.Value != "") {
			d.t.Fatalf("discordtest: cannot submit the form: %v", err)
		}
	}
	if len(values)+len(files) > 0 {
		d.t.Fatalf("discordtest: too many values or files for the form %+v", form)
	}
	return in.user.interact(&Interaction{channel: in.channel, kind: formInteraction, source: in.source}, data.with("components", filled))
}

func (u *User) interact(in *Interaction, data object) *Interaction {
	d := u.d
	in.d, in.user, in.ID, in.responded = d, u, d.newID(), make(chan struct{})
	in.Token = "fake-interaction-token-" + in.ID + strings.Repeat("x", 170) // as long as a real one
	store(d, d.interactions, in.Token, in)
	if !d.portal.InteractionsEndpoint {
		d.dispatch("INTERACTION_CREATE", in.channel.Guild, 0, func(bool) object { return in.wire(data) })
	}
	in.sent = time.Now()
	return in
}

// waitCommand returns a command that members can pick in c.
func (c *Channel) waitCommand(kind int, name string) (command Command) {
	d := c.d
	d.t.Helper()
	d.Wait("the command "+name+" to be registered", func() (found bool) {
		defer d.lock()()
		offered := d.commands[""]
		if c.Guild != nil {
			offered = slices.Concat(d.commands[c.Guild.ID], offered)
		}
		command, found = findCommand(offered, kind, name)
		return found
	})
	defer d.lock()()
	wrongPlace := command.Contexts != nil && !slices.Contains(command.Contexts, c.context())
	if wrongPlace || !c.hasCommands() && !slices.Contains(command.IntegrationTypes, userInstall) {
		d.t.Fatalf("discordtest: %q is not offered here: its contexts are %v, its integration types %v", name, command.Contexts, command.IntegrationTypes)
	}
	return command
}

// context returns Discord's number for the kind of place that c is.
func (c *Channel) context() int {
	switch c.kind {
	case dmChannel:
		return 1
	case groupChannel:
		return 2
	}
	return 0
}

func (c *Channel) hasBot() bool { return c.kind == dmChannel || c.Guild != nil && c.Guild.hasBot }

func (c *Channel) hasCommands() bool { return c.hasBot() || c.Guild != nil && c.Guild.hasCommands }

func (c Command) wireData() object {
	data := object{"id": c.ID, "name": c.Name, "type": c.Type}
	if c.guildID != "" {
		data["guild_id"] = c.guildID
	}
	return data
}

// wirePartial is a channel as an interaction describes it to u.
func (c *Channel) wirePartial(u *User) object {
	o := c.wire()
	delete(o, "permission_overwrites")
	if c.Guild != nil {
		o["permissions"] = c.permissions(u)
	}
	return o
}

func (in *Interaction) wire(data object) object {
	c, u := in.channel, in.user
	o := c.withLocation(object{
		"id": in.ID, "application_id": in.d.Bot.ID, "type": in.kind, "token": in.Token, "version": 1, "data": data,
		"channel": c.wirePartial(u), "context": c.context(), "authorizing_integration_owners": in.owners(),
		"app_permissions": dmPermissions, "attachment_size_limit": maxFileBytes, "locale": u.locale, "entitlements": emptyList,
	})
	if in.source != nil {
		o["message"] = in.source.wire(true)
	}
	if c.Guild == nil {
		return o.with("user", u.wire())
	}
	if c.hasBot() {
		o["app_permissions"] = c.permissions(in.d.Bot)
	}
	o["guild"], o["guild_locale"] = object{"id": c.Guild.ID, "locale": c.Guild.locale, "features": emptyList}, c.Guild.locale
	return o.with("member", c.Guild.wireMember(u).with("permissions", c.permissions(u)))
}

// owners says whose installation the interaction came through: "0" is a guild's, "1" a user's.
func (in *Interaction) owners() object {
	switch c := in.channel; {
	case !c.hasCommands():
		return object{"1": in.user.ID}
	case c.Guild == nil:
		return object{"0": "0"}
	default:
		return object{"0": c.Guild.ID}
	}
}

// answerType returns the message type of in's answers.
func (in *Interaction) answerType() int {
	switch in.commandType {
	case slashCommand:
		return 20
	case messageCommand:
		return 23
	}
	return 0
}

// Answer returns what the member sees now as the answer: the message that the
// bot made or updated, or failing that its first follow-up. There is none yet
// while the answer is deferred.
func (in *Interaction) Answer() (Message, bool) {
	defer in.d.lock()()
	candidates := in.followUps
	if m := in.original; m != nil && m.Flags&flagLoading == 0 && (m != in.source || m.Edits > in.oldEdits) {
		candidates = append([]*Message{m}, candidates...)
	}
	if shown := in.notDeleted(candidates); len(shown) > 0 {
		return shown[0], true
	}
	return Message{}, false
}

func (in *Interaction) notDeleted(messages []*Message) []Message {
	var kept []Message
	for _, m := range messages {
		if in.d.messages[m.ID] != nil {
			kept = append(kept, *m)
		}
	}
	return kept
}

// Form returns the form that the bot opened, if it did.
func (in *Interaction) Form() (Form, bool) {
	defer in.d.lock()()
	if in.form == nil {
		return Form{}, false
	}
	return *in.form, true
}

// Deferred reports whether the bot's first response asked for more time.
func (in *Interaction) Deferred() bool {
	defer in.d.lock()()
	return in.callback == deferMessage || in.callback == deferUpdate
}

// Latency returns how long the first response took, or 0 if there is none yet.
func (in *Interaction) Latency() time.Duration {
	defer in.d.lock()()
	return in.latency
}
