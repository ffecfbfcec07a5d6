package verdict

import (
	"context"
	"iter"
	"slices"
	"time"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/parser"
	"sudokubot/validator"
)

const (
	// maxLinkTime bounds the solving for all the links of one reading. After it,
	// a link's rules are checked only as far as they are sure.
	maxLinkTime = 3 * time.Second
	// maxPaired is the most results among which a puzzle is looked for. More are a collection.
	maxPaired = 10
)

// A Judge turns one reading into results.
type Judge struct {
	Solver *Solver
	// MayHelp reports whether a puzzle's solution may have a part in its verdict.
	MayHelp func(context.Context, parser.Match) bool
	Extras  validator.Extras // rules that the member gave for every board

	linkTime time.Duration
}

// Results yields a result for each item, but for a puzzle that another board is
// progress on. The loop's body must not wait: see [read.Reading.Items].
func (j *Judge) Results(ctx context.Context, reading *read.Reading) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		complete := j.completer(ctx, reading)
		var held []Result
		count := 0
		release := func() bool {
			for _, r := range held {
				if !yield(complete(r)) {
					return false
				}
			}
			held = held[:0]
			return true
		}
		for item := range reading.Items(ctx) {
			held, count = append(held, j.Result(ctx, item)), count+1
			if count > maxPaired && !release() {
				return
			}
		}
		if reading.Puzzle == nil {
			held = pair(held)
		}
		release()
	}
}

// Result returns the result of one item by itself, with its link checked.
func (j *Judge) Result(ctx context.Context, item read.Item) Result {
	r := Of(item)
	if r.Link == nil || r.Err != nil {
		return r
	}
	limit := maxLinkTime - j.linkTime
	if !j.MayHelp(ctx, r.Match) {
		limit, r = 0, r.WithoutSolution()
	}
	defer func(start time.Time) { j.linkTime += time.Since(start) }(time.Now())
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r = j.Solver.CheckLink(ctx, r)
	r.Spoiler = r.Spoiler || r.mayShowEntries()
	return r
}

// completer returns what gives a result the rules that a reading has beside its boards.
func (j *Judge) completer(ctx context.Context, reading *read.Reading) func(Result) Result {
	var puzzle Result
	if reading.Puzzle != nil {
		puzzle = j.Result(ctx, *reading.Puzzle)
	} else if reading.Nearby != nil {
		puzzle = j.Result(ctx, *reading.Nearby)
	}
	named, namedNearby := reading.NamedVariants()
	return func(r Result) Result {
		named := named
		switch {
		case reading.Puzzle != nil:
			r = r.WithPuzzle(puzzle)
		case reading.Nearby == nil || r.Link != nil || r.hasPuzzle:
		case puzzle.Err != nil:
			r = r.withUnknownRules()
		case fits(puzzle, r):
			r, named = r.WithPuzzle(puzzle), slices.Concat(named, namedNearby)
			r.remarks = append(r.remarks, takenFrom(reading))
		case r.Err == nil && puzzle.isVariant() && nearlyFits(puzzle.Givens(), r):
			r = r.withOtherPuzzle(puzzle)
		}
		return r.WithExtras(j.Extras).withNamedVariants(named)
	}
}

func takenFrom(reading *read.Reading) msg.Text {
	if len(reading.PassedOver) > 0 {
		return tookLink
	}
	return msg.New("I took the puzzle from the message that you replied to.")
}
