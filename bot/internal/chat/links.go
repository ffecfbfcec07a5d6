package chat

import (
	"context"
	"time"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
)

// Limits on the links of one input, in its text and all its files.
const (
	maxLookups   = 3
	maxSolveTime = 3 * time.Second // after this, links are checked by the usual rules
)

// lookupFailed is the code of a short link that gave no puzzle.
const lookupFailed parser.Code = "lookup-failed"

// A linkBudget is what the links of one input have used.
type linkBudget struct {
	lookups int
	solving time.Duration
}

// followLink looks a short link up, and finds out how far a link can be
// trusted. It returns any other result as it is.
func (r *reader) followLink(ctx context.Context, result verdict.Result, p purpose, used *linkBudget) verdict.Result {
	if result.Link != nil && result.Link.ShortID != "" {
		result = r.lookUp(ctx, result, p, used)
	}
	if result.Link == nil || result.Err != nil {
		return result
	}
	start := time.Now()
	defer func() { used.solving += time.Since(start) }()
	// The check solves the link's givens. If those are a live puzzle and a guess,
	// the verdict would tell whether the guess is right.
	if needsSolver := !result.Link.Contradicted; needsSolver && (used.solving >= maxSolveTime || r.guard.WouldHelp(result.Givens())) {
		return result
	}
	ctx, cancel := context.WithTimeout(ctx, maxSolveTime-used.solving)
	defer cancel()
	return r.solver.CheckLink(ctx, result)
}

func (r *reader) lookUp(ctx context.Context, short verdict.Result, p purpose, used *linkBudget) verdict.Result {
	var err error
	used.lookups++
	switch turnedOn := r.shortLinks != nil; {
	case turnedOn && p != asked:
		err = msg.New("That is a short SudokuPad link. Mention me beside it, and I will look it up.")
	case turnedOn && used.lookups > maxLookups:
		err = msg.New("That is more short links than I look up at once. Send this one again by itself.")
	default:
		short.Match, err = r.shortLinks.Resolve(ctx, short.Match)
	}
	if err == nil {
		return short
	}
	failure := verdict.Failed(lookupFailed, verdict.DescribeError(err))
	failure.Spoiler = short.Spoiler
	return failure
}
