package contest

import (
	"context"
	"fmt"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// followUp does what comes after an announcement: it publishes one that is in
// an announcement channel, and tells the log channel of a scheduled opening
// and of a ping that Discord dropped.
func (c *Contests) followUp(ctx context.Context, contest store.Contest) error {
	if err := c.publishToFollowers(ctx, contest); publish.Refused(err) {
		c.Publisher.Log(ctx, contest.Guild, fmt.Sprint("unpublished:", contest.ID),
			words.Warning(msg.New("I could not publish {title} to the channel's followers: {link}", Title(contest), Link(contest))))
	} else if err != nil {
		return err
	}
	if contest.Ping != "" {
		if failed, _ := c.Discord.PingFailed(ctx, contest.Channel, contest.Message); failed { // if Discord cannot say, there is nothing to tell
			c.Publisher.Log(ctx, contest.Guild, fmt.Sprint("unpinged:", contest.ID),
				words.Warning(msg.New("Discord did not ping all of {role} for {title}.", discord.RoleMention(contest.Ping), Title(contest)), LargeRoleInThread))
		}
	}
	if contest.QueueEntry != 0 {
		if err := c.logOpening(ctx, contest); err != nil {
			return err
		}
	}
	return c.Store.FinishFollowUp(ctx, contest.ID)
}

func (c *Contests) publishToFollowers(ctx context.Context, contest store.Contest) error {
	if contest.Forum != "" || contest.HasEnded() {
		return nil
	}
	switch kind, err := c.Discord.Kind(ctx, contest.Channel); {
	case kind == discord.AnnouncementChannel && err == nil:
		return c.Discord.Publish(ctx, contest.Channel, contest.Message)
	case !publish.Refused(err):
		return err
	}
	return nil
}

func (c *Contests) logOpening(ctx context.Context, contest store.Contest) error {
	queue, err := c.Store.Queue(ctx, discord.Place{Guild: contest.Guild, Channel: contest.Home()})
	if err != nil {
		return err
	}
	home := words.Channel(contest.Home())
	c.Publisher.Log(ctx, contest.Guild, fmt.Sprint("opened:", contest.ID), msg.Lines(
		msg.New("🏁 The schedule opened {title}: {link}", Title(contest), Link(contest)),
		words.If(len(queue) == 0, words.Warning(msg.New("The queue of {channel} is now empty. Add a puzzle with `/sudoku-mod queue`.", home))),
		words.If(len(queue) == 1, words.Warning(msg.New("One puzzle is left in the queue of {channel}.", home)))))
	return nil
}

// LargeRoleInThread says which pings Discord drops.
var LargeRoleInThread = msg.New("In a thread or a forum, Discord may not ping a role of more than about 100 members.")
