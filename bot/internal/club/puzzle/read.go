package puzzle

import (
	"context"

	"sudokubot/bot/internal/attachment"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/shortlink"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
)

// A Reader finds the one board in a member's input.
type Reader struct {
	Files      *attachment.Reader
	ShortLinks *shortlink.Client
}

// Read returns the board, or a sentence that says why there is not exactly one.
func (r Reader) Read(ctx context.Context, in Input) (verdict.Result, error) {
	results := r.firstTwo(ctx, in)
	if len(results) == 1 {
		var err error
		if results[0].Match, err = r.ShortLinks.Resolve(ctx, results[0].Match); err != nil {
			return verdict.Result{}, err
		}
	}
	result, err := verdict.Only(results)
	if err != nil {
		return verdict.Result{}, verdict.DescribeError(err).Map(discord.Escape)
	}
	return result, nil
}

func (r Reader) firstTwo(ctx context.Context, in Input) (results []verdict.Result) {
	if in.HasFile() {
		for result := range r.Files.Read(ctx, in.Member, in.File) {
			if results = append(results, result); len(results) == 2 {
				break
			}
		}
		return results
	}
	matches := parser.Find(reply.WithoutPlayLink(in.Text))
	for _, match := range matches[:min(len(matches), 2)] {
		results = append(results, verdict.Result{Match: match})
	}
	return results
}
