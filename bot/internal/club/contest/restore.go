package contest

import (
	"context"
	"strings"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// A restored backup knows less than Discord does. What it lacks is found in the channel.

// verify catches up with a contest from before this run, which may have ended
// and had its results since a backup. It needs the server's lock.
func (c *Contests) verify(ctx context.Context, contest *store.Contest) (err error) {
	if !c.unverified.Contains(contest.ID) {
		return nil
	}
	if contest.Stage == store.Live && !c.Settings.IsAbsent(contest.Guild) {
		err = c.endIfOver(ctx, contest)
	}
	if err == nil && contest.Stage == store.Closed {
		contest.Stage = store.Posting // so that its results are looked for first
		err = c.Store.BeginResults(ctx, contest.ID)
	}
	if err == nil {
		c.unverified.Remove(contest.ID)
	}
	return err
}

// endIfOver ends a live contest if its channel shows that it may have ended.
func (c *Contests) endIfOver(ctx context.Context, contest *store.Contest) error {
	isReached := func(post discord.Message) bool { return post.ID.Compare(contest.Message) >= 0 }
	post, found, err := c.Discord.Find(ctx, contest.Channel, discord.IDAt(contest.Message.Time().Add(-time.Millisecond)), isReached)
	switch now, isDeleted := c.Now(), post.ID != contest.Message; {
	case publish.Refused(err):
		return nil
	case !found || announces(contest.ID)(post) || isDeleted && contest.RunsAt(now):
		return err
	case !isDeleted && strings.Contains(post.Content, wasCancelled.In(c.Settings.Language(contest.Guild))):
		return c.changed(contest, "cancelled", c.Store.CancelContest(ctx, contest, now))
	default:
		return c.changed(contest, "closed", c.Store.CloseContest(ctx, contest, now, !isDeleted))
	}
}

// An EarlierRun is a post which shows that a queued puzzle has already opened.
type EarlierRun struct {
	discord.Message
	Entry     int64
	IsLive    bool // the post is its announcement, and still takes answers
	IsResults bool
}

// FindEarlierRun looks for the first that any of a queue's puzzles has had since a
// time. titleAt says what a puzzle would have been called if it had opened then.
func (c *Contests) FindEarlierRun(ctx context.Context, at discord.Place, since time.Time, items []store.QueueItem,
	titleAt func(title string, t time.Time) string) (run EarlierRun, found bool, err error) {
	lang := c.Settings.Language(at.Guild)
	_, found, err = c.Discord.Find(ctx, at.Channel, discord.IDAt(since), func(post discord.Message) bool {
		for _, item := range items {
			id := store.ContestID(item.ID)
			if run = (EarlierRun{post, item.ID, announces(id)(post), hasButton(post, StandingsID, id)}); run.IsLive || run.IsResults {
				return true
			}
			// An announcement that has lost its button is known only by its title.
			if len(post.Buttons) == 0 && strings.HasPrefix(post.Content, heading(titleAt(item.Title, post.ID.Time())).In(lang)) {
				_, known, err := c.Store.AnnouncedContest(ctx, at.Guild, post.ID)
				return !known && err == nil
			}
		}
		return false
	})
	if publish.Refused(err) {
		err = nil
	}
	return run, found, err
}
