// Package bot is sudokubot: what it does in Discord ([Run]) and in a terminal
// ([Check], [Doctor], [Health], [Backup]). It exports just what the command needs.
//
// An event becomes a plain struct in internal/discord, a function here decides
// what to say, and the same adapter sends it. docs/code-tour.md walks the tree.
package bot

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"sudokubot/bot/internal/club"
	"sudokubot/bot/internal/discord"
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

	clock clock
}

// A clock is how fast the bot lives. The zero value is real time.
type clock struct {
	now  func() time.Time
	tick time.Duration
	pace discord.Pace
}

// bot routes Discord's events to the parts that decide about them.
type bot struct {
	*listener
	*interactions
	club *club.Club
}

func (b bot) Joined(guild discord.ID) discord.Job { return b.club.Joined(guild) }
func (b bot) Left(guild discord.ID) discord.Job   { return b.club.Left(guild) }

// Run connects to Discord and serves until ctx ends. It then finishes the
// replies under way and returns nil. It waits out every fault that may pass,
// so an error means that the operator has something to mend.
func Run(ctx context.Context, cfg Config) error {
	cfg = cfg.withDefaults()
	client, err := cfg.client()
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, cfg.Database)
	if err != nil {
		return err
	}
	defer db.Close()

	solver := verdict.NewSolver()
	moderation, err := club.New(ctx, club.Config{
		Store: db, Discord: client, Solver: solver, Log: cfg.Log, Now: cfg.clock.now, Tick: cfg.clock.tick,
	})
	if err != nil {
		return fmt.Errorf("reading %s: %w", cfg.Database, err)
	}
	if cfg.HealthAddr != "" {
		stop, err := serveHealth(cfg.HealthAddr, client)
		if err != nil {
			return err
		}
		defer stop()
	}

	var chores sync.WaitGroup
	defer chores.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	chores.Go(func() { moderation.Run(ctx) })

	files := newFileReader(client, cfg.Log)
	return client.Run(ctx, bot{
		listener:     newListener(cfg, client, db, moderation, files),
		interactions: newInteractions(cfg, db, moderation, files, solver),
		club:         moderation,
	})
}

// Backup copies the database to a new file. The bot may be running.
func Backup(ctx context.Context, cfg Config, target string) error {
	return store.Backup(ctx, cfg.Database, target)
}

func (cfg Config) withDefaults() Config {
	if cfg.Log == nil {
		cfg.Log = slog.New(slog.DiscardHandler)
	}
	if cfg.clock.now == nil {
		cfg.clock.now = time.Now
	}
	return cfg
}

func (cfg Config) client() (*discord.Client, error) {
	return discord.New(discord.Config{
		Token:    cfg.Token,
		APIURL:   cfg.APIURL,
		Guild:    discord.ID(cfg.GuildID),
		Commands: append(checkCommands(), club.Commands()...),
		Log:      cfg.Log,
		Pace:     cfg.clock.pace,
	})
}
