package contest

import (
	"context"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Spec says what contest to open.
type Spec struct {
	store.Terms
	Place     discord.Place
	InForum   bool          // Place is a forum, where the contest gets a post of its own
	Puzzle    puzzle.Puzzle // with its solution, and the contest's title
	Rows      puzzle.Rows
	Targets   string
	Deadline  time.Time
	Organiser discord.ID // who opened or queued it; like the puzzle's author, they take no place
	Request   discord.ID // older than the announcement

	// A schedule sets these. Once the contest is announced, the entry leaves
	// its queue and the schedule moves on, both at once.
	QueueEntry  int64
	NextOpening time.Time
	Announced   discord.OwnPost // set if Discord has the announcement, and a restored backup does not
}

// Open announces a contest. A channel has one at a time.
func (c *Contests) Open(ctx context.Context, spec Spec) (contest store.Contest, err error) {
	err = c.locks.Do(ctx, spec.Place.Guild, func() error {
		if other, found, err := c.liveIn(ctx, spec.Place); err != nil {
			return err
		} else if found {
			return msg.New("{title} is already live in this channel: {link}\nEnd it with `/sudoku-mod close`, or use another channel.", Title(other), Link(other))
		}
		if contest, err = c.config.Store.ReserveContest(ctx, spec.record(c.config.Now()), spec.Organiser, spec.Puzzle.Author); err != nil {
			return err
		}
		// The guard is up before anybody can see the puzzle.
		if err := c.watch(contest); err != nil {
			return err
		}
		draft, post := c.draft(&contest), announcement(c.language(contest), contest, spec.Puzzle)
		draft.Place = spec.Place
		switch {
		case spec.Announced.ID != "":
			return draft.Confirm(ctx, spec.Announced.Channel, spec.Announced.ID)
		case spec.QueueEntry != 0:
			return c.config.Publisher.Send(ctx, draft, post)
		}
		return c.config.Publisher.SendOrExplain(ctx, draft, post)
	})
	return contest, err
}

func (s Spec) record(now time.Time) store.Contest {
	record := store.Contest{
		Puzzle: s.Puzzle.Record(), Guild: s.Place.Guild, Channel: s.Place.Channel, Request: s.Request,
		Terms: InForce(s.Terms), Rows: uint16(s.Rows), Targets: s.Targets, Opened: now,
		Deadline:   s.Deadline.Truncate(time.Second), // Discord shows whole seconds, and the deadline is the one that it shows
		QueueEntry: s.QueueEntry, NextOpening: s.NextOpening,
	}
	if s.InForum {
		record.Forum = record.Channel
	}
	return record
}

// draft returns the draft of an announcement. Confirming it makes contest live.
func (c *Contests) draft(contest *store.Contest) publish.Draft {
	d := publish.Draft{
		Place: Place(*contest), Key: fmt.Sprint("contest:", contest.ID), After: contest.Request, Matches: announces(contest.ID),
		Confirm: func(ctx context.Context, channel, message discord.ID) error {
			contest.Channel, contest.Message = channel, message
			if err := c.config.Store.ConfirmContest(ctx, *contest, c.config.Now()); err != nil {
				return err
			}
			contest.Stage, contest.NeedsFollowUp = store.Live, true
			c.logEvent("contest opened", *contest, "scheduled", contest.QueueEntry != 0)
			return c.watch(*contest)
		},
		Discard: func(ctx context.Context) error {
			if err := c.config.Store.DiscardContest(ctx, contest.ID); err != nil {
				return err
			}
			contest.Stage = store.Done
			c.unwatch(*contest)
			return nil
		},
	}
	if contest.Forum != "" {
		d.ForumTitle = contest.Title
	}
	return d
}

// resolveAnnouncement finds out whether a contest was announced, and drops it if
// not. A moderator saw their command fail. A schedule is still due, and sends the
// same post again, which Discord drops if the first is on its way.
func (c *Contests) resolveAnnouncement(ctx context.Context, contest *store.Contest) error {
	_, err := c.config.Publisher.Resolve(ctx, c.draft(contest))
	return err
}
