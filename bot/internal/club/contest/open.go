package contest

import (
	"context"
	"fmt"
	"slices"
	"time"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Terms are what a moderator chooses for one contest, or for all of a schedule's.
type Terms struct {
	Tries int
	Guard guard.Policy
	Ping  discord.ID // a role, or empty
}

// A Spec says what contest to open.
type Spec struct {
	Terms
	Place     discord.Place
	InForum   bool          // Place is a forum, where the contest gets a post of its own
	Puzzle    puzzle.Puzzle // with its solution, and the contest's title
	Rows      puzzle.Rows
	Deadline  time.Time
	Organiser discord.ID // who opened or queued it; like the puzzle's author, they take no place
	Request   discord.ID // older than the announcement

	// A schedule sets these. Once the contest is announced, the entry leaves
	// its queue and the schedule moves on, both at once.
	QueueEntry  int64
	NextOpening time.Time
}

// Open announces a contest. A channel has one at a time.
func (c *Contests) Open(ctx context.Context, spec Spec) (contest store.Contest, err error) {
	err = c.locks.Do(ctx, spec.Place.Guild, func() error {
		if other, found, err := c.liveIn(ctx, spec.Place); err != nil {
			return err
		} else if found {
			return msg.New("{title} is already live in this channel: {link}\nEnd it with `/sudoku-mod close`, or use another channel.", Title(other), Link(other))
		}
		if contest, err = c.config.Store.ReserveContest(ctx, spec.record(), spec.Organiser, spec.Puzzle.Author); err != nil {
			return err
		}
		// The guard is up before anybody can see the puzzle.
		if err := c.watch(contest); err != nil {
			return err
		}
		draft, post := c.draft(&contest), announcement(c.language(contest), contest, spec.Puzzle)
		draft.Place = spec.Place
		if spec.QueueEntry != 0 {
			return c.config.Publisher.Send(ctx, draft, post)
		}
		return c.config.Publisher.SendOrExplain(ctx, draft, post)
	})
	return contest, err
}

func (s Spec) record() store.Contest {
	record := store.Contest{
		Puzzle: s.Puzzle.Record(), Guild: s.Place.Guild, Channel: s.Place.Channel, Request: s.Request,
		Rows: uint16(s.Rows), Tries: s.Tries, Guard: string(s.Guard), Ping: s.Ping,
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
		Place: Place(*contest), Key: fmt.Sprint("contest:", contest.ID), After: contest.Request, Matches: announces(*contest),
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

func announces(contest store.Contest) func(discord.OwnPost) bool {
	return func(post discord.OwnPost) bool { return slices.Contains(post.Buttons, ButtonID(AnswerID, contest)) }
}

// resolveAnnouncement finds out whether a contest was announced. If not, a
// moderator's is dropped, since they saw their command fail. A schedule's is
// sent again as the same post, which Discord drops if the first is on its way.
func (c *Contests) resolveAnnouncement(ctx context.Context, contest *store.Contest) error {
	draft := c.draft(contest)
	if contest.QueueEntry == 0 || !c.config.Now().Before(contest.Deadline) {
		_, err := c.config.Publisher.Resolve(ctx, draft)
		return err
	}
	if posted, err := c.config.Publisher.ConfirmIfPosted(ctx, draft); posted || err != nil {
		return err
	}
	post, err := c.announcementOf(*contest)
	if err != nil {
		return err
	}
	return c.config.Publisher.Send(ctx, draft, post)
}

func (c *Contests) announcementOf(contest store.Contest) (discord.Post, error) {
	p, err := puzzle.FromRecord(contest.Puzzle)
	return announcement(c.language(contest), contest, p), err
}

// pictureSizes are those of the boards with boxes that the bot reads from a picture.
var pictureSizes = []int{4, 6, 9, 16}

// announcement returns the post that shows a contest as it now stands.
func announcement(lang msg.Language, contest store.Contest, p puzzle.Puzzle) discord.Post {
	heading := msg.Lines(msg.New("🏁 Contest: {title}", Title(contest)), msg.Join(" ", msg.Raw("-#"), msg.New("Contest number {number}", contest.Number)))
	switch {
	case contest.Cancelled:
		return p.Post(lang, heading, msg.New("**This contest was cancelled.** It does not count."))
	case contest.HasEnded():
		return p.Post(lang, heading, msg.New("**This contest has ended.** Thanks for playing! You can still solve it for fun: see `/sudoku-club archive`."))
	}
	if contest.Ping != "" {
		heading = msg.Lines(msg.Raw(discord.RoleMention(contest.Ping)), heading)
	}
	var byPicture msg.Text
	if slices.Contains(pictureSizes, p.Board.Size()) && !p.Board.Rules().Jigsaw() {
		byPicture = msg.New("You can also send a picture with `/sudoku-club answer`.")
	}
	post := p.Post(lang, heading,
		msg.Join(" ",
			msg.New("Everybody is welcome! Solve the puzzle, then press **Answer**."),
			byPicture,
			msg.Plural("You have {count} try.", "You have {count} tries.", contest.Tries),
			puzzle.Rows(contest.Rows).Ask()),
		msg.Join(" ", msg.New("The contest closes {when}.", words.When(contest.Deadline)), spoilerNotice(guard.Policy(contest.Guard))))
	post.Ping = contest.Ping
	post.Buttons = []discord.Button{{ID: ButtonID(AnswerID, contest), Label: msg.Label("Answer").In(lang), Style: discord.Primary}}
	return post
}

func spoilerNotice(policy guard.Policy) msg.Text {
	switch policy {
	case guard.Report:
		return msg.New("Until then, please keep your progress to yourself, so that everybody can enjoy the puzzle.")
	case guard.Remove:
		return msg.New("Until then, I remove boards that show progress, so that everybody can enjoy the puzzle.")
	}
	return msg.Text{}
}
