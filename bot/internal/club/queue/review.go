package queue

import (
	"cmp"
	"context"
	"fmt"
	"time"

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

// A Submission is a member's puzzle on its way to the moderators.
type Submission struct {
	ID      string        // the same for every press of its button
	Puzzle  puzzle.Puzzle // with its solution and its author
	Place   discord.Place // whose queue is offered if the server has none
	Earlier msg.Text      // where the server has had it before
}

// Submit shows a puzzle in the log channel, with buttons to accept or decline it.
func (q *Queues) Submit(ctx context.Context, s Submission) error {
	guild := s.Place.Guild
	logChannel := q.Settings.LogChannel(guild)
	if logChannel == "" {
		return msg.New("I have no channel in which to reach the moderators. Ask a moderator to use `/sudoku-mod log`, then press the button again.")
	}
	return q.reviews.Do(ctx, guild, func() error {
		entry, err := q.entryFor(ctx, s)
		if err != nil || entry.Message != "" || entry.Channel != "" {
			return err
		}
		post, err := q.reviewPost(ctx, s, entry.ID)
		if err != nil {
			return err
		}
		message, err := q.Discord.Send(ctx, logChannel, fmt.Sprint("review:", entry.ID), post)
		if err != nil {
			q.Log.Warn("club: cannot send a submission to the log channel", "guild", guild, "error", err)
			return msg.New("I could not reach the moderators. Press the button again later, or tell one of them.")
		}
		q.Log.Info("club: puzzle sent to the moderators", "guild", guild, "entry", entry.ID)
		return q.Store.SetReviewMessage(ctx, entry.ID, message)
	})
}

// entryFor returns a submission's entry, which it makes at the first press.
func (q *Queues) entryFor(ctx context.Context, s Submission) (store.QueueEntry, error) {
	guild, now := s.Place.Guild, q.Now()
	entry, found, err := q.Store.QueuedFrom(ctx, guild, s.ID)
	if found || err != nil {
		return entry, err
	}
	if waiting, err := q.Store.CountUndecided(ctx, guild, s.Puzzle.Author, now.Add(-undecidedSpan)); err != nil {
		return entry, err
	} else if waiting >= maxUndecided {
		return entry, msg.New("Several of your puzzles are already waiting for the moderators. Please send this one when they have looked at those.")
	}
	entry = store.QueueEntry{Puzzle: s.Puzzle.Record(), Guild: guild, Submission: s.ID, At: now}
	entry.ID, err = q.Store.Enqueue(ctx, entry)
	return entry, err
}

func (q *Queues) reviewPost(ctx context.Context, s Submission, entry int64) (discord.Post, error) {
	channels, err := q.channels(ctx, s.Place.Guild, false)
	if len(channels) == 0 && s.Place.Channel == "" {
		return discord.Post{}, cmp.Or[error](err, msg.New("That channel has been deleted. Give another channel a queue or a schedule, then press the button again."))
	} else if len(channels) == 0 {
		channels = []discord.ID{s.Place.Channel}
	}
	channels = channels[:min(len(channels), maxOfferedQueues)]

	lang := q.Settings.Language(s.Place.Guild)
	var offers []msg.Text
	var buttons []discord.Button
	for i, channel := range channels {
		// A button cannot show a channel's name, so several queues are told apart by number.
		label, offer := msg.Label("Accept"), msg.Raw(words.Channel(channel))
		if len(channels) > 1 {
			label, offer = msg.Label("Accept into {number}", i+1), msg.Raw(fmt.Sprintf("(%d) %s", i+1, words.Channel(channel)))
		}
		offers = append(offers, offer)
		buttons = append(buttons, discord.Button{ID: fmt.Sprintf("%s:%d:%s", AcceptID, entry, channel), Label: label.In(lang), Style: discord.Primary})
	}
	post := s.Puzzle.Post(lang,
		msg.New("📬 A puzzle for the queue: {title}", Title(s.Puzzle.Title)),
		s.Earlier,
		msg.New("Queues that can take it: {channels}", msg.Join(" ", offers...)))
	post.Buttons = append(buttons, discord.Button{ID: fmt.Sprintf("%s:%d", DeclineID, entry), Label: msg.Label("Decline").In(lang)})
	return post, err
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
	p, puzzleErr := puzzle.FromRecord(entry.Puzzle)
	if err := cmp.Or(err, puzzleErr); err != nil {
		return discord.Post{}, err
	}
	return q.reviewPost(ctx, Submission{Puzzle: p, Place: discord.Place{Guild: guild}}, id)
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
