package store

import (
	"context"
	"database/sql"
	"time"

	"sudokubot/bot/internal/discord"
)

// A Schedule opens contests from a channel's queue.
type Schedule struct {
	Guild   discord.ID
	Channel discord.ID

	Days   uint8  // a bit for each time.Weekday
	Minute int    // of the local day
	Zone   string // its IANA name

	Hours int // 0 runs each contest until the next opens
	Tries int
	Guard string
	Ping  discord.ID

	NextOpening time.Time
	Warned      bool // the log channel knows that this opening is late
}

const selectSchedules = `SELECT guild, channel, days, minute, zone, hours, tries, guard, ping, next_opening, warned FROM schedules `

func scheduleColumns(v *Schedule) []any {
	return []any{&v.Guild, &v.Channel, &v.Days, &v.Minute, &v.Zone, &v.Hours, &v.Tries, &v.Guard, &v.Ping, millis{&v.NextOpening}, &v.Warned}
}

// SetSchedule records a schedule, in place of any other of its channel.
func (s *Store) SetSchedule(ctx context.Context, v Schedule) error {
	return s.writeFor(ctx, v.Guild, func(tx *sql.Tx) error {
		return exec(ctx, tx, `
			INSERT OR REPLACE INTO schedules (guild, channel, days, minute, zone, hours, tries, guard, ping, next_opening, warned)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, scheduleColumns(&v)...)
	})
}

// DeleteSchedule drops a channel's schedule, and keeps its queue.
func (s *Store) DeleteSchedule(ctx context.Context, guild, channel discord.ID) error {
	return s.exec(ctx, `DELETE FROM schedules WHERE guild = ? AND channel = ?`, guild, channel)
}

// whereSameOpening matches a schedule unless a moderator has changed it since it was read.
const whereSameOpening = `WHERE guild = ? AND channel = ? AND next_opening = ?`

// SkipOpening moves a schedule on to its next opening.
func (s *Store) SkipOpening(ctx context.Context, v Schedule, next time.Time) error {
	return s.exec(ctx, `UPDATE schedules SET next_opening = ?, warned = 0 `+whereSameOpening,
		next.UnixMilli(), v.Guild, v.Channel, v.NextOpening.UnixMilli())
}

// MarkWarned sets [Schedule.Warned].
func (s *Store) MarkWarned(ctx context.Context, v Schedule) error {
	return s.exec(ctx, `UPDATE schedules SET warned = 1 `+whereSameOpening, v.Guild, v.Channel, v.NextOpening.UnixMilli())
}

// Schedule returns a channel's schedule, and whether it has one.
func (s *Store) Schedule(ctx context.Context, guild, channel discord.ID) (Schedule, bool, error) {
	return first(ctx, s.reader(), scheduleColumns, selectSchedules+`WHERE guild = ? AND channel = ?`, guild, channel)
}

// Schedules returns a server's schedules, the next to open first.
func (s *Store) Schedules(ctx context.Context, guild discord.ID) ([]Schedule, error) {
	return all(ctx, s.reader(), scheduleColumns, selectSchedules+`WHERE guild = ? ORDER BY next_opening, channel`, guild)
}

// DueSchedules returns the schedules of every server whose next opening has come.
func (s *Store) DueSchedules(ctx context.Context, now time.Time) ([]Schedule, error) {
	return all(ctx, s.reader(), scheduleColumns, selectSchedules+`WHERE next_opening <= ? ORDER BY next_opening`, now.UnixMilli())
}
