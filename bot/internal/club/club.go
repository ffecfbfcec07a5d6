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
package club

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/queue"
	"sudokubot/bot/internal/club/settings"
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
	routes  map[string]handler
	sweptAt atomic.Int64 // Unix seconds
}

// services are what the handlers call.
type services struct {
	store   *store.Store
	discord *discord.Client
	log     *slog.Logger
	now     func() time.Time

	settings  *settings.Settings
	publisher *publish.Publisher
	guard     *guard.Guard
	reader    *read.Reader
	checker   *puzzle.Checker
	archive   *archive.Archive
	contests  *contest.Contests
	queues    *queue.Queues
	standings standings.Standings
}

// New loads the settings and live contests. It does not talk to Discord.
func New(ctx context.Context, config Config) (*Club, error) {
	tick := cmp.Or(config.Tick, defaultTick)
	s, err := loadServices(ctx, config, tick)
	if err != nil {
		return nil, fmt.Errorf("cannot load the club from the database: %w", err)
	}
	c := &Club{services: s, tick: tick, routes: routes(s)}
	if s.store.State() == store.OK {
		_ = c.refreshCanonicalForms(ctx) // the hourly sweep tries again, and logs a failure
	}
	return c, nil
}

func loadServices(ctx context.Context, config Config, tick time.Duration) (s *services, err error) {
	s = &services{store: config.Store, discord: config.Discord, reader: config.Reader, log: config.Log, now: config.Now}
	if s.settings, err = settings.Load(ctx, settings.Config{Store: s.store, Discord: s.discord, Log: s.log, Now: s.now}); err != nil {
		return nil, err
	}
	s.publisher = publish.New(s.discord, s.settings, s.log)
	s.guard = guard.New(guard.Config{Discord: s.discord, Settings: s.settings, Publisher: s.publisher, Log: s.log, Now: s.now})
	s.checker = puzzle.NewChecker(s.reader, config.Solver, s.guard, s.discord)
	s.archive = archive.New(archive.Config{Store: s.store, Settings: s.settings, Publisher: s.publisher, Guard: s.guard, Log: s.log, Now: s.now})
	s.contests, err = contest.Load(ctx, contest.Config{
		Store: s.store, Discord: s.discord, Settings: s.settings, Publisher: s.publisher, Guard: s.guard, Log: s.log, Now: s.now,
		WaitForAnswers: answerWaiter(s.discord), Grace: min(tick, defaultTick) / 5,
	})
	s.queues = queue.New(queue.Config{
		Store: s.store, Discord: s.discord, Settings: s.settings, Publisher: s.publisher, Contests: s.contests, Log: s.log, Now: s.now})
	s.standings = standings.Standings{Store: s.store}
	return s, err
}

// Settings returns every server's settings.
func (c *Club) Settings() *settings.Settings { return c.settings }

// LeakGuard returns the guard of the live contests.
func (c *Club) LeakGuard() *guard.Guard { return c.guard }

// Announced returns the puzzle that a contest's announcement shows, without its solution.
func (c *Club) Announced(ctx context.Context, guild, message discord.ID) (parser.Match, bool) {
	record, found, err := c.store.AnnouncedContest(ctx, guild, message)
	if err != nil {
		c.log.Warn("club: cannot look an announcement up", "guild", guild, "message", message, "error", err)
	}
	if !found {
		return parser.Match{}, false
	}
	p, err := puzzle.FromRecord(record.Puzzle)
	if contest.KindOf(record.Terms).HasClock && !record.HasEnded() {
		p.Link.Drawing = nil // a public reply must not show it to those who have not started
	}
	return p.Match(), err == nil
}
