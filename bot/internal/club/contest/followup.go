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
		c.config.Publisher.Log(ctx, contest.Guild, fmt.Sprint("unpublished:", contest.ID),
			words.Warning(msg.New("I could not publish {title} to the channel's followers: {link}", Title(contest), Link(contest))))
	} else if err != nil {
		return err
	}
	if contest.Ping != "" {
		if failed, _ := c.config.Discord.PingFailed(ctx, contest.Channel, contest.Message); failed { // if Discord cannot say, there is nothing to tell
			c.config.Publisher.Log(ctx, contest.Guild, fmt.Sprint("unpinged:", contest.ID),
				words.Warning(msg.New("Discord did not ping all of {role} for {title}.", discord.RoleMention(contest.Ping), Title(contest)), LargeRoleInThread()))
		}
	}
	if contest.QueueEntry != 0 {
		if err := c.logOpening(ctx, contest); err != nil {
			return err
		}
	}
	return c.config.Store.FinishFollowUp(ctx, contest.ID)
}

func (c *Contests) publishToFollowers(ctx context.Context, contest store.Contest) error {
	if contest.Forum != "" || contest.HasEnded() {
		return nil
	}
	channel := contest.Channel
	switch kind, err := c.config.Discord.Kind(ctx, channel); {
	case kind == discord.AnnouncementChannel && err == nil:
		return c.config.Discord.Publish(ctx, channel, contest.Message)
	case !publish.Refused(err):
		return err
	}
	return nil
}

func (c *Contests) logOpening(ctx context.Context, contest store.Contest) error {
	queue, err := c.config.Store.Queue(ctx, contest.Guild, contest.Home())
	if err != nil {
		return err
	}
	entry := []msg.Text{msg.New("🏁 The schedule opened {title}: {link}", Title(contest), Link(contest))}
	switch home := words.Channel(contest.Home()); len(queue) {
	case 0:
		entry = append(entry, words.Warning(msg.New("The queue of {channel} is now empty. Add a puzzle with `/sudoku-mod queue`.", home)))
	case 1:
		entry = append(entry, words.Warning(msg.New("One puzzle is left in the queue of {channel}.", home)))
	}
	c.config.Publisher.Log(ctx, contest.Guild, fmt.Sprint("opened:", contest.ID), msg.Lines(entry...))
	return nil
}

// LargeRoleInThread says which pings Discord drops.
func LargeRoleInThread() msg.Text {
	return msg.New("In a thread or a forum, Discord may not ping a role of more than about 100 members.")
}
