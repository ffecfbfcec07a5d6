package queue

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// The ids of the buttons under a submission in the log channel. They live on
// in old messages, so they never change.
const (
	AcceptID  = "club:accept"  // then a colon, the entry, a colon and the channel
	DeclineID = "club:decline" // then a colon and the entry
)

const (
	// One member can have so many undecided submissions from so long a time.
	maxUndecided  = 5
	undecidedSpan = 7 * 24 * time.Hour

	maxOfferedQueues = 9
)

// Submit shows a member's solved puzzle in the log channel, with buttons to accept or decline it. at is the
// queue to offer if the server has none, and earlier says where it has had the puzzle before.
func (q *Queues) Submit(ctx context.Context, s archive.Submission, at discord.Place, earlier msg.Text) error {
	logChannel := q.Settings.LogChannel(at.Guild)
	if logChannel == "" {
		return msg.New("I have no channel in which to reach the moderators. Ask a moderator to use `/sudoku-mod log`, then press the button again.")
	}
	return q.reviews.Do(ctx, at.Guild, func() error {
		entry, err := q.entryFor(ctx, at.Guild, s)
		if err != nil || entry.Message != "" || entry.Channel != "" {
			return err
		}
		post, err := q.reviewPost(ctx, entry, at.Channel, earlier)
		if err != nil {
			return err
		}
		message, err := q.Discord.Send(ctx, logChannel, fmt.Sprint("review:", entry.ID), post)
		if err != nil {
			q.Log.Warn("club: cannot send a submission to the log channel", "guild", at.Guild, "error", err)
			return msg.New("I could not reach the moderators. Press the button again later, or tell one of them.")
		}
		q.Log.Info("club: puzzle sent to the moderators", "guild", at.Guild, "entry", entry.ID)
		return q.Store.SetReviewMessage(ctx, entry.ID, message)
	})
}

// entryFor returns a submission's entry, which it makes at the first press.
func (q *Queues) entryFor(ctx context.Context, guild discord.ID, s archive.Submission) (store.QueueEntry, error) {
	entry, found, err := q.Store.QueuedFrom(ctx, guild, s.ID)
	if found || err != nil {
		return entry, err
	}
	if waiting, err := q.Store.CountUndecided(ctx, guild, s.Author, q.Now().Add(-undecidedSpan)); err != nil {
		return entry, err
	} else if waiting >= maxUndecided {
		return entry, msg.New("Several of your puzzles are already waiting for the moderators. Please send this one when they have looked at those.")
	}
	entry = store.QueueEntry{Puzzle: s.Record(), Guild: guild, Submission: s.ID, At: q.Now()}
	entry.ID, err = q.Store.Enqueue(ctx, entry)
	return entry, err
}

// reviewPost offers an entry to the server's queues, or if it has none to that of a channel, which may be "".
func (q *Queues) reviewPost(ctx context.Context, entry store.QueueEntry, fallback discord.ID, earlier msg.Text) (discord.Post, error) {
	p, puzzleErr := puzzle.FromRecord(entry.Puzzle)
	channels, err := q.channels(ctx, entry.Guild, false)
	if len(channels) == 0 && fallback == "" {
		return discord.Post{}, cmp.Or[error](err, msg.New("That channel has been deleted. Give another channel a queue or a schedule, then press the button again."))
	} else if len(channels) == 0 {
		channels = []discord.ID{fallback}
	}
	channels = channels[:min(len(channels), maxOfferedQueues)]

	lang := q.Settings.Language(entry.Guild)
	var offers []msg.Text
	var buttons []discord.Button
	for i, channel := range channels {
		// A button cannot show a channel's name, so several queues are told apart by number.
		label, offer := msg.Label("Accept"), msg.Raw(words.Channel(channel))
		if len(channels) > 1 {
			label, offer = msg.Label("Accept into {number}", i+1), msg.Raw(fmt.Sprintf("(%d) %s", i+1, words.Channel(channel)))
		}
		offers = append(offers, offer)
		buttons = append(buttons, discord.Button{ID: fmt.Sprintf("%s:%d:%s", AcceptID, entry.ID, channel), Label: label.In(lang), Style: discord.Primary})
	}
	post := p.Post(lang,
		msg.New("📬 A puzzle for the queue: {title}", Title(p.Title)),
		earlier,
		msg.New("Queues that can take it: {channels}", msg.Join(" ", offers...)))
	post.Buttons = append(buttons, discord.Button{ID: fmt.Sprintf("%s:%d", DeclineID, entry.ID), Label: msg.Label("Decline").In(lang)})
	return post, cmp.Or(err, puzzleErr)
}

// Accept moves a submission to the end of a channel's queue, and returns it.
func (q *Queues) Accept(ctx context.Context, into discord.Place, id int64, moderator discord.ID) (store.QueueEntry, error) {
	return q.decide(ctx, into.Guild, id, func() error {
		if _, err := q.nextPosition(ctx, into, 1); err != nil {
			return err
		}
		return q.Store.AcceptIntoQueue(ctx, into, id, moderator)
	})
}

// OfferAgain returns a submission's post with the queues that there are now.
func (q *Queues) OfferAgain(ctx context.Context, guild discord.ID, id int64) (discord.Post, error) {
	entry, err := q.Undecided(ctx, guild, id)
	if err != nil {
		return discord.Post{}, err
	}
	return q.reviewPost(ctx, entry, "", msg.Text{})
}

// Decline drops a submission, and returns it. Its author can see the reason.
func (q *Queues) Decline(ctx context.Context, guild discord.ID, id int64, reason string) (store.QueueEntry, error) {
	return q.decide(ctx, guild, id, func() error { return q.Store.Decline(ctx, id, reason, q.Now()) })
}

// Undecided returns a submission that waits for a moderator.
func (q *Queues) Undecided(ctx context.Context, guild discord.ID, id int64) (store.QueueEntry, error) {
	entry, found, err := q.Store.Queued(ctx, guild, id)
	if err == nil && (!found || entry.Channel != "") {
		err = msg.New("That puzzle is no longer waiting. A moderator has decided on it, or it is more than a year old.")
	}
	return entry, err
}

func (q *Queues) decide(ctx context.Context, guild discord.ID, id int64, change func() error) (entry store.QueueEntry, err error) {
	err = q.reviews.Do(ctx, guild, func() (err error) {
		if entry, err = q.Undecided(ctx, guild, id); err != nil {
			return err
		}
		return change()
	})
	return entry, err
}
