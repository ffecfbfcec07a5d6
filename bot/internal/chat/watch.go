package chat

import (
	"context"
	"slices"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/read/attachment"
	"sudokubot/parser"
)

// A watch shows one message to the guard, part by part as it is read. It does
// nothing unless the message is guarded.
type watch struct {
	listener *listener
	event
	worst    guard.Leak
	sawFiles bool // those in scope
}

func (w *watch) text(ctx context.Context) {
	if !w.guarded {
		return
	}
	var matches []parser.Match
	for _, item := range slices.Concat(w.reading().InText, w.reading().PassedOver) {
		matches = append(matches, item.Match)
	}
	w.act(ctx, w.listener.guard.FindLeak(w.Place, w.Content, matches...))
}

// findings takes what was found for the reply.
func (w *watch) findings(ctx context.Context, found *findings) {
	if w.guarded {
		w.sawFiles = true
		w.act(ctx, found.leak)
	}
}

// files reads the files that were not read for a reply.
func (w *watch) files(ctx context.Context) {
	if !w.guarded {
		return
	}
	req := read.Request{Purpose: read.Guarding, Member: w.Author, Message: w.ID}
	req.Files = slices.DeleteFunc(slices.Clone(w.Attachments), func(file discord.Attachment) bool {
		return !attachment.IsReadable(file) || w.sawFiles && w.scope.includes(file)
	})
	if live := w.listener.guard.Puzzles(w.Place); len(live) > 0 {
		req.Puzzle = &read.Item{Match: live[0]}
	}
	var worst guard.Leak
	for item := range w.listener.reader.Read(req).Items(ctx) {
		worst = worst.Worse(w.listener.guard.FindLeak(w.Place, "", item.Match))
	}
	w.act(ctx, worst)
}

// act has the guard act on a leak, unless it has acted on one as bad.
func (w *watch) act(ctx context.Context, leak guard.Leak) {
	if worse := w.worst.Worse(leak); worse != w.worst {
		w.worst = worse
		w.listener.guard.Act(ctx, w.Message, worse, func() bool { return w.listener.isLatest(w.event) })
	}
}
