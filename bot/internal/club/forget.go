package club

import (
	"context"

	"sudokubot/bot/internal/discord"
)

// askToForget answers /sudoku-club forget-me.
func askToForget(context.Context, discord.Interaction) (discord.Response, error) {
	response := say(
		"**Erase what I have stored about you, in every server?** This can't be undone.",
		"- Your contest results and standings go.",
		"- Your puzzles stay in the archive, without your name.",
		"- I stop following edits to boards that you have pasted.",
		"- In a live contest you lose your place, and tries that you have used stay used.",
		"Messages that are already in Discord stay there.")
	response.Buttons = []discord.Button{
		{ID: forgetID, Label: "Forget me", Style: discord.Danger},
		{ID: keepID, Label: "Cancel"},
	}
	return response, nil
}

// forget erases whoever pressed the button, so no button can erase anybody else.
func (c *Club) forget(ctx context.Context, in discord.Interaction) (discord.Response, error) {
	if err := c.store.Forget(ctx, string(in.User)); err != nil {
		return discord.Response{}, err
	}
	c.attempts.Remove(in.User)
	return replaceWith("✅ I have erased what I had stored about you."), nil
}

func keep(context.Context, discord.Interaction) (discord.Response, error) {
	return replaceWith("I have erased nothing."), nil
}
