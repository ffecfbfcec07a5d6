package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/scheduler"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// minRun is the least time that a late contest gets. It takes the place of any opening that is sooner.
const minRun = time.Hour

// A Schedule opens contests from a channel's queue.
type Schedule struct {
	Timetable
	contest.Terms
	Place       discord.Place
	Hours       int // how long each contest runs; 0 for until the next opens
	NextOpening time.Time
}

func scheduleOf(r store.Schedule) (Schedule, error) {
	zone, err := time.LoadLocation(r.Zone)
	return Schedule{
		Timetable: Timetable{Days(r.Days), r.Minute, zone},
		Terms:     contest.Terms{Tries: r.Tries, Guard: guard.Policy(r.Guard), Ping: r.Ping},
		Place:     discord.Place{Guild: r.Guild, Channel: r.Channel},
		Hours:     r.Hours, NextOpening: r.NextOpening,
	}, err
}

// Schedule returns a channel's schedule, and whether it has one.
func (q *Queues) Schedule(ctx context.Context, at discord.Place) (Schedule, bool, error) {
	record, found, err := q.config.Store.Schedule(ctx, at.Guild, at.Channel)
	if !found {
		return Schedule{}, false, err
	}
	s, err := scheduleOf(record)
	return s, err == nil, err
}

// Schedules returns a server's schedules, the next to open first.
func (q *Queues) Schedules(ctx context.Context, guild discord.ID) ([]Schedule, error) {
	records, err := q.config.Store.Schedules(ctx, guild)
	schedules := make([]Schedule, len(records))
	for i := 0; i < len(records) && err == nil; i++ {
		schedules[i], err = scheduleOf(records[i])
	}
	return schedules, err
}

// OpensAt returns a schedule's next opening, or the deadline of a live contest that it must wait for.
func (q *Queues) OpensAt(ctx context.Context, s Schedule) (time.Time, error) {
	latest, _, err := q.config.Store.LatestContest(ctx, s.Place.Guild, s.Place.Channel)
	if latest.RunsAt(s.NextOpening) {
		return latest.Deadline, err
	}
	return s.NextOpening, err
}

// SetSchedule replaces a channel's schedule, and returns it with its next opening.
func (q *Queues) SetSchedule(ctx context.Context, s Schedule) (Schedule, error) {
	s.NextOpening = s.After(q.config.Now())
	err := q.config.Store.SetSchedule(ctx, store.Schedule{
		Guild: s.Place.Guild, Channel: s.Place.Channel, Days: uint8(s.Days), Minute: s.Minute, Zone: s.Zone.String(),
		Hours: s.Hours, Tries: s.Tries, Guard: string(s.Guard), Ping: s.Ping, NextOpening: s.NextOpening})
	if err == nil {
		q.config.Log.Info("club: schedule set", "guild", s.Place.Guild, "channel", s.Place.Channel, "next", s.NextOpening)
	}
	return s, err
}

// StopSchedule ends a channel's schedule. Its queue and its live contest stay.
func (q *Queues) StopSchedule(ctx context.Context, at discord.Place) error {
	err := q.config.Store.DeleteSchedule(ctx, at.Guild, at.Channel)
	if err == nil {
		q.config.Log.Info("club: schedule stopped", "guild", at.Guild, "channel", at.Channel)
	}
	return err
}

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
		return q.config.Store.SkipOpening(ctx, record, next)
	}
	entry, found, err := q.Get(ctx, s.Place, items[0].ID)
	if !found {
		return err // if it has just been removed, the next tick takes another
	}
	spec, err := s.spec(entry, kind.IsForum(), q.config.Now())
	if err == nil {
		_, err = q.config.Contests.Open(ctx, spec)
	}
	return err
}

func (s Schedule) spec(entry store.QueueEntry, inForum bool, now time.Time) (contest.Spec, error) {
	p, err := puzzle.FromRecord(entry.Puzzle)
	p.Title = cmp.Or(p.Title, now.In(s.Zone).Format(time.DateOnly))
	next := s.After(now.Add(minRun))
	deadline := next
	// Only a forum has room for two contests at once.
	if end := now.Add(time.Duration(s.Hours) * time.Hour); s.Hours > 0 && (inForum || end.Before(next)) {
		deadline = end
	}
	return contest.Spec{
		Terms: s.Terms, Place: s.Place, InForum: inForum, Puzzle: p, Rows: puzzle.Rows(entry.Rows), Deadline: deadline,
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
