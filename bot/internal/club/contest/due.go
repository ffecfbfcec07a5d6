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
	due, dueErr := c.Store.DueContests(ctx, c.Now())
	heldBack, heldErr := c.Store.HeldBackContests(ctx, heldBackPerTick)
	for _, contest := range heldBack {
		if p, err := puzzle.FromRecord(contest.Puzzle); err == nil && !c.guard.HoldsBack(guarded(contest, p)) {
			due = append(due, contest)
		}
	}
	var tasks []scheduler.Task
	for _, contest := range append(due, c.unverified.Values()...) {
		tasks = append(tasks, scheduler.Task{
			Name: fmt.Sprintf("advance contest %d of server %s", contest.ID, contest.Guild),
			Do:   func(ctx context.Context) error { return c.takeDueSteps(ctx, contest) },
		})
	}
	return tasks, cmp.Or(dueErr, heldErr)
}

func (c *Contests) takeDueSteps(ctx context.Context, listed store.Contest) error {
	contest := store.Contest{Guild: listed.Guild, ID: listed.ID} // the rest may be out of date
	err := c.withContest(ctx, &contest, func() (err error) {
		if err = c.advance(ctx, &contest); c.unverified.Contains(contest.ID) {
			return err // an edit could bring back the button of a contest that has ended
		}
		if contest.Stage == store.Done && contest.HeldBack {
			err = c.correctResults(ctx, contest)
		}
		return errors.Join(err, c.updateAnnouncement(ctx, contest))
	})
	// These can wait long for a rate limit, and need no lock: only this task does them.
	if contest.NeedsFollowUp {
		err = errors.Join(err, c.followUp(ctx, contest))
	}
	if contest.HasThread {
		err = errors.Join(err, c.fillThread(ctx, contest))
	}
	return err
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
	contests, err := c.Store.UnfinishedContests(ctx, at.Guild)
	for _, contest := range contests {
		if contest.Channel != at.Channel {
			continue
		}
		err := c.advance(ctx, &contest)
		switch {
		case contest.Stage == store.Announcing:
			return contest, false, errors.Join(errors.New("an earlier announcement is not resolved"), err)
		case contest.Stage == store.Live:
			// A forum's contest has moved to its own post.
			return contest, err == nil && contest.Channel == at.Channel, err
		}
		c.logFailure("post results yet", contest, err)
	}
	return store.Contest{}, false, err
}

// advance takes a contest through every stage that is due. It needs the server's lock.
func (c *Contests) advance(ctx context.Context, contest *store.Contest) error {
	if err := c.resolveAnnouncement(ctx, contest); err != nil {
		return err
	}
	if err := c.verify(ctx, contest); err != nil {
		return err
	}
	if late := c.Now().Sub(contest.Deadline); contest.Stage == store.Live && late >= 0 {
		time.Sleep(c.grace - late)
		if err := c.close(ctx, contest, discord.IDAt(contest.Deadline), contest.Deadline); err != nil {
			return err
		}
	}
	if contest.Stage == store.Closed || contest.Stage == store.Posting {
		return c.postResults(ctx, contest)
	}
	return nil
}
