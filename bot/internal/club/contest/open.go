package contest

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Spec says what contest to open.
type Spec struct {
	store.Terms
	Place    discord.Place
	InForum  bool // Place is a forum, where the contest gets a post of its own
	Deadline time.Time
	Request  discord.ID // older than the announcement

	// Entry has the puzzle, and who opened or queued it. If it is from a queue, it leaves
	// that once the contest is announced, and the schedule moves on to NextOpening.
	Entry       store.QueueEntry
	NextOpening time.Time

	Announced discord.Message // set if Discord has the announcement, and a restored backup does not
}

// Open announces a contest. A channel has one at a time.
func (c *Contests) Open(ctx context.Context, spec Spec) (contest store.Contest, err error) {
	err = c.locks.Do(ctx, spec.Place.Guild, func() error {
		if other, found, err := c.liveIn(ctx, spec.Place); err != nil {
			return err
		} else if found {
			return msg.New("{title} is already live in this channel: {link}\nEnd it with `/sudoku-mod close`, or use another channel.", Title(other), Link(other))
		}
		contest = spec.record(c.Now())
		if err := c.Store.ReserveContest(ctx, &contest, spec.Entry.QueuedBy); err != nil {
			return err
		}
		post, err := c.announcement(ctx, contest)
		// The guard is up before anybody can see the puzzle.
		if err := cmp.Or(err, c.watch(contest)); err != nil {
			return err
		}
		draft := c.draft(&contest)
		draft.Place = spec.Place
		switch {
		case spec.Announced.ID != "":
			return draft.Confirm(ctx, spec.Announced.Channel, spec.Announced.ID)
		case spec.Entry.ID != 0:
			return c.Publisher.Send(ctx, draft, post)
		}
		return c.Publisher.SendOrExplain(ctx, draft, post)
	})
	return contest, err
}

func (s Spec) record(now time.Time) store.Contest {
	record := store.Contest{
		Puzzle: s.Entry.Puzzle, Guild: s.Place.Guild, Channel: s.Place.Channel, Request: s.Request,
		Terms: InForce(s.Terms), Rows: s.Entry.Rows, Targets: s.Entry.Targets, Opened: now,
		Deadline:   s.Deadline.Truncate(time.Second), // Discord shows whole seconds, and the deadline is the one that it shows
		QueueEntry: s.Entry.ID, NextOpening: s.NextOpening,
	}
	if s.InForum {
		record.Forum = record.Channel
	}
	return record
}

// InForce returns terms without those that their kind has no use for.
func InForce(terms store.Terms) store.Terms {
	if !terms.Kind.IsRanked() {
		terms.Tries, terms.Guard = 0, string(guard.Off)
	}
	return terms
}

// draft returns the draft of an announcement. Confirming it makes contest live.
func (c *Contests) draft(contest *store.Contest) publish.Draft {
	d := publish.Draft{
		Place: Place(*contest), Key: fmt.Sprint("contest:", contest.ID), After: contest.Request, Matches: announces(contest.ID),
		Confirm: func(ctx context.Context, channel, message discord.ID) error {
			contest.Channel, contest.Message = channel, message
			if err := c.Store.ConfirmContest(ctx, *contest, c.Now()); err != nil {
				return err
			}
			contest.Stage, contest.NeedsFollowUp = store.Live, true
			return c.changed(contest, "opened", nil)
		},
		Discard: func(ctx context.Context) error {
			if err := c.Store.DiscardContest(ctx, contest.ID); err != nil {
				return err
			}
			contest.Stage = store.Done
			return c.watch(*contest)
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
func (c *Contests) resolveAnnouncement(ctx context.Context, contest *store.Contest) (err error) {
	if contest.Stage == store.Announcing {
		_, err = c.Publisher.Resolve(ctx, c.draft(contest))
	}
	return err
}
