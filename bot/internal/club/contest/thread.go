package contest

import (
	"context"
	"errors"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// fillThread adds a contest's new solvers to its private thread, which it starts
// for the first of them. Only the contest's task calls it.
func (c *Contests) fillThread(ctx context.Context, contest store.Contest) error {
	waiting, err := c.Store.AwaitingThread(ctx, contest.ID)
	for _, member := range waiting {
		switch err := c.addToThread(ctx, &contest, member); {
		case publish.Refused(err) && !contest.HasEnded() && !c.Publisher.Lacks(Place(contest), discord.ViewChannel|discord.PrivateThreads).IsZero():
			return err // status tells the moderators, and the solvers wait
		case publish.Refused(err):
			c.logFailure("add a solver to the thread", contest, err)
		case err != nil:
			return err
		}
		if err := c.Store.FinishAwaitingThread(ctx, contest.ID, member); err != nil {
			return err
		}
	}
	return err
}

func (c *Contests) addToThread(ctx context.Context, contest *store.Contest, member discord.ID) error {
	if contest.Thread != "" {
		err := c.Discord.AddToThread(ctx, contest.Thread, member)
		if !errors.Is(err, discord.ErrGone) || !c.Discord.IsGone(ctx, contest.Thread) {
			return err
		}
	}
	thread, err := c.Discord.PrivateThread(ctx, contest.Channel, contest.Message, contest.Title)
	if err != nil {
		return err
	}
	// The guard must know the thread before anybody can write in it.
	err = c.withContest(ctx, contest, func() error {
		contest.Thread = thread
		return c.changed(contest, "has a thread", c.Store.SetThread(ctx, contest.ID, thread))
	})
	if err != nil {
		return err
	}
	c.say(ctx, *contest, thread, "welcome", msg.New("This thread is for those who have solved {title}. Talk about it freely: {link}", Title(*contest), Link(*contest)))
	return c.Discord.AddToThread(ctx, thread, member)
}
