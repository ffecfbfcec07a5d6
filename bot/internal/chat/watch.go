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

// watchText shows the guard the boards in a message's text.
func (l *listener) watchText(ctx context.Context, e *event) {
	if !e.guarded {
		return
	}
	var matches []parser.Match
	for _, item := range slices.Concat(e.reading().InText, e.reading().PassedOver) {
		matches = append(matches, item.Match)
	}
	l.showGuard(ctx, e, l.guard.FindLeak(e.Place, e.Content, matches...))
}

// watchFiles shows the guard the files that were not read for a reply.
func (l *listener) watchFiles(ctx context.Context, e *event) {
	if !e.guarded {
		return
	}
	req := read.Request{Purpose: read.Guarding, Member: e.Author, Message: e.ID}
	req.Files = slices.DeleteFunc(slices.Clone(e.Attachments), func(file discord.Attachment) bool {
		return !attachment.IsReadable(file) || e.sawFiles && e.scope.includes(file)
	})
	if live := l.guard.Puzzles(e.Place); len(live) > 0 {
		req.Puzzle = &read.Item{Match: live[0]}
	}
	var worst guard.Leak
	for item := range l.Reader.Read(req).Items(ctx) {
		worst = worst.Worse(l.guard.FindLeak(e.Place, "", item.Match))
	}
	l.showGuard(ctx, e, worst)
}

// showGuard has the guard act on a leak, unless it has acted on one as bad.
func (l *listener) showGuard(ctx context.Context, e *event, leak guard.Leak) {
	if worse := e.worst.Worse(leak); e.guarded && worse != e.worst {
		e.worst = worse
		l.guard.Act(ctx, e.Message, worse, func() bool { return l.Discord.IsCurrent(e.Message) })
	}
}
