package store

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"sudokubot/bot/internal/discord"
)

// maxWriteWait bounds the wait behind other writes. While the file is locked each
// of them takes two seconds to fail, and callers must not pile up without end.
const maxWriteWait = 5 * time.Second

// write runs change in a transaction, which it commits unless change fails.
func (s *Store) write(ctx context.Context, change func(tx *sql.Tx) error) error {
	return s.withWriter(ctx, func() error {
		if !s.migrated.Load() {
			if err := s.migrate(ctx); err != nil {
				return err
			}
		}
		tx, err := s.writer.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback()
		if err := change(tx); err != nil {
			return err
		}
		return tx.Commit()
	})
}

// withWriter runs use when earlier writes are done, and records what it shows about the file.
func (s *Store) withWriter(ctx context.Context, use func() error) error {
	waiting, cancel := context.WithTimeout(ctx, maxWriteWait)
	defer cancel()
	if err := s.writing.Acquire(waiting, 1); err != nil {
		return fmt.Errorf("waiting for other writes: %w", err)
	}
	defer s.writing.Release(1)
	err := use()
	state, known := stateOf(err)
	if known {
		s.state.Store(&state)
	}
	if state == ReadOnly {
		// A connection that was opened read-only stays so, whatever happens to the file.
		s.writer.SetMaxIdleConns(0)
		s.writer.SetMaxIdleConns(1)
	}
	return err
}

// writeFor is [Store.write] for a change that needs its server to have a record.
func (s *Store) writeFor(ctx context.Context, guild discord.ID, change func(tx *sql.Tx) error) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if err := exec(ctx, tx, `INSERT INTO servers (guild) VALUES (?) ON CONFLICT DO NOTHING`, guild); err != nil {
			return err
		}
		return change(tx)
	})
}

// exec runs one statement as a transaction of its own.
func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	return s.write(ctx, func(tx *sql.Tx) error { return exec(ctx, tx, statement, args...) })
}
