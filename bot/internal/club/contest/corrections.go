package contest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// ToCorrect returns the live contest of a channel. If it has none, it returns one
// of the server's whose channel has been deleted, since no command can be typed there.
func (c *Contests) ToCorrect(ctx context.Context, at discord.Place) (store.Contest, error) {
	if contest, found, err := c.LiveIn(ctx, at); found || err != nil {
		return contest, err
	}
	contests, err := c.config.Store.UnfinishedContests(ctx, at.Guild)
	for _, contest := range contests {
		if contest.RunsAt(c.config.Now()) && c.config.Discord.IsGone(ctx, contest.Channel) {
			return contest, nil
		}
	}
	return store.Contest{}, cmp.Or[error](err, errNoneLive)
}

// whileLive reads a contest again under its server's lock, and runs change unless it has ended.
func (c *Contests) whileLive(ctx context.Context, contest *store.Contest, change func() error) error {
	return c.withContest(ctx, keyOf(*contest), contest, func() error {
		if !contest.RunsAt(c.config.Now()) {
			return msg.New("{title} has already ended.", Title(*contest))
		}
		return change()
	})
}

// A Change is what a moderator edits. A zero field stays as it is.
type Change struct {
	Title, Note string
	Deadline    time.Time
	Solved      *puzzle.Puzzle // the contest's puzzle, with another solution
}

// Edited is the outcome of [Contests.Edit].
type Edited struct {
	store.Contest
	Before       store.Contest
	Restored     bool // its announcement had been deleted, and is posted again
	Shown        bool // its announcement is up to date
	PostKeptName bool // its forum post could not be renamed
}

// Edit changes a live contest, and brings back its announcement if that was
// deleted. If its channel is gone too, the contest moves to where the moderator is.
func (c *Contests) Edit(ctx context.Context, contest store.Contest, at discord.Place, change Change) (e Edited, err error) {
	err = c.whileLive(ctx, &contest, func() error {
		if e.Before = contest; change.Solved != nil {
			if err := c.correctSolution(ctx, contest, *change.Solved); err != nil {
				return err
			}
		}
		deadline := cmp.Or(change.Deadline, contest.Deadline).Truncate(time.Second)
		if e.Contest, err = c.config.Store.EditContest(ctx, contest.ID, cmp.Or(change.Title, contest.Title), cmp.Or(change.Note, contest.Note), deadline); err != nil {
			return err
		}
		c.logEvent("contest edited", e.Contest)
		err := c.editAnnouncement(ctx, e.Contest)
		if errors.Is(err, discord.ErrGone) {
			err = c.restoreAnnouncement(ctx, &e.Contest, at)
			e.Restored = err == nil
		}
		if e.Shown = err == nil; e.Shown {
			err = c.config.Store.FinishEdit(ctx, e.Contest)
		}
		if e.Forum != "" && e.Title != e.Before.Title {
			// Discord allows only two new names in ten minutes.
			e.PostKeptName = c.config.Discord.RenamePost(ctx, e.Channel, e.Title) != nil
		}
		c.logFailure("update an announcement yet", e.Contest, err)
		return c.watch(e.Contest)
	})
	return e, err
}

// correctSolution also tells the channel, since members may have been told that a right answer was wrong.
func (c *Contests) correctSolution(ctx context.Context, contest store.Contest, p puzzle.Puzzle) error {
	record := p.Record()
	if record.Solution == contest.Solution {
		return nil
	}
	contest, err := c.config.Store.CorrectSolution(ctx, contest.ID, record, p.Answer(puzzle.Rows(contest.Rows)))
	if err != nil {
		return err
	}
	notice := msg.New("✏️ A moderator has corrected the solution of {title}. Every right answer now counts, from when it was sent. If you have answered, use {command} to see where you stand.",
		Title(contest), c.config.Discord.CommandMention("sudoku-club answer"))
	_, err = c.config.Discord.Send(ctx, contest.Channel, "", discord.Post{Content: notice.In(c.language(contest))})
	c.logFailure("tell of a corrected solution", contest, err)
	return c.watch(contest)
}

// restoreAnnouncement posts it again, unless an earlier try did. It pings nobody.
func (c *Contests) restoreAnnouncement(ctx context.Context, contest *store.Contest, moderatorAt discord.Place) error {
	draft, forum := publish.Draft{Place: Place(*contest), Key: "restore:" + string(contest.Message), After: contest.Message, Matches: announces(contest.ID)}, contest.Forum
	switch {
	case !c.config.Discord.IsGone(ctx, contest.Channel):
	case forum != "" && !c.config.Discord.IsGone(ctx, forum):
		draft.Place, draft.ForumTitle = discord.Place{Guild: contest.Guild, Channel: forum}, contest.Title
	default:
		draft.Place, forum = moderatorAt, ""
	}
	draft.Discard = func(context.Context) error { return nil }
	draft.Confirm = func(_ context.Context, channel, message discord.ID) error {
		contest.Channel, contest.Forum, contest.Message = channel, forum, message
		return nil
	}
	if posted, err := c.config.Publisher.ConfirmIfPosted(ctx, draft); err != nil {
		return err
	} else if posted {
		return c.editAnnouncement(ctx, *contest)
	}
	post, err := c.announcementOf(ctx, *contest)
	if err != nil {
		return err
	}
	post.Ping = ""
	return c.config.Publisher.Send(ctx, draft, post)
}

// Cancel ends a live contest with no results and no solution, and drops its answers.
func (c *Contests) Cancel(ctx context.Context, contest store.Contest) error {
	return c.whileLive(ctx, &contest, func() error {
		err := c.cancel(ctx, &contest)
		if err == nil {
			c.logFailure("update an announcement yet", contest, c.updateAnnouncement(ctx, &contest))
		}
		return err
	})
}

func (c *Contests) cancel(ctx context.Context, contest *store.Contest) error {
	cancelled, err := c.config.Store.CancelContest(ctx, contest.ID, c.config.Now())
	if err != nil {
		return err
	}
	*contest = cancelled
	c.unwatch(cancelled)
	c.logEvent("contest cancelled", cancelled)
	return nil
}
