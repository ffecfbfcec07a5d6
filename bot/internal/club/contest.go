package club

import (
	"cmp"
	"context"
	"strings"
	"time"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/store"
)

type contestHandlers struct{ *services }

// open answers /sudoku-mod open.
func (h contestHandlers) open(ctx context.Context, r request) (discord.Response, error) {
	terms, termsErr := h.terms(ctx, r, r.Channel, store.Terms{})
	hours, hoursErr := r.count("hours", maxHours)
	if err := cmp.Or(termsErr, hoursErr); err != nil {
		return discord.Response{}, err
	}
	if r.text("targets") != "" && !contest.KindOf(terms).HasClock {
		return discord.Response{}, msg.New("`targets` are for a timed contest. Add `kind:timed`, or leave them out.")
	}
	puzzles, err := h.contestPuzzles(ctx, r)
	if err != nil {
		return discord.Response{}, err
	} else if len(puzzles) > 1 {
		return discord.Response{}, read.ErrSeveralBoards
	}
	p := puzzles[0]
	c, err := h.contests.Open(ctx, contest.Spec{
		Terms: terms, Place: r.Place, Puzzle: p.Puzzle, Rows: p.Rows, Targets: p.Targets, Organiser: r.User, Request: r.ID,
		Deadline: h.now().Add(time.Duration(cmp.Or(hours, defaultHours)) * time.Hour),
	})
	if err != nil {
		return discord.Response{}, err
	}
	return r.say(
		msg.New("✅ {title} is open until {when}: {link}", contest.Title(c), words.When(c.Deadline), contest.Link(c)),
		p.findings, p.repeats,
		warnings(h.contestProblems(ctx, r.Place, terms)...),
		h.logAction(ctx, r, msg.New("🏁 {member} opened {title} with guard `{guard}`: {link}", words.Member(r.User), contest.Title(c), c.Guard, contest.Link(c))),
	), nil
}

// close answers /sudoku-mod close.
func (h contestHandlers) close(ctx context.Context, r request) (discord.Response, error) {
	c, posted, err := h.contests.Close(ctx, r.Place, r.ID, r.receivedAt(h.now()))
	if err != nil {
		return discord.Response{}, err
	}
	outcome := msg.New("I posted the results.")
	if !posted {
		outcome = words.Warning(msg.New("I could not post the results, and will keep trying."), h.publisher.Lacks(r.Place, publish.ToPost))
	}
	return r.say(
		msg.Join(" ", msg.New("✅ {title} is closed.", contest.Title(c)), contest.Solvers(c)),
		outcome,
		h.logAction(ctx, r, msg.New("🏁 {member} closed {title}: {link}", words.Member(r.User), contest.Title(c), contest.Link(c))),
	), nil
}

// edit answers /sudoku-mod edit.
func (h contestHandlers) edit(ctx context.Context, r request) (discord.Response, error) {
	c, err := h.contests.ToCorrect(ctx, r.Place)
	if err != nil {
		return discord.Response{}, err
	}
	change, notes, err := h.readChange(r, c)
	if err != nil {
		return discord.Response{}, err
	}
	e, err := h.contests.Edit(ctx, c, r.Place, change)
	if err != nil {
		return discord.Response{}, err
	}
	var changes []msg.Text
	if e.Title != e.Before.Title {
		changes = append(changes, msg.New("The old title was {title}.", contest.Title(e.Before)))
	}
	if !e.Deadline.Equal(e.Before.Deadline) {
		changes = append(changes, msg.New("The deadline has moved from {old} to {new}.", words.When(e.Before.Deadline), words.When(e.Deadline)))
	}
	if e.Note != e.Before.Note {
		changes = append(changes, msg.New("The note has changed."))
	}
	if e.Solution != e.Before.Solution {
		changes = append(changes, msg.Join(" ", msg.New("The solution has changed, and I have judged every answer again."), contest.Solvers(e.Contest)))
	}
	if e.Restored {
		changes = append(changes, msg.New("The announcement was deleted, so I have posted it again."))
	}
	lines := append([]msg.Text{msg.New("✅ {title} is open until {when}: {link}", contest.Title(e.Contest), words.When(e.Deadline), contest.Link(e.Contest)), notes}, changes...)
	if !e.Shown {
		lines = append(lines, words.Warning(msg.New("I could not update the announcement. Use `/sudoku-mod edit` to try again."), h.publisher.Lacks(r.Place, publish.ToPost)))
	}
	if e.PostKeptName {
		lines = append(lines, words.Warning(msg.New("I could not rename the forum post. Please rename it yourself.")))
	}
	if len(changes) == 0 {
		return r.say(append(lines, msg.New("Nothing has changed. To change the contest, give a `title`, `hours`, `note` or `solution`."))...), nil
	}
	entry := msg.New("✏️ {member} edited {title}: {link}", words.Member(r.User), contest.Title(e.Contest), contest.Link(e.Contest))
	return r.say(append(lines, h.logAction(ctx, r, msg.Lines(entry, msg.Lines(changes...))))...), nil
}

