// Package store keeps what the bot must remember in one SQLite file: servers'
// settings, their puzzles, queues and contests, and which reply answers which message.
//
// A method that returns nil has synced its change to disk, and one that returns
// an error has changed nothing. Boards are opaque text.
// The store never reads the clock: callers say what time it is. A struct's fields
// are matched with columns by name: see [fields].
//
// The files, by job:
//
//	the database  store, sql, write, state, instance, migrate, inspect, backup
//	checking      server, reply, board
//	the club      puzzle, picture, quota, submission, archive, queue, schedule,
//	              contest, entrant, answer, results, standings
//	forgetting    erase
package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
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

	snapshot *sql.DB     // nil if the file could be written when it was opened
	migrated atomic.Bool // the file has taken a write, so it has the newest format
	state    atomic.Pointer[State]
	lock     instanceLock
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
		if err = cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), createNew(path)); err != nil {
			err = fmt.Errorf("cannot make the database %s: %w", path, err)
		}
	}
	if err != nil {
		return nil, err
	}
	s := &Store{
		writer: connect(path, writerOptions), readers: connect(path, readerOptions),
		writing: semaphore.NewWeighted(1), exporting: semaphore.NewWeighted(1),
		lock: instanceLock{db: pool(fileURI(realPath(path)+"-lock") + "?_txlock=immediate&_pragma=journal_mode(off)")},
	}
	s.readers.SetMaxOpenConns(maxReaders)
	s.state.Store(new(OK))
	if err = s.Probe(ctx); s.State() != OK {
		err = s.takeSnapshot(ctx, path)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot set up the database %s: %w", path, err)
	}
	s.lock.acquire()
	return s, nil
}

// createNew makes an empty file that only its owner can read. SQLite gives its
// side files the same permissions.
func createNew(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// takeSnapshot copies into memory a file that cannot be written. Such a file may
// have an older format, or lack the side files that readers need, so the snapshot
// serves all reads until a write succeeds.
func (s *Store) takeSnapshot(ctx context.Context, path string) error {
	// Connections that use one name share the memory, for as long as any is open.
	uri := "file:/" + rand.Text() + "?vfs=memdb"
	s.snapshot = pool(uri)
	if err := cmp.Or(s.snapshot.PingContext(ctx), copyInto(ctx, path, uri)); err != nil {
		return err
	}
	return migrate(ctx, s.snapshot, migrations())
}

// reader returns where reads go.
func (s *Store) reader() querier {
	if s.migrated.Load() {
		return s.readers
	}
	return s.snapshot
}

// Close waits for the queries under way and closes the file.
func (s *Store) Close() error {
	if s.snapshot != nil {
		s.snapshot.Close() // it is only memory
	}
	// The writer follows the readers, because the last connection folds the log into the file.
	return errors.Join(s.readers.Close(), s.writer.Close(), s.lock.release())
}

// connect returns the [pool] of a file. It waits two seconds for another process's
// lock, and holds its page cache to 256 KB: the operating system caches the rest.
func connect(path, options string) *sql.DB {
	return pool(fileURI(path) + "?_pragma=busy_timeout(2000)&_pragma=cache_size(-256)&" + options)
}

// pool returns a pool of one connection, which is opened on first use.
func pool(uri string) *sql.DB {
	db, _ := sql.Open("sqlite", uri) // it fails only for an unknown driver
	db.SetMaxOpenConns(1)
	return db
}

// fileURI escapes a path, in which SQLite would give ?, # and % a meaning.
func fileURI(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	// A path that starts with a Windows drive needs a slash before it.
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// realPath follows symbolic links, since side files lie beside the file itself.
func realPath(path string) string {
	target, _ := filepath.EvalSymlinks(path) // "" if it fails
	return cmp.Or(target, path)
}
