package store

import (
	"context"
	"time"

	"sudokubot/bot/internal/discord"
)

// maxSubmissions is how many of one member's checked puzzles wait for a button.
const maxSubmissions = 5

// SaveSubmission keeps a checked puzzle until its member presses a button, for at
// most [Retention]. It takes the place of their oldest, if they have too many.
func (s *Store) SaveSubmission(ctx context.Context, member discord.ID, key, puzzle string, now time.Time) error {
	return s.exec(ctx, `
		INSERT OR REPLACE INTO submissions (member, key, at, puzzle) VALUES (?1, ?2, ?3, ?4);
		DELETE FROM submissions WHERE rowid IN (SELECT rowid FROM submissions WHERE member = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?5)`,
		member, key, now, puzzle, maxSubmissions)
}

// Submission returns what [Store.SaveSubmission] kept, or "". Before format 3, that went among the boards.
func (s *Store) Submission(ctx context.Context, member discord.ID, key string) (string, error) {
	puzzle, _, err := first[string](ctx, s.reader(), `
		SELECT puzzle FROM submissions WHERE member = ?1 AND key = ?2 UNION ALL SELECT packed FROM boards WHERE key = ?2`, member, key)
	return puzzle, err
}

// Decline drops an entry that waits for a moderator, and keeps the reason for its author for [Retention].
func (s *Store) Decline(ctx context.Context, id int64, reason string, now time.Time) error {
	return s.exec(ctx, `
		INSERT INTO declines (guild, author, title, reason, at) SELECT guild, author, title, ?2, ?3 FROM queue WHERE id = ?1 AND author != '';
		DELETE FROM queue WHERE id = ?1`, id, reason, now)
}

// A SentPuzzle is one that a member has sent to the moderators, and that has not run.
type SentPuzzle struct {
	Title    string
	Accepted bool
	Reason   string // empty unless it was declined
}

// SentPuzzles returns those of a member in a server, newest first.
func (s *Store) SentPuzzles(ctx context.Context, guild, author discord.ID) ([]SentPuzzle, error) {
	return all[SentPuzzle](ctx, s.reader(), `
		SELECT title, 0 AS accepted, reason, at FROM declines WHERE author = ?1 AND guild = ?2
		UNION ALL SELECT title, channel != '', '', at FROM queue WHERE author = ?1 AND guild = ?2 AND message != ''
		ORDER BY at DESC`, author, guild)
}