// readChange reads the options of /sudoku-mod edit. The notes are for the moderator.
func (h contestHandlers) readChange(r request, c store.Contest) (change contest.Change, notes msg.Text, err error) {
	title, titleErr := r.title()
	note, noteErr := r.note()
	hours, hoursErr := r.count("hours", maxHours)
	p, puzzleErr := puzzle.FromRecord(c.Puzzle)
	if change.Title, change.Note = title, note; hours > 0 {
		change.Deadline = h.now().Add(time.Duration(hours) * time.Hour)
	}
	if err := cmp.Or(titleErr, noteErr, hoursErr, puzzleErr); err != nil || r.text("solution") == "" {
		return change, notes, err
	}
	checked, err := h.checker.WithSolution(p, r.text("solution"))
	change.Solved = &checked.Puzzle
	return change, msg.Lines(checked.Notes...), err
}

// askToCancel answers /sudoku-mod cancel.
func (h contestHandlers) askToCancel(ctx context.Context, r request) (discord.Response, error) {
	c, err := h.contests.ToCorrect(ctx, r.Place)
	response := r.say(msg.New("**Cancel this contest?** That erases every answer to {title}, and can't be undone.", contest.Title(c)),
		msg.Join(" ", contest.Solvers(c), msg.New("To end it and keep the answers, use `/sudoku-mod close`.")))
	response.Buttons = []discord.Button{r.button(contest.ButtonID(cancelID, c), msg.Label("Cancel the contest"), discord.Danger)}
	return response, err
}

// cancel answers the button that confirms it.
func (h contestHandlers) cancel(ctx context.Context, r request) (discord.Response, error) {
	c, err := h.contests.Get(ctx, r.Guild, parseID(r.argument))
	if err == nil {
		err = h.contests.Cancel(ctx, c)
	}
	if err != nil {
		return discord.Response{}, err
	}
	return r.replace(
		msg.New("✅ {title} is cancelled. Nothing was counted, and I have not shown its solution.", contest.Title(c)),
		h.logAction(ctx, r, msg.New("🚫 {member} cancelled {title}: {link}", words.Member(r.User), contest.Title(c), contest.Link(c))),
	), nil
}

// moreSolvers answers the button under results that could not name everybody.
func (h contestHandlers) moreSolvers(ctx context.Context, r request) (discord.Response, error) {
	id, skip, _ := strings.Cut(r.argument, ":")
	c, err := h.contests.Get(ctx, r.Guild, parseID(id))
	if err != nil {
		return discord.Response{}, err
	}
	post, err := h.contests.ListSolvers(ctx, c, r.Language, int(parseID(skip)), msg.New("More solvers of {title}:", contest.Title(c)), msg.Text{})
	return discord.Response{Post: post}, err
}

// disqualify answers /sudoku-mod disqualify.
func (h contestHandlers) disqualify(ctx context.Context, r request) (discord.Response, error) {
	ruling := contest.Ruling{Place: r.Place, Number: r.Values["contest"].Number, Member: r.Values["member"].User, Undo: r.Values["undo"].Flag}
	c, corrected, err := h.contests.Disqualify(ctx, ruling)
	if err != nil {
		return discord.Response{}, err
	}
	moderator, member, title := words.Member(r.User), words.Member(ruling.Member), contest.Title(c)
	outcome := msg.New("✅ {member} is disqualified from {title}, and the others move up. To undo this, use the command again with `contest:{number} undo:True`.", member, title, c.Number)
	entry := msg.New("⛔ {moderator} disqualified {member} from {title}: {link}", moderator, member, title, contest.Link(c))
	if ruling.Undo {
		outcome = msg.New("✅ {member} is back in {title}, with any place that they had.", member, title)
		entry = msg.New("↩️ {moderator} let {member} back into {title}: {link}", moderator, member, title, contest.Link(c))
	}
	var problem msg.Text
	if !corrected {
		problem = words.Warning(msg.New("I could not correct the results that I had posted. The standings are right."),
			h.publisher.Lacks(contest.Place(c), discord.ViewChannel|discord.ReadHistory))
	}
	response := r.say(outcome, problem, h.logAction(ctx, r, entry, ruling.Member))
	response.Names = []discord.ID{ruling.Member}
	return response, nil
}
