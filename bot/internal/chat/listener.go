package chat

import (
	"context"
	"sync"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/keylock"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
)

// The listener replies to boards in messages, and follows their edits.
type listener struct {
	*services
	replies *replies
	members *limiter
	// referenced is held, by message, while a reply about that message is made
	// for somebody who pointed at it.
	referenced keylock.Locks
}

// An event is a message that was posted or edited, and may call for something.
type event struct {
	discord.Message
	scope   scope
	reading func() *read.Reading // of what is in scope; made once, when it is first needed

	guarded  bool       // it may leak a live contest
	worst    guard.Leak // that the guard has acted on
	sawFiles bool       // the guard has seen those in scope
}

// Message sees every message of every server while the gateway waits, so it
// takes only a quick look. All reading is left to the job.
func (l *listener) Message(m discord.Message) discord.Job {
	if m.Change == discord.Deleted {
		return func(ctx context.Context) { l.followDeletion(ctx, m) }
	}
	scope, guarded := scopeOf(m, l.settings.Mode(m.Place)), l.guard.MayLeak(m)
	// Any edit may have a reply to correct, and a stale verdict is a wrong one.
	if m.Change == discord.Posted && !guarded && !scope.mayHoldBoard(m) {
		return nil
	}
	e := &event{Message: m, scope: scope, guarded: guarded}
	e.reading = sync.OnceValue(func() *read.Reading { return l.Reader.Read(e.scope.request(e.Message)) })
	return func(ctx context.Context) { l.handle(ctx, e) }
}

// handle lets the guard see the text first, so that a slow file cannot keep a leak in view.
func (l *listener) handle(ctx context.Context, e *event) {
	l.watchText(ctx, e)
	isCurrent := l.Discord.IsCurrent(e.Message) // of a burst of edits, only the last is worth a reply
	if isCurrent {
		l.respond(ctx, e)
	}
	l.watchFiles(ctx, e)
	if isCurrent && e.Change != discord.Posted {
		l.followReferenced(ctx, e.Message)
	}
}

// respond sends, updates or removes the reply to a message.
func (l *listener) respond(ctx context.Context, e *event) {
	earlier, replied := l.replies.find(ctx, e.Message)
	if !replied && (e.Change == discord.Touched || !l.admits(e)) {
		return
	}
	deliver := func(a answer) {
		if replied {
			l.replies.replace(ctx, earlier, a, e.Change)
		} else {
			l.replies.send(ctx, e.Message, a)
		}
	}
	if e.scope == nothing {
		deliver(answer{})
		return
	}
	reading := e.reading()
	if e.scope == addressed && e.ReplyTo != "" && reading.IsEmpty() {
		l.answerAboutReferenced(ctx, e, deliver)
		return
	}
	l.takePuzzle(ctx, reading, e.Message)
	found := l.check(ctx, reading, e.Place, nil)
	e.sawFiles = true
	l.showGuard(ctx, e, found.leak)
	deliver(l.compose(ctx, e.Message, e.scope, found))
}

// followDeletion removes the reply to a deleted message, and those about it.
func (l *listener) followDeletion(ctx context.Context, m discord.Message) {
	if earlier, ok := l.replies.find(ctx, m); ok {
		l.replies.remove(ctx, earlier)
	}
	l.followReferenced(ctx, m) // which now has no board
}

// admits applies the member's flood limit. A member who is past it costs no reading.
func (l *listener) admits(e *event) bool {
	if !e.scope.mayHoldBoard(e.Message) || !l.members.hasTurn(e.Author) {
		return false
	}
	return (e.scope == addressed || !e.reading().IsEmpty()) && l.members.allow(e.Author)
}

// compose returns what to say to a message about what was found.
func (l *listener) compose(ctx context.Context, to discord.Message, s scope, found *findings) answer {
	if s == problems {
		found.batch.KeepProblems()
	}
	lang, talk := l.replyLanguage(to), smallTalk{}
	if !found.hasBoard {
		talk = readSmallTalk(to.Content)
	}
	a := answer{kind: remark, asked: s == addressed}
	switch {
	case found.leak.Found():
		a.post.Content = msg.New("That board belongs to a live contest, so I won't repeat it here. Use the contest's **Answer** button, or {command} for a private check.",
			l.Discord.CommandMention(checkCommand)).In(lang)
	case talk.onlyThanks:
		return answer{}
	case len(found.batch.Entries()) > 0:
		if a.kind = verdicts; !found.hasBoard {
			a.kind = fileFailure
		}
		a.post = l.buttons.verdictPost(ctx, to.Author, lang, &found.batch)
	case s != addressed, talk.thanks:
		return answer{}
	case talk.wantsHelp:
		a.post.Content = l.helpText().In(lang)
	default:
		a.post.Content = l.nothingFound().In(lang)
	}
	return a
}
