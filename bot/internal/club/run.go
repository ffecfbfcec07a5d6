package club

import (
	"cmp"
	"context"
	"time"

	"sudokubot/bot/internal/club/canonical"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/scheduler"
	"sudokubot/bot/internal/store"
)

const (
	sweepEvery = time.Hour

	// A task makes two requests, or four after a restart. Starting more would only have them time out.
	tasksPerRequest = 0.25
)

// Run does what nobody asks for, until ctx ends: it opens and closes contests
// on time, finishes what a crash or an outage interrupted, and erases what has
// expired. It starts once Discord is ready.
func (c *Club) Run(ctx context.Context) {
	select {
	case <-c.Discord.Ready():
	case <-ctx.Done():
		return
	}
	scheduler.Run(ctx, scheduler.Config{
		Sources: []scheduler.Source{c.queues.Due, c.contests.Due, c.archive.Due, c.sweepDue},
		Tick:    c.tick, StartsPerSecond: tasksPerRequest * float64(c.Discord.RequestsPerSecond()), Log: c.Log,
	})
}

func (c *Club) sweepDue(context.Context) ([]scheduler.Task, error) {
	if c.Now().Sub(time.Unix(c.sweptAt.Load(), 0)).Abs() < sweepEvery {
		return nil, nil
	}
	return []scheduler.Task{{Name: "erase expired data", Do: c.sweep}}, nil
}

func (c *Club) sweep(ctx context.Context) error {
	now := c.Now()
	if err := cmp.Or(c.queues.Rewind(ctx), c.Settings().Reconcile(ctx)); err != nil {
		return err
	}
	erased, err := c.Store.Expire(ctx, now)
	for _, guild := range erased {
		c.Settings().Drop(guild)
		c.guard.UnwatchServer(guild)
		c.Log.Info("club: erased a server that removed the bot", "guild", guild)
	}
	if err = cmp.Or(err, c.refreshCanonicalForms(ctx)); err == nil {
		c.sweptAt.Store(now.Unix())
	}
	return err
}

func (c *Club) refreshCanonicalForms(ctx context.Context) error {
	return c.Store.RefreshCanonicalForms(ctx, canonical.Version, func(record store.Puzzle) string {
		p, err := puzzle.FromRecord(record)
		if err != nil {
			return "" // like no other puzzle
		}
		return p.Canonical().Text
	})
}
