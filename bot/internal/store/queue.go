package store

import (
	"context"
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
	Rows       uint16     `db:"answer_rows"` // as in [Contest]
	Targets    string     // as in [Contest]
	QueuedBy   discord.ID `db:"queued_by"` // the moderator; empty once they are forgotten
	At         time.Time
}

const (
	inOrder    = `WHERE guild = ? AND channel = ? ORDER BY position`
	endOfQueue = `(SELECT ifnull(max(position), 0) + 1 FROM queue WHERE guild = :guild AND channel = :channel)`
)

// Enqueue adds entries of one server at the end of their queues, all or none, and
// returns the last one's id. It may fail with [ErrServerQuota] or [ErrMemberQuota].
func (s *Store) Enqueue(ctx context.Context, entries ...QueueEntry) (id int64, err error) {
	err = s.write(ctx, func(t *tx) {
		for _, e := range entries {
			id = newID()
			row := fields(&e)
			row["id"], row["position"] = id, get[int](t, `SELECT `+endOfQueue, row)
			t.exec(insertServer+`INSERT INTO queue`+values(row), row)
			if savePicture(t, e.Guild, e.Picture); e.Channel == "" {
				checkMemberQuota(t, e.Author, e.At)
			}
		}
		checkServerQuota(t, entries[0].Guild)
	})
	return id, err
}

// MoveQueue puts all of one channel's queue at the end of another's.
func (s *Store) MoveQueue(ctx context.Context, from discord.ID, to discord.Place) error {
	return s.write(ctx, func(t *tx) {
		t.exec(`UPDATE queue SET channel = ?, position = position + ? WHERE guild = ? AND channel = ? AND channel != ''`,
			to.Channel, get[int](t, `SELECT `+endOfQueue, fields(&to)), to.Guild, from)
	})
}

// SetReviewMessage records [QueueEntry.Message].
func (s *Store) SetReviewMessage(ctx context.Context, id int64, message discord.ID) error {
	return s.exec(ctx, `UPDATE queue SET message = ? WHERE id = ?`, message, id)
}

// AcceptIntoQueue moves an entry that has no channel to the end of a channel's queue.
func (s *Store) AcceptIntoQueue(ctx context.Context, into discord.Place, id int64, moderator discord.ID) error {
	return s.exec(ctx, `UPDATE queue SET channel = :channel, queued_by = :moderator, position = `+endOfQueue+` WHERE id = :id AND guild = :guild AND channel = ''`,
		fields(&into), named{"id": id, "moderator": moderator})
}

// RemoveFromQueue drops an entry, if it is there.
func (s *Store) RemoveFromQueue(ctx context.Context, guild discord.ID, id int64) error {
	return s.exec(ctx, `DELETE FROM queue WHERE id = ? AND guild = ?`, id, guild)
}

// MoveInQueue moves an entry so many places towards the end of its queue, as far as that goes.
func (s *Store) MoveInQueue(ctx context.Context, e QueueEntry, places int) error {
	return s.write(ctx, func(t *tx) {
		ids := list[int64](t, `SELECT id FROM queue `+inOrder, e.Guild, e.Channel)
		if from := slices.Index(ids, e.ID); from >= 0 {
			to := max(0, min(from+places, len(ids)-1))
			for position, id := range slices.Insert(slices.Delete(ids, from, from+1), to, e.ID) {
				t.exec(`UPDATE queue SET position = ?1 WHERE id = ?2 AND position != ?1`, position+1, id)
			}
		}
	})
}

// A QueueItem is as much of an entry as a list shows.
type QueueItem struct {
	ID    int64
	Title string
}

// Queue lists a channel's queue in order.
func (s *Store) Queue(ctx context.Context, at discord.Place) ([]QueueItem, error) {
	return all[QueueItem](ctx, s.reader(), `SELECT id, title FROM queue `+inOrder, at.Guild, at.Channel)
}

// Queued returns one of a server's entries, and whether it has such a one.
func (s *Store) Queued(ctx context.Context, guild discord.ID, id int64) (QueueEntry, bool, error) {
	return first[QueueEntry](ctx, s.reader(), `SELECT * FROM queue WHERE id = ? AND guild = ?`, id, guild)
}

// QueuedFrom returns the entry that came of a submission.
func (s *Store) QueuedFrom(ctx context.Context, guild discord.ID, submission string) (QueueEntry, bool, error) {
	return first[QueueEntry](ctx, s.reader(), `SELECT * FROM queue WHERE guild = ? AND submission = ?`, guild, submission)
}

// QueuedLike returns an entry with a form from any of a server's queues.
func (s *Store) QueuedLike(ctx context.Context, guild discord.ID, form Canonical) (QueueEntry, bool, error) {
	return first[QueueEntry](ctx, s.reader(), `SELECT * FROM queue WHERE form_version = ? AND guild = ? AND form = ? AND channel != '' LIMIT 1`, form.Version, guild, form.Text)
}

// QueueChannels returns a server's channels that have a schedule or a queue, those with a schedule first.
func (s *Store) QueueChannels(ctx context.Context, guild discord.ID) ([]discord.ID, error) {
	return all[discord.ID](ctx, s.reader(), `
		SELECT channel FROM (
			SELECT channel, 0 AS unscheduled FROM schedules WHERE guild = ?1
			UNION SELECT channel, 1 FROM queue WHERE guild = ?1 AND channel != ''
		) GROUP BY channel ORDER BY min(unscheduled), channel`, guild)
}

// CountUndecided counts the entries that a member has sent to a server's
// moderators since a time, and that still wait for them.
func (s *Store) CountUndecided(ctx context.Context, guild, author discord.ID, since time.Time) (int, error) {
	n, _, err := first[int](ctx, s.reader(), `SELECT count(*) FROM queue WHERE author = ? AND guild = ? AND channel = '' AND at > ?`, author, guild, since)
	return n, err
}
