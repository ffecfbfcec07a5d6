// Package contest runs contests: it opens them, counts answers, closes them and
// posts their results, and takes moderators' corrections.
//
// Every step is recorded in the store, as a [store.Stage] or a flag. Whatever a
// crash or an outage interrupts is therefore due again: see [Contests.Due].
package contest

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/keylock"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Config is what [Contests] work with.
type Config struct {
	Store     *store.Store
	Discord   *discord.Client
	Settings  *settings.Settings
	Publisher *publish.Publisher
	Guard     *guard.Guard
	Log       *slog.Logger
	Now       func() time.Time

	// WaitForAnswers returns once the answers to a contest that Discord received
	// before a time have been recorded. It fails if ctx ends first.
	WaitForAnswers func(ctx context.Context, contest store.Contest, before discord.ID) error
	// Grace is how long after its deadline an answer sent in time may still reach the bot.
	Grace time.Duration
}

// Contests are those of every server. They are safe for concurrent use. An
// error that a member can put right is a [msg.Text].
type Contests struct {
	config Config
	locks  keylock.Locks // by server; held for every change but an answer

	// unverified has the [store.ContestKey] of each contest from before this run,
	// until Discord has been asked whether it has ended: see [Contests.verify].
	unverified sync.Map
}

// Load starts guarding the contests that have not ended.
func Load(ctx context.Context, config Config) (*Contests, error) {
	c := &Contests{config: config}
	records, err := config.Store.ActiveContests(ctx)
	for i := 0; i < len(records) && err == nil; i++ {
		c.unverified.Store(keyOf(records[i]), true)
		err = c.watch(records[i])
	}
	return c, err
}

// The ids of buttons and forms, each followed by a colon and the contest's id.
// They live on in old messages, so they never change.
const (
	AnswerID    = "club:answer"
	StartID     = "club:start"
	StandingsID = "club:standings"
	SolversID   = "club:solvers" // then a colon, and how many to leave out
)

// ButtonID returns the id of a contest's button or form.
func ButtonID(kind string, contest store.Contest) string {
	return fmt.Sprintf("%s:%d", kind, contest.ID)
}

func keyOf(contest store.Contest) store.ContestKey {
	return store.ContestKey{Guild: contest.Guild, ID: contest.ID}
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

// waitForAnswers waits for as long as the contest gains finishers, so that a crowd keeps its order on a slow disk.
func (c *Contests) waitForAnswers(ctx context.Context, contest store.Contest, before discord.ID, patience time.Duration) {
	for {
		waiting, cancel := context.WithTimeout(ctx, patience)
		err := c.config.WaitForAnswers(waiting, contest, before)
		cancel()
		if err == nil {
			return
		}
		now, _, err := c.config.Store.Contest(ctx, contest.Guild, contest.ID)
		if err != nil || now.Finishers <= contest.Finishers {
			return
		}
		contest = now
	}
}

func (c *Contests) watch(contest store.Contest) error {
	p, err := puzzle.FromRecord(contest.Puzzle)
	if err != nil {
		return err
	}
	c.config.Guard.Watch(guarded(contest, p))
	return nil
}

func guarded(contest store.Contest, p puzzle.Puzzle) guard.Contest {
	return guard.Contest{
		ID: contest.ID, Guild: contest.Guild, Channel: contest.Channel, Message: contest.Message, Thread: contest.Thread, Title: contest.Title,
		Puzzle: p.Guarded(), Rows: contest.Rows, Policy: guard.Policy(contest.Guard), Casual: !KindOf(contest.Terms).KeepsSecret,
		Opened: contest.Opened, Deadline: contest.Deadline,
	}
}

func (c *Contests) unwatch(contest store.Contest) {
	c.config.Guard.Unwatch(contest.Guild, contest.ID)
}

func (c *Contests) language(contest store.Contest) msg.Language {
	return c.config.Settings.Language(contest.Guild)
}

func (c *Contests) logEvent(event string, contest store.Contest, more ...any) {
	c.config.Log.Info("club: "+event, append([]any{"guild", contest.Guild, "channel", contest.Channel, "contest", contest.ID}, more...)...)
}

// logFailure is for a step whose failure does not undo what came before it.
func (c *Contests) logFailure(step string, contest store.Contest, err error) {
	if err != nil {
		c.config.Log.Warn("club: cannot "+step, "guild", contest.Guild, "contest", contest.ID, "error", err)
	}
}
