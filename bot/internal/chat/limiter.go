package chat

import (
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"sudokubot/bot/internal/discord"
)

// maxBuckets bounds a limiter's memory. It forgets the id that has been idle
// longest, which would have a full allowance anyway.
const maxBuckets = 4096

// A limiter gives each member or channel a burst, and then one turn per interval.
type limiter struct {
	Config
	per      string // what the ids stand for, for the log
	burst    int
	interval time.Duration

	mu      sync.Mutex
	buckets *lru.Cache[discord.ID, *bucket]
}

type bucket struct {
	*rate.Limiter
	lastRefused time.Time
}

func newLimiter(cfg Config, per string, burst int, interval time.Duration) *limiter {
	return &limiter{Config: cfg, per: per, burst: burst, interval: interval, buckets: discord.NewCache[*bucket](maxBuckets)}
}

// allow uses up a turn, if there is one.
func (l *limiter) allow(id discord.ID) bool { return l.take(id, 1) == 0 }

// hasTurn reports whether allow would succeed.
func (l *limiter) hasTurn(id discord.ID) bool { return l.take(id, 0) == 0 }

// take uses up some turns or none, and returns 0. If there are too few, it returns
// the time until there are enough. A flood gets one log line, however long it lasts.
func (l *limiter) take(id discord.ID, turns int) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	b, ok := l.buckets.Get(id)
	if !ok {
		b = &bucket{Limiter: rate.NewLimiter(rate.Every(l.interval), l.burst)}
		l.buckets.Add(id, b)
	}
	now := l.Now()
	missing := float64(max(1, turns)) - b.TokensAt(now)
	if missing <= 0 {
		b.AllowN(now, turns)
		return 0
	}
	if now.Sub(b.lastRefused) > time.Minute {
		l.Log.Warn("flood: dropping the excess", l.per, id)
	}
	b.lastRefused = now
	return max(time.Duration(missing*float64(l.interval)), time.Millisecond)
}
