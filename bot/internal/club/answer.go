package club

import (
	"context"
	"errors"

	lru "github.com/hashicorp/golang-lru/v2"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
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
			isAnswer := in.Subcommand == "answer" && in.Channel == c.Channel || in.Name == form && in.Kind == discord.FormSubmit
			return isAnswer && in.Values["file"].File.URL == "" || in.Name == confirm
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
	switch input := r.input(gridField); {
	case err != nil:
		return discord.Response{}, err
	case input.HasFile():
		return h.showReading(ctx, r, c, input)
	case r.Kind == discord.FormSubmit:
		return h.judge(ctx, r, c, r.Values[gridField].Text, r.ID)
	}
	return h.openForm(ctx, r, c)
}

// start answers a timed contest's Start button.
func (h answerHandlers) start(ctx context.Context, r request) (discord.Response, error) {
	c, err := h.contests.Get(ctx, r.Guild, parseID(r.argument))
	if err != nil {
		return discord.Response{}, err
	}
	p, progress, err := h.contests.Start(ctx, c, r.User, r.receivedAt(h.now()))
	if err != nil {
		return discord.Response{}, err
	}
	heading := msg.New("⏱️ {title}: your clock started {when}. It stops at your right answer.", contest.Title(c), words.Relative(progress.Started))
	if progress.Solved {
		heading = msg.New("You have already solved {title}.", contest.Title(c))
	}
	post := p.Post(r.Language, heading, puzzle.Rows(c.Rows).Ask())
	post.Buttons = []discord.Button{contest.AnswerButton(r.Language, c)}
	return discord.Response{Post: post}, nil
}

func (h answerHandlers) openForm(ctx context.Context, r request, c store.Contest) (discord.Response, error) {
	progress, err := h.contests.Admit(ctx, c, r.User, r.receivedAt(h.now()))
	if err != nil {
		return discord.Response{}, err
	}
	p, err := puzzle.FromRecord(c.Puzzle)
	title := msg.Label("Your answer")
	if c.Tries > 0 {
		title = msg.Label("Your answer (tries left: {number})", c.Tries-progress.Tries)
	}
	// The announcement's button starts again; the one under a result brings back what was typed.
	response := h.form(r, contest.ButtonID(contest.AnswerID, c), title, p, puzzle.Rows(c.Rows), r.Message.ID != c.Message)
	response.Form.Fields[0].Optional = true
	response.Form.Fields = append(response.Form.Fields, discord.Field{Name: "file", Label: msg.Label("Or send a screenshot or a photo").In(r.Language), File: true, Optional: true})
	return response, err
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
		return tryAgain(r, formID, words.Warning(outcome.Flaw), costNoTry(c, outcome.Progress)), nil
	case outcome.Solved:
		h.drafts.Remove(r.User)
		return r.say(correct(c, outcome.Progress), afterSolving(c)), nil
	case c.Tries == 0:
		return tryAgain(r, formID, notCorrectYet), nil
	case left > 0:
		return tryAgain(r, formID, msg.Plural("❌ **Not correct**: you have {count} try left.", "❌ **Not correct**: you have {count} tries left.", left)), nil
	}
	return r.say(msg.New("❌ **Not correct**: you have no tries left."), contest.SolutionComes(c)), nil
}

var notCorrectYet = msg.New("❌ **Not correct**. You can try as often as you like.")

func correct(c store.Contest, p store.Progress) msg.Text {
	switch {
	case p.Disqualified:
		return msg.New("✅ **Correct**. A moderator has disqualified you from {title}, so you take no place.", contest.Title(c))
	case p.Unranked:
		return msg.New("✅ **Correct**. You opened, queued or set {title}, so you take no place.", contest.Title(c))
	case p.Place == 0:
		return msg.New("✅ **Correct**: you solved {title}.", contest.Title(c))
	case p.Elapsed > 0:
		return msg.Join(" ", msg.New("✅ **Correct**: you solved {title}.", contest.Title(c)),
			msg.New("Your time: {time}. So far, you are in {place} place.", contest.TargetsOf(c).Describe(p.Elapsed), msg.Ordinal(p.Place)))
	}
	return msg.New("✅ **Correct**: you are in {place} place in {title}.", msg.Ordinal(p.Place), contest.Title(c))
}

func afterSolving(c store.Contest) msg.Text {
	switch {
	case c.HasThread:
		return msg.New("I will add you to the solvers' thread in a moment. Please talk about the solution only there.")
	case contest.KindOf(c.Terms).KeepsSecret:
		return msg.New("Please keep the solution to yourself until the contest closes.")
	}
	return msg.Text{}
}

// costNoTry is zero where tries have no limit.
func costNoTry(c store.Contest, p store.Progress) msg.Text {
	if c.Tries == 0 {
		return msg.Text{}
	}
	return msg.Plural("That cost no try: you have {count} try left.", "That cost no try: you have {count} tries left.", c.Tries-p.Tries)
}

func tryAgain(r request, formID string, lines ...msg.Text) discord.Response {
	response := r.say(lines...)
	response.Buttons = []discord.Button{r.button(formID, msg.Label("Answer"), discord.Primary)}
	return response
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
		return tryAgain(r, r.Name, notCorrectYet), nil
	}
	h.drafts.Remove(r.User)
	return r.say(msg.New("✅ **Correct**: you solved puzzle #{number}. This one is just for fun, and does not count in the standings.", entry.Number)), nil
}
