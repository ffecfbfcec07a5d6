package contest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/store"
)

const maxNamedFinishers = 10

// Close ends a channel's contest at a time, and reports whether its results are
// posted yet. Every answer older than the request counts.
func (c *Contests) Close(ctx context.Context, at discord.Place, request discord.ID, when time.Time) (contest store.Contest, posted bool, err error) {
	err = c.withLive(ctx, at, &contest, func() error {
		if err := c.close(ctx, &contest, request, when); err != nil {
			return err
		}
		resultsErr := c.postResults(ctx, &contest)
		if err := errors.Join(resultsErr, c.updateAnnouncement(ctx, &contest)); err != nil {
			c.config.Log.Warn("club: cannot finish a contest yet", "guild", contest.Guild, "contest", contest.ID, "error", err)
		}
		posted = resultsErr == nil
		return nil
	})
	return contest, posted, err
}

// withLive reads a channel's live contest under its server's lock, and runs change.
func (c *Contests) withLive(ctx context.Context, at discord.Place, contest *store.Contest, change func() error) error {
	return c.locks.Do(ctx, at.Guild, func() (err error) {
		var found bool
		if *contest, found, err = c.liveIn(ctx, at); err != nil {
			return err
		} else if !found {
			return msg.New("No contest is live in this channel. `/sudoku-mod status` lists the live ones.")
		}
		return change()
	})
}

func (c *Contests) close(ctx context.Context, contest *store.Contest, before discord.ID, when time.Time) error {
	c.waitForAnswers(ctx, *contest, before, closePatience)
	closed, err := c.config.Store.CloseContest(ctx, contest.ID, when)
	if err != nil {
		return err
	}
	*contest = closed
	c.unwatch(closed)
	c.logEvent("contest closed", closed, "finishers", closed.Finishers)
	return nil
}

// errMayNotPost is a refusal that was foreseen, and so cost no request.
var errMayNotPost = fmt.Errorf("%w: it cannot post in the contest's channel", discord.ErrForbidden)

// postResults posts a closed contest's results, unless an earlier try did. It
// gives up if the channel is gone, or has refused them for [store.Retention].
func (c *Contests) postResults(ctx context.Context, contest *store.Contest) error {
	switch err := c.sendResults(ctx, *contest); {
	case err == nil:
		c.logEvent("results posted", *contest)
	case errors.Is(err, discord.ErrGone), publish.Refused(err) && c.config.Now().Sub(contest.Deadline) > store.Retention:
		c.logEvent("gave up posting results", *contest, "error", err)
	default:
		return err
	}
	if err := c.config.Store.FinishResults(context.WithoutCancel(ctx), contest.ID); err != nil {
		c.config.Log.Warn("club: cannot record posted results", "guild", contest.Guild, "contest", contest.ID, "error", err)
	}
	return nil
}

func (c *Contests) sendResults(ctx context.Context, contest store.Contest) error {
	at := Place(contest)
	if c.config.Settings.IsAbsent(at.Guild) || !c.config.Publisher.Lacks(at, publish.ToPost).IsZero() {
		return errMayNotPost
	}
	if contest.Stage == store.Posting {
		if _, posted, err := c.findResults(ctx, contest); posted || err != nil {
			return err
		}
	}
	post, err := c.results(ctx, contest)
	if err != nil {
		return err
	}
	if err := c.config.Store.BeginResults(ctx, contest.ID); err != nil {
		return err
	}
	_, err = c.config.Discord.Send(ctx, at.Channel, "results:"+string(contest.Message), post)
	return err
}

func (c *Contests) findResults(ctx context.Context, contest store.Contest) (discord.OwnPost, bool, error) {
	matches := func(post discord.OwnPost) bool { return slices.Contains(post.Buttons, ButtonID(StandingsID, contest)) }
	return c.config.Publisher.Find(ctx, contest.Channel, matches, discord.IDAt(contest.Deadline.Add(-time.Minute)), contest.Message)
}

func (c *Contests) results(ctx context.Context, contest store.Contest) (discord.Post, error) {
	p, err := puzzle.FromRecord(contest.Puzzle)
	if err != nil {
		return discord.Post{}, err
	}
	finishers, err := c.config.Store.Finishers(ctx, contest.ID, maxNamedFinishers)
	if err != nil {
		return discord.Post{}, err
	}
	lang := c.language(contest)
	post := discord.Post{Buttons: []discord.Button{{ID: ButtonID(StandingsID, contest), Label: msg.Label("Standings").In(lang)}}}
	var places []msg.Text
	for _, finisher := range finishers {
		places = append(places, words.Ranked(finisher.Place, finisher.Member))
		post.Names = append(post.Names, finisher.Member)
	}
	top := msg.Lines(msg.New("🏆 Results of {title}: {link}", Title(contest), Link(contest)), Solvers(contest)).In(lang)
	bottom := c.solution(contest, p).In(lang)
	post.Content = words.Lines(top, words.Fit(lang, places, contest.Finishers, words.Room(top, bottom)), bottom)
	return post, nil
}

// Solvers says how many members have a place in a contest.
func Solvers(contest store.Contest) msg.Text {
	if contest.Finishers == 0 {
		return msg.New("Nobody solved it.")
	}
	return msg.Plural("{count} member solved it.", "{count} members solved it.", contest.Finishers)
}

func (c *Contests) solution(contest store.Contest, p puzzle.Puzzle) msg.Text {
	if c.config.Guard.HoldsBack(guarded(contest, p)) {
		return msg.New("This puzzle is in another contest here, so I will show the solution when that one closes.")
	}
	label := msg.New("The solution:")
	if len(p.Unchecked) > 0 {
		label = msg.New("The setter's solution, which I have not checked:")
	}
	return msg.Lines(label, msg.Raw(words.Spoiler(puzzle.CodeBlock(render.Grid{Board: p.Solution}))))
}
