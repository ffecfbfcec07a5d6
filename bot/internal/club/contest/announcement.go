package contest

import (
	"context"
	"slices"

	"sudokubot/bot/internal/club/guard"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

var wasCancelled = msg.New("**This contest was cancelled.** It does not count.")

// announces returns a test for the announcement of a contest that has not ended.
func announces(id int64) func(discord.Message) bool {
	return func(post discord.Message) bool { return hasButton(post, AnswerID, id) || hasButton(post, StartID, id) }
}

func hasButton(post discord.Message, kind string, id int64) bool {
	return slices.Contains(post.Buttons, ButtonID(kind, store.Contest{ID: id}))
}

func heading(title string) msg.Text { return msg.New("🏁 Contest: {title}", words.Bold(title)) }

// announcement returns the post that shows a contest as it now stands.
func (c *Contests) announcement(ctx context.Context, contest store.Contest) (post discord.Post, err error) {
	p, err := puzzle.Load(ctx, c.Store, contest.Guild, contest.Puzzle)
	lang, show := c.Settings.Language(contest.Guild), p.Post
	if !contest.Kind.IsRanked() {
		show = p.PostCasual
	}
	top := msg.Lines(heading(contest.Title), msg.Join(" ", msg.Raw("-#"), msg.New("Contest number {number}", contest.Number)))
	switch {
	case contest.Cancelled:
		top = msg.Lines(top, wasCancelled)
	case contest.HasEnded():
		return show(lang, top, msg.New("**This contest has ended.** Thanks for playing! You can still solve it for fun: see `/sudoku-club archive`.")), err
	case contest.Ping != "":
		top = msg.Lines(msg.Raw(discord.RoleMention(contest.Ping)), top, invitation(contest))
	default:
		top = msg.Lines(top, invitation(contest))
	}

	button := AnswerButton(lang, contest)
	if contest.Kind.HasClock() {
		button.ID, button.Label, show = ButtonID(StartID, contest), msg.Label("Start").In(lang), p.PostUnseen
	}
	if post = show(lang, top); !contest.Cancelled {
		post.Ping, post.Buttons = contest.Ping, []discord.Button{button}
	}
	return post, err
}

// AnswerButton opens the form for an answer.
func AnswerButton(lang msg.Language, contest store.Contest) discord.Button {
	return discord.Button{ID: ButtonID(AnswerID, contest), Label: msg.Label("Answer").In(lang), Style: discord.Primary}
}

func invitation(contest store.Contest) msg.Text {
	tries := words.If(contest.Tries > 0, msg.Plural("You have {count} try.", "You have {count} tries.", contest.Tries))
	return msg.Lines(
		msg.Join(" ", invitations[contest.Kind], msg.New("You can type your answer, or send a picture of it."), tries, puzzle.Rows(contest.Rows).Ask()),
		words.If(contest.Kind.HasClock() && contest.Targets != "", msg.New("Times to beat: {targets}.", contest.Targets)),
		words.If(contest.HasThread, msg.New("Solvers join a private thread, where they can talk about it.")),
		msg.Join(" ", msg.New("The contest closes {when}.", words.When(contest.Deadline)), spoilerNotices[guard.Policy(contest.Guard)]))
}

var invitations = map[store.Kind]msg.Text{
	store.Race:   msg.New("Everybody is welcome! Solve the puzzle, then press **Answer**."),
	store.Timed:  msg.New("Press **Start** when you are ready. You then get the puzzle, and your clock runs until your right answer."),
	store.Casual: msg.New("This one is just for fun, with no places. Solve it, then press **Answer**. You can try as often as you like."),
}

var spoilerNotices = map[guard.Policy]msg.Text{
	guard.Report: msg.New("Until then, please keep your progress to yourself, so that everybody can enjoy the puzzle."),
	guard.Remove: msg.New("Until then, I remove boards that show progress, so that everybody can enjoy the puzzle."),
}

// updateAnnouncement edits one that is out of date, unless it is gone or has long been out of reach.
func (c *Contests) updateAnnouncement(ctx context.Context, contest store.Contest) error {
	if !contest.NeedsEdit {
		return nil
	}
	if err := c.editAnnouncement(ctx, contest); err != nil && !c.givesUp(contest, err) {
		return err
	}
	return c.Store.FinishEdit(ctx, contest)
}

func (c *Contests) editAnnouncement(ctx context.Context, contest store.Contest) error {
	if c.Settings.IsAbsent(contest.Guild) {
		return errMayNotPost
	}
	post, err := c.announcement(ctx, contest)
	if err != nil {
		return err
	}
	return c.Discord.Edit(ctx, contest.Channel, contest.Message, post)
}
