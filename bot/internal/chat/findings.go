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
)

// findings are what a check found.
type findings struct {
	batch    reply.Batch
	leak     guard.Leak
	hasBoard bool // or a near miss; otherwise the batch has only files that gave none
}

// check has a reading judged, and shows each result to the guard. The boards may be corrections of an original.
func (s *services) check(ctx context.Context, reading *read.Reading, at discord.Place, original *verdict.Result) *findings {
	found := &findings{leak: s.guard.FindLeak(at, reading.Text), hasBoard: len(reading.InText) > 0}
	for r := range s.judgeFor(reading.Member, at).Results(ctx, reading) {
		if original != nil {
			r = keepWhatTextLoses(*original, r)
		}
		r.Spoiler = r.Spoiler || s.guard.NeedsSpoiler(at, r.Match)
		found.leak = found.leak.Worse(s.guard.FindLeak(at, "", r.Match))
		found.hasBoard = found.hasBoard || r.IsBoardLike()
		found.batch.Add(r)
	}
	return found
}

// judgeFor returns a judge that gives a member no help with a contest that binds them.
func (s *services) judgeFor(member discord.ID, at discord.Place) *verdict.Judge {
	return &verdict.Judge{Solver: s.Solver, Settle: s.guard.Settle, MayHelp: func(ctx context.Context, m parser.Match) bool {
		return s.guard.MayHelp(ctx, member, at, m)
	}}
}

// takePuzzle gives a reading the puzzle of the message that m answers, if it needs one.
func (s *services) takePuzzle(ctx context.Context, reading *read.Reading, m discord.Message) {
	if m.ReplyTo == "" || !reading.NeedsPuzzle() {
		return
	}
	if puzzle, ok := s.Club.Announced(ctx, m.Guild, m.ReplyTo); ok {
		reading.Nearby = []read.Item{{Match: puzzle}}
	} else if answered, err := s.Discord.Referenced(ctx, m); err == nil {
		reading.TakePuzzleFrom(ctx, answered)
	} else if !errors.Is(err, discord.ErrGone) { // it may hold a variant
		reading.Nearby = []read.Item{read.Failure(read.CannotOpen, read.ErrNothingFound)}
	}
}
