package discordtest

import "slices"

type channelKind int

const (
	textChannel         channelKind = 0
	dmChannel           channelKind = 1
	voiceChannel        channelKind = 2
	groupChannel        channelKind = 3
	announcementChannel channelKind = 5
	publicThread        channelKind = 11
	privateThread       channelKind = 12
	forumChannel        channelKind = 15
)

// A Channel is a text channel, a forum, a thread or a DM.
type Channel struct {
	ID     string
	Name   string
	Guild  *Guild   // nil for a DM
	Parent *Channel // set for a thread or a forum post

	d           *Discord
	kind        channelKind
	recipient   *User // of a DM
	overwrites  []overwrite
	archived    bool
	locked      bool
	owner       *User      // of a thread that the bot started
	members     []*User    // whom the bot has added to a thread
	full        bool       // a thread that takes no new member
	botAdded    bool       // to a private thread
	requiredTag string     // the id of the tag that a forum's posts must have
	messages    []*Message // the public ones, oldest first
}

// AddChannel makes a text channel.
func (g *Guild) AddChannel(name string) *Channel { return g.addChannel(name, textChannel, nil) }

// AddForum makes a forum, which holds only posts: see [User.StartPost].
func (g *Guild) AddForum(name string) *Channel { return g.addChannel(name, forumChannel, nil) }

// AddAnnouncementChannel makes a channel whose messages can be published.
func (g *Guild) AddAnnouncementChannel(name string) *Channel {
	return g.addChannel(name, announcementChannel, nil)
}

// AddVoiceChannel makes a voice channel, which has a text chat.
func (g *Guild) AddVoiceChannel(name string) *Channel { return g.addChannel(name, voiceChannel, nil) }

// AddPrivateThread makes a thread that the bot sees only with [ManageThreads],
// or once somebody has mentioned it there.
func (c *Channel) AddPrivateThread(name string) *Channel {
	return c.Guild.addChannel(name, privateThread, c)
}

// AddThread makes a public thread in c.
func (c *Channel) AddThread(name string) *Channel { return c.Guild.addChannel(name, publicThread, c) }

// AddGroupDM makes a private chat that the bot is not in, where commands run
// only as a user's own app.
func (d *Discord) AddGroupDM() *Channel {
	defer d.lock()()
	return d.register(&Channel{Name: "group", kind: groupChannel})
}

func (g *Guild) addChannel(name string, kind channelKind, parent *Channel) *Channel {
	defer g.d.lock()()
	return g.register(&Channel{Name: name, Parent: parent, kind: kind})
}

func (g *Guild) register(c *Channel) *Channel {
	c.Guild = g
	g.d.register(c)
	g.channels = append(g.channels, c)
	c.announce("CREATE")
	return c
}

func (d *Discord) register(c *Channel) *Channel {
	c.d, c.ID = d, d.newID()
	d.channels[c.ID] = c
	return c
}

// DenyBot sets the bot's own overwrite in c to deny just p; 0 denies nothing.
func (c *Channel) DenyBot(p Permissions) { c.SetOverwrite(c.d.Bot.ID, 0, p) }

// SetOverwrite replaces c's permission overwrite for a role or a user.
func (c *Channel) SetOverwrite(id string, allow, deny Permissions) {
	defer c.d.lock()()
	wasVisible := c.visibleToBot()
	o := overwrite{ID: id, Allow: allow, Deny: deny}
	if c.d.users[id] != nil {
		o.Type = 1
	}
	c.overwrites = append(slices.DeleteFunc(c.overwrites, func(old overwrite) bool { return old.ID == id }), o)
	c.announce("UPDATE")
	if !wasVisible && c.visibleToBot() {
		c.Guild.announce("THREAD_LIST_SYNC", c.wireThreadSync)
	}
}

// Archive archives a thread: it is not sent at connect, and its messages cannot
// be edited until somebody posts in it.
func (c *Channel) Archive() { c.update(func() { c.archived = true }) }

// Lock archives a thread for good: the bot cannot post in it either.
func (c *Channel) Lock() { c.update(func() { c.archived, c.locked = true, true }) }

// Delete removes the channel. Its messages go without events of their own.
func (c *Channel) Delete() {
	defer c.d.lock()()
	c.announce("DELETE")
	for _, gone := range c.Guild.channels {
		if gone != c && gone.Parent != c {
			continue
		}
		for _, m := range gone.messages {
			delete(c.d.messages, m.ID)
		}
		gone.messages = nil
		delete(c.d.channels, gone.ID)
		c.Guild.channels = without(c.Guild.channels, gone)
	}
}

// Messages returns what everybody sees in c now, oldest first.
func (c *Channel) Messages() []Message { return c.find(func(*Message) bool { return true }) }

// BotMessages returns the bot's share of [Channel.Messages].
func (c *Channel) BotMessages() []Message {
	return c.find(func(m *Message) bool { return m.Author == c.d.Bot })
}

// Purge deletes messages in bulk, with a single event.
func (c *Channel) Purge(messages ...Message) {
	defer c.d.lock()()
	for _, m := range messages {
		c.forget(m.stored())
	}
	ids := mapSlice(messages, func(m Message) string { return m.ID })
	c.dispatch("MESSAGE_DELETE_BULK", func(bool) object { return c.withLocation(object{"ids": ids}) })
}

func (c *Channel) find(match func(*Message) bool) []Message {
	defer c.d.lock()()
	var found []Message
	for _, m := range c.messages {
		if match(m) {
			found = append(found, *m)
		}
	}
	return found
}

func (c *Channel) update(change func()) {
	defer c.d.lock()()
	change()
	c.announce("UPDATE")
}

// announce sends CHANNEL_<what> or THREAD_<what>. Unlike channels, threads are
// hidden from those who cannot view them.
func (c *Channel) announce(what string) {
	switch {
	case c.Parent == nil:
		c.Guild.announce("CHANNEL_"+what, c.wire)
	case !c.visibleToBot():
	case what == "DELETE":
		c.Guild.announce("THREAD_DELETE", func() object {
			return object{"id": c.ID, "guild_id": c.Guild.ID, "parent_id": c.Parent.ID, "type": c.kind}
		})
	default:
		c.Guild.announce("THREAD_"+what, c.wire)
	}
}

// dispatch sends an event about c's messages, if the bot can see them.
func (c *Channel) dispatch(name string, data func(content bool) object) {
	intent := intentGuildMessages
	if c.Guild == nil {
		intent = intentDirectMessages
	}
	if c.visibleToBot() {
		c.d.dispatch(name, c.Guild, intent, data)
	}
}

// add stores a new message and tells the bot.
func (c *Channel) add(m *Message) {
	store(c.d, c.d.messages, m.ID, m)
	if m.Private {
		return
	}
	if c.kind == privateThread && !c.botAdded && slices.Contains(mentionedUsers(m.Content), c.d.Bot.ID) {
		c.botAdded = true
		c.announce("CREATE")
	}
	if c.archived {
		c.archived = false
		c.announce("UPDATE")
	}
	c.messages = append(c.messages, m)
	if c.d.forgetful {
		c.messages = firstOrLast(c.messages, forgetfulHistory, true)
	}
	m.announce("MESSAGE_CREATE")
}

// remove deletes a message and tells the bot.
func (c *Channel) remove(m *Message) {
	c.forget(m)
	if !m.Private {
		c.dispatch("MESSAGE_DELETE", func(bool) object { return c.withLocation(object{"id": m.ID}) })
	}
}

func (c *Channel) forget(m *Message) {
	delete(c.d.messages, m.ID)
	c.messages = without(c.messages, m)
}
