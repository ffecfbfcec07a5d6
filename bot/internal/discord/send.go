package discord

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"sudokubot/bot/internal/discord/rest"
)

const maxAuditReason = 512

// Reply answers a message, or returns [ErrGone] if it has been deleted. Without
// Read Message History the answer is a plain post.
//
// Replying twice to the same [Posted] message within minutes posts once. Each
// reply to an edit is a new post.
func (c *Client) Reply(ctx context.Context, to Message, p Post) (ID, error) {
	if c.recent.wasDeleted(to.ID) {
		return "", ErrGone
	}
	key := "reply " + string(to.ID)
	if to.Change != Posted {
		key += rand.Text()
	}
	id, err := c.createReply(ctx, to, key, p)
	if err == nil {
		c.answers.Add(1)
	} else if errors.Is(err, ErrGone) && errors.Is(err, rest.ErrAnswerLost) {
		c.removeOrphan(ctx, to)
	}
	return id, err
}

// createReply quotes the message where the bot may, and otherwise just posts.
func (c *Client) createReply(ctx context.Context, to Message, key string, p Post) (ID, error) {
	if c.check(to.Channel, quoting) == nil {
		id, err := c.create(ctx, to.Channel, key, p, &discordgo.MessageReference{MessageID: string(to.ID), ChannelID: string(to.Channel), FailIfNotExists: new(true)})
		if !lacksHistory(err) {
			return id, err
		}
		c.noteRefusal(to.Channel, quoting)
	}
	return c.create(ctx, to.Channel, key, p, nil)
}

// removeOrphan deletes a reply that arrived, though its answer was lost, just
// before its message was deleted.
func (c *Client) removeOrphan(ctx context.Context, of Message) {
	orphan, found, err := c.FindReply(ctx, of)
	if found {
		err = c.Delete(ctx, of.Channel, orphan, "")
	}
	if err != nil && !errors.Is(err, ErrGone) {
		c.log.Warn("a reply may have outlived its message", "channel", of.Channel, "message", of.ID, "err", err)
	}
}

// Send posts in a channel. The same key there within minutes posts once, across
// a restart too. An empty key posts every time.
func (c *Client) Send(ctx context.Context, channel ID, key string, p Post) (ID, error) {
	if key == "" {
		key = rand.Text()
	}
	return c.create(ctx, channel, "send "+key, p, nil)
}

func (c *Client) create(ctx context.Context, channel ID, key string, p Post, to *discordgo.MessageReference) (ID, error) {
	digest := sha256.Sum256([]byte(string(channel) + " " + key))
	var created struct{ ID ID }
	err := c.write(channel, posting, p, func(p Post) error {
		m := p.payload()
		m.Reference, m.Nonce, m.EnforceNonce = to, hex.EncodeToString(digest[:12]), true
		return c.rest.Do(ctx, rest.Request{Method: http.MethodPost, Path: messagesPath(channel), Body: rest.Encode(m, p.uploads()...), Answer: &created})
	})
	return created.ID, err
}

// Edit replaces the content, files and buttons of one of the bot's messages. It
// unarchives a forum post of the bot's own in order to edit its first message.
func (c *Client) Edit(ctx context.Context, channel, message ID, p Post) error {
	edit := func(p Post) error {
		return c.rest.Do(ctx, rest.Request{Method: http.MethodPatch, Path: messagePath(channel, message), Body: rest.Encode(p.editPayload(), p.uploads()...)})
	}
	err := c.write(channel, editing, p, edit)
	if message == channel && isArchived(err) && c.changeThread(ctx, channel, "") == nil {
		return c.write(channel, editing, p, edit)
	}
	return err
}

// Publish sends one of the bot's messages in an announcement channel on to the
// channels that follow it. One that is already published is no error.
func (c *Client) Publish(ctx context.Context, channel, message ID) error {
	err := c.rest.Do(ctx, rest.Request{Method: http.MethodPost, Path: messagePath(channel, message) + "/crosspost"})
	if rest.HasCode(err, discordgo.ErrCodeMessageAlreadyCrossposted) {
		return nil
	}
	return err
}

// Delete removes a message; one that is already gone is no error. The reason may
// be empty. It is passed on, although Discord's audit log leaves out a bot's
// deletion of one message.
func (c *Client) Delete(ctx context.Context, channel, message ID, reason string) error {
	// A refusal to delete a member's message must not stop the bot from deleting
	// its own, and only the reason tells the two apart.
	err := c.attempt(channel, action{"delete " + reason, ViewChannel}, func() error {
		return c.rest.Do(ctx, rest.Request{Method: http.MethodDelete, Path: messagePath(channel, message), Reason: clip(reason, maxAuditReason)})
	})
	if errors.Is(err, ErrGone) {
		return nil
	}
	return err
}

func channelPath(channel ID) string          { return "/channels/" + string(channel) }
func messagesPath(channel ID) string         { return channelPath(channel) + "/messages" }
func messagePath(channel, message ID) string { return messagesPath(channel) + "/" + string(message) }

// write sends a post. If that fails and its files may be why, it sends the words alone.
func (c *Client) write(channel ID, a action, p Post, send func(Post) error) error {
	var uploadErr error
	if len(p.Files) > 0 && c.check(channel, a) == nil {
		if uploadErr = c.check(channel, attaching); uploadErr == nil {
			uploadErr = send(p)
		}
		if !mayBeAboutFiles(uploadErr) || p.Content == "" {
			return uploadErr
		}
		c.log.Info("a post with files failed; sending its words", "channel", channel, "err", uploadErr)
	}
	p.Files = nil
	err := c.attempt(channel, a, func() error { return send(p) })
	if err == nil && rest.HasCode(uploadErr, discordgo.ErrCodeMissingPermissions, rest.UploadsLimited) {
		c.noteRefusal(channel, attaching)
	}
	return err
}

// mayBeAboutFiles reports whether a post that failed might succeed without its
// files. Discord has too many ways to refuse an upload to list those instead.
func mayBeAboutFiles(err error) bool {
	for _, other := range []error{ErrGone, ErrBadToken, ErrBusy, rest.ErrDoNotRepeat, context.Canceled} {
		if errors.Is(err, other) {
			return false
		}
	}
	return err != nil && !lacksHistory(err) && !isArchived(err) && !rest.HasCode(err, rest.TagRequired, discordgo.ErrCodeUnknownInteraction)
}
