package store

import (
	"context"
	"time"
)

// SaveBoard keeps a board that cannot go in a button's id, under a hash of its
// text. It is tied to no member or server, and expires after a year unused.
func (s *Store) SaveBoard(ctx context.Context, key, board string, now time.Time) error {
	return s.exec(ctx, `
		INSERT INTO boards (key, packed, used_at) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET used_at = excluded.used_at WHERE used_at IS NOT NULL`, key, []byte(board), now)
}

// UseBoard returns the board saved under key and starts its year again. It
// reports false for a board that has expired.
func (s *Store) UseBoard(ctx context.Context, key string, now time.Time) (string, bool, error) {
	row, found, err := first[struct {
		Packed string
		Stale  bool
	}](ctx, s.reader(), `SELECT packed, ifnull(used_at < ?, 0) AS stale FROM boards WHERE key = ?`, now.Add(-24*time.Hour), key)
	if row.Stale && s.State() == OK {
		_ = s.SaveBoard(ctx, key, row.Packed, now) // the button must work even if this fails
	}
	return row.Packed, found, err
}
