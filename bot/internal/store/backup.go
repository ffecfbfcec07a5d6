package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Backup copies the database at source, as it stands at one moment, to a new
// file at target. It is safe while the bot runs. It never makes the source and
// never writes over a file.
func Backup(ctx context.Context, source, target string) error {
	if err := Inspect(ctx, source); err != nil {
		return err
	}
	err := createNew(target)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("will not write over %s: %w", target, fs.ErrExist)
	}
	if err != nil {
		return fmt.Errorf("cannot make the backup: %w", err)
	}
	if err := copyInto(ctx, source, target); err != nil {
		os.Remove(target)
		return fmt.Errorf("cannot write the backup %s: %w", target, err)
	}
	return nil
}

// copyInto fills the empty file target. SQLite syncs it as it would the source.
func copyInto(ctx context.Context, source, target string) error {
	db := connect(source, "mode=ro&_pragma=synchronous(full)")
	defer db.Close()
	_, err := db.ExecContext(ctx, `VACUUM INTO ?`, fileURI(target))
	return err
}
