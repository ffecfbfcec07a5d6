// Package chat checks the boards that members bring: in messages, through
// /sudoku, and behind the buttons of its replies.
//
// There are two ways in. The listener gets messages, and replies in public.
// Commands, buttons and forms are interactions, and are answered in private
// unless the member asks to share. Both have package read read what was sent and
// package verdict judge it, and turn the findings into a post with buttons.
//
// The files, by job:
//
//	messages      listener, scope, watch, referenced, smalltalk, versions, replies, records
//	interactions  interactions, commands, check, review, fix, play
//	both          findings, buttons, help, languages, limiter
//	new servers   greeting
package chat

import (
	"log/slog"
	"time"

	"sudokubot/bot/internal/club"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
)

// Config is what a [Chat] works with.
type Config struct {
	Discord *discord.Client
	Store   *store.Store
	Club    *club.Club
	Solver  *verdict.Solver
	Reader  *read.Reader
	Log     *slog.Logger
	Now     func() time.Time
}

// A Chat is the [discord.Handler]. It passes the club's events on to the club.
type Chat struct {
	*listener
	*interactions
	*greeter
	club *club.Club
}

// services are what the listener and the interactions share.
type services struct {
	discord   *discord.Client
	reader    *read.Reader
	solver    *verdict.Solver
	club      *club.Club
	guard     *guard.Guard
	buttons   *buttons
	languages *languages
}

// New returns a Chat that is safe for concurrent use.
func New(cfg Config) *Chat {
	s := &services{
		discord: cfg.Discord, reader: cfg.Reader, solver: cfg.Solver, club: cfg.Club, guard: cfg.Club.LeakGuard(),
		buttons: newButtons(cfg), languages: newLanguages(cfg.Club.Settings()),
	}
	return &Chat{
		listener:     newListener(cfg, s),
		interactions: newInteractions(cfg, s),
		greeter:      &greeter{cfg.Discord, cfg.Store, cfg.Club.Settings(), cfg.Log},
		club:         cfg.Club,
	}
}

func (c *Chat) Joined(guild discord.ID) discord.Job { return c.club.Settings().Joined(guild) }
func (c *Chat) Left(guild discord.ID) discord.Job   { return c.club.Settings().Left(guild) }
