package discordtest

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strings"
)

var (
	tagRequired = errorResponse(http.StatusBadRequest, 40067, "A tag is required to create a forum post in this channel")
	threadFull  = errorResponse(http.StatusBadRequest, 30033, "Maximum number of thread participants has been reached (1000)")
)

// RequireTag makes a forum's posts need a tag. It offers one for moderators, and one for all.
func (c *Channel) RequireTag() { c.update(func() { c.requiredTag = c.d.newID() }) }

// Threads returns the threads or forum posts in c, oldest first.
func (c *Channel) Threads() []*Channel {
	defer c.d.lock()()
	return c.threads()
}

func (c *Channel) threads() []*Channel {
	return slices.DeleteFunc(slices.Clone(c.Guild.channels), func(t *Channel) bool { return t.Parent != c })
}

// Title returns a thread's name as it is now.
func (c *Channel) Title() string {
	defer c.d.lock()()
	return c.Name
}

// WaitThread waits until the bot has opened a post in a forum whose first
// message contains all the words, and returns the latest such message.
func (c *Channel) WaitThread(words ...string) Message {
	c.d.t.Helper()
	return c.d.waitFor("a post in #"+c.Name, words, func() (first []Message) {
		for _, t := range c.Threads() {
			first = append(first, t.find(func(m *Message) bool { return m.ID == t.ID && m.Author == c.d.Bot })...)
		}
		return first
	})
}

func (c *Channel) startThread(req *call) response {
	d := c.d
	var body struct {
		Name      string         `json:"name"`
		Kind      channelKind    `json:"type"`
		Invitable *bool          `json:"invitable"`
		Tags      []string       `json:"applied_tags"`
		Message   messageRequest `json:"message"`
	}
	if err := errors.Join(req.decode(&body), checkLength("name", body.Name, 1, 100)); err != nil {
		return d.malformed(req, err)
	}
	switch {
	case body.Kind == privateThread:
		if body.Invitable == nil || *body.Invitable {
			return d.malformed(req, errors.New("any member could invite others to this private thread"))
		}
		return c.startPrivateThread(body.Name)
	case c.kind != forumChannel:
		return wrongChannelKind
	case !c.botMay(SendMessages), len(req.uploads) > 0 && !c.botMay(AttachFiles):
		return missingPermissions
	case c.requiredTag != "" && !slices.Contains(body.Tags, c.requiredTag):
		return tagRequired
	}
	m := c.newMessage(d.Bot)
	if err := m.write(&body.Message, req); err != nil {
		return d.malformed(req, err)
	}
	thread := c.Guild.register(&Channel{Name: strings.TrimSpace(body.Name), Parent: c, kind: publicThread, owner: d.Bot})
	m.ID, m.Channel = thread.ID, thread
	thread.add(m)
	return success(thread.wire().with("message", m.wire(true)))
}

func (c *Channel) startPrivateThread(name string) response {
	switch {
	case c.kind != textChannel:
		return wrongChannelKind
	case !c.botMay(CreatePrivateThreads):
		return missingPermissions
	}
	thread := &Channel{Name: strings.TrimSpace(name), Parent: c, kind: privateThread, owner: c.d.Bot, botAdded: true}
	return success(c.Guild.register(thread).wire())
}

// Members returns the people whom the bot has added to a thread, the first first.
func (c *Channel) Members() []*User {
	defer c.d.lock()()
	return slices.Clone(c.members)
}

// Fill makes a thread take no new member, as one with 1,000 does.
func (c *Channel) Fill() { c.update(func() { c.full = true }) }

func (c *Channel) addThreadMember(req *call) response {
	u := c.Guild.member(req.http.PathValue("user_id"))
	switch {
	case c.Parent == nil:
		return wrongChannelKind
	case c.archived:
		return threadArchived
	case u == nil:
		return unknownMember
	case !c.botMay(SendInThreads) || !c.permissions(u).has(ViewChannel):
		return missingAccess
	case slices.Contains(c.members, u):
	case c.full:
		return threadFull
	default:
		c.members = append(c.members, u)
	}
	return noContent
}

// editThread can only unarchive and rename, which is all that the bot may ask for.
func (c *Channel) editThread(req *call) response {
	var body struct {
		Name     string `json:"name"`
		Archived *bool  `json:"archived"`
	}
	switch {
	case req.decode(&body) != nil || body.Archived == nil || *body.Archived || c.Parent == nil:
		return c.d.malformed(req, errors.New("the fake only unarchives and renames threads"))
	case c.locked && !c.botMay(ManageThreads):
		return threadLocked
	case !c.botMay(SendMessages) && !c.botMay(SendInThreads):
		return missingPermissions
	case body.Name != "" && c.owner != c.d.Bot && !c.botMay(ManageThreads):
		return missingPermissions
	}
	c.archived, c.Name = false, cmp.Or(body.Name, c.Name)
	c.announce("UPDATE")
	return success(c.wire())
}

func (c *Channel) listArchivedThreads(*call) response {
	if !c.botMay(ReadHistory) {
		return missingAccess
	}
	archived := slices.DeleteFunc(c.threads(), func(t *Channel) bool { return !t.archived || t.kind == privateThread })
	slices.Reverse(archived)
	return success(object{"threads": mapSlice(archived, (*Channel).wire), "members": emptyList, "has_more": false})
}

func (g *Guild) listActiveThreads(*call) response {
	return success(object{"threads": g.wireThreads(nil), "members": emptyList})
}
