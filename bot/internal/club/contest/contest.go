// Package contest runs contests: it opens them, counts answers, closes them and
// posts their results, and takes moderators' corrections.
//
// Every step is recorded in the store, as a [store.Stage] or a flag. Whatever a
// crash or an outage interrupts is therefore due again: see [Contests.Due].
package contest

import (
	"cmp"
	"context"
	"fmt"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/keylock"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/shared"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Contests are those of every server.
type Contests struct {
	shared.Services
	guard *guard.Guard
	grace time.Duration // how long after its deadline an answer sent in time may still reach the bot
	locks keylock.Locks // by server; held for every change but an answer

	// unverified has each contest from before this run, until [Contests.verify] has caught up with it.
	unverified *lru.Cache[int64, store.Contest]
}

// Load starts guarding the contests that have not ended.
func Load(ctx context.Context, s shared.Services, leaks *guard.Guard, grace time.Duration) (*Contests, error) {
	c := &Contests{Services: s, guard: leaks, grace: grace}
	records, err := s.Store.ActiveContests(ctx)
	c.unverified, _ = lru.New[int64, store.Contest](len(records) + 1) // it has room for all
	for _, contest := range records {
		c.unverified.Add(contest.ID, contest)
		err = cmp.Or(err, c.watch(contest))
	}
	return c, err
}

// The ids of buttons and forms, each followed by a colon and the contest's id.
// They live on in old messages, so they never change.
const (
	AnswerID    = "club:answer"
	ConfirmID   = "club:confirm" // sends an answer that was read in a picture
	StartID     = "club:start"
	StandingsID = "club:standings"
	SolversID   = "club:solvers" // then a colon, and how many to leave out
)

// ButtonID returns the id of a contest's button or form.
func ButtonID(kind string, contest store.Contest) string {
	return fmt.Sprintf("%s:%d", kind, contest.ID)
}

// Title returns a contest's title for a message.
func Title(contest store.Contest) string { return words.Bold(contest.Title) }

// Link leads to a contest's announcement.
func Link(contest store.Contest) string {
	return words.Link(contest.Guild, contest.Channel, contest.Message)
}

// Place returns where a contest is.
func Place(contest store.Contest) discord.Place {
	at := discord.Place{Guild: contest.Guild, Channel: contest.Channel}
	if contest.Forum != contest.Channel {
		at.Parent = contest.Forum
	}
	return at
}

// How long to wait for earlier answers while none is recorded. An answer that stops
// waiting still gets the right place in the end, but one that a closing leaves out is lost.
const (
	answerPatience = 5 * time.Second
	closePatience  = 30 * time.Second
)

// waitForAnswers waits until the answers that Discord received before an id are recorded. It
// goes on for as long as the contest gains finishers, so that a crowd keeps its order on a slow disk.
func (c *Contests) waitForAnswers(ctx context.Context, contest store.Contest, before discord.ID, patience time.Duration) {
	form, confirm := ButtonID(AnswerID, contest), ButtonID(ConfirmID, contest)
	isAnswer := func(in discord.Interaction) bool {
		isSent := in.Subcommand == "answer" && in.Channel == contest.Channel || in.Name == form && in.Kind == discord.FormSubmit
		return isSent && in.Values["file"].File.URL == "" || in.Name == confirm
	}
	for finishers := contest.Finishers; ; {
		waiting, cancel := context.WithTimeout(ctx, patience)
		err := c.Discord.WaitEarlier(waiting, before, isAnswer)
		if cancel(); err == nil {
			return
		}
		now, _, err := c.Store.Contest(ctx, contest.Guild, contest.ID)
		if err != nil || now.Finishers <= finishers {
			return
		}
		finishers = now.Finishers
	}
}

// watch shows the guard a contest as it now stands.
func (c *Contests) watch(contest store.Contest) error {
	if contest.HasEnded() {
		c.guard.Unwatch(contest.Guild, contest.ID)
		return nil
	}
	p, err := puzzle.FromRecord(contest.Puzzle)
	if err == nil {
		c.guard.Watch(guarded(contest, p))
	}
	return err
}

// changed tells the log and the guard of a change in the store, unless that failed with err.
func (c *Contests) changed(contest *store.Contest, event string, err error) error {
	if err != nil {
		return err
	}
	c.logEvent("contest "+event, *contest)
	return c.watch(*contest)
}

// withContest reads a contest again under its server's lock, and runs change.
// One that has been erased is left with no stage, and so has ended.
func (c *Contests) withContest(ctx context.Context, contest *store.Contest, change func() error) error {
	return c.locks.Do(ctx, contest.Guild, func() error {
		now, _, err := c.Store.Contest(ctx, contest.Guild, contest.ID)
		if err != nil {
			return err
		}
		now.Guild, now.ID = contest.Guild, contest.ID
		*contest = now
		return change()
	})
}

// whileLive is [Contests.withContest] for a change that a contest must be running for.
func (c *Contests) whileLive(ctx context.Context, contest *store.Contest, change func() error) error {
	return c.withContest(ctx, contest, func() error {
		if !contest.RunsAt(c.Now()) {
			return msg.New("{title} has already ended.", Title(*contest))
		}
		return change()
	})
}

func guarded(contest store.Contest, p puzzle.Puzzle) guard.Contest {
	return guard.Contest{
		ID: contest.ID, Guild: contest.Guild, Channel: contest.Channel, Message: contest.Message, Thread: contest.Thread, Title: contest.Title,
		Puzzle: guard.Puzzle{Match: p.Match(), Solution: p.Solution}, Rows: contest.Rows,
		Policy: guard.Policy(contest.Guard), Casual: !contest.Kind.IsRanked(), Opened: contest.Opened, Deadline: contest.Deadline,
	}
}

// say posts a sentence about a contest, once for each key.
func (c *Contests) say(ctx context.Context, contest store.Contest, channel discord.ID, key string, text msg.Text) {
	_, err := c.Discord.Send(ctx, channel, key, discord.Post{Content: text.In(c.Settings.Language(contest.Guild))})
	c.logFailure("post a notice", contest, err)
}

func (c *Contests) logEvent(event string, contest store.Contest, more ...any) {
	c.Log.Info("club: "+event, append([]any{"guild", contest.Guild, "channel", contest.Channel, "contest", contest.ID}, more...)...)
}

// logFailure is for a step whose failure does not undo what came before it.
func (c *Contests) logFailure(step string, contest store.Contest, err error) {
	if err != nil {
		c.Log.Warn("club: cannot "+step, "guild", contest.Guild, "contest", contest.ID, "error", err)
	}
}
