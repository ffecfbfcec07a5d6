package contest

import (
	"context"
	"errors"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// Close ends a live contest at a time, and reports whether its results are
// posted yet. Every answer older than the request counts.
func (c *Contests) Close(ctx context.Context, contest *store.Contest, request discord.ID, when time.Time) (posted bool, err error) {
	err = c.whileLive(ctx, contest, func() error {
		if err := c.close(ctx, contest, request, when); err != nil {
			return err
		}
		resultsErr := c.postResults(ctx, contest)
		c.logFailure("finish a contest yet", *contest, errors.Join(resultsErr, c.updateAnnouncement(ctx, *contest)))
		posted = resultsErr == nil
		return nil
	})
	return posted, err
}

func (c *Contests) close(ctx context.Context, contest *store.Contest, before discord.ID, when time.Time) error {
	c.waitForAnswers(ctx, *contest, before, closePatience)
	return c.changed(contest, "closed", c.Store.CloseContest(ctx, contest, when, c.Discord.IsGone(ctx, contest.Channel)))
}

// Cancel ends a live contest with no results and no solution, and drops its answers.
func (c *Contests) Cancel(ctx context.Context, contest store.Contest) error {
	return c.whileLive(ctx, &contest, func() error {
		err := c.changed(&contest, "cancelled", c.Store.CancelContest(ctx, &contest, c.Now()))
		if err == nil {
			c.logFailure("update an announcement yet", contest, c.updateAnnouncement(ctx, contest))
		}
		return err
	})
}
