package club

import (
	"cmp"
	"context"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// sendToModerators answers the button of that name.
func (r request) sendToModerators(ctx context.Context, sent archive.Submission) (discord.Response, error) {
	earlier, err := r.archive.Admit(ctx, r.Place, sent.Puzzle)
	if err != nil {
		return discord.Response{}, err
	}
	sent.Puzzle, err = r.checker.Solve(ctx, sent.Puzzle)
	home, homeErr := r.home(ctx)
	if err = cmp.Or(err, homeErr); err == nil {
		err = r.queues.Submit(ctx, sent, home, earlier)
	}
	return r.replace(msg.New("✅ I sent your puzzle to the moderators. If they use it in a contest, it will carry your name."),
		msg.New("To see what they decide, use `/sudoku-club submissions`.")), err
}

// accept answers the Accept button in the log channel.
func (r request) accept(ctx context.Context) (discord.Response, error) {
	channel := discord.ID(r.detail())
	if r.Discord.IsGone(ctx, channel) {
		post, err := r.queues.OfferAgain(ctx, r.Guild, r.subject())
		return discord.Response{Post: post, Replace: true}, err
	}
	entry, err := r.queues.Accept(ctx, discord.Place{Guild: r.Guild, Channel: channel}, r.subject(), r.User)
	return r.decided(entry, msg.New("✅ {member} accepted {title} into the queue of {channel}.",
		words.Member(r.User), queue.Title(entry.Title), words.Channel(channel))), err
}

const (
	reasonField = "reason"
	maxReason   = 300
)

// decline answers the Decline button in the log channel, and the form that it opens.
func (r request) decline(ctx context.Context) (discord.Response, error) {
	if r.Kind != discord.FormSubmit {
		_, err := r.queues.Undecided(ctx, r.Guild, r.subject())
		field := discord.Field{Name: reasonField, Label: msg.Label("Why? The sender can see this").In(r.Language)}
		return discord.Response{Form: &discord.Form{ID: r.Name, Title: msg.Label("Decline").In(r.Language), Fields: []discord.Field{field}}}, err
	}
	reason := words.Shorten(cmp.Or(r.line(reasonField), "-"), maxReason)
	entry, err := r.queues.Decline(ctx, r.Guild, r.subject(), reason)
	decision := msg.New("🚫 {member} declined {title}.", words.Member(r.User), queue.Title(entry.Title))
	return r.decided(entry, msg.Lines(decision, msg.Raw("> "+discord.Escape(reason)))), err
}

// submissions answers /sudoku-club submissions.
func (r request) submissions(ctx context.Context) (discord.Response, error) {
	sent, err := r.Store.SentPuzzles(ctx, r.Guild, r.User)
	if len(sent) == 0 {
		return r.say(msg.New("The moderators have no puzzle of yours. To send one, use `/sudoku-club submit`.")), err
	}
	var lines []msg.Text
	for _, p := range sent {
		line := msg.New("⏳ {title} is waiting for a moderator.", queue.Title(p.Title))
		if p.Accepted {
			line = msg.New("✅ {title} is in a queue.", queue.Title(p.Title))
		} else if p.Reason != "" {
			line = msg.New("🚫 {title} was declined: {reason}", queue.Title(p.Title), discord.Escape(p.Reason))
		}
		lines = append(lines, line)
	}
	return discord.Private(words.Fit(r.Language, lines, len(lines), discord.MaxContent)), nil
}

// decided puts the decision in place of the buttons, where all moderators see it.
func (r request) decided(entry store.QueueEntry, decision msg.Text) discord.Response {
	p, err := puzzle.FromRecord(entry.Puzzle)
	if err != nil {
		return r.replace(decision)
	}
	post := p.Post(r.Settings.Language(r.Guild), decision)
	post.Names = append(post.Names, r.User)
	return discord.Response{Post: post, Replace: true}
}
