package guard

import (
	"context"

	"sudokubot/bot/internal/discord"
	"sudokubot/parser"
	"sudokubot/validator"
)

// Guards is for chat, until it calls MayLeak.
func (g *Guard) Guards(guild discord.ID) bool {
	return g.MayLeak(discord.Message{Place: discord.Place{Guild: guild}, Attachments: make([]discord.Attachment, 1)})
}

// LeakIn is for chat, until it calls FindLeak.
func (g *Guard) LeakIn(guild discord.ID, m parser.Match) Leak {
	return g.FindLeak(discord.Place{Guild: guild}, "", m)
}

// Spoils is for chat, until it calls MayHelp.
func (g *Guard) Spoils(m parser.Match) bool {
	return len(g.contests.all()) > 0 && !g.MayHelp(context.Background(), "", discord.Place{}, m)
}

// WouldHelp is for chat, until it calls MayHelp.
func (g *Guard) WouldHelp(b validator.Board) bool { return g.Spoils(parser.Match{Board: b}) }
