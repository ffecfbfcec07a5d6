package contest

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Change is what a moderator edits. A zero field stays as it is.
type Change struct {
	Title, Note string
	Deadline    time.Time
	Solved      *puzzle.Puzzle // the contest's puzzle, with another solution
}

// Edit changes a live contest, and brings back its announcement if that was
// deleted. If its channel is gone too, the contest moves to where the moderator is.
// It tells them what has changed, and what it could not bring up to date.
func (c *Contests) Edit(ctx context.Context, contest *store.Contest, at discord.Place, change Change) (changes, problems msg.Text, err error) {
	err = c.whileLive(ctx, contest, func() error {
		old := *contest
		if err := c.correctSolution(ctx, contest, change.Solved); err != nil {
			return err
		}
		title, note, deadline := cmp.Or(change.Title, old.Title), cmp.Or(change.Note, old.Note), cmp.Or(change.Deadline, old.Deadline).Truncate(time.Second)
		if err := c.Store.EditContest(ctx, contest, title, note, deadline); err != nil {
			return err
		}
		changes = describeChanges(old, *contest)

		err := c.editAnnouncement(ctx, *contest)
		if errors.Is(err, discord.ErrGone) {
			err = c.restoreAnnouncement(ctx, contest, at)
			changes = msg.Lines(changes, words.If(err == nil, msg.New("The announcement was deleted, so I have posted it again.")))
		}
		if err == nil {
			err = c.Store.FinishEdit(ctx, *contest)
		} else {
			problems = words.Warning(msg.New("I could not update the announcement. Use `/sudoku-mod edit` to try again."), c.Publisher.Lacks(at, publish.ToPost))
		}
		c.logFailure("update an announcement yet", *contest, err)
		// Discord allows only two new names in ten minutes.
		if contest.Forum != "" && title != old.Title && c.Discord.RenamePost(ctx, contest.Channel, title) != nil {
			problems = msg.Lines(problems, words.Warning(msg.New("I could not rename the forum post. Please rename it yourself.")))
		}
		return c.changed(contest, "edited", nil)
	})
	return changes, problems, err
}

func describeChanges(old, now store.Contest) msg.Text {
	return msg.Lines(
		words.If(now.Title != old.Title, msg.New("The old title was {title}.", Title(old))),
		words.If(!now.Deadline.Equal(old.Deadline), msg.New("The deadline has moved from {old} to {new}.", words.When(old.Deadline), words.When(now.Deadline))),
		words.If(now.Note != old.Note, msg.New("The note has changed.")),
		words.If(now.Solution != old.Solution, msg.Join(" ", msg.New("The solution has changed, and I have judged every answer again."), Solvers(now))))
}

// correctSolution also tells the channel, since members may have been told that a right answer was wrong.
func (c *Contests) correctSolution(ctx context.Context, contest *store.Contest, p *puzzle.Puzzle) error {
	if p == nil || p.Solution.String() == contest.Solution {
		return nil
	}
	err := c.changed(contest, "corrected", c.Store.CorrectSolution(ctx, contest, p.Record(), p.Answer(puzzle.Rows(contest.Rows))))
	if err == nil {
		c.say(ctx, *contest, contest.Channel, "",
			msg.New("✏️ A moderator has corrected the solution of {title}. Every right answer now counts, from when it was sent. If you have answered, use {command} to see where you stand.",
				Title(*contest), c.Discord.CommandMention("sudoku-club answer")))
	}
	return err
}

// restoreAnnouncement posts it again, unless an earlier try did. It pings nobody.
func (c *Contests) restoreAnnouncement(ctx context.Context, contest *store.Contest, moderatorAt discord.Place) error {
	draft, forum := publish.Draft{Place: Place(*contest), Key: "restore:" + string(contest.Message), After: contest.Message, Matches: announces(contest.ID)}, contest.Forum
	switch {
	case !c.Discord.IsGone(ctx, contest.Channel):
	case forum != "" && !c.Discord.IsGone(ctx, forum):
		draft.Place, draft.ForumTitle = discord.Place{Guild: contest.Guild, Channel: forum}, contest.Title
	default:
		draft.Place, forum = moderatorAt, ""
	}
	draft.Discard = func(context.Context) error { return nil }
	draft.Confirm = func(_ context.Context, channel, message discord.ID) error {
		contest.Channel, contest.Forum, contest.Message = channel, forum, message
		return nil
	}
	if posted, err := c.Publisher.Resolve(ctx, draft); err != nil {
		return err
	} else if posted {
		return c.editAnnouncement(ctx, *contest)
	}
	post, err := c.announcement(ctx, *contest)
	if err != nil {
		return err
	}
	post.Ping = ""
	return c.Publisher.Send(ctx, draft, post)
}
