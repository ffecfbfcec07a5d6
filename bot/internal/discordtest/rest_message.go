package discordtest

import (
	"net/http"
	"slices"
)

var (
	notTextChannel    = errorResponse(http.StatusBadRequest, 50008, "Cannot send messages in a non-text channel")
	wrongChannelKind  = errorResponse(http.StatusBadRequest, 50024, "Cannot execute action on this channel type")
	alreadyPublished  = errorResponse(http.StatusBadRequest, 40033, "This message has already been crossposted.")
	notOwnMessage     = errorResponse(http.StatusForbidden, 50005, "Cannot edit a message authored by another user")
	notInDM           = errorResponse(http.StatusForbidden, 50003, "Cannot execute action on a DM channel")
	threadArchived    = errorResponse(http.StatusBadRequest, 50083, "Thread is archived")
	threadLocked      = errorResponse(http.StatusForbidden, 160005, "Thread is locked")
	replyNeedsHistory = errorResponse(http.StatusBadRequest, 160002, "Cannot reply without permission to read message history")
	unknownReference  = invalidField("message_reference", "MESSAGE_REFERENCE_UNKNOWN_MESSAGE", "Unknown message")
)

func (d *Discord) inChannel(h func(*Channel, *call) response) handler {
	return d.asBot(d.withinLimit(func(c *call) response {
		channel := d.channels[c.http.PathValue("channel_id")]
		switch {
		case channel == nil:
			return unknownChannel
		case !channel.visibleToBot():
			return missingAccess
		}
		return h(channel, c)
	}))
}

func (d *Discord) onMessage(h func(*Message, *call) response) handler {
	return d.inChannel(func(channel *Channel, c *call) response {
		m := channel.public(c.http.PathValue("message_id"))
		if m == nil {
			return unknownMessage
		}
		return h(m, c)
	})
}

// public returns one of the messages that everybody sees in c, or nil.
func (c *Channel) public(id string) *Message {
	if m := c.d.messages[id]; m != nil && m.Channel == c && !m.Private {
		return m
	}
	return nil
}

func (c *Channel) botMay(p Permissions) bool { return c.permissions(c.d.Bot).has(p) }

func (c *Channel) listMessages(req *call) response {
	limit, err := req.limit(50, 100)
	if err != nil {
		return c.d.malformed(req, err)
	}
	found := slices.DeleteFunc(slices.Clone(c.messages), func(m *Message) bool { return !req.inRange(m.ID) || !c.botMay(ReadHistory) })
	found = firstOrLast(found, limit, req.http.FormValue("after") == "")
	slices.Reverse(found)
	return success(mapSlice(found, (*Message).wireFromHistory))
}

// wireFromHistory is a message fetched later, when Discord no longer knows its nonce.
func (m *Message) wireFromHistory() object {
	o := m.wire(m.Channel.d.contentIntent)
	delete(o, "nonce")
	return o
}

func (c *Channel) createMessage(req *call) response {
	d := c.d
	var mr messageRequest
	if err := req.decode(&mr); err != nil {
		return d.malformed(req, err)
	}
	if first := d.nonces[string(mr.Nonce)]; first != nil && mr.EnforceNonce {
		return success(first.wire(d.contentIntent))
	}
	if refused, is := c.refusesPost(&mr, len(req.uploads) > 0); is {
		return refused
	}
	m := c.newMessage(d.Bot)
	if mr.Reference != nil && c.public(mr.Reference.Message) != nil {
		m.ReplyTo = mr.Reference.Message
	}
	if err := m.write(&mr, req); err != nil {
		return d.malformed(req, err)
	}
	if mr.hasNonce() {
		m.nonce = mr.Nonce
		store(d, d.nonces, string(mr.Nonce), m)
	}
	c.add(m)
	return success(m.wire(d.contentIntent))
}

// refusesPost returns the refusal, if the bot may not post this request in c.
func (c *Channel) refusesPost(mr *messageRequest, hasFiles bool) (response, bool) {
	needed := SendMessages
	if c.Parent != nil {
		needed = SendInThreads
	}
	if hasFiles {
		needed |= AttachFiles
	}
	switch ref := mr.Reference; {
	case c.kind == forumChannel:
		return notTextChannel, true
	case !c.botMay(needed):
		return missingPermissions, true
	case c.locked:
		return threadLocked, true
	case ref != nil && !c.botMay(ReadHistory):
		return replyNeedsHistory, true
	case ref != nil && c.public(ref.Message) == nil && (ref.MustExist == nil || *ref.MustExist):
		return unknownReference, true
	}
	return response{}, false
}

func (m *Message) get(*call) response {
	if !m.Channel.botMay(ReadHistory) {
		return missingAccess
	}
	return success(m.wireFromHistory())
}

func (m *Message) edit(req *call) response {
	c, d := m.Channel, m.Channel.d
	switch {
	case m.Author != d.Bot:
		return notOwnMessage
	case req.Route == EditAnswer: // an interaction's token needs no permissions
	case c.archived:
		return threadArchived
	case len(req.uploads) > 0 && !c.botMay(AttachFiles):
		return missingPermissions
	}
	var mr messageRequest
	if err := req.decode(&mr); err != nil {
		return d.malformed(req, err)
	}
	if err := m.rewrite(&mr, req); err != nil {
		return d.malformed(req, err)
	}
	return success(m.wire(d.contentIntent))
}

func (m *Message) publish(*call) response {
	switch c := m.Channel; {
	case c.kind != announcementChannel:
		return wrongChannelKind
	case m.Author != c.d.Bot || !c.botMay(SendMessages):
		return missingPermissions
	case m.Published:
		return alreadyPublished
	}
	m.Published, m.Flags = true, m.Flags|flagPublished
	m.announce("MESSAGE_UPDATE")
	return success(m.wire(true))
}

func (m *Message) delete(*call) response {
	c := m.Channel
	switch {
	case m.Author == c.d.Bot:
	case c.Guild == nil:
		return notInDM
	case !c.botMay(ManageMessages):
		return missingPermissions
	}
	c.remove(m)
	return noContent
}
