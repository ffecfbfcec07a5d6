package club

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"sudokubot/bot/internal/discord"
)

// A draft is a puzzle or an announcement that the store has recorded, and that
// Discord may or may not have. It ends up confirmed or cancelled.
type draft struct {
	channel discord.ID
	request discord.ID // the interaction behind it, which is older than its post
	heading string     // what its post starts with, and no other
	confirm func(ctx context.Context, message discord.ID) error
	cancel  func(ctx context.Context) error
}

// publish sends a draft's post. An error is a [refusal]. Whatever it cannot
// confirm or cancel now is left for [Club.Run] to settle.
func (c *Club) publish(ctx context.Context, at discord.Place, d draft, post discord.Post) error {
	message, err := c.discord.Send(ctx, d.channel, "publish:"+string(d.request), post)
	// What has happened in Discord must be recorded, even if time has run out.
	recording := context.WithoutCancel(ctx)
	if err == nil {
		c.logFailure("confirm a post", d.confirm(recording, message))
		return nil
	}
	c.log.Warn("club: a post failed", "channel", d.channel, "error", err)
	if refused(err) {
		c.logFailure("cancel a post", d.cancel(recording))
		return refuse("⚠️ I can't post here, so nothing was recorded. %s Ask an admin to let me, or use another channel.",
			cmp.Or(c.lacks(at, toPost), "Discord refused the post."))
	}
	switch posted, err := c.settle(ctx, d); {
	case posted:
		return nil
	case err == nil:
		return refusal("⚠️ Discord did not take the post, so nothing was recorded. Try again in a moment.")
	}
	return refusal("⚠️ Discord is not answering, so I can't tell whether the post went through. If it does not show up, try again.")
}

// settle looks for a draft's post, and confirms or cancels the draft accordingly.
func (c *Club) settle(ctx context.Context, d draft) (posted bool, err error) {
	message, posted, err := c.findPost(ctx, d.channel, d.request, d.heading)
	switch {
	case err != nil:
		return false, err
	case posted:
		return true, d.confirm(ctx, message)
	}
	return false, d.cancel(ctx)
}

// findPost looks for the bot's post with a heading. In a channel that it cannot
// read, it will never know better than that there is none.
func (c *Club) findPost(ctx context.Context, channel, after discord.ID, heading string) (discord.ID, bool, error) {
	message, found, err := c.discord.Posted(ctx, channel, after, func(content string) bool { return strings.HasPrefix(content, heading) })
	if refused(err) {
		return "", false, nil
	}
	return message, found, err
}

// refused reports whether Discord said no, as opposed to not answering.
func refused(err error) bool {
	return errors.Is(err, discord.ErrForbidden) || errors.Is(err, discord.ErrGone)
}

func (c *Club) logFailure(what string, err error) {
	if err != nil && !errors.Is(err, context.Canceled) {
		c.log.Warn("club: cannot "+what, "error", err)
	}
}
