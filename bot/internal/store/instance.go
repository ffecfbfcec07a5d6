package store

import (
	"database/sql"
	"sync"
)

// Shared reports whether another bot has this database open. Two bots would
// both answer every message, and neither would see the other's settings.
func (s *Store) Shared() bool { return !s.lock.acquire() }

// An instanceLock is a transaction held open on an empty file beside the
// database. That is a lock on every system, and it ends with the process.
type instanceLock struct {
	db *sql.DB

	mu   sync.Mutex
	held *sql.Tx
}

// acquire reports false only if somebody else has the lock. Where the file
// cannot be made, there is no way to tell.
func (l *instanceLock) acquire() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	var err error
	if l.held == nil {
		l.held, err = l.db.Begin()
	}
	state, _ := stateOf(err)
	return state != Locked
}

func (l *instanceLock) release() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.held != nil {
		l.held.Rollback()
	}
	return l.db.Close()
}
