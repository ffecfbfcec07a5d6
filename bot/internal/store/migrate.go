package store

import (
	"cmp"
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

// applicationID marks a SQLite file as this program's. It spells "Sdku".
const applicationID = 0x53646b75

// A released migration is never edited: a change of format is one more file,
// and one more fixture in testdata.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// migrations returns the scripts in order. A file of format n has had the first n.
func migrations() []string {
	// Embedded files cannot fail to be read.
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql")
	scripts := make([]string, len(names))
	for i, name := range names {
		script, _ := migrationFiles.ReadFile(name)
		scripts[i] = string(script)
	}
	return scripts
}

func (s *Store) migrate(ctx context.Context) error {
	err := migrate(ctx, s.writer, migrations())
	if err == nil {
		s.migrated.Store(true)
	}
	return err
}

// migrate runs the scripts that a database has not had: all of them, or none.
// It follows SQLite's procedure for schema changes. Foreign keys are off, or
// dropping a table to rebuild it would delete the rows that refer to it.
func migrate(ctx context.Context, db *sql.DB, scripts []string) (err error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// Inside a transaction this pragma does nothing.
	if _, err := conn.ExecContext(ctx, `PRAGMA foreign_keys = off`); err != nil {
		return err
	}
	defer func() {
		_, restoreErr := conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA foreign_keys = on`)
		err = cmp.Or(err, restoreErr)
	}()
	return transact(ctx, conn.BeginTx, func(t *tx) {
		if format := get[int](t, `PRAGMA user_version`); format > len(scripts) {
			t.fail(errNewer)
		} else if format < len(scripts) {
			t.exec(strings.Join(scripts[format:], ";\n"))
			if table := get[string](t, `SELECT "table" FROM pragma_foreign_key_check`); table != "" {
				t.fail(fmt.Errorf("a row of %s refers to one that does not exist", table))
			}
		}
		// This is written even if it is the same, which shows whether the file takes writes.
		t.exec(fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, len(scripts)))
	})
}
