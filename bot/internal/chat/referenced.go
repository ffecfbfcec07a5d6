package chat

import (
	"context"

	"sudokubot/bot/internal/discord"
)

// answerAboutReferenced checks the message that a mention replies to. The reply
// goes to the mention, and follows both messages.
func (l *listener) answerAboutReferenced(ctx context.Context, e *event, deliver func(answer)) {
	// The error is the context's, at shutdown.
	_ = l.referenced.Do(ctx, e.ReplyTo, func() error {
		source, err := l.Discord.Referenced(ctx, e.Message)
		talk := readSmallTalk(e.Content)
		// A reply to the bot is mostly conversation, but it may point at a posted puzzle.
		talksToBot := source.Own && (!e.MentionsBot || talk.thanks || talk.wantsHelp)
		if err != nil || talk.onlyThanks || talksToBot {
			deliver(l.compose(ctx, e.Message, addressed, new(findings)))
			return nil
		}
		a, found := l.composeAbout(ctx, e.Message, source)
		if !source.Own {
			l.guard.Act(ctx, source, found.leak, func() bool { return l.Discord.IsCurrent(source) })
		}
		deliver(a)
		return nil
	})
}

// composeAbout returns what to say to a mention about another message.
func (l *listener) composeAbout(ctx context.Context, mention, source discord.Message) (answer, *findings) {
	req := addressed.request(source)
	req.Member = mention.Author
	reading := l.Reader.Read(req)
	l.takePuzzle(ctx, reading, source)
	found := l.check(ctx, reading, source.Place, nil)
	a := l.compose(ctx, mention, addressed, found)
	a.source = source.ID
	return a, found
}

// followReferenced brings up to date the replies that others asked for about a
// message, after it has been edited or deleted.
func (l *listener) followReferenced(ctx context.Context, source discord.Message) {
	// The error is the context's, at shutdown.
	_ = l.referenced.Do(ctx, source.ID, func() error {
		for _, earlier := range l.replies.records.about(ctx, source) {
			var a answer
			if mention := repliedTo(earlier); scopeOf(mention, l.settings.Mode(source.Place)) != nothing {
				a, _ = l.composeAbout(ctx, mention, source)
			}
			l.replies.replace(ctx, earlier, a, source.Change)
		}
		return nil
	})
}
