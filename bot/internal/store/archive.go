package store

import (
	"context"

	"sudokubot/bot/internal/discord"
)

// An ArchiveEntry is a puzzle that a member posted, or that of a closed contest.
// A member's is recorded before it is posted, and is pending until it has its message.
type ArchiveEntry struct {
	Puzzle
	Guild      discord.ID
	Number     int        // from 1 in each server
	Submission string     // names the Post button, so that two presses post once
	Request    discord.ID // the interaction that posts it
	Channel    discord.ID
	Message    discord.ID // empty while it is pending
	Contest    int64      // 0 unless it was one
}

// selectArchived leaves out pending entries.
const selectArchived = `SELECT * FROM puzzles WHERE message != '' AND guild = ? AND `

// ReserveInArchive records e as pending, and gives it its server's next number.
// It may fail with [ErrMemberQuota].
func (s *Store) ReserveInArchive(ctx context.Context, e *ArchiveEntry) error {
	return s.write(ctx, func(t *tx) {
		addToArchive(t, e)
		checkMemberQuota(t, e.Author, e.Request.Time())
	})
}

func addToArchive(t *tx, e *ArchiveEntry) {
	e.Number = get[int](t, `
		INSERT INTO servers (guild, last_number) VALUES (?, 1) ON CONFLICT DO UPDATE SET last_number = last_number + 1 RETURNING last_number`, e.Guild)
	t.exec(`INSERT INTO puzzles`+values(fields(e)), fields(e))
}

// ConfirmInArchive records the message that shows a pending entry.
func (s *Store) ConfirmInArchive(ctx context.Context, guild discord.ID, number int, message discord.ID) error {
	return s.exec(ctx, `UPDATE puzzles SET message = ? WHERE guild = ? AND number = ?`, message, guild, number)
}

// DiscardFromArchive drops a pending entry. Its number is used again, unless a
// later one has been given out.
func (s *Store) DiscardFromArchive(ctx context.Context, guild discord.ID, number int) error {
	return s.exec(ctx, `
		DELETE FROM puzzles WHERE guild = ?1 AND number = ?2 AND message = '';
		UPDATE servers SET last_number = ?2 - 1 WHERE guild = ?1 AND last_number = ?2 AND changes() = 1`, guild, number)
}

// RemoveFromArchive drops an entry. Its number is never used again.
func (s *Store) RemoveFromArchive(ctx context.Context, guild discord.ID, number int) error {
	return s.exec(ctx, `DELETE FROM puzzles WHERE guild = ? AND number = ?`, guild, number)
}

// Archived returns a server's posted entry by its number, and whether there is one.
func (s *Store) Archived(ctx context.Context, guild discord.ID, number int) (ArchiveEntry, bool, error) {
	return first[ArchiveEntry](ctx, s.reader(), selectArchived+`number = ?`, guild, number)
}

// ArchivedBefore returns up to limit of a server's posted entries with lower numbers, newest first.
func (s *Store) ArchivedBefore(ctx context.Context, guild discord.ID, number, limit int) ([]ArchiveEntry, error) {
	return all[ArchiveEntry](ctx, s.reader(), selectArchived+`number < ? ORDER BY number DESC LIMIT ?`, guild, number, limit)
}

// ArchivedFrom returns the entry that came of a submission, pending or not.
func (s *Store) ArchivedFrom(ctx context.Context, guild discord.ID, submission string) (ArchiveEntry, bool, error) {
	return first[ArchiveEntry](ctx, s.reader(), `SELECT * FROM puzzles WHERE guild = ? AND submission = ?`, guild, submission)
}

// ArchivedLike returns a server's earliest posted entry with a form, and whether there is one.
func (s *Store) ArchivedLike(ctx context.Context, guild discord.ID, form Canonical) (ArchiveEntry, bool, error) {
	return first[ArchiveEntry](ctx, s.reader(), selectArchived+`form = ? AND form_version = ? ORDER BY number LIMIT 1`, guild, form.Text, form.Version)
}

// PendingInArchive returns the pending entries of every server.
func (s *Store) PendingInArchive(ctx context.Context) ([]ArchiveEntry, error) {
	return all[ArchiveEntry](ctx, s.reader(), `SELECT * FROM puzzles WHERE message = ''`)
}
