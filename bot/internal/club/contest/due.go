package contest

import (
	"context"
	"errors"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/scheduler"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Due lists a task for each contest that has a step to take.
func (c *Contests) Due(ctx context.Context) ([]scheduler.Task, error) {
	due, err := c.config.Store.DueContests(ctx, c.config.Now())
	var tasks []scheduler.Task
	for _, key := range due {
		tasks = append(tasks, scheduler.Task{
			Name: fmt.Sprintf("advance contest %d of server %s", key.ID, key.Guild),
			Do:   func(ctx context.Context) error { return c.takeDueSteps(ctx, key) },
		})
	}
	return tasks, err
}

func (c *Contests) takeDueSteps(ctx context.Context, key store.ContestKey) error {
	var contest store.Contest
	err := c.withContest(ctx, key, &contest, func() error {
		return errors.Join(c.advance(ctx, &contest), c.updateAnnouncement(ctx, &contest))
	})
	// This can wait long for a rate limit, and needs no lock: only this task does it.
	if contest.NeedsFollowUp {
		err = errors.Join(err, c.followUp(ctx, contest))
	}
	return err
}

// withContest reads a contest under its server's lock, and runs change if it exists.
func (c *Contests) withContest(ctx context.Context, key store.ContestKey, contest *store.Contest, change func() error) error {
	return c.locks.Do(ctx, key.Guild, func() (err error) {
		var found bool
		if *contest, found, err = c.config.Store.Contest(ctx, key.Guild, key.ID); !found {
			return err
		}
		return change()
	})
}

// LiveIn returns a channel's live contest. It first takes the steps that are
// due there, so that nobody waits for a tick.
func (c *Contests) LiveIn(ctx context.Context, at discord.Place) (contest store.Contest, found bool, err error) {
	err = c.locks.Do(ctx, at.Guild, func() error {
		contest, found, err = c.liveIn(ctx, at)
		return err
	})
	return contest, found, err
}

func (c *Contests) liveIn(ctx context.Context, at discord.Place) (store.Contest, bool, error) {
	contests, err := c.config.Store.UnfinishedContests(ctx, at.Guild)
	for _, contest := range contests {
		if contest.Channel != at.Channel {
			continue
		}
		err := c.advance(ctx, &contest)
		switch {
		case contest.Stage == store.Announcing:
			return contest, false, errors.Join(errUnresolved, err)
		case contest.Stage == store.Live:
			// A forum's contest has moved to its own post.
			return contest, err == nil && contest.Channel == at.Channel, err
		case err != nil: // its task tries again
			c.config.Log.Warn("club: cannot post a contest's results", "guild", contest.Guild, "contest", contest.ID, "error", err)
		}
	}
	return store.Contest{}, false, err
}

var errUnresolved = errors.New("an earlier announcement is not resolved")

// advance takes a contest through every stage that is due. It needs the server's lock.
func (c *Contests) advance(ctx context.Context, contest *store.Contest) error {
	if contest.Stage == store.Announcing {
		if err := c.resolveAnnouncement(ctx, contest); err != nil {
			return err
		}
	}
	if late := c.config.Now().Sub(contest.Deadline); contest.Stage == store.Live && late >= 0 {
		time.Sleep(c.config.Grace - late)
		if err := c.close(ctx, contest, discord.IDAt(contest.Deadline), contest.Deadline); err != nil {
			return err
		}
	}
	if contest.Stage == store.Closed || contest.Stage == store.Posting {
		return c.postResults(ctx, contest)
	}
	return nil
}

// updateAnnouncement edits one that is out of date, unless it is gone or may not be edited.
func (c *Contests) updateAnnouncement(ctx context.Context, contest *store.Contest) error {
	if !contest.NeedsEdit {
		return nil
	}
	if err := c.editAnnouncement(ctx, *contest); err != nil && !publish.Refused(err) {
		return err
	}
	return c.config.Store.FinishEdit(ctx, *contest)
}

func (c *Contests) editAnnouncement(ctx context.Context, contest store.Contest) error {
	post, err := c.announcementOf(contest)
	if err != nil {
		return err
	}
	return c.config.Discord.Edit(ctx, contest.Channel, contest.Message, post)
}

// followUp does what comes after an announcement: it publishes one that is in
// an announcement channel, and tells the log channel of a scheduled opening.
func (c *Contests) followUp(ctx context.Context, contest store.Contest) error {
	if err := c.publishToFollowers(ctx, contest); publish.Refused(err) {
		c.config.Publisher.Log(ctx, contest.Guild, fmt.Sprint("unpublished:", contest.ID),
			words.Warning(msg.New("I could not publish {title} to the channel's followers: {link}", Title(contest), Link(contest))))
	} else if err != nil {
		return err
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
