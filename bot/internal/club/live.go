package club

import (
	"slices"
	"sync"
	"time"

	"sudokubot/bot/internal/club/canonical"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
	"sudokubot/validator"
)

// InContest reports whether solving b would solve a live contest's puzzle, in
// any server. That is so if b holds its clues, give or take one in eight, or if
// b or its givens are the puzzle in disguise. It makes no query.
func (c *Club) InContest(b validator.Board) bool {
	cells, now := b.String(), c.now()
	near := func(contest *liveContest) bool {
		return contest.heldBy(cells, len(contest.clues)/8) && contest.runsAt(now)
	}
	if slices.ContainsFunc(c.live.all(), near) || c.isDisguised(b, now) {
		return true
	}
	givens := withoutEntries(b)
	return givens != b && c.isDisguised(givens, now)
}

// wouldHelp reports whether vetting b could help with a live contest. Vetting
// its puzzle with a guess in it would say whether the guess is right. The bare
// puzzle is known to be sound, and two clubs may well run the same one.
func (c *Club) wouldHelp(b validator.Board) bool {
	return c.InContest(b) && !c.isDisguised(b, c.now())
}

// runsHere reports whether b is the bare puzzle of one of a server's live contests.
func (c *Club) runsHere(guild discord.ID, b validator.Board) bool {
	return slices.ContainsFunc(c.live.in(guild), func(contest *liveContest) bool {
		return len(contest.clues) == filled(b) && contest.heldBy(b.String(), 0) && contest.runsAt(c.now())
	})
}

// runsAgain reports whether a closed contest's puzzle is still live in its
// server, as it is or in disguise.
func (c *Club) runsAgain(closed store.Contest) bool {
	return slices.ContainsFunc(c.live.in(discord.ID(closed.Guild)), func(contest *liveContest) bool {
		return contest.Form == closed.Form && contest.runsAt(c.now())
	})
}

// isDisguised reports whether b is a live puzzle, as it is or in disguise.
func (c *Club) isDisguised(b validator.Board, now time.Time) bool {
	digits, form := filled(b), ""
	return slices.ContainsFunc(c.live.all(), func(contest *liveContest) bool {
		if len(contest.clues) != digits {
			return false // which spares most boards the cost of a form
		}
		if form == "" {
			form = canonical.Form(b)
		}
		return contest.Form.Text == form && contest.runsAt(now)
	})
}

// A liveContest is a contest that has not been closed, made quick to compare
// with boards. It never changes, so the record's count of finishers is stale.
type liveContest struct {
	cells int
	clues []clue
	store.Contest
}

// A clue is a place and a symbol in a board's String.
type clue struct{ index, symbol byte }

// runsAt makes the deadline exact, however late the contest is closed.
func (c *liveContest) runsAt(now time.Time) bool { return now.Before(c.Deadline) }

// heldBy reports whether a board's cells hold all the clues, bar at most spare.
func (c *liveContest) heldBy(cells string, spare int) bool {
	if len(cells) != c.cells {
		return false
	}
	for _, clue := range c.clues {
		if cells[clue.index] != clue.symbol {
			if spare--; spare < 0 {
				return false
			}
		}
	}
	return true
}

// liveContests mirrors the store's contests that are live or being announced.
// Its lists are replaced, never changed, so readers use them without the lock.
type liveContests struct {
	mu       sync.RWMutex
	list     []*liveContest
	byServer map[discord.ID][]*liveContest
}

func newLiveContests() *liveContests {
	return &liveContests{byServer: map[discord.ID][]*liveContest{}}
}

func (l *liveContests) all() []*liveContest {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.list
}

func (l *liveContests) in(guild discord.ID) []*liveContest {
	l.mu.RLock()
	defer l.mu.RUnlock()
	return l.byServer[guild]
}

// put adds a contest, or replaces the one with its id.
func (l *liveContests) put(record store.Contest) error {
	puzzle, err := decodeBoard(record.Board)
	if err != nil {
		return err
	}
	cells := puzzle.String()
	contest := &liveContest{Contest: record, cells: len(cells)}
	for i := range len(cells) {
		if cells[i] != '.' {
			contest.clues = append(contest.clues, clue{byte(i), cells[i]})
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dropLocked(record)
	guild := discord.ID(record.Guild)
	// Appending touches nothing within the length of a list that a reader holds.
	l.list, l.byServer[guild] = append(l.list, contest), append(l.byServer[guild], contest)
	return nil
}

func (l *liveContests) drop(record store.Contest) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.dropLocked(record)
}

func (l *liveContests) dropLocked(record store.Contest) {
	guild := discord.ID(record.Guild)
	same := func(contest *liveContest) bool { return contest.ID == record.ID }
	if !slices.ContainsFunc(l.byServer[guild], same) {
		return
	}
	l.list = slices.DeleteFunc(slices.Clone(l.list), same)
	l.byServer[guild] = slices.DeleteFunc(slices.Clone(l.byServer[guild]), same)
	if len(l.byServer[guild]) == 0 {
		delete(l.byServer, guild)
	}
}
