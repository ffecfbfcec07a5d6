package attachment

import (
	"sync"
	"sync/atomic"
	"time"

	"sudokubot/bot/internal/discord"
)

// Limits on the files that are being read or waiting.
const (
	maxFiles          = 200 // fewer than the adapter's workers, so that some are always free for text
	maxFilesPerMember = maxFiles / 2
)

// An account is what one member is using. It lasts while any of their files is
// being read or waiting.
type account struct {
	files     int           // guarded by accounts.mu
	nanos     atomic.Int64  // spent on downloading and reading
	largeFile chan struct{} // full while one of their large files is in memory
}

func (a *account) used() time.Duration { return time.Duration(a.nanos.Load()) }

func (a *account) chargeSince(start time.Time) { a.nanos.Add(int64(time.Since(start))) }

type accounts struct {
	mu       sync.Mutex
	files    int
	byMember map[discord.ID]*account
}

// open counts one more file for a member, or reports false if they have too many,
// or if so many places are taken.
func (as *accounts) open(member discord.ID, places int) (*account, bool) {
	as.mu.Lock()
	defer as.mu.Unlock()
	a := as.byMember[member]
	if as.files >= places || a != nil && a.files == maxFilesPerMember {
		return nil, false
	}
	if a == nil {
		a = &account{largeFile: make(chan struct{}, 1)}
		as.byMember[member] = a
	}
	as.files++
	a.files++
	return a, true
}

func (as *accounts) close(member discord.ID) {
	as.mu.Lock()
	defer as.mu.Unlock()
	a := as.byMember[member]
	as.files--
	if a.files--; a.files == 0 {
		delete(as.byMember, member)
	}
}
