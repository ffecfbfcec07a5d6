package discord

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
)

const (
	historyPage     = 100
	maxHistoryPages = 20
	maxReplyPages   = 3
)

// toPosted returns a message from a channel's history, which keeps no nonces. So it
// has the ids of its buttons, by which it can be known in any language.
func toPosted(w *messageData, channel ID) Message {
	m := toMessage(w)
	m.Channel, m.interaction = channel, w.Answers.ID
	for _, row := range w.Components {
		for _, button := range row.Children {
			if button.CustomID != "" { // a link has none
				m.Buttons = append(m.Buttons, button.CustomID)
			}
		}
	}
	return m
}

// Find looks for the bot's first matching message that is newer than after. It
// reads at most 2,000 messages, or with no after the latest 100. In a forum it
// reads the first message of each of the bot's posts. It needs Read Message History.
func (c *Client) Find(ctx context.Context, channel, after ID, match func(Message) bool) (Message, bool, error) {
	kind, err := c.Kind(ctx, channel)
	switch {
	case err != nil:
		return Message{}, false, err
	case kind.IsForum():
		return c.findInForum(ctx, channel, after, match)
	}
	return c.findInHistory(ctx, channel, after, maxHistoryPages, match)
}

// FindReply looks for the bot's reply to a message among the 300 that follow it.
func (c *Client) FindReply(ctx context.Context, to Message) (ID, bool, error) {
	p, found, err := c.findInHistory(ctx, to.Channel, to.ID, maxReplyPages, func(p Message) bool { return p.ReplyTo == to.ID })
	return p.ID, found, err
}

func (c *Client) findInHistory(ctx context.Context, channel, after ID, pages int, match func(Message) bool) (Message, bool, error) {
	for range pages {
		path := messagesPath(channel) + "?limit=" + strconv.Itoa(historyPage)
		if after != "" {
			path += "&after=" + string(after)
		}
		page, err := read[[]messageData](ctx, c, channel, path)
		if err != nil {
			return Message{}, false, err
		}
		slices.SortFunc(page, func(a, b messageData) int { return ID(a.ID).Compare(ID(b.ID)) })
		for _, m := range page {
			if p := toPosted(&m, channel); p.Author == ID(c.state.Self()) && match(p) {
				return p, true, nil
			}
		}
		if len(page) < historyPage {
			break
		}
		after = ID(page[len(page)-1].ID)
	}
	return Message{}, false, nil
}

// Referenced returns the message that m answers as it is now, or [ErrGone] if that
// has been deleted. Discord mostly sends it along with m, which saves a request.
func (c *Client) Referenced(ctx context.Context, m Message) (Message, error) {
	if m.ReplyTo == "" || string(m.referenced) == "null" || c.recent.wasDeleted(m.ReplyTo) {
		return Message{}, ErrGone
	}
	if w := new(messageData); json.Unmarshal(m.referenced, w) == nil && c.IsCurrent(toMessage(w)) {
		return c.toTarget(w, m.Place), nil
	}
	w, err := read[messageData](ctx, c, m.Channel, messagePath(m.Channel, m.ReplyTo))
	return c.toTarget(&w, m.Place), err
}

// PingFailed reports whether one of the bot's messages in a thread did not reach
// everybody in its [Post.Ping], as happens to a large role. It needs Read Message History.
func (c *Client) PingFailed(ctx context.Context, thread, message ID) (bool, error) {
	m, err := read[messageData](ctx, c, thread, messagePath(thread, message))
	return m.Flags&discordgo.MessageFlagsFailedToMentionSomeRolesInThread != 0, err
}

// read gets something from a channel's history, unless that is sure to be refused.
func read[T any](ctx context.Context, c *Client, channel ID, path string) (value T, err error) {
	err = c.attempt(channel, reading, func() (err error) {
		value, err = rest.Get[T](ctx, c.rest, path)
		return err
	})
	return value, err
}
