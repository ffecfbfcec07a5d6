package discord

import (
	"context"

	"sudokubot/bot/internal/discord/jobqueue"
)

type pendingInteraction struct {
	Interaction
	queue   *jobqueue.Queue
	decided chan struct{}
}

// addPending returns the function to call once the interaction is decided or dropped.
func (c *Client) addPending(in Interaction, queue *jobqueue.Queue) (done func()) {
	decided := make(chan struct{})
	c.pending.Store(in.ID, pendingInteraction{in, queue, decided})
	return func() {
		c.pending.Delete(in.ID)
		close(decided)
	}
}

// WaitEarlier waits until the [Handler] has decided every matching interaction
// that has arrived and is older than before. match must be quick, and must not
// accept the caller's own interaction.
func (c *Client) WaitEarlier(ctx context.Context, before ID, match func(Interaction) bool) error {
	var earlier []pendingInteraction
	for _, pending := range c.pending.Range {
		if in := pending.(pendingInteraction); in.ID.Compare(before) < 0 && match(in.Interaction) {
			earlier = append(earlier, in)
			in.queue.StartNow(string(in.ID)) // or the caller would wait for that member's other work too
		}
	}
	for _, in := range earlier {
		select {
		case <-in.decided:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
