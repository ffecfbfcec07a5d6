package contest

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"time"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Get returns one of a server's contests by its id.
func (c *Contests) Get(ctx context.Context, guild discord.ID, id int64) (store.Contest, error) {
	key := store.ContestKey{Guild: guild, ID: id}
	contest, found, err := c.config.Store.Contest(ctx, key.Guild, id)
	if found && contest.Stage == store.Announcing {
		// The member was quicker than the bot's record of the announcement.
		err = c.withContest(ctx, key, &contest, func() error {
			if contest.Stage != store.Announcing {
				return nil
			}
			return c.resolveAnnouncement(ctx, &contest)
		})
		found = contest.Message != ""
	}
	if err == nil && !found {
		err = msg.New("I have no record of that contest. Ask a moderator to open it again.")
	}
	return contest, err
}

// Latest returns the contest that was last announced in a channel. It takes no lock.
func (c *Contests) Latest(ctx context.Context, at discord.Place) (store.Contest, error) {
	contest, found, err := c.config.Store.LatestContest(ctx, at.Guild, at.Channel)
	if err == nil && !found {
		err = msg.New("No contest is live in this channel. Use this command where the contest was announced.")
	}
	return contest, err
}

// Admit returns a member's progress, and an error unless they may answer at a time.
func (c *Contests) Admit(ctx context.Context, contest store.Contest, member discord.ID, at time.Time) (store.Progress, error) {
	progress, err := c.config.Store.Progress(ctx, contest.ID, member)
	if err == nil {
		err = explain(contest.Admits(progress, at), contest, progress)
	}
	if err == nil {
		err = c.checkEarlier(ctx, contest, member)
	}
	return progress, err
}

// checkEarlier refuses an answer that would be a free try at a contest in another of the member's servers.
func (c *Contests) checkEarlier(ctx context.Context, contest store.Contest, member discord.ID) error {
	for _, live := range c.config.Guard.Earlier(ctx, member, contest.Guild, contest.ID) {
		earlier, _, contestErr := c.config.Store.Contest(ctx, live.Guild, live.ID)
		progress, progressErr := c.config.Store.Progress(ctx, live.ID, member)
		if err := cmp.Or(contestErr, progressErr); err != nil {
			return err
		}
		if !progress.Solved && !progress.Unranked && progress.Tries < earlier.Tries {
			return msg.New("This puzzle is in an earlier contest in another server that you are in. Please answer that one first: {link}", Link(earlier))
		}
	}
	return nil
}

// Start starts a member's clock unless it is running, and returns the puzzle.
func (c *Contests) Start(ctx context.Context, contest store.Contest, member discord.ID, at time.Time) (puzzle.Puzzle, store.Progress, error) {
	p, err := puzzle.Load(ctx, c.config.Store, contest.Guild, contest.Puzzle)
	if err == nil && !contest.RunsAt(at) {
		err = store.ErrNotLive
	}
	if err == nil {
		err = c.config.Store.StartClock(ctx, contest.ID, member, at)
	}
	progress, progressErr := c.config.Store.Progress(ctx, contest.ID, member)
	return p, progress, explain(cmp.Or(err, progressErr), contest, progress)
}

// An Answer is one member's try.
type Answer struct {
	Member discord.ID
	Text   string
	ID     discord.ID // its order among answers
	Key    discord.ID // two answers with the same one count once
	At     time.Time  // when Discord received it
}

// An Outcome is what became of an answer.
type Outcome struct {
	store.Progress
	Flaw msg.Text // if set, it was no finished answer, and cost no try
}

// Answer judges an answer and records it. Correct answers are recorded in the
// order in which Discord received them, so that each is told its final place.
func (c *Contests) Answer(ctx context.Context, contest store.Contest, a Answer) (Outcome, error) {
	p, err := puzzle.FromRecord(contest.Puzzle)
	if err != nil {
		return Outcome{}, err
	}
	rows := puzzle.Rows(contest.Rows)
	cells, flaw := p.ReadAnswer(a.Text, rows)
	if !flaw.IsZero() {
		progress, err := c.Admit(ctx, contest, a.Member, a.At)
		return Outcome{progress, flaw}, err
	}
	position, err := strconv.ParseInt(string(a.ID), 10, 64)
	if err := cmp.Or(err, c.checkEarlier(ctx, contest, a.Member)); err != nil {
		return Outcome{}, err
	}
	correct := cells == p.Answer(rows)
	if correct {
		c.waitForAnswers(ctx, contest, a.ID, answerPatience)
	}
	progress, err := c.config.Store.RecordAnswer(ctx, contest, store.Answer{
		Member: a.Member, Request: a.Key, Cells: cells, Correct: correct, At: a.At, Position: position})
	if errors.Is(err, store.ErrSolutionChanged) {
		if contest, err = c.Get(ctx, contest.Guild, contest.ID); err == nil {
			return c.Answer(ctx, contest, a)
		}
	}
	if err == nil {
		c.logEvent("answer recorded", contest, "interaction", a.ID, "place", progress.Place)
	}
	return Outcome{Progress: progress}, explain(err, contest, progress)
}

// explain words the store's reasons for not counting an answer.
func explain(err error, contest store.Contest, progress store.Progress) error {
	switch {
	case errors.Is(err, store.ErrNotLive) && contest.Cancelled:
		return msg.New("{title} was cancelled, so I can't take your answer.", Title(contest))
	case errors.Is(err, store.ErrNotLive):
		return msg.New("{title} is closed, so I can't take your answer. You can still solve it for fun: see `/sudoku-club archive`.", Title(contest))
	case errors.Is(err, store.ErrSolved) && progress.Place > 0:
		return msg.New("You have already solved {title}, in {place} place.", Title(contest), msg.Ordinal(progress.Place))
	case errors.Is(err, store.ErrSolved):
		return msg.New("You have already solved {title}.", Title(contest))
	case errors.Is(err, store.ErrNotStarted):
		return msg.New("Press **Start** first: {link}", Link(contest))
	case errors.Is(err, store.ErrNoTries):
		return msg.Join(" ", msg.New("You have no tries left in {title}.", Title(contest)), SolutionComes(contest))
	}
	return err
}

// SolutionComes says when a contest's solution is shown.
func SolutionComes(contest store.Contest) msg.Text {
	return msg.New("I will post the solution when the contest closes, {when}.", words.Relative(contest.Deadline))
}
