package chat

import (
	"context"

	"sudokubot/bot/internal/discord"
)

// answerAboutReferenced checks the message that a mention replies to. The reply
// goes to the mention, and follows both messages.
func (l *listener) answerAboutReferenced(ctx context.Context, e event, deliver func(answer)) {
	// The error is the context's, at shutdown.
	_ = l.referenced.Do(ctx, e.ReplyTo, func() error {
		source, ok := l.messageToCheck(ctx, e)
		if !ok {
			deliver(l.compose(ctx, e.Message, addressed, new(findings)))
			return nil
		}
		a, found := l.composeAbout(ctx, e.Message, source)
		if !source.Own {
			l.guard.Act(ctx, source, found.leak, func() bool { return !l.versions.changedSince(source.ID, e.version) })
		}
		deliver(a)
		return nil
	})
}

// messageToCheck returns the referenced message as it is now, unless it is gone
// or the member does not mean it to be checked.
func (l *listener) messageToCheck(ctx context.Context, e event) (discord.Message, bool) {
	mention := e.Message
	if l.versions.changedSince(e.ReplyTo, e.version) {
		mention = discord.Message{Place: e.Place, ReplyTo: e.ReplyTo} // without the copy that came with it
	}
	source, err := l.discord.Referenced(ctx, mention)
	talk := readSmallTalk(e.Content)
	// A reply to the bot is mostly conversation, but it may point at a posted puzzle.
	talksToBot := source.Own && (!e.MentionsBot || talk.thanks || talk.wantsHelp)
	return source, err == nil && !talk.onlyThanks && !talksToBot
}

// composeAbout returns what to say to a mention about another message.
func (l *listener) composeAbout(ctx context.Context, mention, source discord.Message) (answer, *findings) {
	req := addressed.request(source)
	req.Member = mention.Author
	reading := l.reader.Read(req)
	l.takePuzzle(ctx, reading, source)
	found := l.check(ctx, check{Reading: reading, at: source.Place})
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
			if mention := earlier.message(); scopeOf(mention, l.club.Settings().Mode(source.Place)) != nothing {
				a, _ = l.composeAbout(ctx, mention, source)
			}
			l.replies.replace(ctx, earlier, a)
		}
		return nil
	})
}
