package guard

import (
	"maps"
	"slices"
	"sync"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/parser"
	"sudokubot/validator"
)

// A Policy says what the guard does about a contest's leaks.
type Policy string

// The policies. They are stored, and are the choices of a command.
const (
	Off    Policy = "off"
	Report Policy = "report"
	Remove Policy = "remove"
)

func (p Policy) stricterThan(other Policy) bool {
	rising := []Policy{Off, Report, Remove}
	return slices.Index(rising, p) > slices.Index(rising, other)
}

// A Contest is what the guard needs to know about a live contest.
type Contest struct {
	ID                      int64
	Guild, Channel, Message discord.ID // of the announcement; Message is empty until it is posted
	Thread                  discord.ID // where its solvers may talk freely, if it has one
	Title                   string
	Puzzle                  Puzzle
	Rows                    uint16 // that an answer needs: a bit for each, from the top, or 0 for all
	Policy                  Policy
	Casual                  bool // it keeps no secret, and only asks for spoiler bars
	Opened, Deadline        time.Time
}

// A Puzzle is a contest's puzzle.
type Puzzle struct {
	parser.Match // as it was announced
	Solution     validator.Board
}

// Watch starts guarding a contest, or replaces the one with its id.
func (g *Guard) Watch(contest Contest) {
	g.contests.replace(contest.Guild, hasID(contest.ID), &watched{contest, newAnnounced(contest.Puzzle.Board, contest.Puzzle.Link), contest.Puzzle.Solution.String()})
}

// Unwatch stops guarding a contest.
func (g *Guard) Unwatch(guild discord.ID, id int64) { g.contests.replace(guild, hasID(id)) }

// UnwatchServer stops guarding all of a server's contests.
func (g *Guard) UnwatchServer(guild discord.ID) {
	g.contests.replace(guild, func(*watched) bool { return true })
}

// Puzzles returns the puzzles that are live in a place's server, newest first.
func (g *Guard) Puzzles(at discord.Place) (puzzles []parser.Match) {
	newestFirst := func(a, b *watched) int { return b.Opened.Compare(a.Opened) }
	for _, w := range slices.SortedFunc(slices.Values(g.contests.in(at.Guild)), newestFirst) {
		if w.liveAt(g.Now()) {
			puzzles = append(puzzles, w.Puzzle.Match)
		}
	}
	return puzzles
}

func hasID(id int64) func(*watched) bool { return func(w *watched) bool { return w.ID == id } }

// A watched contest never changes.
type watched struct {
	Contest
	announced *announced
	solution  string
}

// liveAt makes the deadline exact, however late the contest is closed.
func (w *watched) liveAt(now time.Time) bool { return now.Before(w.Deadline) }

// isSecretIn reports whether the contest's solution must be kept from a place.
func (w *watched) isSecretIn(at discord.Place, now time.Time) bool {
	return w.liveAt(now) && !w.Casual && (w.Thread == "" || w.Thread != at.Channel)
}

// A contestIndex has the watched contests by server. A list never changes, so readers use one without the lock.
type contestIndex struct {
	mu       sync.RWMutex
	byServer map[discord.ID][]*watched
}

func (x *contestIndex) all() []*watched {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return slices.Concat(slices.Collect(maps.Values(x.byServer))...)
}

func (x *contestIndex) in(guild discord.ID) []*watched {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.byServer[guild]
}

// replace removes those of a server's contests that are old, and adds others, in one step.
func (x *contestIndex) replace(guild discord.ID, isOld func(*watched) bool, added ...*watched) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.byServer[guild] = append(slices.DeleteFunc(slices.Clone(x.byServer[guild]), isOld), added...); len(x.byServer[guild]) == 0 {
		delete(x.byServer, guild)
	}
}
