package shortlink

import (
	"context"
	"slices"
	"sync"
	"time"

	"sudokubot/bot/internal/discord"
)

// A quota bounds the requests of one minute.
type quota struct{ perMember, inAll int }

// Moderators have a quota apart, so that members cannot keep a contest from
// opening. It has room for a month of puzzles in one command.
var memberQuota, moderatorQuota = quota{6, 30}, quota{31, 90}

// A request is one question to the site.
type request struct {
	member discord.ID
	fresh  bool // a moderator's, which no earlier answer will do for
	at     time.Time
}

const (
	// A setter may replace the puzzle at a named link, so no answer is kept long.
	answerLifetime  = time.Hour
	failureLifetime = 30 * time.Second
	maxCachedBytes  = 4 << 20
)

// A cache remembers lookups, shares those under way, and limits the rate of new
// ones. That rate and the lifetimes also bound how many it holds.
type cache struct {
	now func() time.Time

	mu       sync.Mutex
	lookups  []*lookup // oldest first
	requests []request // of the last minute
}

// A lookup's last three fields are set under the cache's lock, before done is closed.
type lookup struct {
	id   string
	done chan struct{}

	body    string
	err     error
	expires time.Time // zero while it is under way
}

// get returns what fetch gave for an id, and calls it only if it must.
func (c *cache) get(ctx context.Context, req request, id string, fetch func(id string) (string, error)) (string, error) {
	l, isNew := c.findOrAdd(req, id)
	if l == nil {
		return "", errBusy
	}
	if isNew {
		go func() {
			body, err := fetch(id)
			c.finish(l, body, err)
		}()
	}
	select {
	case <-l.done:
		return l.body, l.err
	case <-ctx.Done():
		return "", errUnavailable
	}
}

// findOrAdd returns nil if a new lookup would pass the quota.
func (c *cache) findOrAdd(req request, id string) (l *lookup, isNew bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.now()
	c.lookups = slices.DeleteFunc(c.lookups, func(l *lookup) bool { return !l.expires.IsZero() && now.After(l.expires) })
	hasID := func(l *lookup) bool { return l.id == id }
	if i := slices.IndexFunc(c.lookups, hasID); i >= 0 && !req.fresh {
		return c.lookups[i], false
	}
	c.requests = slices.DeleteFunc(c.requests, func(r request) bool { return now.Sub(r.at) >= time.Minute })
	if !c.hasRoomFor(req) {
		return nil, false
	}
	l, req.at = &lookup{id: id, done: make(chan struct{})}, now
	c.lookups, c.requests = append(slices.DeleteFunc(c.lookups, hasID), l), append(c.requests, req)
	return l, true
}

func (c *cache) hasRoomFor(req request) bool {
	left := memberQuota
	if req.fresh {
		left = moderatorQuota
	}
	for _, earlier := range c.requests {
		if earlier.fresh != req.fresh {
			continue
		}
		if left.inAll--; earlier.member == req.member {
			left.perMember--
		}
	}
	return left.inAll > 0 && left.perMember > 0
}

// finish records a lookup's result, and drops the oldest to make room for it.
func (c *cache) finish(l *lookup, body string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	l.body, l.err, l.expires = body, err, c.now().Add(answerLifetime)
	if err != nil {
		l.expires = c.now().Add(failureLifetime)
	}
	close(l.done)

	size := 0
	for i, kept := range slices.Backward(c.lookups) {
		if size += len(kept.body); size > maxCachedBytes {
			c.lookups = slices.Delete(c.lookups, 0, i+1)
			return
		}
	}
}
