package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// The reasons for refusing a file. Each reads on from "the database NAME".
var (
	errDamaged = errors.New("is damaged, or is no database at all; restore a backup, or move it away to start afresh")
	errForeign = errors.New("belongs to another program; choose another file")
	errNewer   = errors.New("was written by a newer sudokubot; upgrade, or restore a backup made by this version")
)

// smallestPage is the least that a SQLite file with anything in it can hold.
const smallestPage = 512

// Inspect reports whether [Open] would accept the file at path, without
// changing it. The error matches [io/fs.ErrNotExist] if there is no file yet.
func Inspect(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return fmt.Errorf("cannot read the database: %w", err)
	case !info.Mode().IsRegular():
		return fmt.Errorf("the database %s is not a file", path)
	case info.Size() > 0 && info.Size() < smallestPage: // SQLite would write over a file of one byte
		return fmt.Errorf("the database %s %w", path, errDamaged)
	}
	db := connect(path, untouched(path))
	defer db.Close()
	err = examine(ctx, db)
	if corrupt(err) {
		err = errDamaged
	}
	switch err {
	case nil:
		return nil
	case errDamaged, errForeign, errNewer:
		return fmt.Errorf("the database %s %w", path, err)
	}
	return fmt.Errorf("cannot read the database %s: %w", path, err)
}

// untouched returns the options for reading a file without leaving a trace.
// Even a read-only connection makes side files, unless it is told that nobody
// is writing; and nobody is, if there is no write-ahead log.
func untouched(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	if _, err := os.Stat(path + "-wal"); err == nil {
		return "mode=ro"
	}
	return "mode=ro&immutable=1"
}

func examine(ctx context.Context, db *sql.DB) error {
	var owner, format, objects int
	err := db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&owner, &format, &objects)
	switch {
	case err != nil:
		return err
	case owner == 0 && format == 0 && objects == 0: // made, but never set up
		return nil
	case owner != applicationID:
		return errForeign
	case format > len(migrations()):
		return errNewer
	case format < 1:
		return errDamaged
	}
	finding, _, err := first(ctx, db, only[string], `PRAGMA quick_check(1)`)
	if err != nil {
		return err
	}
	want, err := objectsOfFormat(ctx, format)
	if err == nil && (finding != "ok" || objects < want) {
		return errDamaged
	}
	return err
}

// objectsOfFormat counts the tables and indexes that a sound file has, by making one in memory.
func objectsOfFormat(ctx context.Context, format int) (int, error) {
	model := Store{writer: connect("model", "mode=memory")}
	defer model.writer.Close()
	if err := model.migrate(ctx, migrations()[:format]); err != nil {
		return 0, err
	}
	objects, _, err := first(ctx, model.writer, only[int], `SELECT count(*) FROM sqlite_schema`)
	return objects, err
}

func corrupt(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	primary := failure.Code() & 0xff
	return primary == sqlite3.SQLITE_CORRUPT || primary == sqlite3.SQLITE_NOTADB
}
