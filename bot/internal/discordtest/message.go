package discordtest

import (
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"
)

// Message flags.
const (
	flagPublished       = 1 << 0
	flagSuppressEmbeds  = 1 << 2
	flagEphemeral       = 1 << 6
	flagLoading         = 1 << 7
	flagFailedToMention = 1 << 8
	flagSilent          = 1 << 12
	flagSnapshot        = 1 << 14
	flagComponentsV2    = 1 << 15
)

// A Message is a copy of a message at one moment. Its methods act on the
// message as it is now.
type Message struct {
	ID        string
	Channel   *Channel
	Author    *User
	Content   string
	Embed     string // the description of the bot's embed, if members see one
	Files     []File
	Buttons   []Button
	ReplyTo   string   // the id of the message that this one answers
	Private   bool     // only the member who caused it sees it
	Pinged    []string // whom the bot pinged with it, in any version: user and role ids, "everyone", "here"
	Named     []string // the users whose mentions show a name in every client, with no push
	Published bool     // to the followers of an announcement channel
	Edits     int
	Flags     int // as Discord numbers them

	posted, edited time.Time
	pinned         bool
	pingsReplied   bool
	nonce          json.RawMessage
	embeds         json.RawMessage
	components     json.RawMessage
	forwarded      *Message
	interaction    *Interaction // that this message answers
}

// A Button is a button under one of the bot's messages.
type Button struct {
	ID    string
	URL   string // of a link, which has no ID
	Label string
	Style int // as Discord numbers them: 1 primary, 2 plain, 4 danger, 5 link
}

// String shows the message in a test's failure.
func (m Message) String() string {
	if m.Author == nil {
		return "no message"
	}
	s := fmt.Sprintf("%s: %q", m.Author.Name, m.Content)
	if m.Embed != "" {
		s += fmt.Sprintf(" {%q}", m.Embed)
	}
	for _, f := range m.Files {
		s += fmt.Sprintf(" <%s, %d bytes>", f.Name, len(f.Data))
	}
	for _, b := range m.Buttons {
		s += " [" + b.Label + "]"
	}
	if m.Private {
		s += " (private)"
	}
	return s
}

// Now returns the message as it is now, or false if it has been deleted.
func (m Message) Now() (Message, bool) {
	d := m.Channel.d
	defer d.lock()()
	if now := d.messages[m.ID]; now != nil {
		return *now, true
	}
	return Message{}, false
}

// Replies returns the bot's replies to m that are there now.
func (m Message) Replies() []Message {
	return m.Channel.find(func(reply *Message) bool { return reply.ReplyTo == m.ID && reply.Author == m.Channel.d.Bot })
}

// Edit replaces the text, as its author would.
func (m Message) Edit(content string) Message {
	return m.update(func(m *Message) {
		m.Content = content
		m.markEdited()
	})
}

// RemoveFiles takes the attachments off the message, as its author can.
func (m Message) RemoveFiles() Message {
	return m.update(func(m *Message) {
		m.Files = nil
		m.markEdited()
	})
}

// AddLinkPreview adds an embed, which causes an update that is no edit.
func (m Message) AddLinkPreview() Message {
	return m.update(func(m *Message) {
		m.embeds = encode([]object{{"type": "link", "url": "https://example.com/", "title": "Example"}})
	})
}

// AddPicturePreview adds the preview of a link to a picture, as Discord does a
// moment after the message. Only its proxy_url serves the data.
func (m Message) AddPicturePreview(link string, data []byte) Message {
	return m.update(func(m *Message) {
		proxy := m.Channel.d.upload(File{Name: path.Base(link), Data: data})
		m.embeds = encode([]object{{"type": "image", "url": link, "thumbnail": object{"url": link, "proxy_url": proxy.URL, "width": 600, "height": 600}}})
	})
}

// Pin pins the message, which causes an update that is no edit.
func (m Message) Pin() Message { return m.update(func(m *Message) { m.pinned = true }) }

// Backdate moves the times of posting and editing into the past, with no event.
func (m Message) Backdate(by time.Duration) {
	defer m.Channel.d.lock()()
	now := m.stored()
	now.posted = now.posted.Add(-by)
	if now.Edits > 0 {
		now.edited = now.edited.Add(-by)
	}
}

// Delete deletes the message, as its author or a moderator would.
func (m Message) Delete() {
	defer m.Channel.d.lock()()
	m.Channel.remove(m.stored())
}

func (c *Channel) newMessage(author *User) *Message {
	return &Message{ID: c.d.newID(), Channel: c, Author: author, posted: time.Now()}
}

// stored returns the message that m is a copy of.
func (m Message) stored() *Message {
	d := m.Channel.d
	now := d.messages[m.ID]
	if now == nil {
		d.t.Fatalf("discordtest: this message has been deleted: %v", m)
	}
	return now
}

func (m Message) update(change func(*Message)) Message {
	defer m.Channel.d.lock()()
	now := m.stored()
	change(now)
	now.announce("MESSAGE_UPDATE")
	return *now
}

func (m *Message) markEdited() {
	m.edited = time.Now()
	m.Edits++
}

func (m *Message) announce(name string) {
	if !m.Private {
		m.Channel.dispatch(name, m.wireEvent)
	}
}

// readable reports whether the bot gets m's content without the intent for it.
func (m *Message) readable() bool {
	d := m.Channel.d
	if m.Channel.Guild == nil || m.Author == d.Bot || slices.Contains(mentionedUsers(m.Content), d.Bot.ID) {
		return true
	}
	replied := d.messages[m.ReplyTo]
	return m.pingsReplied && replied != nil && replied.Author == d.Bot && replied.interaction == nil
}

// mentions lists the users that m names, and the one its reply pings.
func (m *Message) mentions() []*User {
	d := m.Channel.d
	ids := mentionedUsers(m.Content)
	if replied := d.messages[m.ReplyTo]; replied != nil && m.pingsReplied {
		ids = append(ids, replied.Author.ID)
	}
	slices.Sort(ids)
	return without(mapSlice(slices.Compact(ids), func(id string) *User { return d.users[id] }), nil)
}

func (m Message) contains(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(m.Content, word) })
}
