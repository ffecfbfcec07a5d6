package club

import (
	"cmp"
	"context"
	"errors"

	"sudokubot/bot/internal/club/archive"
	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A draft is what a member last sent as an answer. It is kept in memory only,
// so that one slip does not cost them 81 cells of typing.
type draft struct{ formID, text string }

const maxDrafts = 1024

// answer answers /sudoku-club answer, a contest's Answer button, and the form that they open.
func (r request) answer(ctx context.Context, c store.Contest) (discord.Response, error) {
	input := r.input(gridField)
	if !input.HasFile() && (input.Text != "" || r.Kind == discord.FormSubmit) {
		return r.judge(ctx, c, input.Text, r.ID)
	}
	progress, err := r.contests.Admit(ctx, c, r.User, r.receivedAt())
	p, puzzleErr := puzzle.FromRecord(c.Puzzle)
	if err := cmp.Or(err, puzzleErr); err != nil {
		return discord.Response{}, err
	} else if input.HasFile() {
		return r.showReading(ctx, c, p, costNoTry(c, progress)), nil
	}

	title := msg.Label("Your answer")
	if c.Tries > 0 {
		title = msg.Label("Your answer (tries left: {number})", c.Tries-progress.Tries)
	}
	// The announcement's button starts again; the one under a result brings back what was typed.
	response := r.form(contest.ButtonID(contest.AnswerID, c), title, p, puzzle.Rows(c.Rows), r.Message.ID != c.Message)
	response.Form.Fields[0].Optional = true
	response.Form.Fields = append(response.Form.Fields, discord.Field{Name: "file", Label: msg.Label("Or send a screenshot or a photo").In(r.Language), File: true, Optional: true})
	return response, nil
}

// start answers a timed contest's Start button.
func (r request) start(ctx context.Context, c store.Contest) (discord.Response, error) {
	p, progress, err := r.contests.Start(ctx, c, r.User, r.receivedAt())
	if err != nil {
		return discord.Response{}, err
	}
	heading := msg.New("⏱️ {title}: your clock started {when}. It stops at your right answer.", contest.Title(c), words.Relative(progress.Started))
	if progress.Solved {
		heading = msg.New("You have already solved {title}.", contest.Title(c))
	}
	return withButtons(r.show(p, heading, puzzle.Rows(c.Rows).Ask()), contest.AnswerButton(r.Language, c)), nil
}

func (r request) form(id string, title msg.Text, p puzzle.Puzzle, rows puzzle.Rows, resume bool) discord.Response {
	text := p.AnswerTemplate(rows)
	if last, ok := r.drafts.Get(r.User); ok && resume && last.formID == id {
		text = words.Shorten(last.text, discord.MaxFormText)
	}
	label := msg.Label("Fill in or paste your solution")
	return discord.Response{Form: &discord.Form{
		ID: id, Title: title.In(r.Language), Fields: []discord.Field{{Name: gridField, Label: label.In(r.Language), Value: text}}}}
}

// judge counts an answer, once for each key.
func (r request) judge(ctx context.Context, c store.Contest, text string, key discord.ID) (discord.Response, error) {
	formID := contest.ButtonID(contest.AnswerID, c)
	r.drafts.Add(r.User, draft{formID, text})
	progress, flaw, err := r.contests.Answer(ctx, c, text, store.Answer{Member: r.User, Request: key, At: r.receivedAt(), Position: r.ID})
	_, refused := errors.AsType[msg.Text](err)
	switch left := c.Tries - progress.Tries; {
	case refused:
		return discord.Response{}, err
	case err != nil:
		return r.tryAgain(formID, r.explain(err)), nil
	case !flaw.IsZero():
		return r.tryAgain(formID, words.Warning(flaw), costNoTry(c, progress)), nil
	case progress.Solved:
		r.drafts.Remove(r.User)
		return r.say(correct(c, progress), afterSolving(c)), nil
	case c.Tries == 0:
		return r.tryAgain(formID, notCorrectYet), nil
	case left > 0:
		return r.tryAgain(formID, msg.Plural("❌ **Not correct**: you have {count} try left.", "❌ **Not correct**: you have {count} tries left.", left)), nil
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
	if c.HasThread {
		return msg.New("I will add you to the solvers' thread in a moment. Please talk about the solution only there.")
	}
	return words.If(c.Kind.IsRanked(), msg.New("Please keep the solution to yourself until the contest closes."))
}

// costNoTry is zero where tries have no limit.
func costNoTry(c store.Contest, p store.Progress) msg.Text {
	return words.If(c.Tries > 0, msg.Plural("That cost no try: you have {count} try left.", "That cost no try: you have {count} tries left.", c.Tries-p.Tries))
}

func (r request) tryAgain(formID string, lines ...msg.Text) discord.Response {
	return withButtons(r.say(lines...), r.button(formID, msg.Label("Answer"), discord.Primary))
}

// answerLate answers the Answer button of a puzzle in the archive, and its form. Nothing is recorded.
func (r request) answerLate(ctx context.Context, entry archive.Entry) (discord.Response, error) {
	// Otherwise this would be a way to try answers to a contest for free.
	if !r.guard.MayHelp(ctx, r.User, r.Place, entry.Match()) {
		return discord.Response{}, msg.New("That puzzle is in a contest now, so I can't check an answer here until the contest closes.")
	}
	if r.Kind != discord.FormSubmit {
		return r.form(r.Name, msg.Label("Your answer to puzzle #{number}", entry.Number), entry.Puzzle, 0, true), nil
	}
	text := r.Values[gridField].Text
	r.drafts.Add(r.User, draft{r.Name, text})
	p, err := r.checker.Solve(ctx, entry.Puzzle)
	if err != nil {
		return discord.Response{}, err
	}
	switch correct, flaw := p.Judge(text, 0); {
	case !flaw.IsZero():
		return r.tryAgain(r.Name, words.Warning(flaw)), nil
	case !correct:
		return r.tryAgain(r.Name, notCorrectYet), nil
	}
	r.drafts.Remove(r.User)
	return r.say(msg.New("✅ **Correct**: you solved puzzle #{number}. This one is just for fun, and does not count in the standings.", entry.Number)), nil
}
