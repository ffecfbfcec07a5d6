package chat

import (
	"context"

	"sudokubot/bot/internal/club"
	"sudokubot/bot/internal/club/settings"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

const (
	sampleButton = "sample" // its id, which is fixed
	// sampleBoard has one duplicate, so that its verdict shows what the bot is for.
	sampleBoard = "53..7...3\n6..195...\n.98....6.\n8...6....\n4..8.3..1\n7...2...6\n.6....28.\n...419..5\n....8..79"
)

// Added posts one greeting in the system channel of a new server, if the bot may.
func (c *Chat) Added(at discord.Place) discord.Job {
	if at.Channel == "" || c.settings.Mode(at) == settings.Off {
		return nil
	}
	return func(ctx context.Context) {
		// If the store fails, the server is still new as far as Discord has told.
		if first, err := c.Store.ClaimGreeting(ctx, at.Guild); err == nil && !first {
			return
		}
		if _, err := c.Discord.Send(ctx, at.Channel, "greeting", c.greeting(c.settings.Language(at.Guild))); err != nil {
			c.Log.Info("could not greet a server", "guild", at.Guild, "error", err)
		}
	}
}

func (c *Chat) greeting(lang msg.Language) discord.Post {
	command := c.Discord.CommandMention
	words := msg.Lines(
		msg.New("Hello! I check sudoku boards. Mention me beside a board, a link or a screenshot, or use {command}. Try this one:", command(checkCommand)),
		msg.Raw(discord.Fence+"\n"+sampleBoard+"\n"+discord.Fence),
		msg.New("If nobody asks me, I answer only boards in code blocks. A moderator can press the second button to have me answer screenshots and all other boards too."),
		msg.New("I speak seven languages. A moderator can choose one with {command}.", command("sudoku-mod language")),
		msg.New("For more help, use {command}.", command(helpCommand)),
	)
	return discord.Post{
		Content: words.In(lang),
		Buttons: []discord.Button{
			{ID: sampleButton, Label: msg.Label("Check this board").In(lang), Style: discord.Primary},
			{ID: club.EverywhereButton, Label: msg.Label("Answer boards everywhere").In(lang)},
		},
	}
}
