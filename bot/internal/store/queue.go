package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"sudokubot/bot/internal/discord"
)

// A QueueEntry is a puzzle that waits in a channel's queue or, with no channel,
// for a moderator to accept it into one.
type QueueEntry struct {
	Puzzle
	ID         int64
	Guild      discord.ID
	Channel    discord.ID
	Submission string     // names the command or button behind it, so that two presses add it once
	Message    discord.ID // in the log channel, if a member sent it to the moderators
	Rows       uint16     // as in [Contest]
	Targets    string     // as in [Contest]
	QueuedBy   discord.ID // the moderator; empty once they are forgotten
	At         time.Time
}

const (
	selectQueue = `SELECT ` + puzzleNames + `, id, guild, channel, submission, message, answer_rows, targets, queued_by, at FROM queue `
	inOrder     = `WHERE guild = ? AND channel = ? ORDER BY position`
	endOfQueue  = `(SELECT ifnull(max(position), 0) + 1 FROM queue WHERE guild = ? AND channel = ?)`
)

func queueColumns(e *QueueEntry) []any {
	return e.columns(&e.ID, &e.Guild, &e.Channel, &e.Submission, &e.Message, &e.Rows, &e.Targets, &e.QueuedBy, millis{&e.At})
}

// Enqueue adds entries of one server at the end of their queues, all or none, and
// returns the last one's id. It may fail with [ErrServerQuota] or [ErrMemberQuota].
func (s *Store) Enqueue(ctx context.Context, entries ...QueueEntry) (id int64, err error) {
	guild := entries[0].Guild
	err = s.writeFor(ctx, guild, func(tx *sql.Tx) error {
		for _, e := range entries {
			id = newID()
			if err := enqueue(ctx, tx, id, e); err != nil {
				return err
			}
		}
		return checkServerQuota(ctx, tx, guild)
	})
	return id, err
}

func enqueue(ctx context.Context, tx *sql.Tx, id int64, e QueueEntry) error {
	position, _, err := first(ctx, tx, only[int], `SELECT `+endOfQueue, e.Guild, e.Channel)
	if err == nil {
		err = insert(ctx, tx, `queue`, puzzleNames+`, id, guild, channel, submission, answer_rows, targets, queued_by, at, position`,
			e.columns(id, e.Guild, e.Channel, e.Submission, e.Rows, e.Targets, e.QueuedBy, millis{&e.At}, position))
	}
	switch {
	case err != nil:
		return err
	case e.Channel == "":
		return checkMemberQuota(ctx, tx, e.Author, e.At)
	}
	return savePicture(ctx, tx, e.Guild, e.Picture)
}

// MoveQueue puts all of one channel's queue at the end of another's.
func (s *Store) MoveQueue(ctx context.Context, from discord.ID, to discord.Place) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		end, _, err := first(ctx, tx, only[int], `SELECT `+endOfQueue, to.Guild, to.Channel)
		if err != nil {
			return err
		}
		return exec(ctx, tx, `UPDATE queue SET channel = ?, position = position + ? WHERE guild = ? AND channel = ? AND channel != ''`, to.Channel, end, to.Guild, from)
	})
}

// SetReviewMessage records [QueueEntry.Message].
func (s *Store) SetReviewMessage(ctx context.Context, id int64, message discord.ID) error {
	return s.exec(ctx, `UPDATE queue SET message = ? WHERE id = ?`, message, id)
}

// AcceptIntoQueue moves an entry that has no channel to the end of a channel's queue.
func (s *Store) AcceptIntoQueue(ctx context.Context, guild discord.ID, id int64, channel, moderator discord.ID) error {
	return s.exec(ctx, `UPDATE queue SET channel = ?, queued_by = ?, position = `+endOfQueue+` WHERE id = ? AND guild = ? AND channel = ''`,
		channel, moderator, guild, channel, id, guild)
}

// RemoveFromQueue drops an entry, if it is there.
func (s *Store) RemoveFromQueue(ctx context.Context, guild discord.ID, id int64) error {
	return s.exec(ctx, `DELETE FROM queue WHERE id = ? AND guild = ?`, id, guild)
}

// MoveInQueue moves an entry so many places towards the end of its queue, as far as that goes.
func (s *Store) MoveInQueue(ctx context.Context, e QueueEntry, places int) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		ids, err := all(ctx, tx, only[int64], `SELECT id FROM queue `+inOrder, e.Guild, e.Channel)
		from := slices.Index(ids, e.ID)
		if from < 0 {
			return err
		}
		to := max(0, min(from+places, len(ids)-1))
		for position, id := range slices.Insert(slices.Delete(ids, from, from+1), to, e.ID) {
			if err := exec(ctx, tx, `UPDATE queue SET position = ?1 WHERE id = ?2 AND position != ?1`, position+1, id); err != nil {
				return err
			}
		}
		return nil
	})
}

// A QueueItem is as much of an entry as a list shows.
type QueueItem struct {
	ID    int64
	Title string
}

// Queue lists a channel's queue in order.
func (s *Store) Queue(ctx context.Context, guild, channel discord.ID) ([]QueueItem, error) {
	into := func(i *QueueItem) []any { return []any{&i.ID, &i.Title} }
	return all(ctx, s.reader(), into, `SELECT id, title FROM queue `+inOrder, guild, channel)
}

// Queued returns one of a server's entries, and whether it has such a one.
func (s *Store) Queued(ctx context.Context, guild discord.ID, id int64) (QueueEntry, bool, error) {
	return first(ctx, s.reader(), queueColumns, selectQueue+`WHERE id = ? AND guild = ?`, id, guild)
}

// QueuedFrom returns the entry that came of a submission.
func (s *Store) QueuedFrom(ctx context.Context, guild discord.ID, submission string) (QueueEntry, bool, error) {
	return first(ctx, s.reader(), queueColumns, selectQueue+`WHERE guild = ? AND submission = ?`, guild, submission)
}

// QueuedLike returns an entry with a form from any of a server's queues.
func (s *Store) QueuedLike(ctx context.Context, guild discord.ID, form Canonical) (QueueEntry, bool, error) {
	return first(ctx, s.reader(), queueColumns, selectQueue+whereForm+`AND channel != '' LIMIT 1`, form.Version, guild, form.Text)
}

// QueueChannels returns a server's channels that have a schedule or a queue, those with a schedule first.
func (s *Store) QueueChannels(ctx context.Context, guild discord.ID) ([]discord.ID, error) {
	return all(ctx, s.reader(), only[discord.ID], `
		SELECT channel FROM (
			SELECT channel, 0 AS unscheduled FROM schedules WHERE guild = ?1
			UNION SELECT channel, 1 FROM queue WHERE guild = ?1 AND channel != ''
		) GROUP BY channel ORDER BY min(unscheduled), channel`, guild)
}

// CountUndecided counts the entries that a member has sent to a server's
// moderators since a time, and that still wait for them.
func (s *Store) CountUndecided(ctx context.Context, guild, author discord.ID, since time.Time) (int, error) {
	n, _, err := first(ctx, s.reader(), only[int], `
		SELECT count(*) FROM queue WHERE author = ? AND guild = ? AND channel = '' AND at > ?`, author, guild, since.UnixMilli())
	return n, err
}
