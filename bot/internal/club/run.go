package club

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

const (
	sweepEvery = time.Hour

	// A channel that does not answer holds up one of a few workers, and not for long.
	choresAtOnce = 4
	choreTimeout = time.Minute

	longestPause = 60 // ticks
)

// Run does what nobody asks for, until ctx ends: it closes contests at their
// deadlines, finishes what a crash or an outage interrupted, and erases what has
// expired. It starts once Discord is ready.
func (c *Club) Run(ctx context.Context) {
	select {
	case <-c.discord.Ready():
	case <-ctx.Done():
		return
	}
	ticker := time.NewTicker(c.tick)
	defer ticker.Stop()
	var swept time.Time
	var pauses map[string]*pause
	for {
		if now := c.now(); now.Sub(swept).Abs() >= sweepEvery && c.sweep(ctx) {
			swept = now
		}
		pauses = c.doChores(ctx, pauses)
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

// A chore is a step that is overdue.
type chore struct {
	name string // the same from tick to tick
	do   func(context.Context) error
}

func (c *Club) dueChores(ctx context.Context) []chore {
	var chores []chore
	contests, err := c.store.Due(ctx, c.now())
	c.logFailure("list the contests that are due", err)
	for _, contest := range contests {
		chores = append(chores, chore{fmt.Sprintf("finish contest %d of server %s", contest.ID, contest.Guild),
			func(ctx context.Context) error { return c.catchUp(ctx, contest) }})
	}
	puzzles, err := c.store.PendingPuzzles(ctx)
	c.logFailure("list the pending puzzles", err)
	for _, puzzle := range puzzles {
		chores = append(chores, chore{fmt.Sprintf("settle puzzle %d of server %s", puzzle.Number, puzzle.Guild),
			func(ctx context.Context) error { return c.settlePuzzle(ctx, puzzle) }})
	}
	return chores
}

// A pause holds back a chore that failed, for twice as many ticks each time.
type pause struct{ length, left int }

// doChores does the chores that are due and not paused, and returns the pauses for the next tick.
func (c *Club) doChores(ctx context.Context, pauses map[string]*pause) map[string]*pause {
	next := map[string]*pause{}
	var workers errgroup.Group
	workers.SetLimit(choresAtOnce)
	for _, chore := range c.dueChores(ctx) {
		p := cmp.Or(pauses[chore.name], &pause{})
		next[chore.name] = p
		if p.left > 0 {
			p.left--
			continue
		}
		workers.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, choreTimeout)
			defer cancel()
			// A missing permission is for /sudoku-mod status to report, and free to test again.
			if err := chore.do(ctx); err != nil && err != errMayNotPost {
				c.logFailure(chore.name, err)
				p.left, p.length = p.length, min(2*p.length+1, longestPause)
			}
			return nil
		})
	}
	workers.Wait()
	return next
}

// catchUp advances a contest. It reads it afresh, as it may have moved on
// during the wait for its server's turn.
func (c *Club) catchUp(ctx context.Context, stale store.Contest) error {
	return c.inTurn(ctx, discord.ID(stale.Guild), func() error {
		contest, found, err := c.store.Contest(ctx, stale.Guild, stale.ID)
		if !found {
			return err
		}
		return c.advance(ctx, &contest)
	})
}

func (c *Club) settlePuzzle(ctx context.Context, stale store.Puzzle) error {
	guild := discord.ID(stale.Guild)
	return c.inTurn(ctx, guild, func() error {
		_, _, err := c.postedBefore(ctx, guild, stale.Submission)
		return err
	})
}
