package contest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Change is what a moderator edits. A zero field stays as it is.
type Change struct {
	Title    string
	Deadline time.Time
}

// Edited is the outcome of [Contests.Edit].
type Edited struct {
	store.Contest
	Before       store.Contest
	Restored     bool // its announcement had been deleted, and is posted again
	Shown        bool // its announcement is up to date
	PostKeptName bool // its forum post could not be renamed
}

// Edit changes a channel's live contest, and brings back its announcement if that was deleted.
func (c *Contests) Edit(ctx context.Context, at discord.Place, change Change) (e Edited, err error) {
	if at, err = c.orDeletedPost(ctx, at); err != nil {
		return e, err
	}
	err = c.withLive(ctx, at, &e.Before, func() error {
		deadline := cmp.Or(change.Deadline, e.Before.Deadline).Truncate(time.Second)
		if e.Contest, err = c.config.Store.EditContest(ctx, e.Before.ID, cmp.Or(change.Title, e.Before.Title), deadline); err != nil {
			return err
		}
		c.logEvent("contest edited", e.Contest)
		err := c.editAnnouncement(ctx, e.Contest)
		if errors.Is(err, discord.ErrGone) {
			err = c.restoreAnnouncement(ctx, &e.Contest)
			e.Restored = err == nil
		}
		if e.Shown = err == nil; e.Shown {
			err = c.config.Store.FinishEdit(ctx, e.Contest)
		}
		if e.Forum != "" && e.Title != e.Before.Title {
			// Discord allows only two new names in ten minutes.
			e.PostKeptName = c.config.Discord.RenamePost(ctx, e.Channel, e.Title) != nil
		}
		if err != nil { // the change itself is recorded
			c.config.Log.Warn("club: cannot update an announcement", "guild", e.Guild, "contest", e.ID, "error", err)
		}
		return c.watch(e.Contest)
	})
	return e, err
}

// orDeletedPost returns at, unless that is a forum post with no contest. Then it
// looks for a contest of the forum whose own post, where its commands belong, has been deleted.
func (c *Contests) orDeletedPost(ctx context.Context, at discord.Place) (discord.Place, error) {
	contests, err := c.config.Store.UnfinishedContests(ctx, at.Guild)
	contests = slices.DeleteFunc(contests, func(contest store.Contest) bool { return contest.Stage != store.Live })
	if at.Parent == "" || slices.ContainsFunc(contests, func(contest store.Contest) bool { return contest.Channel == at.Channel }) {
		return at, err
	}
	for _, contest := range contests {
		if post := Place(contest); post.Parent == at.Parent && c.config.Discord.IsGone(ctx, post.Channel) {
			return post, nil
		}
	}
	return at, err
}

// restoreAnnouncement posts it again, unless an earlier try did. It pings nobody.
func (c *Contests) restoreAnnouncement(ctx context.Context, contest *store.Contest) error {
	draft := publish.Draft{
		Place: Place(*contest), Key: "restore:" + string(contest.Message), After: contest.Message, Matches: announces(*contest),
		Confirm: func(_ context.Context, channel, message discord.ID) error {
			contest.Channel, contest.Message = channel, message
			return nil
		},
		Discard: func(context.Context) error { return nil },
	}
	if contest.Forum != "" && c.config.Discord.IsGone(ctx, draft.Place.Channel) {
		draft.Place, draft.ForumTitle = discord.Place{Guild: draft.Place.Guild, Channel: draft.Place.Parent}, contest.Title
	}
	if posted, err := c.config.Publisher.ConfirmIfPosted(ctx, draft); err != nil {
		return err
	} else if posted {
		return c.editAnnouncement(ctx, *contest)
	}
	post, err := c.announcementOf(*contest)
	if err != nil {
		return err
	}
	post.Ping = ""
	return c.config.Publisher.Send(ctx, draft, post)
}

// Cancel ends a channel's live contest with no results and no solution.
func (c *Contests) Cancel(ctx context.Context, at discord.Place) (contest store.Contest, err error) {
	err = c.withLive(ctx, at, &contest, func() error {
		if contest, err = c.config.Store.CancelContest(ctx, contest.ID, c.config.Now()); err != nil {
			return err
		}
		c.unwatch(contest)
		c.logEvent("contest cancelled", contest)
		if err := c.updateAnnouncement(ctx, &contest); err != nil { // its task tries again
			c.config.Log.Warn("club: cannot update an announcement", "guild", contest.Guild, "contest", contest.ID, "error", err)
		}
		return nil
	})
	return contest, err
}

// A Ruling takes a member's place in a contest away, or gives it back.
type Ruling struct {
	Place  discord.Place
	Number int // of the contest; 0 for the latest in Place
	Member discord.ID
	Undo   bool
}

// Disqualify carries out a ruling. It reports false if the contest's posted results could not be corrected.
func (c *Contests) Disqualify(ctx context.Context, r Ruling) (contest store.Contest, corrected bool, err error) {
	if contest, err = c.subjectOf(ctx, r); err != nil {
		return contest, false, err
	}
	key := store.ContestKey{Guild: contest.Guild, ID: contest.ID}
	err = c.withContest(ctx, key, &contest, func() error {
		if err := c.checkRuling(ctx, contest, r); err != nil {
			return err
		}
		if err := c.config.Store.SetDisqualified(ctx, contest.ID, r.Member, !r.Undo); err != nil {
			return err
		}
		c.logEvent("disqualification changed", contest, "member", r.Member, "undo", r.Undo)
		corrected = !contest.HasEnded() || c.correctResults(ctx, key) == nil
		return nil
	})
	return contest, corrected, err
}

func (c *Contests) subjectOf(ctx context.Context, r Ruling) (store.Contest, error) {
	if r.Number != 0 {
		contest, found, err := c.config.Store.NumberedContest(ctx, r.Place.Guild, r.Number)
		if err == nil && !found {
			err = msg.New("There is no contest number {number} in this server. A contest's number is at the top of its announcement.", r.Number)
		}
		return contest, err
	}
	contest, found, err := c.config.Store.LatestContest(ctx, r.Place.Guild, r.Place.Channel)
	if err == nil && !found {
		err = msg.New("This channel has had no contest. Give a contest's number, such as `contest:3`.")
	}
	return contest, err
}

func (c *Contests) checkRuling(ctx context.Context, contest store.Contest, r Ruling) error {
	progress, err := c.config.Store.Progress(ctx, contest.ID, r.Member)
	switch member := words.Member(r.Member); {
	case err != nil:
		return err
	case contest.Cancelled:
		return msg.New("{title} was cancelled, so nobody has a place in it.", Title(contest))
	case r.Undo && !progress.Disqualified:
		return msg.New("{member} is not disqualified from {title}.", member, Title(contest))
	case !r.Undo && progress.Disqualified:
		return msg.New("{member} is already disqualified from {title}.", member, Title(contest))
	case !r.Undo && progress.Tries == 0 && contest.HasEnded():
		return msg.New("{member} did not answer {title}.", member, Title(contest))
	}
	return nil
}

// correctResults edits a contest's results, if they are posted.
func (c *Contests) correctResults(ctx context.Context, key store.ContestKey) error {
	contest, _, err := c.config.Store.Contest(ctx, key.Guild, key.ID)
	if err != nil {
		return err
	}
	posted, found, err := c.findResults(ctx, contest)
	if !found {
		return err
	}
	post, err := c.results(ctx, contest)
	if err != nil {
		return err
	}
	return c.config.Discord.Edit(ctx, posted.Channel, posted.ID, post)
}
