package club

import (
	"cmp"
	"context"
	"strconv"

	"sudokubot/bot/internal/club/contest"
	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/store"
)

// contest returns the one that a button or a form names, or else the channel's latest. It takes no lock.
func (r request) contest(ctx context.Context) (store.Contest, error) {
	if r.Kind != discord.SlashCommand {
		return r.contests.Get(ctx, r.Guild, r.subject())
	}
	c, found, err := r.Store.LatestContest(ctx, r.Guild, r.Channel)
	if err == nil && !found {
		err = msg.New("No contest is live in this channel. Use this command where the contest was announced.")
	}
	return c, err
}

// contestToCorrect returns the channel's live contest. If it has none, it returns one
// of the server's whose channel has been deleted, since no command can be typed there.
func (r request) contestToCorrect(ctx context.Context) (store.Contest, error) {
	if c, found, err := r.contests.LiveIn(ctx, r.Place); found || err != nil {
		return c, err
	}
	contests, err := r.Store.UnfinishedContests(ctx, r.Guild)
	for _, c := range contests {
		if c.RunsAt(r.Now()) && r.Discord.IsGone(ctx, c.Channel) {
			return c, nil
		}
	}
	return store.Contest{}, cmp.Or[error](err, errNoneLive)
}

var errNoneLive = msg.New("No contest is live in this channel. `/sudoku-mod status` lists the live ones.")

// open answers /sudoku-mod open.
func (r request) open(ctx context.Context) (discord.Response, error) {
	terms, err := r.terms(ctx, r.Channel, store.Terms{})
	if err != nil {
		return discord.Response{}, err
	} else if r.text("targets") != "" && !terms.Kind.HasClock() {
		return discord.Response{}, msg.New("`targets` are for a timed contest. Add `kind:timed`, or leave them out.")
	}
	entries, remarks, err := r.contestPuzzles(ctx)
	if err != nil || len(entries) > 1 {
		return discord.Response{}, cmp.Or[error](err, read.ErrSeveralBoards)
	}
	c, err := r.contests.Open(ctx, contest.Spec{
		Terms: terms, Place: r.Place, Entry: entries[0], Request: r.ID, Deadline: r.Now().Add(cmp.Or(r.hours(), defaultLength))})
	if err != nil {
		return discord.Response{}, err
	}
	return r.say(
		isOpen(c), remarks[0],
		warnings(r.contestProblems(ctx, r.Place, terms)...),
		r.logAction(ctx, msg.New("🏁 {member} opened {title} with guard `{guard}`: {link}", words.Member(r.User), contest.Title(c), c.Guard, contest.Link(c))),
	), nil
}

func isOpen(c store.Contest) msg.Text {
	return msg.New("✅ {title} is open until {when}: {link}", contest.Title(c), words.When(c.Deadline), contest.Link(c))
}

// close answers /sudoku-mod close.
func (r request) close(ctx context.Context) (discord.Response, error) {
	c, found, err := r.contests.LiveIn(ctx, r.Place)
	if !found {
		return discord.Response{}, cmp.Or[error](err, errNoneLive)
	}
	posted, err := r.contests.Close(ctx, &c, r.ID, r.receivedAt())
	if err != nil {
		return discord.Response{}, err
	}
	outcome := msg.New("I posted the results.")
	if !posted {
		outcome = words.Warning(msg.New("I could not post the results, and will keep trying."), r.Publisher.Lacks(r.Place, publish.ToPost))
	}
	return r.say(
		msg.Join(" ", msg.New("✅ {title} is closed.", contest.Title(c)), contest.Solvers(c)),
		outcome,
		r.logAction(ctx, msg.New("🏁 {member} closed {title}: {link}", words.Member(r.User), contest.Title(c), contest.Link(c))),
	), nil
}

// edit answers /sudoku-mod edit.
func (r request) edit(ctx context.Context, c store.Contest) (discord.Response, error) {
	change, notes := contest.Change{Title: r.line("title"), Note: r.line("note")}, msg.Text{}
	if r.hours() > 0 {
		change.Deadline = r.Now().Add(r.hours())
	}
	if typed := r.text("solution"); typed != "" {
		checked, err := puzzle.WithSolution(c.Puzzle, typed)
		if err != nil {
			return discord.Response{}, err
		}
		change.Solved, notes = &checked.Puzzle, checked.Notes
	}
	changes, problems, err := r.contests.Edit(ctx, &c, r.Place, change)
	last := msg.New("Nothing has changed. To change the contest, give a `title`, `hours`, `note` or `solution`.")
	if !changes.IsZero() {
		last = r.logAction(ctx, msg.Lines(msg.New("✏️ {member} edited {title}: {link}", words.Member(r.User), contest.Title(c), contest.Link(c)), changes))
	}
	return r.say(isOpen(c), notes, changes, problems, last), err
}

// askToCancel answers /sudoku-mod cancel.
func (r request) askToCancel(_ context.Context, c store.Contest) (discord.Response, error) {
	return withButtons(r.say(
		msg.New("**Cancel this contest?** That erases every answer to {title}, and can't be undone.", contest.Title(c)),
		msg.Join(" ", contest.Solvers(c), msg.New("To end it and keep the answers, use `/sudoku-mod close`.")),
	), r.button(contest.ButtonID(cancelID, c), msg.Label("Cancel the contest"), discord.Danger)), nil
}

// cancel answers the button that confirms it.
func (r request) cancel(ctx context.Context, c store.Contest) (discord.Response, error) {
	if err := r.contests.Cancel(ctx, c); err != nil {
		return discord.Response{}, err
	}
	return r.replace(
		msg.New("✅ {title} is cancelled. Nothing was counted, and I have not shown its solution.", contest.Title(c)),
		r.logAction(ctx, msg.New("🚫 {member} cancelled {title}: {link}", words.Member(r.User), contest.Title(c), contest.Link(c))),
	), nil
}

// moreSolvers answers the button under results that could not name everybody.
func (r request) moreSolvers(ctx context.Context, c store.Contest) (discord.Response, error) {
	skip, _ := strconv.Atoi(r.detail()) // the bot wrote it
	post, err := r.contests.ListSolvers(ctx, c, r.Language, skip, msg.New("More solvers of {title}:", contest.Title(c)), msg.Text{})
	return discord.Response{Post: post}, err
}

// disqualify answers /sudoku-mod disqualify.
func (r request) disqualify(ctx context.Context) (discord.Response, error) {
	ruling := contest.Ruling{Place: r.Place, Number: r.Values["contest"].Number, Member: r.Values["member"].User, Undo: r.Values["undo"].Flag}
	c, corrected, err := r.contests.Disqualify(ctx, ruling)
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
	problem := words.If(!corrected, words.Warning(msg.New("I could not correct the results that I had posted. The standings are right."),
		r.Publisher.Lacks(contest.Place(c), discord.ViewChannel|discord.ReadHistory)))
	response := r.say(outcome, problem, r.logAction(ctx, entry, ruling.Member))
	response.Names = []discord.ID{ruling.Member}
	return response, nil
}
