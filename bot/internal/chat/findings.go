package chat

import (
	"context"
	"errors"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
	"sudokubot/validator"
)

// A check is one reading to be checked.
type check struct {
	*read.Reading
	at     discord.Place
	extras validator.Extras
	adjust func(verdict.Result) verdict.Result // if set, applied to each result
}

// findings are what a check found.
type findings struct {
	batch    reply.Batch
	leak     guard.Leak
	hasBoard bool // or a near miss; otherwise the batch has only files that gave none
}

func (f *findings) isEmpty() bool { return f.batch.Tally.Total() == 0 }

// check has a reading judged, and shows each result to the guard.
func (s *services) check(ctx context.Context, job check) *findings {
	judge := s.judgeFor(job.Member, job.at)
	job.Extras = job.extras
	found := &findings{leak: s.guard.FindLeak(job.at, job.Text), hasBoard: len(job.InText) > 0}
	for r := range judge.Results(ctx, job.Reading) {
		if job.adjust != nil {
			r = job.adjust(r)
		}
		r.Spoiler = r.Spoiler || s.guard.NeedsSpoiler(job.at, r.Match)
		found.leak = found.leak.Worse(s.guard.FindLeak(job.at, "", r.Match))
		found.hasBoard = found.hasBoard || r.IsBoardLike()
		found.batch.Add(r)
	}
	return found
}

// judgeFor returns a judge that gives a member no help with a contest that binds them.
func (s *services) judgeFor(member discord.ID, at discord.Place) *verdict.Judge {
	return &verdict.Judge{Solver: s.solver, MayHelp: func(ctx context.Context, m parser.Match) bool {
		return s.guard.MayHelp(ctx, member, at, m)
	}}
}

// takePuzzle gives a reading the puzzle of the message that m answers, if it needs one.
func (s *services) takePuzzle(ctx context.Context, reading *read.Reading, m discord.Message) {
	if m.ReplyTo == "" || !reading.NeedsPuzzle() {
		return
	}
	if puzzle, ok := s.club.Announced(ctx, m.Guild, m.ReplyTo); ok {
		reading.Nearby = []read.Item{{Match: puzzle}}
	} else if answered, err := s.discord.Referenced(ctx, m); err == nil {
		reading.TakePuzzleFrom(ctx, answered)
	} else if !errors.Is(err, discord.ErrGone) { // it may hold a variant
		reading.Nearby = []read.Item{read.Failure(read.CannotOpen, read.ErrNothingFound)}
	}
}
