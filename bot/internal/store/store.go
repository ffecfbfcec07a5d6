// Package store keeps what the bot must remember in one SQLite file: servers'
// settings, their puzzles, queues and contests, and which reply answers which message.
//
// A method that returns nil has synced its change to disk, and one that returns
// an error has changed nothing. Boards are opaque text.
// The store never reads the clock: callers say what time it is.
//
// The files, by job:
//
//	the database  store, sql, write, snapshot, state, instance, migrate, inspect, backup
//	checking      server, reply, board
//	the club      puzzle, picture, quota, submission, archive, queue, schedule,
//	              contest, entrant, answer, results, standings
//	forgetting    erase
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	// SQLite has one writer at a time. Readers have connections of their own,
	// so that a slow disk or a locked file never holds them up.
	writer, readers *sql.DB
	writing         *semaphore.Weighted // unlike a pool of connections, it serves in order of arrival
	exporting       *semaphore.Weighted // keeps long reads to one connection

	snapshot *snapshot   // nil if the file could be written when it was opened
	migrated atomic.Bool // the file has taken a write, so it has the newest format
	state    atomic.Pointer[State]
	lock     *instanceLock
}

const (
	// With secure_delete, what is erased is overwritten, not just unlinked.
	writerOptions = "mode=rw&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)" +
		"&_pragma=foreign_keys(on)&_pragma=secure_delete(on)&_pragma=journal_size_limit(4194304)"
	readerOptions = "mode=rw&_pragma=query_only(on)"
	maxReaders    = 3
)

// Open opens the database at path, making it if there is none and bringing an
// older one up to date. It refuses a file that is damaged, is from a newer
// version or belongs to another program, and leaves that file as it was.
//
// A file that is full, locked or read-only opens too. Reads then work, and
// writes fail until the cause is gone: see [Store.State].
func Open(ctx context.Context, path string) (*Store, error) {
	err := Inspect(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		err = create(path)
	}
	if err != nil {
		return nil, err
	}
	s := &Store{
		writer: connect(path, writerOptions), readers: connect(path, readerOptions),
		writing: semaphore.NewWeighted(1), exporting: semaphore.NewWeighted(1), lock: newInstanceLock(path),
	}
	s.readers.SetMaxOpenConns(maxReaders)
	s.state.Store(new(OK))
	if err = s.Probe(ctx); s.State() != OK {
		s.snapshot, err = takeSnapshot(ctx, path)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot set up the database %s: %w", path, err)
	}
	s.lock.acquire()
	return s, nil
}

// create makes an empty file that only its owner can read. SQLite gives its
// side files the same permissions.
func create(path string) error {
	err := os.MkdirAll(filepath.Dir(path), 0o700)
	if err == nil {
		err = createNew(path)
	}
	if err != nil {
		return fmt.Errorf("cannot make the database %s: %w", path, err)
	}
	return nil
}

func createNew(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// reader returns where reads go.
func (s *Store) reader() querier {
	if s.migrated.Load() {
		return s.readers
	}
	return s.snapshot.db
}

// Close waits for the queries under way and closes the file.
func (s *Store) Close() error {
	// The writer follows the readers, because the last connection folds the log into the file.
	return errors.Join(s.snapshot.close(), s.readers.Close(), s.writer.Close(), s.lock.release())
}
