package discord

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
)

const maxAuditReason = 512

// Reply answers a message, or returns [ErrGone] if it has been deleted. Without
// Read Message History the answer is a plain post, and without Attach Files it
// is text alone.
//
// Replying twice to the same [Posted] message within minutes posts once. Each
// reply to an edit is a new post.
func (c *Client) Reply(ctx context.Context, to Message, p Post) (ID, error) {
	if c.seen.wasDeleted(to.ID) {
		return "", ErrGone
	}
	key := "reply " + string(to.ID)
	if to.Change != Posted {
		key += rand.Text()
	}
	if c.state.check(to.Channel, quoting) == nil {
		id, err := c.create(ctx, to.Channel, key, p, &referencePayload{to.ID, to.Channel, true})
		if errors.Is(err, ErrGone) && errors.Is(err, errAnswerLost) {
			c.removeOrphan(ctx, to)
		}
		if !hasCode(err, codeNoHistory) {
			return id, err
		}
		c.state.refuse(to.Channel, quoting)
	}
	return c.create(ctx, to.Channel, key, p, nil)
}

// removeOrphan deletes a reply that arrived, though its answer was lost, just
// before its message was deleted.
func (c *Client) removeOrphan(ctx context.Context, of Message) {
	orphan, err := c.findOwn(ctx, of.Channel, of.ID, func(m pastMessage) bool { return m.Reference.Message == of.ID })
	if orphan != "" {
		err = c.Delete(ctx, of.Channel, orphan, "")
	}
	if err != nil && !errors.Is(err, ErrGone) {
		c.log.Warn("a reply may have outlived its message", "channel", of.Channel, "message", of.ID, "err", err)
	}
}

// Send posts in a channel. The same key there within minutes posts once, across
// a restart too. An empty key is never the same.
func (c *Client) Send(ctx context.Context, channel ID, key string, p Post) (ID, error) {
	if key == "" {
		key = rand.Text()
	}
	return c.create(ctx, channel, "send "+key, p, nil)
}

func (c *Client) create(ctx context.Context, channel ID, key string, p Post, to *referencePayload) (ID, error) {
	digest := sha256.Sum256([]byte(string(channel) + " " + key))
	path := messagesPath(channel)
	var created struct{ ID ID }
	err := c.write(channel, posting, p, func(p Post) error {
		m := p.payload()
		m.Reference, m.Nonce, m.EnforceNonce = to, hex.EncodeToString(digest[:12]), true
		answer, err := c.rest.do(ctx, request{method: http.MethodPost, path: path, route: "post " + path, body: encode(m, p.Files)})
		if err != nil {
			return err
		}
		return json.Unmarshal(answer, &created)
	})
	return created.ID, err
}

// Edit replaces the content, files and buttons of one of the bot's messages.
func (c *Client) Edit(ctx context.Context, channel, message ID, p Post) error {
	path := messagesPath(channel)
	return c.write(channel, editing, p, func(p Post) error {
		_, err := c.rest.do(ctx, request{
			method: http.MethodPatch, path: path + "/" + string(message), route: "edit " + path,
			body: encode(p.payload(), p.Files),
		})
		return err
	})
}

// Delete removes a message; one that is already gone is no error. The reason,
// which may be empty, goes in the server's audit log.
func (c *Client) Delete(ctx context.Context, channel, message ID, reason string) error {
	path := messagesPath(channel)
	// A refusal to delete a member's message must not stop the bot from deleting
	// its own, and only the reason tells the two apart.
	deleting := action{name: "delete " + reason, needs: ViewChannel}
	err := c.attempt(channel, deleting, func() error {
		_, err := c.rest.do(ctx, request{
			method: http.MethodDelete, path: path + "/" + string(message), route: "delete " + path,
			reason: clip(reason, maxAuditReason),
		})
		return err
	})
	if errors.Is(err, ErrGone) {
		return nil
	}
	return err
}

func messagesPath(channel ID) string { return "/channels/" + string(channel) + "/messages" }

// write sends a post, without its files if they are not allowed.
func (c *Client) write(channel ID, a action, p Post, send func(Post) error) error {
	return c.attempt(channel, a, func() error {
		if len(p.Files) == 0 {
			return send(p)
		}
		words := Post{Content: p.Content, Buttons: p.Buttons}
		if err := c.state.check(channel, attaching); err != nil {
			if p.Content == "" {
				return err
			}
			return send(words)
		}
		err := send(p)
		if p.Content == "" || !hasCode(err, codeNoPermission) {
			return err
		}
		if err = send(words); err == nil {
			c.state.refuse(channel, attaching)
		}
		return err
	})
}

// attempt does something unless it is sure to be refused, and remembers a
// refusal: Discord blocks an address that collects too many.
func (c *Client) attempt(channel ID, a action, do func() error) error {
	if err := c.state.check(channel, a); err != nil {
		return err
	}
	err := do()
	if errors.Is(err, ErrForbidden) && !hasCode(err, codeNoHistory, codeAutoMod, codeThreadArchived) {
		c.state.refuse(channel, a)
	}
	return err
}
