package verdict

import (
	"context"
	"crypto/sha256"
	"sync"
	"time"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/validator"
)

const (
	maxRemembered = 256
	retryAfter    = time.Minute // a search that ran out of time may only have met a busy moment
)

// A linkCache keeps the outcomes of links' puzzles, so that a club's daily puzzle
// is not solved again for every member.
type linkCache struct {
	mu      sync.Mutex
	entries map[puzzleKey]remembered
}

type puzzleKey [sha256.Size]byte

type remembered struct {
	outcome Outcome // its Solution has no clues, which could take much memory
	at      time.Time
	allowed time.Duration
}

// solveRemembering is [Solver.Solve] through the cache. If ctx is done, it does not
// even tell what it remembers: a contest may have begun since.
func (s *Solver) solveRemembering(ctx context.Context, puzzle validator.Board) Outcome {
	if ctx.Err() != nil {
		return Outcome{Count: Unknown}
	}
	key := puzzleKey(sha256.Sum256([]byte(boardcodec.EncodeBoard(puzzle))))
	if outcome, ok := s.links.get(key, s.timeout); ok {
		if outcome.Count == Unique {
			outcome.Solution = withRules(outcome.Solution, puzzle.Rules())
		}
		return outcome
	}
	start := time.Now()
	outcome := s.Solve(ctx, puzzle)
	if wasCutShort := outcome.Count == Unknown && time.Since(start) < s.timeout/2; !wasCutShort {
		entry := remembered{outcome, start, s.timeout}
		if outcome.Count == Unique {
			entry.outcome.Solution = withRules(outcome.Solution, onlyRegions(puzzle.Rules()))
		}
		s.links.put(key, entry)
	}
	return outcome
}

// get returns an outcome, unless a search that is allowed so long might now do better.
func (c *linkCache) get(key puzzleKey, allowed time.Duration) (Outcome, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.entries[key]
	mayDoBetter := entry.outcome.Count == Unknown && (allowed > entry.allowed || time.Since(entry.at) > retryAfter)
	return entry.outcome, ok && !mayDoBetter
}

func (c *linkCache) put(key puzzleKey, entry remembered) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.entries) == maxRemembered {
		for arbitrary := range c.entries {
			delete(c.entries, arbitrary)
			break
		}
	}
	c.entries[key] = entry
}
