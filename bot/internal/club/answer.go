package club

import (
	"context"
	"errors"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/reply"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
)

type answerHandlers struct {
	*services
	drafts *lru.Cache[discord.ID, draft] // by member
}

// A draft is what a member last sent as an answer. It is kept in memory only,
// so that one slip does not cost them 81 cells of typing.
type draft struct{ formID, text string }

const maxDrafts = 1024

func newAnswerHandlers(s *services) answerHandlers {
	return answerHandlers{s, discord.NewCache[draft](maxDrafts)}
}

// answerWaiter returns a [contest.Config.WaitForAnswers].
func answerWaiter(client *discord.Client) func(context.Context, store.Contest, discord.ID) error {
	return func(ctx context.Context, c store.Contest, before discord.ID) error {
		form, confirm := contest.ButtonID(contest.AnswerID, c), contest.ButtonID(confirmID, c)
		return client.WaitEarlier(ctx, before, func(in discord.Interaction) bool {
			typed := in.Subcommand == "answer" && in.Channel == c.Channel && in.Values["file"].File.URL == ""
			return typed || in.Name == confirm || in.Name == form && in.Kind == discord.FormSubmit
		})
	}
}

// command answers /sudoku-club answer.
func (h answerHandlers) command(ctx context.Context, r request) (discord.Response, error) {
	c, err := h.contests.Latest(ctx, r.Place)
	switch input := r.input(gridField); {
	case err != nil:
		return discord.Response{}, err
	case input.HasFile():
		return h.showReading(ctx, r, c, input)
	case input.Text != "":
		return h.judge(ctx, r, c, input.Text, r.ID)
	}
	return h.openForm(ctx, r, c)
}

// buttonOrForm answers a contest's Answer button, and the form that it opens.
func (h answerHandlers) buttonOrForm(ctx context.Context, r request) (discord.Response, error) {
	c, err := h.contests.Get(ctx, r.Guild, parseID(r.argument))
	switch {
	case err != nil:
		return discord.Response{}, err
	case r.Kind == discord.FormSubmit:
		return h.judge(ctx, r, c, r.Values[gridField].Text, r.ID)
	}
	return h.openForm(ctx, r, c)
}

func (h answerHandlers) openForm(ctx context.Context, r request, c store.Contest) (discord.Response, error) {
	progress, err := h.contests.Admit(ctx, c, r.User, r.receivedAt(h.now()))
	if err != nil {
		return discord.Response{}, err
	}
	p, err := puzzle.FromRecord(c.Puzzle)
	title := msg.Label("Your answer (tries left: {number})", c.Tries-progress.Tries)
	// The announcement's button starts again; the one under a result brings back what was typed.
	return h.form(r, contest.ButtonID(contest.AnswerID, c), title, p, puzzle.Rows(c.Rows), r.Message.ID != c.Message), err
}

func (h answerHandlers) form(r request, id string, title msg.Text, p puzzle.Puzzle, rows puzzle.Rows, resume bool) discord.Response {
	text := p.AnswerTemplate(rows)
	if last, ok := h.drafts.Get(r.User); ok && resume && last.formID == id {
		text = words.Shorten(last.text, discord.MaxFormText)
	}
	label := msg.Label("Fill in or paste your solution")
	return discord.Response{Form: &discord.Form{
		ID: id, Title: title.In(r.Language), Fields: []discord.Field{{Name: gridField, Label: label.In(r.Language), Value: text}}}}
}

// judge counts an answer, once for each key.
func (h answerHandlers) judge(ctx context.Context, r request, c store.Contest, text string, key discord.ID) (discord.Response, error) {
	formID := contest.ButtonID(contest.AnswerID, c)
	h.drafts.Add(r.User, draft{formID, text})
	outcome, err := h.contests.Answer(ctx, c, contest.Answer{Member: r.User, Text: text, ID: r.ID, Key: key, At: r.receivedAt(h.now())})
	_, refused := errors.AsType[msg.Text](err)
	switch left := c.Tries - outcome.Tries; {
	case refused:
		return discord.Response{}, err
	case err != nil:
		return tryAgain(r, formID, h.explain(r, err)), nil
	case !outcome.Flaw.IsZero():
		return tryAgain(r, formID, words.Warning(outcome.Flaw), costNoTry(left)), nil
	case outcome.Place > 0:
		h.drafts.Remove(r.User)
		return r.say(correct(c, outcome.Progress), msg.New("Please keep the solution to yourself until the contest closes.")), nil
	case left > 0:
		return tryAgain(r, formID, msg.Plural("❌ **Not correct**: you have {count} try left.", "❌ **Not correct**: you have {count} tries left.", left)), nil
	}
	return r.say(msg.New("❌ **Not correct**: you have no tries left."), contest.SolutionComes(c)), nil
}

func correct(c store.Contest, p store.Progress) msg.Text {
	switch {
	case p.Disqualified:
		return msg.New("✅ **Correct**. A moderator has disqualified you from {title}, so you take no place.", contest.Title(c))
	case p.Unranked:
		return msg.New("✅ **Correct**. You opened, queued or set {title}, so you take no place.", contest.Title(c))
	}
	return msg.New("✅ **Correct**: you are in {place} place in {title}.", msg.Ordinal(p.Place), contest.Title(c))
}

func costNoTry(left int) msg.Text {
	return msg.Plural("That cost no try: you have {count} try left.", "That cost no try: you have {count} tries left.", left)
}

func tryAgain(r request, formID string, lines ...msg.Text) discord.Response {
	response := r.say(lines...)
	response.Buttons = []discord.Button{r.button(formID, msg.Label("Answer"), discord.Primary)}
	return response
}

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
	formID, noTry := contest.ButtonID(contest.AnswerID, c), costNoTry(c.Tries-progress.Tries)
	read, err := h.reader.Read(ctx, input)
	if err != nil {
		return tryAgain(r, formID, words.Warning(verdict.DescribeError(err)), noTry), nil
	}
	grid := render.Grid{Board: read.Board, Unsure: read.Unsure}
	if board, err := read.Board.WithRules(p.Board.Rules()); err == nil {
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

// late answers the Answer button of a puzzle in the archive, and its form. Nothing is recorded.
func (h answerHandlers) late(ctx context.Context, r request) (discord.Response, error) {
	entry, err := h.archive.Get(ctx, r.Guild, int(parseID(r.argument)))
	if err != nil {
		return discord.Response{}, err
	}
	// Otherwise this would be a way to try answers to a contest for free.
	if !h.guard.MayHelp(ctx, r.User, r.Place, entry.Match()) {
		return discord.Response{}, msg.New("That puzzle is in a contest now, so I can't check an answer here until the contest closes.")
	}
	if r.Kind != discord.FormSubmit {
		return h.form(r, r.Name, msg.Label("Your answer to puzzle #{number}", entry.Number), entry.Puzzle, 0, true), nil
	}
	text := r.Values[gridField].Text
	h.drafts.Add(r.User, draft{r.Name, text})
	p, err := h.checker.Solve(ctx, entry.Puzzle)
	if err != nil {
		return discord.Response{}, err
	}
	switch correct, flaw := p.Judge(text, 0); {
	case !flaw.IsZero():
		return tryAgain(r, r.Name, words.Warning(flaw)), nil
	case !correct:
		return tryAgain(r, r.Name, msg.New("❌ **Not correct**. You can try as often as you like.")), nil
	}
	h.drafts.Remove(r.User)
	return r.say(msg.New("✅ **Correct**: you solved puzzle #{number}. This one is just for fun, and does not count in the standings.", entry.Number)), nil
}
