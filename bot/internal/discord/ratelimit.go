package discord

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const (
	maxBuckets  = 2048
	globalBurst = 5
	// A bucket sends one request at a time, since only the answer tells what is
	// left of its limit. This is how long the next waits for one that hangs.
	bucketPatience = time.Second
)

var errRateLimited = errors.New("a rate limit lasts longer than the time left")

// limits keeps requests within Discord's rate limits. discordgo's own limiter
// knows no global rate, heeds no context and never forgets a bucket.
type limits struct {
	pace    *rate.Limiter
	global  bucket
	buckets *lru.Cache[string, *bucket]
}

func newLimits(perSecond int) *limits {
	return &limits{
		pace:    rate.NewLimiter(rate.Limit(perSecond), globalBurst),
		buckets: newCache[string, *bucket](maxBuckets),
	}
}

// enter waits until a request may go out. The caller must leave the bucket.
func (l *limits) enter(ctx context.Context, route string) (*bucket, error) {
	b, ok := l.buckets.Get(route)
	if !ok {
		b = new(bucket)
		if earlier, ok, _ := l.buckets.PeekOrAdd(route, b); ok {
			b = earlier
		}
	}
	if err := b.wait(ctx, bucketPatience); err != nil {
		return nil, err
	}
	if err := l.waitGlobal(ctx); err != nil {
		b.leave(0)
		return nil, err
	}
	return b, nil
}

// waitGlobal takes a place in the global rate. A place taken before or during
// a pause is given up, so that the end of the pause brings no burst.
func (l *limits) waitGlobal(ctx context.Context) error {
	for {
		if err := l.global.wait(ctx, 0); err != nil {
			return err
		}
		if err := l.pace.Wait(ctx); err != nil {
			return err
		}
		if !l.global.paused() {
			return nil
		}
	}
}

// A bucket is one of Discord's limits.
type bucket struct {
	mu          sync.Mutex
	pausedUntil time.Time
	busyUntil   time.Time
	left        chan struct{} // closed by leave, if anybody waits
}

// wait blocks until the bucket is neither paused nor busy, and then holds it
// until leave is called, or for the given time at most.
func (b *bucket) wait(ctx context.Context, hold time.Duration) error {
	for {
		b.mu.Lock()
		now, pausedUntil := time.Now(), b.pausedUntil
		wait := max(pausedUntil.Sub(now), b.busyUntil.Sub(now))
		if wait <= 0 {
			b.busyUntil = now.Add(hold)
			b.mu.Unlock()
			return nil
		}
		if b.left == nil {
			b.left = make(chan struct{})
		}
		left := b.left
		b.mu.Unlock()

		if deadline, ok := ctx.Deadline(); ok && pausedUntil.After(deadline) {
			return errRateLimited
		}
		select {
		case <-left:
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// leave lets the next request in, after a pause.
func (b *bucket) leave(pause time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if until := time.Now().Add(pause); until.After(b.pausedUntil) {
		b.pausedUntil = until
	}
	b.busyUntil = time.Time{}
	if b.left != nil {
		close(b.left)
		b.left = nil
	}
}

func (b *bucket) paused() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return time.Now().Before(b.pausedUntil)
}

// pauseAfter returns how long an answer asks its route to rest, and whether
// that goes for every route.
func pauseAfter(header http.Header, failure *apiError) (pause time.Duration, global bool) {
	if header.Get("X-Ratelimit-Remaining") == "0" {
		pause = headerSeconds(header, "X-Ratelimit-Reset-After")
	}
	if failure == nil || failure.status != http.StatusTooManyRequests {
		return pause, false
	}
	if failure.RetryAfter > 0 {
		pause = max(pause, seconds(failure.RetryAfter))
	} else {
		pause = max(pause, headerSeconds(header, "Retry-After"))
	}
	// A 429 that is not JSON comes from Cloudflare, which limits the address.
	fromCloudflare := failure.Message == "" && failure.RetryAfter == 0
	return pause, failure.Global || fromCloudflare ||
		header.Get("X-Ratelimit-Global") == "true" || header.Get("X-Ratelimit-Scope") == "global"
}

func headerSeconds(header http.Header, name string) time.Duration {
	n, _ := strconv.ParseFloat(header.Get(name), 64) // a missing header asks for no pause
	return seconds(n)
}

func seconds(n float64) time.Duration {
	return time.Duration(min(n, 24*60*60) * float64(time.Second))
}
