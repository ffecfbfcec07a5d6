package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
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

	err = readOnly(path, func(db *sql.DB) error { return examine(ctx, db) })
	switch state, _ := stateOf(err); {
	case err == nil:
		return nil
	case state == Damaged:
		return fmt.Errorf("the database %s %w", path, errDamaged)
	case err == errDamaged, err == errForeign, err == errNewer:
		return fmt.Errorf("the database %s %w", path, err)
	case state == ReadOnly:
		return fmt.Errorf("cannot read the database %s; check that it belongs to the user who runs the bot: %w", path, err)
	}
	return fmt.Errorf("cannot read the database %s: %w", path, err)
}

// readOnly lets read use a file without leaving a trace. Even a read-only
// connection needs side files, unless it is told that nobody is writing. Nobody
// is if there is no write-ahead log, or an empty one where none can be written.
func readOnly(path string, read func(*sql.DB) error) error {
	path = realPath(path)
	with := func(options string) error {
		db := connect(path, options+"&_pragma=synchronous(full)")
		defer db.Close()
		return read(db)
	}
	if log, err := os.Stat(path + "-wal"); err == nil {
		err := with("mode=ro")
		if state, _ := stateOf(err); log.Size() > 0 || state == OK || state == Damaged {
			return err
		}
	}
	return with("mode=ro&immutable=1")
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
	finding, _, err := first[string](ctx, db, `PRAGMA quick_check(1)`)
	if err != nil {
		return err
	}
	want, err := objectsOfFormat(ctx, format)
	if err == nil && (finding != "ok" || objects < want) {
		return errDamaged
	}
	return err
}

// objectsOfFormat counts the tables and indexes that a whole file has, by making one in memory.
func objectsOfFormat(ctx context.Context, format int) (int, error) {
	model := connect("model", "mode=memory")
	defer model.Close()
	if err := migrate(ctx, model, migrations()[:format]); err != nil {
		return 0, err
	}
	objects, _, err := first[int](ctx, model, `SELECT count(*) FROM sqlite_schema`)
	return objects, err
}
