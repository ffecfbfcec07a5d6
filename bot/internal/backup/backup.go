// Package backup keeps a week of daily copies of the database in a folder.
package backup

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"sudokubot/bot/internal/store"
)

const (
	copiesKept = 7
	retryAfter = time.Hour
)

// Only files with these names are ever removed.
var (
	wholeCopy   = regexp.MustCompile(`^sudokubot-\d{4}-\d\d-\d\d\.db$`)
	partialCopy = regexp.MustCompile(`^sudokubot-\d{4}-\d\d-\d\d\.db\..*\.partial(-journal)?$`)
)

// Daily says what to copy, and where.
type Daily struct {
	Database string
	Folder   string
	Now      func() time.Time
	Log      *slog.Logger
}

// Run makes a copy for each day, by UTC, until ctx ends. It reads the clock once each interval.
func (d Daily) Run(ctx context.Context, interval time.Duration) {
	var notBefore time.Time
	for {
		if now := d.Now(); !now.Before(notBefore) {
			if err := d.ensure(ctx, now); err != nil && ctx.Err() == nil {
				d.Log.Error("the daily backup failed", "folder", d.Folder, "error", err)
				notBefore = now.Add(retryAfter)
			}
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
	}
}

// ensure makes the day's copy unless it exists. Old ones go only once it does.
func (d Daily) ensure(ctx context.Context, day time.Time) error {
	target := filepath.Join(d.Folder, "sudokubot-"+day.UTC().Format(time.DateOnly)+".db")
	if _, err := os.Stat(target); err == nil {
		return nil
	}
	if err := os.MkdirAll(d.Folder, 0o700); err != nil {
		return err
	}
	if err := store.Backup(ctx, d.Database, target); err != nil {
		return err
	}
	d.Log.Info("made the daily backup", "path", target)
	return d.prune()
}

func (d Daily) prune() error {
	entries, err := os.ReadDir(d.Folder) // sorted by name, and so by date
	kept := 0
	for _, entry := range slices.Backward(entries) {
		whole := wholeCopy.MatchString(entry.Name())
		if whole {
			kept++
		}
		if whole && kept > copiesKept || partialCopy.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(d.Folder, entry.Name())))
		}
	}
	return err
}
