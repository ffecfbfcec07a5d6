// Package queue keeps each channel's queue of puzzles, takes members'
// submissions to the moderators, and opens contests from a queue on a schedule.
package queue

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/keylock"
	"sudokubot/bot/internal/club/shared"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// maxLength is a year of daily puzzles.
const maxLength = 366

// Queues are those of every channel.
type Queues struct {
	shared.Services
	contests *contest.Contests
	started  time.Time
	reviews  keylock.Locks // by server, so that a submission is sent and decided once
}

// New returns the queues.
func New(s shared.Services, contests *contest.Contests) *Queues {
	return &Queues{Services: s, contests: contests, started: s.Now()}
}

// Home returns the channel whose queue is meant in a place. A forum has nowhere
// to type a command, so in its posts that is the forum.
func (q *Queues) Home(ctx context.Context, at discord.Place) (discord.Place, error) {
	if at.Parent == "" {
		return at, nil
	}
	kind, err := q.Discord.Kind(ctx, at.Parent)
	if kind.IsForum() {
		at = discord.Place{Guild: at.Guild, Channel: at.Parent}
	}
	return at, err
}

// Add puts puzzles at the end of a queue, all or none, and returns the position of the first, from 1.
func (q *Queues) Add(ctx context.Context, at discord.Place, request discord.ID, entries []store.QueueEntry) (position int, err error) {
	for i := range entries {
		e := &entries[i]
		e.Guild, e.Channel, e.Submission, e.At = at.Guild, at.Channel, fmt.Sprint(request, ":", i), q.Now()
	}
	if position, err = q.nextPosition(ctx, at, len(entries)); err == nil {
		_, err = q.Store.Enqueue(ctx, entries...)
	}
	return position, err
}

// channels returns a server's channels that have a queue or a schedule, and have been deleted or have not.
func (q *Queues) channels(ctx context.Context, guild discord.ID, deleted bool) ([]discord.ID, error) {
	channels, err := q.Store.QueueChannels(ctx, guild)
	return slices.DeleteFunc(channels, func(channel discord.ID) bool { return q.Discord.IsGone(ctx, channel) != deleted }), err
}

// Stranded counts the puzzles in the queues of a server's deleted channels.
func (q *Queues) Stranded(ctx context.Context, guild discord.ID) (count int, err error) {
	deleted, err := q.channels(ctx, guild, true)
	for _, channel := range deleted {
		items, listErr := q.Store.Queue(ctx, discord.Place{Guild: guild, Channel: channel})
		count, err = count+len(items), cmp.Or(err, listErr)
	}
	return count, err
}

// TakeStranded moves those puzzles to the end of a queue.
func (q *Queues) TakeStranded(ctx context.Context, into discord.Place) error {
	deleted, err := q.channels(ctx, into.Guild, true)
	for _, channel := range deleted {
		err = cmp.Or(err, q.Store.MoveQueue(ctx, channel, into))
	}
	return err
}

func (q *Queues) nextPosition(ctx context.Context, at discord.Place, added int) (int, error) {
	items, err := q.Store.Queue(ctx, at)
	if len(items)+added > maxLength {
		return 0, msg.New("The queue of {channel} has no room for that: it holds up to {limit} puzzles.", words.Channel(at.Channel), maxLength)
	}
	return len(items) + 1, err
}

// Title shows a queued puzzle's title, which may be empty.
func Title(title string) msg.Text {
	if title == "" {
		return msg.New("Untitled puzzle").Map(words.Bold)
	}
	return msg.Raw(words.Bold(title))
}
