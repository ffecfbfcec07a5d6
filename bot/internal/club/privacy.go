package club

import (
	"context"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

// askToForget answers /sudoku-club forget-me.
func (r request) askToForget(context.Context) (discord.Response, error) {
	response := r.say(
		msg.New("**Erase what I have stored about you, in every server?** This can't be undone."),
		msg.New("- Your contest results, times, standings and streaks go, and the others move up."),
		msg.New("- Your puzzles stay in the archive and in queues, without your name."),
		msg.New("- I stop following edits to boards that you have pasted."),
		msg.New("- In a live contest you lose your place, and tries that you have used stay used."),
		msg.New("Messages that are already in Discord stay there."))
	response.Buttons = []discord.Button{r.button(forgetID, msg.Label("Forget me"), discord.Danger), r.button(keepID, msg.Label("Cancel"), discord.Plain)}
	return response, nil
}

// forget erases whoever pressed the button, so no button can erase anybody else.
func (r request) forget(ctx context.Context) (discord.Response, error) {
	if err := r.Store.Forget(ctx, r.User); err != nil {
		return discord.Response{}, err
	}
	r.drafts.Remove(r.User)
	r.Log.Info("club: a member was forgotten")
	return r.replace(msg.New("✅ I have erased what I had stored about you.")), nil
}

func (r request) keep(context.Context) (discord.Response, error) {
	return r.replace(msg.New("I have erased nothing.")), nil
}
