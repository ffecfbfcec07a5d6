package store

import "context"

// KeepBoard keeps a board that is too large for a button's id, under a hash of
// its content. It is tied to no member or server, and never expires.
func (s *Store) KeepBoard(ctx context.Context, key string, packed []byte) error {
	return s.exec(ctx, `INSERT INTO boards (key, packed) VALUES (?, ?) ON CONFLICT DO NOTHING`, key, packed)
}

// Board returns the board kept under key, and whether there is one.
func (s *Store) Board(ctx context.Context, key string) ([]byte, bool, error) {
	return first(ctx, s.reader, only[[]byte], `SELECT packed FROM boards WHERE key = ?`, key)
}
