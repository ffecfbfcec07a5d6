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
//	messages      listener, scope, watch, referenced, smalltalk, replies, records
//	interactions  interactions, commands, check, review, fix, play
//	both          findings, buttons, help, languages, limiter
//	new servers   greeting
package chat

import (
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/club"
	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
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
	*services
	*listener
	*interactions
}

// services are what the listener and the interactions share.
type services struct {
	Config
	guard    *guard.Guard
	settings *settings.Settings
	buttons  *buttons
	// Discord tells a member's language only in an interaction, so it is kept for their DMs.
	languages *lru.Cache[discord.ID, msg.Language]
}

// New returns a Chat that is safe for concurrent use.
func New(cfg Config) *Chat {
	s := &services{cfg, cfg.Club.LeakGuard(), cfg.Club.Settings(), newButtons(cfg), discord.NewCache[msg.Language](maxKnownLanguages)}
	return &Chat{
		services:     s,
		listener:     &listener{services: s, replies: newReplies(cfg), members: newLimiter(cfg, "member", 5, 2*time.Second)},
		interactions: &interactions{services: s, members: newLimiter(cfg, "member", 15, 2*time.Second)},
	}
}

func (c *Chat) Joined(guild discord.ID) discord.Job { return c.settings.Joined(guild) }
func (c *Chat) Left(guild discord.ID) discord.Job   { return c.settings.Left(guild) }
