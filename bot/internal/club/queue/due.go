package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/scheduler"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// Due lists a task for each schedule whose next opening has come.
func (q *Queues) Due(ctx context.Context) ([]scheduler.Task, error) {
	due, err := q.Store.DueSchedules(ctx, q.Now())
	var tasks []scheduler.Task
	for _, record := range due {
		if at := record.Place(); !q.Settings.IsAbsent(at.Guild) {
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
	live, busy, err := q.contests.LiveIn(ctx, at)
	record, found, readErr := q.Store.Schedule(ctx, at.Guild, at.Channel)
	if !found || record.NextOpening.After(q.Now()) {
		return readErr
	}
	if now := q.Now(); busy && live.QueueEntry != 0 && live.Request.Time().After(now) { // it opened while the clock ran ahead
		_, err := q.contests.Close(ctx, &live, discord.IDAt(now), now)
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
		return q.Store.DeleteSchedule(ctx, at.Guild, at.Channel)
	default:
		q.warnOnce(ctx, record, msg.New("I could not open the next puzzle in {channel}. I will keep trying.", words.Channel(at.Channel)),
			q.Publisher.Lacks(at, publish.ToPost))
	}
	return err
}

// minRun is the least time that a late contest gets. It takes the place of any opening that is sooner.
const minRun = time.Hour

func (q *Queues) openFirst(ctx context.Context, s store.Schedule) error {
	timetable, zoneErr := TimetableOf(s)
	kind, kindErr := q.Discord.Kind(ctx, s.Channel)
	items, listErr := q.Store.Queue(ctx, s.Place())
	if err := cmp.Or(zoneErr, kindErr, listErr); err != nil {
		return err
	}
	if len(items) == 0 {
		next := timetable.After(q.Now())
		q.warn(ctx, s, "empty", msg.New("Nothing opened in {channel}, because its queue is empty. Add a puzzle with `/sudoku-mod queue` before {when}.",
			words.Channel(s.Channel), words.When(next)))
		return q.Store.MoveOpening(ctx, s, next)
	}

	id, at, announced := items[0].ID, q.Now(), discord.Message{}
	// An opening that was due before this run may have happened after a backup that is now restored.
	if s.NextOpening.Before(q.started) {
		switch run, found, err := q.contests.FindEarlierRun(ctx, s.Place(), s.NextOpening.Add(-time.Minute), items, timetable.titleAt); {
		case err != nil:
			return err
		case found && run.IsLive:
			id, at, announced = run.Entry, run.ID.Time(), run.Message
		case found:
			q.Log.Info("club: a queued puzzle has already run", "guild", s.Guild, "entry", run.Entry)
			if err := q.Store.RemoveFromQueue(ctx, s.Guild, run.Entry); err != nil || run.IsResults {
				return err
			}
			return q.Store.MoveOpening(ctx, s, timetable.After(run.ID.Time().Add(minRun)))
		}
	}
	entry, found, err := q.Store.Queued(ctx, s.Guild, id)
	if found { // if it has just been removed, the next tick takes another
		spec := timetable.spec(s, entry, kind.IsForum(), at)
		spec.Announced = announced
		_, err = q.contests.Open(ctx, spec)
	}
	return err
}

// titleAt returns the title of a puzzle that opens at a time. One with none runs under its date.
func (tt Timetable) titleAt(title string, t time.Time) string {
	return cmp.Or(title, t.In(tt.Zone).Format(time.DateOnly))
}

// spec returns the contest of an entry that opens at a time.
func (tt Timetable) spec(s store.Schedule, entry store.QueueEntry, inForum bool, at time.Time) contest.Spec {
	entry.Title = tt.titleAt(entry.Title, at)
	next := tt.After(at.Add(minRun))
	deadline := next
	// Only a forum has room for two contests at once.
	if end := at.Add(time.Duration(s.Hours) * time.Hour); s.Hours > 0 && (inForum || end.Before(next)) {
		deadline = end
	}
	return contest.Spec{
		Terms: s.Terms, Place: s.Place(), InForum: inForum, Deadline: deadline, Entry: entry, NextOpening: next,
		Request: discord.IDAt(at.Add(-time.Minute)), // the bot's clock may be ahead of Discord's
	}
}

// Rewind brings back the openings that were set while the clock ran ahead.
func (q *Queues) Rewind(ctx context.Context) error {
	schedules, err := q.Store.AllSchedules(ctx)
	now := q.Now()
	for _, s := range schedules {
		if timetable, zoneErr := TimetableOf(s); zoneErr == nil && s.NextOpening.After(timetable.After(now.Add(minRun))) {
			err = cmp.Or(err, q.Store.MoveOpening(ctx, s, timetable.After(now)))
		}
	}
	return err
}

// warnOnce tells the log channel why an opening is late, unless it has been told.
func (q *Queues) warnOnce(ctx context.Context, record store.Schedule, sentences ...msg.Text) {
	if !record.Warned && q.warn(ctx, record, "late", sentences...) {
		_ = q.Store.MarkWarned(ctx, record) // at worst, the warning comes again
	}
}

func (q *Queues) warn(ctx context.Context, record store.Schedule, kind string, sentences ...msg.Text) (sent bool) {
	key := fmt.Sprintf("%s:%s:%d", kind, record.Channel, record.NextOpening.Unix())
	return q.Publisher.Log(ctx, record.Guild, key, words.Warning(sentences...)).IsZero()
}
