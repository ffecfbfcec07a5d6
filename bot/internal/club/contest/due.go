package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/scheduler"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// heldBackPerTick bounds the results that one tick tests for a solution that may now be shown.
const heldBackPerTick = 20

// Due lists a task for each contest that has a step to take.
func (c *Contests) Due(ctx context.Context) ([]scheduler.Task, error) {
	due, dueErr := c.config.Store.DueContests(ctx, c.config.Now())
	heldBack, heldErr := c.config.Store.HeldBackContests(ctx, heldBackPerTick)
	for _, contest := range heldBack {
		if p, err := puzzle.FromRecord(contest.Puzzle); err == nil && !c.config.Guard.HoldsBack(guarded(contest, p)) {
			due = append(due, keyOf(contest))
		}
	}
	for key := range c.unverified.Range {
		due = append(due, key.(store.ContestKey))
	}
	var tasks []scheduler.Task
	for _, key := range due {
		tasks = append(tasks, scheduler.Task{
			Name: fmt.Sprintf("advance contest %d of server %s", key.ID, key.Guild),
			Do:   func(ctx context.Context) error { return c.takeDueSteps(ctx, key) },
		})
	}
	return tasks, cmp.Or(dueErr, heldErr)
}

func (c *Contests) takeDueSteps(ctx context.Context, key store.ContestKey) error {
	var contest store.Contest
	err := c.withContest(ctx, key, &contest, func() error {
		if contest.HeldBack {
			return errors.Join(c.correctResults(ctx, key), c.updateAnnouncement(ctx, &contest))
		}
		err := c.advance(ctx, &contest)
		if _, pending := c.unverified.Load(key); pending {
			return err // an edit could bring back the button of a contest that has ended
		}
		return errors.Join(err, c.updateAnnouncement(ctx, &contest))
	})
	if err == nil {
		c.unverified.Delete(key) // it may have been erased
	}
	// These can wait long for a rate limit, and need no lock: only this task does them.
	if contest.NeedsFollowUp {
		err = errors.Join(err, c.followUp(ctx, contest))
	}
	if contest.HasThread {
		err = errors.Join(err, c.fillThread(ctx, contest))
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
		}
		c.logFailure("post results yet", contest, err)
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
	if err := c.verify(ctx, contest); err != nil {
		return err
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
