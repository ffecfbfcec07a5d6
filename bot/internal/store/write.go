package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"time"
)

// maxWriteWait bounds the wait behind other writes. While the file is locked each
// of them takes two seconds to fail, and callers must not pile up without end.
const maxWriteWait = 5 * time.Second

// A tx is a transaction. It keeps its first error, runs no statement after that, and ends with it.
type tx struct {
	ctx context.Context
	sql *sql.Tx
	err error
}

func (t *tx) fail(err error) { t.err = cmp.Or(t.err, err) }

// exec runs any number of statements, which all take the same arguments.
func (t *tx) exec(statements string, args ...any) {
	if t.err == nil {
		_, t.err = t.sql.ExecContext(t.ctx, statements, bind(args)...)
	}
}

// list is [all] in a transaction.
func list[T any](t *tx, query string, args ...any) (values []T) {
	if t.err == nil {
		values, t.err = all[T](t.ctx, t.sql, query, args...)
	}
	return values
}

// get is [first] in a transaction. It returns the zero value if there is no row.
func get[T any](t *tx, query string, args ...any) (value T) {
	if t.err == nil {
		value, _, t.err = first[T](t.ctx, t.sql, query, args...)
	}
	return value
}

// transact runs change in a transaction, which it commits unless that has failed.
func transact(ctx context.Context, begin func(context.Context, *sql.TxOptions) (*sql.Tx, error), change func(*tx)) (err error) {
	t := &tx{ctx: ctx}
	if t.sql, err = begin(ctx, nil); err != nil {
		return err
	}
	defer t.sql.Rollback()
	if change(t); t.err != nil {
		return t.err
	}
	return t.sql.Commit()
}

// write is [transact] on the file, in its newest format.
func (s *Store) write(ctx context.Context, change func(*tx)) error {
	return s.withWriter(ctx, func() error {
		if !s.migrated.Load() {
			if err := s.migrate(ctx); err != nil {
				return err
			}
		}
		return transact(ctx, s.writer.BeginTx, change)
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

// exec runs statements as a transaction of their own.
func (s *Store) exec(ctx context.Context, statements string, args ...any) error {
	return s.write(ctx, func(t *tx) { t.exec(statements, args...) })
}
