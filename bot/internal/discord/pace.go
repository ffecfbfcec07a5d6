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

// A pauseRange is the first and the longest pause, as multiples of [Pace.Backoff].
type pauseRange struct{ first, longest time.Duration }

var (
	retryPauses    = pauseRange{1, 16}  // up to 4 s
	redialPauses   = pauseRange{1, 60}  // up to 15 s
	identifyPauses = pauseRange{6, 480} // up to 2 min, which spends less than a day's 1,000 identifies
)

// pauses returns jittered pauses that double.
func (p Pace) pauses(r pauseRange) *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{
		InitialInterval:     p.Backoff * r.first,
		MaxInterval:         p.Backoff * r.longest,
		Multiplier:          2,
		RandomizationFactor: 0.25,
	}
}
