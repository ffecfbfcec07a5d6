// Package bot is sudokubot: what it does in Discord ([Run]) and in a terminal
// ([Check], [Doctor], [Health], [Backup]). It exports just what the command needs.
//
// An event becomes a plain struct in internal/discord, a function in internal/chat or internal/club
// decides what to say, and the same adapter sends it. docs/code-tour.md walks the tree.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"sudokubot/bot/internal/backup"
	"sudokubot/bot/internal/chat"
	"sudokubot/bot/internal/club"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/health"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/read/shortlink"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
)

// Config holds the bot's settings.
type Config struct {
	Token      string       // the bot token, without the "Bot " prefix
	GuildID    string       // register the commands in this server only; "" for everywhere
	APIURL     string       // the origin to use instead of https://discord.com
	Database   string       // the SQLite file
	HealthAddr string       // serve /healthz here; "" for nowhere
	Log        *slog.Logger // nil discards the log

	SudokuPadURL string // the origin at which short links are looked up; "" for nowhere
	BackupDir    string // make a backup there each day; "" for none

	clock clock
}

// upkeepInterval is how often the database is looked at, and whether a backup is due.
const upkeepInterval = 30 * time.Second

// clock lets tests replace the time source and shorten waits.
type clock struct {
	now  func() time.Time
	tick time.Duration
	pace discord.Pace
}

// Run connects to Discord and serves until ctx ends. It then finishes the
// replies under way and returns nil. It waits out every fault that may pass,
// so an error means that the operator has something to fix.
func Run(ctx context.Context, cfg Config) error {
	cfg = cfg.withDefaults()
	client, err := cfg.client()
	if err != nil {
		return err
	}
	shortLinks, err := shortlink.New(cfg.SudokuPadURL)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, cfg.Database)
	if err != nil {
		return err
	}
	defer db.Close()
	cfg.Log.Info("opened the database", "path", cfg.Database)

	solver, reader := verdict.NewSolver(), read.NewReader(client, shortLinks, cfg.Log)
	moderation, err := club.New(ctx, club.Config{
		Store: db, Discord: client, Solver: solver, Reader: reader,
		Log: cfg.Log, Now: cfg.clock.now, Tick: cfg.clock.tick,
	})
	if err != nil {
		return fmt.Errorf("reading %s: %w", cfg.Database, err)
	}
	if cfg.HealthAddr != "" {
		stop, err := health.Serve(cfg.HealthAddr, client, db)
		if err != nil {
			return err
		}
		defer stop()
	}

	var background sync.WaitGroup
	defer background.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	background.Go(func() { moderation.Run(ctx) })
	interval := cmp.Or(cfg.clock.tick, upkeepInterval)
	background.Go(func() { health.WatchDatabase(ctx, db, cfg.Database, interval, cfg.Log) })
	if cfg.BackupDir != "" {
		daily := backup.Daily{Database: cfg.Database, Folder: absolute(cfg.BackupDir), Now: cfg.clock.now, Log: cfg.Log}
		background.Go(func() { daily.Run(ctx, interval) })
	}

	return client.Run(ctx, chat.New(chat.Config{
		Store: db, Discord: client, Solver: solver, Reader: reader, Club: moderation,
		Log: cfg.Log, Now: cfg.clock.now,
	}))
}

func (cfg Config) withDefaults() Config {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	if cfg.clock.now == nil {
		cfg.clock.now = time.Now
	}
	cfg.Database = absolute(cfg.Database)
	return cfg
}

// absolute makes sure that a message about a file says which one is meant.
func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && path != "" {
		return whole
	}
	return path
}

func (cfg Config) client() (*discord.Client, error) {
	return discord.New(discord.Config{
		Token:    cfg.Token,
		APIURL:   cfg.APIURL,
		Guild:    discord.ID(cfg.GuildID),
		Commands: append(chat.Commands(), club.Commands()...),
		Log:      cfg.Log,
		Pace:     cfg.clock.pace,
	})
}
