package discord

import (
	"cmp"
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

func (p Pace) withDefaults() Pace {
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

// pauses returns jittered pauses that double, up to a multiple of the first.
func (p Pace) pauses(most time.Duration) *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{
		InitialInterval:     p.Backoff,
		MaxInterval:         p.Backoff * most,
		Multiplier:          2,
		RandomizationFactor: 0.25,
	}
}

// The longest pauses, as multiples of [Pace.Backoff].
const (
	longestRetry    = 16  // 4 s
	longestRedial   = 60  // 15 s
	longestIdentify = 480 // 2 min, which spends less than a day's 1,000 identifies
)
