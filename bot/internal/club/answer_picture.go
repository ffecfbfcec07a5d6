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
func (h answerHandlers) showReading(ctx context.Context, r request, c store.Contest, input puzzle.Input) (discord.Response, error) {
	progress, err := h.contests.Admit(ctx, c, r.User, r.receivedAt(h.now()))
	if err != nil {
		return discord.Response{}, err
	}
	p, err := puzzle.FromRecord(c.Puzzle)
	if err != nil {
		return discord.Response{}, err
	}
	formID, noTry := contest.ButtonID(contest.AnswerID, c), costNoTry(c, progress)
	req := input.Request()
	req.Puzzle = &read.Item{Match: p.Match()}
	item, err := h.reader.Read(req).One(ctx)
	if err != nil {
		return tryAgain(r, formID, words.Warning(verdict.DescribeError(err)), noTry), nil
	}
	grid := render.Grid{Board: item.Board, Unsure: item.Unsure}
	if board, err := item.Board.WithRules(p.Board.Rules()); err == nil {
		grid.Board = board
	}
	text := render.Plain(grid)
	h.drafts.Add(r.User, draft{formID, text})

	fix := r.button(formID, msg.Label("Fix"), discord.Plain)
	response := r.say(msg.New("This is what I read. If it matches your solution, press **Send**. Only that costs a try."), msg.Raw(words.CodeBlock(text)))
	response.Buttons = []discord.Button{r.button(contest.ButtonID(confirmID, c), msg.Label("Send"), discord.Primary), fix}
	if _, flaw := p.Judge(text, puzzle.Rows(c.Rows)); !flaw.IsZero() {
		response = r.say(words.Warning(flaw), msg.Join(" ", msg.New("This is what I read. Press **Fix** to finish it."), noTry), msg.Raw(words.CodeBlock(text)))
		response.Buttons = []discord.Button{fix}
	}
	response.Files = []discord.File{reply.Picture(grid, "reading", msg.New("The board that I read. The message has its rows as text.").In(r.Language))}
	return response, nil
}

// confirm answers the Send button. The answer is the grid in the button's own
// message, so it is exactly what the member saw, and nothing had to be stored.
func (h answerHandlers) confirm(ctx context.Context, r request) (discord.Response, error) {
	c, err := h.contests.Get(ctx, r.Guild, parseID(r.argument))
	if err != nil {
		return discord.Response{}, err
	}
	_, rest, _ := strings.Cut(r.Message.Content, discord.Fence)
	text, _, _ := strings.Cut(rest, discord.Fence)
	response, err := h.judge(ctx, r, c, strings.TrimSpace(text), r.Message.ID)
	response.Replace = true
	return response, err
}
