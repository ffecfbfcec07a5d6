package discord

import (
	"context"
	"encoding/json"
	"strings"

	"sudokubot/bot/internal/msg"
)

// A Place is where a message or an interaction happened.
type Place struct {
	Guild   ID // empty in a DM
	Channel ID
	Parent  ID // the channel that holds this thread or forum post, if it is one
}

// A Change says why a message is being shown to the [Handler].
type Change int

const (
	// Posted is a new message.
	Posted Change = iota
	// Edited is a message whose text or files have just changed.
	Edited
	// Touched is an update that may be no more than a pin or a link preview:
	// the message's earlier text is unknown, and its last edit is not recent.
	Touched
	// Deleted is a message that is gone, perhaps in a purge. It has only its Place and ID.
	Deleted
)

// A Message is what somebody wrote or forwarded.
type Message struct {
	Place
	ID          ID
	Author      ID
	Change      Change
	Content     string // a forward's text follows the member's own
	Attachments []Attachment
	MentionsBot bool     // typed in the member's own text; a reply's ping does not count
	Own         bool     // the bot wrote it; possible only in a command's target or a referenced message
	ReplyTo     ID       // the message that this one answers; see [Client.Referenced]
	Buttons     []string // their ids; set only by [Client.Find]

	digest      uint64          // of its text and files
	referenced  json.RawMessage // if Discord sent it along
	interaction ID              // that it answers
}

// An Attachment is a file on a message or in a command's option. It may also be
// Discord's copy of a linked picture, which has no Size, and a digest of its
// address for an ID. One of those that arrives late is an edit.
type Attachment struct {
	ID          ID
	Name        string
	ContentType string
	URL         string
	Size        int64
	Spoiler     bool
}

// BareName returns the file's name without the prefix that makes it a spoiler.
func (a Attachment) BareName() string { return strings.TrimPrefix(a.Name, spoilerPrefix) }

// An InteractionKind says what a member did.
type InteractionKind int

const (
	SlashCommand InteractionKind = iota
	MessageCommand
	ButtonPress
	FormSubmit
)

// An Interaction is a command, a press of a button or a submitted form.
type Interaction struct {
	Place
	ID         ID
	Kind       InteractionKind
	User       ID
	Name       string // the command's name, or the button's or form's id
	Subcommand string
	Values     map[string]Value // a command's options or a form's fields, by name
	Message    Message          // a message command's target, or the message that holds the button
	Member     Permissions      // what the member may do here
	Bot        Permissions      // what the bot may do here

	Installed    bool // the bot is a member of this server
	CommandsOnly bool // the server has added the commands, but not the bot

	Language      msg.Language // the member's
	GuildLanguage msg.Language // the server's preferred one; in a DM, the member's
}

// A Value is one option or form field. Only the field of its type is set.
type Value struct {
	Text   string
	Number int
	Flag   bool
	File   Attachment
	User   ID

	Role ID // the server's own ID stands for @everyone

	Channel ID
	Parent  ID // of a channel that is a thread
}

// A Job is the slow part of handling an event. Jobs for one message run in
// order; members take turns, so that a flood from one delays no other.
type Job func(ctx context.Context)

// A Handler decides what to do about events. All methods but Interaction are
// called while a shard waits, in the order of its events, and concurrently for
// different shards. So they take only a quick look, and return the work to be
// done, or nil if there is none.
type Handler interface {
	// Message gets what people post and edit, never what bots and webhooks do, and every deletion.
	Message(m Message) Job
	// Joined gets each server that the bot is in, at start or when added.
	Joined(guild ID) Job
	// Added follows Joined when a server adds the running bot: never at a start,
	// after an outage, or for a server that the bot was already in. It gets the
	// channel where Discord greets new members, which is empty if there is none.
	Added(systemChannel Place) Job
	// Left gets each server that removes the bot. An outage is no removal.
	Left(guild ID) Job
	// Interaction returns the answer to send. An error is logged, and the
	// member gets a private apology, or for [ErrBusy] is asked to try again.
	Interaction(ctx context.Context, in Interaction) (Response, error)
}
