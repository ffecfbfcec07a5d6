package puzzle

import (
	"context"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/verdict"
)

// A Reader finds the one board in a member's input.
type Reader struct{ Shared *read.Reader }

// Read returns the board, or a sentence that says why there is not exactly one.
func (r Reader) Read(ctx context.Context, in Input) (verdict.Result, error) {
	req := read.Request{Member: in.Member, Text: in.Text}
	if in.HasFile() {
		req.Text, req.Files = "", []discord.Attachment{in.File}
	}
	item, err := r.Shared.Read(req).One(ctx)
	return verdict.Of(item), err
}
