package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/scheduler"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Due lists a task for each schedule whose next opening has come.
func (q *Queues) Due(ctx context.Context) ([]scheduler.Task, error) {
	due, err := q.config.Store.DueSchedules(ctx, q.config.Now())
	var tasks []scheduler.Task
	for _, record := range due {
		if at := (discord.Place{Guild: record.Guild, Channel: record.Channel}); !q.config.Settings.IsAbsent(at.Guild) {
			tasks = append(tasks, scheduler.Task{
				Name: fmt.Sprintf("open a contest in channel %s of server %s", at.Channel, at.Guild),
				Do:   func(ctx context.Context) error { return q.openIfDue(ctx, at) },
			})
		}
	}
	return tasks, err
}

// errChannelBusy makes the scheduler pause before it looks again.
var errChannelBusy = errors.New("another contest is live in the channel")

// openIfDue opens the first puzzle of a queue. An opening that fails stays due,
// so it happens late. However many were missed, the next lies in the future.
func (q *Queues) openIfDue(ctx context.Context, at discord.Place) error {
	// This finishes an opening that a crash interrupted, so the schedule must be read after it.
	live, busy, err := q.config.Contests.LiveIn(ctx, at)
	record, found, readErr := q.config.Store.Schedule(ctx, at.Guild, at.Channel)
	if !found || record.NextOpening.After(q.config.Now()) {
		return readErr
	}
	if now := q.config.Now(); busy && live.QueueEntry != 0 && live.Request.Time().After(now) { // it opened while the clock ran ahead
		_, _, err := q.config.Contests.Close(ctx, at, discord.IDAt(now), now)
		return err
	}
	if busy {
		q.warnOnce(ctx, record, msg.New("The next puzzle in {channel} is waiting until {title} has closed: {link}",
			words.Channel(at.Channel), contest.Title(live), contest.Link(live)))
		return errChannelBusy
	}
	if err == nil {
		err = q.openFirst(ctx, record)
	}
	switch {
	case err == nil || errors.Is(err, context.Canceled):
	case errors.Is(err, discord.ErrGone):
		q.warn(ctx, record, "gone", msg.New("The channel {channel} is gone, so I have turned its schedule off.", words.Channel(at.Channel)))
		return q.StopSchedule(ctx, at)
	default:
		q.warnOnce(ctx, record, msg.New("I could not open the next puzzle in {channel}. I will keep trying.", words.Channel(at.Channel)),
			q.config.Publisher.Lacks(at, publish.ToPost))
	}
	return err
}

func (q *Queues) openFirst(ctx context.Context, record store.Schedule) error {
	s, err := scheduleOf(record)
	if err != nil {
		return err
	}
	kind, err := q.config.Discord.Kind(ctx, s.Place.Channel)
	if err != nil {
		return err
	}
	items, err := q.List(ctx, s.Place)
	if err != nil {
		return err
	}
	if len(items) == 0 {
		next := s.After(q.config.Now())
		q.warn(ctx, record, "empty", msg.New("Nothing opened in {channel}, because its queue is empty. Add a puzzle with `/sudoku-mod queue` before {when}.",
			words.Channel(record.Channel), words.When(next)))
		return q.config.Store.MoveOpening(ctx, record, next)
	}
	// An opening that was due before this run may have happened after a backup that is now restored.
	if s.NextOpening.Before(q.started) {
		run, found, err := q.config.Contests.FindEarlierRun(ctx, s.Place, s.NextOpening.Add(-time.Minute), items, s.titleAt)
		switch {
		case err != nil:
			return err
		case found && run.IsLive:
			return q.open(ctx, s, kind, run.Entry, run.ID.Time(), run.OwnPost)
		case found:
			return q.dropEarlierRun(ctx, record, s, run)
		}
	}
	return q.open(ctx, s, kind, items[0].ID, q.config.Now(), discord.OwnPost{})
}

// dropEarlierRun takes a puzzle that has already run out of its queue.
func (q *Queues) dropEarlierRun(ctx context.Context, record store.Schedule, s Schedule, run contest.EarlierRun) error {
	q.config.Log.Info("club: a queued puzzle has already run", "guild", record.Guild, "entry", run.Entry)
	if err := q.config.Store.RemoveFromQueue(ctx, record.Guild, run.Entry); err != nil || run.IsResults {
		return err
	}
	return q.config.Store.MoveOpening(ctx, record, s.After(run.ID.Time().Add(minRun)))
}

// open opens a queue's entry as of a time. announced is zero unless it has been announced already.
func (q *Queues) open(ctx context.Context, s Schedule, kind discord.ChannelKind, id int64, at time.Time, announced discord.OwnPost) error {
	entry, found, err := q.Get(ctx, s.Place, id)
	if !found {
		return err // if it has just been removed, the next tick takes another
	}
	spec, err := s.spec(entry, kind.IsForum(), at)
	if spec.Announced = announced; err == nil {
		_, err = q.config.Contests.Open(ctx, spec)
	}
	return err
}

// titleAt returns the title of a puzzle that opens at a time. One with none runs under its date.
func (s Schedule) titleAt(title string, t time.Time) string {
	return cmp.Or(title, t.In(s.Zone).Format(time.DateOnly))
}

func (s Schedule) spec(entry store.QueueEntry, inForum bool, now time.Time) (contest.Spec, error) {
	p, err := puzzle.FromRecord(entry.Puzzle)
	p.Title = s.titleAt(p.Title, now)
	next := s.After(now.Add(minRun))
	deadline := next
	// Only a forum has room for two contests at once.
	if end := now.Add(time.Duration(s.Hours) * time.Hour); s.Hours > 0 && (inForum || end.Before(next)) {
		deadline = end
	}
	return contest.Spec{
		Terms: s.Terms, Place: s.Place, InForum: inForum, Puzzle: p, Rows: puzzle.Rows(entry.Rows), Targets: entry.Targets, Deadline: deadline,
		Organiser: entry.QueuedBy, QueueEntry: entry.ID, NextOpening: next,
		Request: discord.IDAt(now.Add(-time.Minute)), // the bot's clock may be ahead of Discord's
	}, err
}

// warnOnce tells the log channel why an opening is late, unless it has been told.
func (q *Queues) warnOnce(ctx context.Context, record store.Schedule, sentences ...msg.Text) {
	if !record.Warned && q.warn(ctx, record, "late", sentences...) {
		_ = q.config.Store.MarkWarned(ctx, record) // at worst, the warning comes again
	}
}

func (q *Queues) warn(ctx context.Context, record store.Schedule, kind string, sentences ...msg.Text) (sent bool) {
	key := fmt.Sprintf("%s:%s:%d", kind, record.Channel, record.NextOpening.Unix())
	return q.config.Publisher.Log(ctx, record.Guild, key, words.Warning(sentences...)).IsZero()
}
