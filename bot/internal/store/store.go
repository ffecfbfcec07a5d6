// Package store keeps what the bot must remember in one SQLite file: servers'
// settings, their puzzles and contests, and which reply answers which message.
//
// A method that returns nil has synced its change to disk, and one that returns
// an error has changed nothing. Ids are Discord's, as strings; boards are opaque
// text. The store never reads the clock: callers say what time it is.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	// SQLite has one writer at a time. Readers have a connection of their own,
	// so that a slow disk or a locked file never holds them up.
	writer, reader *sql.DB
}

const (
	// With secure_delete, what is erased is overwritten, not just unlinked.
	writerOptions = "mode=rw&_txlock=immediate&_pragma=journal_mode(wal)&_pragma=synchronous(full)" +
		"&_pragma=foreign_keys(on)&_pragma=secure_delete(on)&_pragma=journal_size_limit(4194304)"
	readerOptions = "mode=rw&_pragma=query_only(on)"
)

// Open opens the database at path, making it if there is none and bringing an
// older one up to date. It refuses a file that is damaged, is from a newer
// version or belongs to another program, and leaves that file as it was.
func Open(ctx context.Context, path string) (*Store, error) {
	err := Inspect(ctx, path)
	if errors.Is(err, fs.ErrNotExist) {
		err = create(path)
	}
	if err != nil {
		return nil, err
	}
	s := &Store{writer: connect(path, writerOptions), reader: connect(path, readerOptions)}
	if err := s.migrate(ctx, migrations()); err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot set up the database %s: %w", path, err)
	}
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

// Close waits for the queries under way and closes the file.
func (s *Store) Close() error {
	// The writer goes last, because the last connection folds the log into the file.
	return errors.Join(s.reader.Close(), s.writer.Close())
}
