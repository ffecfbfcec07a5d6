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
	for {
		member, waiting, err := c.config.Store.AwaitingThread(ctx, contest.ID)
		if !waiting {
			return err
		}
		switch err := c.addToThread(ctx, &contest, member); {
		case publish.Refused(err) && !contest.HasEnded() && !c.config.Publisher.Lacks(Place(contest), discord.ViewChannel|discord.PrivateThreads).IsZero():
			return err // status tells the moderators, and the solvers wait
		case publish.Refused(err):
			c.logFailure("add a solver to the thread", contest, err)
		case err != nil:
			return err
		}
		if err := c.config.Store.FinishAwaitingThread(ctx, contest.ID, member); err != nil {
			return err
		}
	}
}

func (c *Contests) addToThread(ctx context.Context, contest *store.Contest, member discord.ID) error {
	if contest.Thread != "" {
		err := c.config.Discord.AddToThread(ctx, contest.Thread, member)
		if !errors.Is(err, discord.ErrGone) || !c.config.Discord.IsGone(ctx, contest.Thread) {
			return err
		}
	}
	thread, err := c.config.Discord.PrivateThread(ctx, contest.Channel, contest.Message, contest.Title)
	if err != nil {
		return err
	}
	// The guard must know the thread before anybody can write in it.
	err = c.withContest(ctx, keyOf(*contest), contest, func() error {
		contest.Thread = thread
		if err := c.config.Store.SetThread(ctx, contest.ID, thread); err != nil || contest.HasEnded() {
			return err
		}
		return c.watch(*contest)
	})
	if err != nil {
		return err
	}
	welcome := msg.New("This thread is for those who have solved {title}. Talk about it freely: {link}", Title(*contest), Link(*contest))
	_, err = c.config.Discord.Send(ctx, thread, "welcome", discord.Post{Content: welcome.In(c.language(*contest))})
	c.logFailure("post in the solvers' thread", *contest, err)
	return c.config.Discord.AddToThread(ctx, thread, member)
}
