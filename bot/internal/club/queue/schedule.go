package queue

import (
	"cmp"
	"context"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
)

// minRun is the least time that a late contest gets. It takes the place of any opening that is sooner.
const minRun = time.Hour

// A Schedule opens contests from a channel's queue.
type Schedule struct {
	Timetable
	store.Terms
	Place       discord.Place
	Hours       int // how long each contest runs; 0 for until the next opens
	NextOpening time.Time
	IsLate      bool // that opening has been tried, and has failed
}

func scheduleOf(r store.Schedule) (Schedule, error) {
	zone, err := time.LoadLocation(r.Zone)
	return Schedule{
		Timetable: Timetable{Days(r.Days), r.Minute, zone},
		Terms:     r.Terms,
		Place:     discord.Place{Guild: r.Guild, Channel: r.Channel},
		Hours:     r.Hours, NextOpening: r.NextOpening, IsLate: r.Warned,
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

// SetSchedule replaces a channel's schedule. An opening that is overdue stays so, unless the timetable has changed.
func (q *Queues) SetSchedule(ctx context.Context, s Schedule) error {
	s.NextOpening = s.After(q.config.Now())
	err := q.config.Store.SetSchedule(ctx, store.Schedule{
		Guild: s.Place.Guild, Channel: s.Place.Channel, Days: uint8(s.Days), Minute: s.Minute, Zone: s.Zone.String(),
		Hours: s.Hours, Terms: s.Terms, NextOpening: s.NextOpening})
	if err == nil {
		q.config.Log.Info("club: schedule set", "guild", s.Place.Guild, "channel", s.Place.Channel)
	}
	return err
}

// Rewind brings back the openings that were set while the clock ran ahead.
func (q *Queues) Rewind(ctx context.Context) error {
	records, err := q.config.Store.AllSchedules(ctx)
	now := q.config.Now()
	for _, record := range records {
		if s, zoneErr := scheduleOf(record); zoneErr == nil && s.NextOpening.After(s.After(now.Add(minRun))) {
			err = cmp.Or(err, q.config.Store.MoveOpening(ctx, record, s.After(now)))
		}
	}
	return err
}

// StopSchedule ends a channel's schedule. Its queue and its live contest stay.
func (q *Queues) StopSchedule(ctx context.Context, at discord.Place) error {
	err := q.config.Store.DeleteSchedule(ctx, at.Guild, at.Channel)
	if err == nil {
		q.config.Log.Info("club: schedule stopped", "guild", at.Guild, "channel", at.Channel)
	}
	return err
}
