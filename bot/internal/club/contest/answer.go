package contest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Get returns one of a server's contests by its id.
func (c *Contests) Get(ctx context.Context, guild discord.ID, id int64) (store.Contest, error) {
	contest, _, err := c.Store.Contest(ctx, guild, id)
	if contest.Stage == store.Announcing { // the member was quicker than the bot's record of the announcement
		err = c.withContest(ctx, &contest, func() error { return c.resolveAnnouncement(ctx, &contest) })
	}
	if err == nil && contest.Message == "" {
		err = msg.New("I have no record of that contest. Ask a moderator to open it again.")
	}
	return contest, err
}

// Admit returns a member's progress, and an error unless they may answer at a time.
func (c *Contests) Admit(ctx context.Context, contest store.Contest, member discord.ID, at time.Time) (store.Progress, error) {
	progress, err := c.Store.Progress(ctx, contest.ID, member)
	if err := cmp.Or(err, admit(contest, progress, at)); err != nil {
		return progress, err
	}
	return progress, c.checkEarlier(ctx, contest, member)
}

// admit says why a member with progress p may not answer at a time, or returns nil.
func admit(contest store.Contest, p store.Progress, at time.Time) error {
	switch title := Title(contest); {
	case contest.Cancelled:
		return msg.New("{title} was cancelled, so I can't take your answer.", title)
	case !contest.RunsAt(at):
		return msg.New("{title} is closed, so I can't take your answer. You can still solve it for fun: see `/sudoku-club archive`.", title)
	case p.Place > 0:
		return msg.New("You have already solved {title}, in {place} place.", title, msg.Ordinal(p.Place))
	case p.Solved:
		return msg.New("You have already solved {title}.", title)
	case contest.Tries > 0 && p.Tries >= contest.Tries:
		return msg.Join(" ", msg.New("You have no tries left in {title}.", title), SolutionComes(contest))
	case contest.Kind.HasClock() && p.Started.IsZero():
		return msg.New("Press **Start** first: {link}", Link(contest))
	}
	return nil
}

// checkEarlier refuses an answer that would be a free try at a contest in another of the member's servers.
func (c *Contests) checkEarlier(ctx context.Context, contest store.Contest, member discord.ID) error {
	for _, live := range c.guard.Earlier(ctx, member, contest.Guild, contest.ID) {
		earlier, _, contestErr := c.Store.Contest(ctx, live.Guild, live.ID)
		progress, progressErr := c.Store.Progress(ctx, live.ID, member)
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
func (c *Contests) Start(ctx context.Context, contest store.Contest, member discord.ID, at time.Time) (p puzzle.Puzzle, progress store.Progress, err error) {
	p, err = puzzle.Load(ctx, c.Store, contest.Guild, contest.Puzzle)
	if err := cmp.Or(err, admit(contest, store.Progress{Started: at}, at)); err != nil {
		return p, progress, err
	}
	if err = c.Store.StartClock(ctx, &contest, member, at); errors.Is(err, store.ErrNotLive) {
		err = msg.New("{title} has already ended.", Title(contest))
	}
	progress, progressErr := c.Store.Progress(ctx, contest.ID, member)
	return p, progress, cmp.Or(err, progressErr)
}

var errSolutionChanged = errors.New("the answer was judged by an earlier solution")

// Answer judges text as the cells of a, and records it. Text that is no finished
// answer has a flaw, and costs no try. Correct answers are recorded in the order
// in which Discord received them, so that each is told its final place.
func (c *Contests) Answer(ctx context.Context, contest store.Contest, text string, a store.Answer) (progress store.Progress, flaw msg.Text, err error) {
	p, err := puzzle.FromRecord(contest.Puzzle)
	if err != nil {
		return progress, flaw, err
	}
	rows := puzzle.Rows(contest.Rows)
	if a.Cells, flaw = p.ReadAnswer(text, rows); !flaw.IsZero() {
		progress, err = c.Admit(ctx, contest, a.Member, a.At)
		return progress, flaw, err
	}
	if err := c.checkEarlier(ctx, contest, a.Member); err != nil {
		return progress, flaw, err
	}
	if a.Correct = a.Cells == p.Answer(rows); a.Correct {
		c.waitForAnswers(ctx, contest, a.Position, answerPatience)
	}
	progress, err = c.Store.RecordAnswer(ctx, contest, a, func(now store.Contest, progress store.Progress) error {
		if err := admit(now, progress, a.At); err != nil || now.Solution == contest.Solution {
			return err
		}
		contest = now
		return errSolutionChanged
	})
	if errors.Is(err, errSolutionChanged) {
		return c.Answer(ctx, contest, text, a)
	} else if err == nil {
		c.logEvent("answer recorded", contest, "interaction", a.Position, "place", progress.Place)
	}
	return progress, flaw, err
}

// SolutionComes says when a contest's solution is shown.
func SolutionComes(contest store.Contest) msg.Text {
	return msg.New("I will post the solution when the contest closes, {when}.", words.Relative(contest.Deadline))
}
