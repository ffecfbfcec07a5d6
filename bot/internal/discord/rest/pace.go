package rest

import (
	"cmp"
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// A Pace holds the waits that tests shorten. A field left zero has its
// production value, given in brackets.
type Pace struct {
	Backoff           time.Duration // the first pause after a failure; later ones double (250 ms)
	Identify          time.Duration // between two identifies in one bucket (just over 5 s)
	Timeout           time.Duration // for one request, and for each step of connecting (10 s)
	Retry             time.Duration // for a request with all its retries (1 min)
	Defer             time.Duration // before an unanswered interaction is deferred (1.5 s)
	Drain             time.Duration // for the work under way at shutdown (7 s)
	RequestsPerSecond int           // across all routes but those of interactions (42)
}

// WithDefaults fills in the fields that are zero.
func (p Pace) WithDefaults() Pace {
	return Pace{
		Backoff:           cmp.Or(p.Backoff, 250*time.Millisecond),
		Identify:          cmp.Or(p.Identify, 5100*time.Millisecond),
		Timeout:           cmp.Or(p.Timeout, 10*time.Second),
		Retry:             cmp.Or(p.Retry, time.Minute),
		Defer:             cmp.Or(p.Defer, 1500*time.Millisecond),
		Drain:             cmp.Or(p.Drain, 7*time.Second),
		RequestsPerSecond: cmp.Or(p.RequestsPerSecond, 42),
	}
}

// Retries returns the pauses between tries of one request: up to 4 s.
func (p Pace) Retries() *backoff.ExponentialBackOff { return p.doubling(1, 16) }

// Redials returns the pauses between tries to reach Discord: up to 15 s.
func (p Pace) Redials() *backoff.ExponentialBackOff { return p.doubling(1, 60) }

// Identifies returns the pauses between new sessions: up to 2 min, so that a day
// of failures spends fewer than the 1,000 identifies that Discord allows.
func (p Pace) Identifies() *backoff.ExponentialBackOff { return p.doubling(6, 480) }

func (p Pace) doubling(first, longest time.Duration) *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{
		InitialInterval:     p.Backoff * first,
		MaxInterval:         p.Backoff * longest,
		Multiplier:          2,
		RandomizationFactor: 0.25,
	}
}

// Sleep waits for d, or returns ctx's error as soon as it has one.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}
