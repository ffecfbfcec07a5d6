package attachment

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// A pool is a weighted semaphore that is fair to members: of the claims that
// fit, it grants first the one whose member has used the least time.
type pool struct {
	mu      sync.Mutex
	free    int64
	waiting []*claim // by used, and then by arrival
}

type claim struct {
	amount  int64
	used    time.Duration
	granted chan struct{}
}

func newPool(size int64) *pool { return &pool{free: size} }

// acquire waits for an amount, on behalf of a member who has used so much time.
func (p *pool) acquire(ctx context.Context, amount int64, used time.Duration) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	c := &claim{amount, used, make(chan struct{})}
	p.mu.Lock()
	p.waiting = append(p.waiting, c)
	slices.SortStableFunc(p.waiting, func(a, b *claim) int { return cmp.Compare(a.used, b.used) })
	p.grant()
	p.mu.Unlock()

	select {
	case <-c.granted:
	case <-ctx.Done():
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.waiting, c); i >= 0 {
		p.waiting = slices.Delete(p.waiting, i, i+1)
		return ctx.Err()
	}
	return nil
}

func (p *pool) release(amount int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free += amount
	p.grant()
}

func (p *pool) grant() {
	stillWaiting := p.waiting[:0]
	for _, c := range p.waiting {
		if c.amount <= p.free {
			p.free -= c.amount
			close(c.granted)
		} else {
			stillWaiting = append(stillWaiting, c)
		}
	}
	p.waiting = stillWaiting
}
