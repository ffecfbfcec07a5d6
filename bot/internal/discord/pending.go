package discord

import (
	"context"
	"sync"

	"sudokubot/bot/internal/discord/jobqueue"
)

// pendingInteractions are those that have arrived and are not yet decided.
type pendingInteractions struct {
	mu   sync.Mutex
	byID map[ID]pendingInteraction
}

type pendingInteraction struct {
	Interaction
	queue   *jobqueue.Queue
	decided chan struct{}
}

// add returns the function to call once the interaction is decided or dropped.
func (p *pendingInteractions) add(in Interaction, queue *jobqueue.Queue) (done func()) {
	decided := make(chan struct{})
	p.mu.Lock()
	defer p.mu.Unlock()
	p.byID[in.ID] = pendingInteraction{in, queue, decided}
	return func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.byID, in.ID)
		close(decided)
	}
}

func (p *pendingInteractions) olderThan(id ID, match func(Interaction) bool) (older []pendingInteraction) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, in := range p.byID {
		if in.ID.Compare(id) < 0 && match(in.Interaction) {
			older = append(older, in)
		}
	}
	return older
}

// WaitEarlier waits until the [Handler] has decided every matching interaction
// that has arrived and is older than before. match must be quick, and must not
// accept the caller's own interaction.
func (c *Client) WaitEarlier(ctx context.Context, before ID, match func(Interaction) bool) error {
	earlier := c.pending.olderThan(before, match)
	for _, in := range earlier {
		in.queue.StartNow(string(in.ID)) // or the caller would wait for that member's other work too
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
