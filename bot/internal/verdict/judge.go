package verdict

import (
	"context"
	"iter"
	"slices"
	"time"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const (
	// maxLinkTime bounds the solving for all the links of one reading. After it,
	// a link's rules are checked only as far as they are sure.
	maxLinkTime = 3 * time.Second
	// maxPaired is the most results that may be a puzzle and progress on it. More are a collection.
	maxPaired = 10
	// maxHeld is the most results that wait for a link to follow them. A message's text holds fewer.
	maxHeld = 1000
)

var linkTooLate = read.Failure(parser.TooLarge, msg.New("That link came after too many boards to be used for them. Send it before the boards."))

// A Judge turns one reading into results.
type Judge struct {
	Solver *Solver
	// MayHelp reports whether a puzzle's solution may have a part in its verdict.
	MayHelp func(context.Context, parser.Match) bool
	// Settle may decide a link that MayHelp refuses, by what is public. It may be nil.
	Settle func(parser.Match) parser.Match

	linkTime time.Duration
}

// Results yields a result for each item, but for a puzzle that another board is
// progress on. The loop's body must not wait: see [read.Reading.Items].
func (j *Judge) Results(ctx context.Context, reading *read.Reading) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		around := j.surroundingsOf(ctx, reading)
		var held []Result
		release := func() bool {
			for _, r := range held {
				if !yield(around.complete(r)) {
					return false
				}
			}
			held = held[:0]
			return true
		}
		count := 0
		for item := range reading.Items(ctx) {
			r := j.Result(ctx, item)
			held, count = append(held, r), count+1
			if r.Link != nil && len(around.links) < maxPaired {
				around.links = append(around.links, r)
				if count > maxHeld && (r.Err != nil || r.isVariant()) {
					held = append(held, Of(linkTooLate))
				}
			}
			mayTakeLink := count <= maxHeld && len(around.links) < maxPaired
			if count > maxPaired && !mayTakeLink && !release() {
				return
			}
		}
		if reading.Puzzle == nil && count <= maxPaired {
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
		if limit, r = 0, r.WithoutSolution(); j.Settle != nil {
			r.Match = j.Settle(r.Match)
		}
	}
	defer func(start time.Time) { j.linkTime += time.Since(start) }(time.Now())
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	r = j.Solver.CheckLink(ctx, r)
	r.Spoiler = r.Spoiler || r.mayShowEntries()
	return r
}

// The surroundings of a reading's boards are all that may give them rules.
type surroundings struct {
	puzzle *Result  // that the member gave as the original
	links  []Result // sent to be checked, like the boards
	nearby []Result // see [read.Reading.Nearby]
	remark msg.Text // on where those came from
	extras validator.Extras

	named, namedNearby []source.Rule
}

func (j *Judge) surroundingsOf(ctx context.Context, reading *read.Reading) *surroundings {
	s := &surroundings{extras: reading.Extras, remark: tookReply}
	s.named, s.namedNearby = reading.NamedVariants()
	if reading.Puzzle != nil {
		s.puzzle = new(j.Result(ctx, *reading.Puzzle))
		return s
	}
	for _, item := range reading.Nearby {
		s.nearby = append(s.nearby, j.Result(ctx, item))
	}
	if slices.ContainsFunc(reading.PassedOver, func(i read.Item) bool { return i.Link != nil }) {
		s.remark = tookLink
	}
	return s
}

// complete gives a result its puzzle, unless [pair] has, and the member's own rules.
func (s *surroundings) complete(r Result) Result {
	named := s.named
	if s.puzzle != nil {
		r = r.WithPuzzle(*s.puzzle)
	}
	if r = r.withPuzzleAmong(s.links, tookLink); !r.hasPuzzle {
		if r = r.withPuzzleAmong(s.nearby, s.remark); r.hasPuzzle {
			named = slices.Concat(named, s.namedNearby)
		}
	}
	return r.WithExtras(s.extras).withNamedVariants(named)
}
