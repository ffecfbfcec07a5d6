package discord

import (
	"context"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
)

// A latch is something that happens once and can be waited for.
type latch struct {
	done chan struct{}
	set  func()
}

func newLatch() *latch {
	done := make(chan struct{})
	return &latch{done, sync.OnceFunc(func() { close(done) })}
}

func (l *latch) isSet() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}

// A hush lets one log line stand for a whole flood.
type hush struct{ last time.Time }

// first reports whether this is the first call after a quiet minute.
func (h *hush) first() bool {
	now := time.Now()
	quiet := now.Sub(h.last) > time.Minute
	h.last = now
	return quiet
}

// NewCache returns a map by id that holds the size entries used last.
func NewCache[V any](size int) *lru.Cache[ID, V] { return newCache[ID, V](size) }

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // it fails only for a size below 1
	return cache
}
