package store

import (
	"context"
	"database/sql"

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

const selectArchive = `SELECT ` + puzzleNames + `, guild, number, submission, request, channel, message, contest FROM puzzles `

func archiveColumns(e *ArchiveEntry) []any {
	return e.columns(&e.Guild, &e.Number, &e.Submission, &e.Request, &e.Channel, &e.Message, &e.Contest)
}

// ReserveInArchive records e as pending under its server's next number, which it returns.
// It may fail with [ErrMemberQuota].
func (s *Store) ReserveInArchive(ctx context.Context, e ArchiveEntry) (number int, err error) {
	err = s.writeFor(ctx, e.Guild, func(tx *sql.Tx) error {
		if number, err = addToArchive(ctx, tx, e); err != nil {
			return err
		}
		return checkMemberQuota(ctx, tx, e.Author, e.Request.Time())
	})
	return number, err
}

func addToArchive(ctx context.Context, tx *sql.Tx, e ArchiveEntry) (number int, err error) {
	e.Number, _, err = first(ctx, tx, only[int], `
		UPDATE servers SET last_number = last_number + 1 WHERE guild = ? RETURNING last_number`, e.Guild)
	if err != nil {
		return 0, err
	}
	return e.Number, insert(ctx, tx, `puzzles`, puzzleNames+`, guild, number, submission, request, channel, message, contest`, archiveColumns(&e))
}

// ConfirmInArchive records the message that shows a pending entry.
func (s *Store) ConfirmInArchive(ctx context.Context, guild discord.ID, number int, message discord.ID) error {
	return s.exec(ctx, `UPDATE puzzles SET message = ? WHERE guild = ? AND number = ?`, message, guild, number)
}

// DiscardFromArchive drops a pending entry. Its number is used again, unless a
// later one has been given out.
func (s *Store) DiscardFromArchive(ctx context.Context, guild discord.ID, number int) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return execAll(ctx, tx, []string{
			`DELETE FROM puzzles WHERE guild = ?1 AND number = ?2 AND message = ''`,
			`UPDATE servers SET last_number = ?2 - 1 WHERE guild = ?1 AND last_number = ?2 AND changes() = 1`,
		}, guild, number)
	})
}

// RemoveFromArchive drops an entry. Its number is never used again.
func (s *Store) RemoveFromArchive(ctx context.Context, guild discord.ID, number int) error {
	return s.exec(ctx, `DELETE FROM puzzles WHERE guild = ? AND number = ?`, guild, number)
}

// Archived returns a server's posted entry by its number, and whether there is one.
func (s *Store) Archived(ctx context.Context, guild discord.ID, number int) (ArchiveEntry, bool, error) {
	return first(ctx, s.reader(), archiveColumns, selectArchive+`WHERE guild = ? AND number = ? AND message != ''`, guild, number)
}

// ArchivedBefore returns up to limit of a server's posted entries with lower numbers, newest first.
func (s *Store) ArchivedBefore(ctx context.Context, guild discord.ID, number, limit int) ([]ArchiveEntry, error) {
	return all(ctx, s.reader(), archiveColumns, selectArchive+`
		WHERE guild = ? AND number < ? AND message != '' ORDER BY number DESC LIMIT ?`, guild, number, limit)
}

// ArchivedFrom returns the entry that came of a submission, pending or not.
func (s *Store) ArchivedFrom(ctx context.Context, guild discord.ID, submission string) (ArchiveEntry, bool, error) {
	return first(ctx, s.reader(), archiveColumns, selectArchive+`WHERE guild = ? AND submission = ?`, guild, submission)
}

// ArchivedLike returns a server's earliest posted entry with a form, and whether there is one.
func (s *Store) ArchivedLike(ctx context.Context, guild discord.ID, form Canonical) (ArchiveEntry, bool, error) {
	return first(ctx, s.reader(), archiveColumns, selectArchive+whereForm+`AND message != '' ORDER BY number LIMIT 1`,
		form.Version, guild, form.Text)
}

// PendingInArchive returns the pending entries of every server.
func (s *Store) PendingInArchive(ctx context.Context) ([]ArchiveEntry, error) {
	return all(ctx, s.reader(), archiveColumns, selectArchive+`WHERE message = ''`)
}
