package club

import (
	"cmp"
	"context"
	"strings"

	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// sendToModerators answers the button of that name.
func (h queueHandlers) sendToModerators(ctx context.Context, r request) (discord.Response, error) {
	submission, err := h.archive.Unpack(ctx, r.argument, r.User)
	if err != nil {
		return discord.Response{}, err
	}
	if h.archive.IsSecret(ctx, r.Place, r.User, submission.Puzzle) {
		return discord.Response{}, puzzle.InContest()
	}
	s := queue.Submission{ID: submission.ID}
	if s.Puzzle, err = h.checker.Solve(ctx, submission.Puzzle); err != nil {
		return discord.Response{}, err
	}
	if s.Earlier, err = h.archive.Earlier(ctx, r.Guild, s.Puzzle); err != nil {
		return discord.Response{}, err
	}
	if s.Place, _, err = h.queues.Home(ctx, r.Place); err != nil {
		return discord.Response{}, err
	}
	return r.replace(msg.New("✅ I sent your puzzle to the moderators. If they use it in a contest, it will carry your name."),
		msg.New("To see what they decide, use `/sudoku-club submissions`.")), h.queues.Submit(ctx, s)
}

// accept answers the Accept button in the log channel.
func (h queueHandlers) accept(ctx context.Context, r request) (discord.Response, error) {
	id, channel, _ := strings.Cut(r.argument, ":")
	if h.discord.IsGone(ctx, discord.ID(channel)) {
		post, err := h.queues.OfferAgain(ctx, r.Guild, parseID(id))
		return discord.Response{Post: post, Replace: true}, err
	}
	entry, err := h.queues.Accept(ctx, discord.Place{Guild: r.Guild, Channel: discord.ID(channel)}, parseID(id), r.User)
	return h.decided(r, entry, msg.New("✅ {member} accepted {title} into the queue of {channel}.",
		words.Member(r.User), queue.Title(entry.Title), words.Channel(discord.ID(channel)))), err
}

const (
	reasonField = "reason"
	maxReason   = 300
)

// decline answers the Decline button in the log channel, and the form that it opens.
func (h queueHandlers) decline(ctx context.Context, r request) (discord.Response, error) {
	if r.Kind != discord.FormSubmit {
		_, err := h.queues.Undecided(ctx, r.Guild, parseID(r.argument))
		field := discord.Field{Name: reasonField, Label: msg.Label("Why? The sender can see this").In(r.Language)}
		return discord.Response{Form: &discord.Form{ID: r.Name, Title: msg.Label("Decline").In(r.Language), Fields: []discord.Field{field}}}, err
	}
	reason := words.Shorten(cmp.Or(puzzle.CleanTitle(r.text(reasonField)), "-"), maxReason)
	entry, err := h.queues.Decline(ctx, r.Guild, parseID(r.argument), reason)
	decision := msg.New("🚫 {member} declined {title}.", words.Member(r.User), queue.Title(entry.Title))
	return h.decided(r, entry, msg.Lines(decision, msg.Raw("> "+discord.Escape(reason)))), err
}

// submissions answers /sudoku-club submissions.
func (h queueHandlers) submissions(ctx context.Context, r request) (discord.Response, error) {
	sent, err := h.store.SentPuzzles(ctx, r.Guild, r.User)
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
func (h queueHandlers) decided(r request, entry store.QueueEntry, decision msg.Text) discord.Response {
	p, err := puzzle.FromRecord(entry.Puzzle)
	if err != nil {
		return r.replace(decision)
	}
	post := p.Post(h.settings.Language(r.Guild), decision)
	post.Names = append(post.Names, r.User)
	return discord.Response{Post: post, Replace: true}
}
