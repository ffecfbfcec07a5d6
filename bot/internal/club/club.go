// Package club runs a puzzle club in each server. This package declares the
// commands, turns each interaction into a plain call, and words the answer.
// The work is done by the packages below it:
//
//   - settings: modes, the log channel and the language
//   - puzzle: reading, checking and showing one puzzle
//   - archive: posted and past puzzles
//   - contest: the kinds of contest; opening, answering, closing and correcting
//   - queue: queues, submissions to the moderators, and schedules
//   - standings: seasons, streaks and the export
//   - guard: leaks of live puzzles
//   - publish: posting exactly once, and the log channel
//   - scheduler: running what is due
//   - shared: what all of those work with
package club

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/club/shared"
	"sudokubot/bot/internal/club/standings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
)

const defaultTick = 10 * time.Second

// Config is what a [Club] works with.
type Config struct {
	Store   *store.Store
	Discord *discord.Client
	Solver  *verdict.Solver
	Reader  *read.Reader
	Log     *slog.Logger
	Now     func() time.Time
	Tick    time.Duration // how often Run looks for work; 0 means every ten seconds
}

// A Club serves every server. It is safe for concurrent use.
type Club struct {
	*services
	tick    time.Duration
	sweptAt atomic.Int64 // Unix seconds
}

// services are what the handlers call.
type services struct {
	shared.Services
	guard     *guard.Guard
	reader    *read.Reader
	checker   *puzzle.Checker
	archive   *archive.Archive
	contests  *contest.Contests
	queues    *queue.Queues
	standings standings.Standings
	drafts    *lru.Cache[discord.ID, draft] // by member
}

// New loads the settings and live contests. It does not talk to Discord.
func New(ctx context.Context, config Config) (*Club, error) {
	var settingsErr, contestsErr error
	s := shared.Services{Store: config.Store, Discord: config.Discord, Log: config.Log, Now: config.Now}
	s.Settings, settingsErr = settings.Load(ctx, s.Store, s.Discord, s.Log, s.Now)
	s.Publisher = publish.New(s.Discord, s.Settings, s.Log)

	c := &Club{services: &services{Services: s, guard: guard.New(s), reader: config.Reader}, tick: cmp.Or(config.Tick, defaultTick)}
	c.checker = puzzle.NewChecker(c.reader, config.Solver, c.guard, s.Discord)
	c.archive = archive.New(s, c.guard)
	c.contests, contestsErr = contest.Load(ctx, s, c.guard, min(c.tick, defaultTick)/5)
	c.queues = queue.New(s, c.contests)
	c.standings = standings.Standings{Store: s.Store}
	c.drafts = discord.NewCache[draft](maxDrafts)
	if err := cmp.Or(settingsErr, contestsErr); err != nil {
		return nil, fmt.Errorf("cannot load the club from the database: %w", err)
	}
	if s.Store.State() == store.OK {
		_ = c.refreshCanonicalForms(ctx) // the hourly sweep tries again, and logs a failure
	}
	return c, nil
}

// Settings returns every server's settings.
func (c *Club) Settings() *settings.Settings { return c.Services.Settings }

// LeakGuard returns the guard of the live contests.
func (c *Club) LeakGuard() *guard.Guard { return c.guard }

// Announced returns the puzzle that a contest's announcement shows, without its solution.
func (c *Club) Announced(ctx context.Context, guild, message discord.ID) (parser.Match, bool) {
	record, found, err := c.Store.AnnouncedContest(ctx, guild, message)
	if err != nil {
		c.Log.Warn("club: cannot look an announcement up", "guild", guild, "message", message, "error", err)
	}
	if !found {
		return parser.Match{}, false
	}
	p, err := puzzle.FromRecord(record.Puzzle)
	if record.Kind.HasClock() && !record.HasEnded() {
		p.Link.Drawing = nil // a public reply must not show it to those who have not started
	}
	return p.Match(), err == nil
}
