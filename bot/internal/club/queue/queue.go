// Package queue keeps each channel's queue of puzzles, takes members'
// submissions to the moderators, and opens contests from a queue on a schedule.
package queue

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/keylock"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// maxLength is a year of daily puzzles.
const maxLength = 366

// Config is what [Queues] work with.
type Config struct {
	Store     *store.Store
	Discord   *discord.Client
	Settings  *settings.Settings
	Publisher *publish.Publisher
	Contests  *contest.Contests
	Log       *slog.Logger
	Now       func() time.Time
}

// Queues are those of every channel. They are safe for concurrent use. An error
// that a member can put right is a [msg.Text].
type Queues struct {
	config  Config
	started time.Time
	reviews keylock.Locks // by server, so that a submission is sent and decided once
}

// New returns the queues.
func New(config Config) *Queues { return &Queues{config: config, started: config.Now()} }

// Home returns the channel whose queue is meant in a place. A forum has nowhere
// to type a command, so in its posts that is the forum.
func (q *Queues) Home(ctx context.Context, at discord.Place) (home discord.Place, isForum bool, err error) {
	if at.Parent == "" {
		return at, false, nil
	}
	kind, err := q.config.Discord.Kind(ctx, at.Parent)
	if kind.IsForum() {
		return discord.Place{Guild: at.Guild, Channel: at.Parent}, true, err
	}
	return at, false, err
}

// A Spec says what to queue.
type Spec struct {
	Puzzle  puzzle.Puzzle // with its solution
	Rows    puzzle.Rows
	Targets string
}

// Add puts puzzles at the end of a queue, all or none, and returns the position of the first, from 1.
func (q *Queues) Add(ctx context.Context, at discord.Place, moderator, request discord.ID, specs ...Spec) (position int, err error) {
	if position, err = q.nextPosition(ctx, at, len(specs)); err != nil {
		return 0, err
	}
	var entries []store.QueueEntry
	for i, spec := range specs {
		entries = append(entries, store.QueueEntry{
			Puzzle: spec.Puzzle.Record(), Guild: at.Guild, Channel: at.Channel, Submission: fmt.Sprint(request, ":", i),
			Rows: uint16(spec.Rows), Targets: spec.Targets, QueuedBy: moderator, At: q.config.Now()})
	}
	if _, err = q.config.Store.Enqueue(ctx, entries...); err == nil {
		q.config.Log.Info("club: puzzles queued", "guild", at.Guild, "channel", at.Channel, "count", len(entries))
	}
	return position, err
}

// Channels returns a server's channels that have a queue or a schedule: those that exist, and those that have been deleted.
func (q *Queues) Channels(ctx context.Context, guild discord.ID) (present, deleted []discord.ID, err error) {
	channels, err := q.config.Store.QueueChannels(ctx, guild)
	for _, channel := range channels {
		if q.config.Discord.IsGone(ctx, channel) {
			deleted = append(deleted, channel)
		} else {
			present = append(present, channel)
		}
	}
	return present, deleted, err
}

// Stranded counts the puzzles in the queues of a server's deleted channels.
func (q *Queues) Stranded(ctx context.Context, guild discord.ID) (count int, err error) {
	_, deleted, err := q.Channels(ctx, guild)
	for i := 0; i < len(deleted) && err == nil; i++ {
		var items []store.QueueItem
		items, err = q.config.Store.Queue(ctx, guild, deleted[i])
		count += len(items)
	}
	return count, err
}

// TakeStranded moves those puzzles to the end of a queue.
func (q *Queues) TakeStranded(ctx context.Context, into discord.Place) error {
	_, deleted, err := q.Channels(ctx, into.Guild)
	for i := 0; i < len(deleted) && err == nil; i++ {
		err = q.config.Store.MoveQueue(ctx, deleted[i], into)
	}
	return err
}

func (q *Queues) nextPosition(ctx context.Context, at discord.Place, added int) (int, error) {
	items, err := q.List(ctx, at)
	if len(items)+added > maxLength {
		return 0, msg.New("The queue of {channel} has no room for that: it holds up to {limit} puzzles.", words.Channel(at.Channel), maxLength)
	}
	return len(items) + 1, err
}

// Repeat warns that a puzzle is already in one of a server's queues. It is zero if it is not.
func (q *Queues) Repeat(ctx context.Context, guild discord.ID, p puzzle.Puzzle) (msg.Text, error) {
	entry, found, err := q.config.Store.QueuedLike(ctx, guild, p.Canonical())
	if !found {
		return msg.Text{}, err
	}
	return msg.New("The same puzzle is already in the queue of {channel}.", words.Channel(entry.Channel)), nil
}

// List returns a queue in order.
func (q *Queues) List(ctx context.Context, at discord.Place) ([]store.QueueItem, error) {
	return q.config.Store.Queue(ctx, at.Guild, at.Channel)
}

// Get returns an entry of a queue, and whether it is still there.
func (q *Queues) Get(ctx context.Context, at discord.Place, id int64) (store.QueueEntry, bool, error) {
	entry, found, err := q.config.Store.Queued(ctx, at.Guild, id)
	err = cmp.Or(err, q.config.Store.LoadPicture(ctx, at.Guild, &entry.Puzzle))
	return entry, found && entry.Channel == at.Channel && err == nil, err
}

// Move moves an entry so many places towards the end of its queue, as far as that goes.
func (q *Queues) Move(ctx context.Context, entry store.QueueEntry, places int) error {
	return q.config.Store.MoveInQueue(ctx, entry, places)
}

// ToFront is far enough for [Queues.Move] to put any entry first.
const ToFront = math.MinInt32

// Remove takes an entry out of its queue.
func (q *Queues) Remove(ctx context.Context, entry store.QueueEntry) error {
	err := q.config.Store.RemoveFromQueue(ctx, entry.Guild, entry.ID)
	if err == nil {
		q.config.Log.Info("club: puzzle removed from a queue", "guild", entry.Guild, "entry", entry.ID)
	}
	return err
}

// Title shows a queued puzzle's title, which may be empty.
func Title(title string) msg.Text {
	if title == "" {
		return msg.New("Untitled puzzle").Map(words.Bold)
	}
	return msg.Raw(words.Bold(title))
}
