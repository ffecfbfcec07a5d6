package health

import (
	"context"
	"log/slog"
	"os"
	"time"

	"sudokubot/bot/internal/store"
)

// WatchDatabase logs whenever the database stops or starts taking writes, and
// when a second bot opens it. It looks once each interval, until ctx ends.
func WatchDatabase(ctx context.Context, db *store.Store, path string, interval time.Duration, log *slog.Logger) {
	lastState, wasShared := store.OK, false
	for {
		state, shared := db.State(), db.Shared()
		if state != lastState {
			logState(log.With("path", path, "state", state), state)
		}
		if shared && !wasShared {
			log.Warn("another sudokubot is running on this database; stop one, or both will answer", "path", path)
		}
		lastState, wasShared = state, shared

		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
		if state != store.OK {
			db.Probe(ctx) // State shows what it found
		}
	}
}

func logState(log *slog.Logger, state store.State) {
	switch state {
	case store.OK:
		log.Info("the database can be written again")
	case store.ReadOnly:
		log.Error("the database cannot be written; check that the bot's user owns the file and its folder", "uid", os.Getuid())
	default:
		log.Error("the database cannot be written; boards are still checked, but the club records nothing")
	}
}
