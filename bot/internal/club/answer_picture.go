package club

import (
	"context"
	"strings"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
)

// showReading shows what the bot read in a file. It costs a try only once the
// member confirms it, and tells nothing about whether it is right.
func (r request) showReading(ctx context.Context, c store.Contest, p puzzle.Puzzle, noTry msg.Text) discord.Response {
	formID, req := contest.ButtonID(contest.AnswerID, c), r.input(gridField).Request()
	req.Puzzle = &read.Item{Match: p.Match()}
	item, err := r.reader.Read(req).One(ctx)
	if err != nil {
		return r.tryAgain(formID, words.Warning(verdict.DescribeError(err)), noTry)
	}
	grid := render.Grid{Board: item.Board, Unsure: item.Unsure}
	if board, err := item.Board.WithRules(p.Board.Rules()); err == nil {
		grid.Board = board
	}
	text := render.Plain(grid)
	r.drafts.Add(r.User, draft{formID, text})

	response := withButtons(r.say(msg.New("This is what I read. If it matches your solution, press **Send**. Only that costs a try."), msg.Raw(words.CodeBlock(text))),
		r.button(contest.ButtonID(contest.ConfirmID, c), msg.Label("Send"), discord.Primary))
	if _, flaw := p.ReadAnswer(text, puzzle.Rows(c.Rows)); !flaw.IsZero() {
		response = r.say(words.Warning(flaw), msg.Join(" ", msg.New("This is what I read. Press **Fix** to finish it."), noTry), msg.Raw(words.CodeBlock(text)))
	}
	response.Files = []discord.File{reply.Picture(grid, "reading", msg.New("The board that I read. The message has its rows as text.").In(r.Language))}
	return withButtons(response, r.button(formID, msg.Label("Fix"), discord.Plain))
}

// confirm answers the Send button. The answer is the grid in the button's own
// message, so it is exactly what the member saw, and nothing had to be stored.
func (r request) confirm(ctx context.Context, c store.Contest) (discord.Response, error) {
	_, rest, _ := strings.Cut(r.Message.Content, discord.Fence)
	text, _, _ := strings.Cut(rest, discord.Fence)
	response, err := r.judge(ctx, c, strings.TrimSpace(text), r.Message.ID)
	response.Replace = true
	return response, err
}
