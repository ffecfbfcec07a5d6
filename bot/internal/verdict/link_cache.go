package verdict

import (
	"context"
	"crypto/sha256"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/parser"
	"sudokubot/validator"
)

const (
	maxRemembered = 256
	retryAfter    = time.Minute // a search that ran out of time may only have met a busy moment
)

// A linkCache keeps the outcomes of links' puzzles, so that a club's daily puzzle
// is not solved again for every member. Its key is the puzzle's digest.
type linkCache = lru.Cache[[sha256.Size]byte, remembered]

type remembered struct {
	outcome Outcome // its Solution has no clues, which could take much memory
	at      time.Time
	allowed time.Duration
}

// mayBeBettered reports whether a search that is allowed so long might now find out more.
func (r remembered) mayBeBettered(allowed time.Duration) bool {
	return r.outcome.Count == Unknown && (allowed > r.allowed || time.Since(r.at) > retryAfter)
}

// solveRemembering is [Solver.Solve] through the cache. If ctx is done, it does not
// even tell what it remembers: a contest may have begun since.
func (s *Solver) solveRemembering(ctx context.Context, puzzle validator.Board) Outcome {
	if ctx.Err() != nil {
		return Outcome{Count: Unknown}
	}
	key := sha256.Sum256([]byte(boardcodec.Encode(boardcodec.Record{Match: parser.Match{Board: puzzle}})))
	if known, ok := s.links.Get(key); ok && !known.mayBeBettered(s.timeout) {
		return known.outcome.under(puzzle.Rules())
	}
	start := time.Now()
	outcome := s.Solve(ctx, puzzle)
	if wasCutShort := outcome.Count == Unknown && time.Since(start) < s.timeout/2; !wasCutShort {
		s.links.Add(key, remembered{outcome.under(onlyRegions(puzzle.Rules())), start, s.timeout})
	}
	return outcome
}

// under returns the outcome with other rules in its Solution.
func (o Outcome) under(rules validator.Rules) Outcome {
	if o.Count == Unique {
		o.Solution = withRules(o.Solution, rules)
	}
	return o
}
