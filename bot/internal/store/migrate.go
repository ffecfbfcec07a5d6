package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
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

// migrate runs the scripts that the file has not had: all of them, or none.
func (s *Store) migrate(ctx context.Context, scripts []string) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		format, _, err := first(ctx, tx, only[int], `PRAGMA user_version`)
		if err != nil || format >= len(scripts) {
			return err
		}
		if err := execAll(ctx, tx, scripts[format:]); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA user_version = %d`, applicationID, len(scripts)))
		return err
	})
}
