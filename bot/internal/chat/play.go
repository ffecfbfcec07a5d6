package chat

import (
	"context"
	"unicode/utf8"

	"sudokubot/bot/internal/club/playlink"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/verdict"
)

// givePlayLink gives a link that opens the board as it was read.
func (x *interactions) givePlayLink(_ context.Context, in discord.Interaction, r verdict.Result) (discord.Response, error) {
	address, ok := playlink.Progress(playlink.Spec{Board: r.Board, Unchecked: r.Unchecked, Language: in.Language})
	if !ok {
		return discord.Response{}, msg.New("I can't make a link with all of this puzzle's rules. Please use the setter's link.")
	}
	words := msg.Lines(msg.New("This link opens your board as I read it."), reply.PlayLine(address))
	post := reply.Words(words.In(in.Language), r.Spoiler)
	if utf8.RuneCountInString(post.Content) > discord.MaxContent {
		post = discord.Post{
			Content: msg.New("The link to this board is too long for a message, so it is in this file.").In(in.Language),
			Files:   []discord.File{{Name: "link.txt", ContentType: "text/plain", Data: []byte(address), Spoiler: r.Spoiler}},
		}
	}
	return discord.Response{Post: post}, nil
}
