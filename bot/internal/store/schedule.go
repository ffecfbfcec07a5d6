package store

import (
	"context"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Schedule opens contests from a channel's queue.
type Schedule struct {
	Terms
	Guild   discord.ID
	Channel discord.ID

	Days   uint8  // a bit for each time.Weekday
	Minute int    // of the local day
	Zone   string // its IANA name

	Hours int // 0 runs each contest until the next opens

	NextOpening time.Time `db:"next_opening"`
	Warned      bool      // the log channel knows that this opening is late
}

// Place returns the channel of the schedule and its queue.
func (v Schedule) Place() discord.Place { return discord.Place{Guild: v.Guild, Channel: v.Channel} }

// SetSchedule records a schedule, in place of any other of its channel. If that
// one has the same days, time and zone, its next opening stays, overdue or not.
func (s *Store) SetSchedule(ctx context.Context, v Schedule) error {
	return s.write(ctx, func(t *tx) {
		old := get[Schedule](t, `SELECT * FROM schedules WHERE guild = ? AND channel = ?`, v.Guild, v.Channel)
		if old.Days == v.Days && old.Minute == v.Minute && old.Zone == v.Zone {
			v.NextOpening, v.Warned = old.NextOpening, old.Warned
		}
		t.exec(insertServer+`INSERT OR REPLACE INTO schedules`+values(fields(&v)), fields(&v))
	})
}

// DeleteSchedule drops a channel's schedule, and keeps its queue.
func (s *Store) DeleteSchedule(ctx context.Context, guild, channel discord.ID) error {
	return s.exec(ctx, `DELETE FROM schedules WHERE guild = ? AND channel = ?`, guild, channel)
}

// whereSameOpening matches a schedule unless a moderator has changed it since it was read.
const whereSameOpening = `WHERE guild = ? AND channel = ? AND next_opening = ?`

// MoveOpening gives a schedule another next opening.
func (s *Store) MoveOpening(ctx context.Context, v Schedule, next time.Time) error {
	return s.exec(ctx, `UPDATE schedules SET next_opening = ?, warned = 0 `+whereSameOpening, next, v.Guild, v.Channel, v.NextOpening)
}

// MarkWarned sets [Schedule.Warned].
func (s *Store) MarkWarned(ctx context.Context, v Schedule) error {
	return s.exec(ctx, `UPDATE schedules SET warned = 1 `+whereSameOpening, v.Guild, v.Channel, v.NextOpening)
}

// Schedule returns a channel's schedule, and whether it has one.
func (s *Store) Schedule(ctx context.Context, guild, channel discord.ID) (Schedule, bool, error) {
	return first[Schedule](ctx, s.reader(), `SELECT * FROM schedules WHERE guild = ? AND channel = ?`, guild, channel)
}

// Schedules returns a server's schedules, the next to open first.
func (s *Store) Schedules(ctx context.Context, guild discord.ID) ([]Schedule, error) {
	return all[Schedule](ctx, s.reader(), `SELECT * FROM schedules WHERE guild = ? ORDER BY next_opening, channel`, guild)
}

// DueSchedules returns the schedules of every server whose next opening has come.
func (s *Store) DueSchedules(ctx context.Context, now time.Time) ([]Schedule, error) {
	return all[Schedule](ctx, s.reader(), `SELECT * FROM schedules WHERE next_opening <= ? ORDER BY next_opening`, now)
}

// AllSchedules returns the schedules of every server.
func (s *Store) AllSchedules(ctx context.Context) ([]Schedule, error) {
	return all[Schedule](ctx, s.reader(), `SELECT * FROM schedules`)
}
