package contest

import (
	"context"
	"errors"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Close ends a channel's contest at a time, and reports whether its results are
// posted yet. Every answer older than the request counts.
func (c *Contests) Close(ctx context.Context, at discord.Place, request discord.ID, when time.Time) (contest store.Contest, posted bool, err error) {
	err = c.withLive(ctx, at, &contest, func() error {
		if err := c.close(ctx, &contest, request, when); err != nil {
			return err
		}
		resultsErr := c.postResults(ctx, &contest)
		c.logFailure("finish a contest yet", contest, errors.Join(resultsErr, c.updateAnnouncement(ctx, &contest)))
		posted = resultsErr == nil
		return nil
	})
	return contest, posted, err
}

var errNoneLive = msg.New("No contest is live in this channel. `/sudoku-mod status` lists the live ones.")

// withLive reads a channel's live contest under its server's lock, and runs change.
func (c *Contests) withLive(ctx context.Context, at discord.Place, contest *store.Contest, change func() error) error {
	return c.locks.Do(ctx, at.Guild, func() (err error) {
		var found bool
		if *contest, found, err = c.liveIn(ctx, at); err != nil {
			return err
		} else if !found {
			return errNoneLive
		}
		return change()
	})
}

func (c *Contests) close(ctx context.Context, contest *store.Contest, before discord.ID, when time.Time) error {
	c.waitForAnswers(ctx, *contest, before, closePatience)
	return c.end(ctx, contest, when, c.config.Discord.IsGone(ctx, contest.Channel))
}

func (c *Contests) end(ctx context.Context, contest *store.Contest, when time.Time, cutShort bool) error {
	closed, err := c.config.Store.CloseContest(ctx, contest.ID, when, cutShort)
	if err != nil {
		return err
	}
	*contest = closed
	c.unwatch(closed)
	c.logEvent("contest closed", closed, "finishers", closed.Finishers)
	return nil
}
