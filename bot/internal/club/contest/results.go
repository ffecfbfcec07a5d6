package contest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"sudokubot/bot/internal/club/publish"
	"sudokubot/bot/internal/club/puzzle"
	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/render"
	"sudokubot/bot/internal/store"
)

// errMayNotPost is a refusal that was foreseen, and so cost no request.
var errMayNotPost = fmt.Errorf("%w: it cannot post in the contest's channel", discord.ErrForbidden)

// givesUp reports whether a post about a contest has failed for good.
func (c *Contests) givesUp(contest store.Contest, err error) bool {
	return errors.Is(err, discord.ErrGone) || publish.Refused(err) && c.Now().Sub(contest.Deadline) > store.Retention
}

// postResults posts a closed contest's results, unless an earlier try did.
func (c *Contests) postResults(ctx context.Context, contest *store.Contest) error {
	switch err := c.sendResults(ctx, contest); {
	case err == nil:
		c.logEvent("results posted", *contest)
	case c.givesUp(*contest, err):
		contest.HeldBack = false
		c.logEvent("gave up posting results", *contest, "error", err)
	default:
		return err
	}
	c.logFailure("record posted results", *contest, c.Store.FinishResults(context.WithoutCancel(ctx), *contest))
	return nil
}

func (c *Contests) sendResults(ctx context.Context, contest *store.Contest) error {
	at := Place(*contest)
	if c.Settings.IsAbsent(at.Guild) || !c.Publisher.Lacks(at, publish.ToPost).IsZero() {
		return errMayNotPost
	}
	if contest.Stage == store.Posting {
		if posted, found, err := c.findResults(ctx, *contest); found || err != nil {
			contest.Results, contest.HeldBack = posted.ID, found && !contest.CutShort && !strings.Contains(posted.Content, discord.SpoilerBars)
			return err
		}
	}
	post, err := c.results(ctx, contest)
	if err != nil {
		return err
	}
	if err := c.Store.BeginResults(ctx, contest.ID); err != nil {
		return err
	}
	contest.Results, err = c.Discord.Send(ctx, at.Channel, "results:"+string(contest.Message), post)
	return err
}

func (c *Contests) findResults(ctx context.Context, contest store.Contest) (discord.Message, bool, error) {
	matches := func(post discord.Message) bool {
		linksToIt := strings.HasPrefix(post.Content, "🏆") && strings.Contains(post.Content, Link(contest)) // results of format 1 have no button
		return linksToIt || hasButton(post, StandingsID, contest.ID)
	}
	return c.Publisher.Find(ctx, contest.Channel, matches, discord.IDAt(contest.Deadline.Add(-time.Minute)), contest.Message)
}

var errResultsNotFound = errors.New("the results are not in the channel's history")

// correctResults brings a contest's results up to date, if they are posted.
func (c *Contests) correctResults(ctx context.Context, contest store.Contest) error {
	contest, _, err := c.Store.Contest(ctx, contest.Guild, contest.ID)
	if err != nil || contest.Stage == store.Closed || !contest.HasEnded() {
		return err
	}
	if contest.Results == "" {
		posted, found, err := c.findResults(ctx, contest)
		if contest.Results = posted.ID; !found {
			return cmp.Or(err, errResultsNotFound)
		}
	}
	post, err := c.results(ctx, &contest)
	if err == nil {
		err = c.Discord.Edit(ctx, contest.Channel, contest.Results, post)
	}
	if c.givesUp(contest, err) {
		contest.HeldBack = false
	} else if err != nil {
		return err
	}
	return cmp.Or(c.Store.FinishResults(ctx, contest), err)
}

// results returns the post that ends a contest, and sets contest.HeldBack.
func (c *Contests) results(ctx context.Context, contest *store.Contest) (discord.Post, error) {
	p, err := puzzle.FromRecord(contest.Puzzle)
	if err != nil {
		return discord.Post{}, err
	}
	contest.HeldBack = c.guard.HoldsBack(guarded(*contest, p))
	lang := c.Settings.Language(contest.Guild)
	top := msg.Lines(msg.New("🏆 Results of {title}: {link}", Title(*contest), Link(*contest)), Solvers(*contest))
	post, err := c.ListSolvers(ctx, *contest, lang, 0, top, solution(*contest, p))
	post.Buttons = slices.Insert(post.Buttons, 0, discord.Button{ID: ButtonID(StandingsID, *contest), Label: msg.Label("Standings").In(lang)})
	return post, err
}

// ListSolvers names as many of a contest's solvers as fit between a header and a
// footer, leaving out the first skip. A button leads to the others.
func (c *Contests) ListSolvers(ctx context.Context, contest store.Contest, lang msg.Language, skip int, header, footer msg.Text) (post discord.Post, err error) {
	named, separator := 100, "\n" // Discord lets one message name no more members
	switch contest.Kind {
	case store.Race:
		named = 10
	case store.Casual:
		separator = " "
	}
	finishers, err := c.Store.Finishers(ctx, contest.ID, skip, named)
	var lines []msg.Text
	for i, finisher := range finishers {
		lines = append(lines, solver(contest, skip+i+1, finisher))
	}
	top, bottom := header.In(lang), footer.In(lang)
	list := words.Fit(lang, lines, contest.Finishers-skip, words.Room(top, bottom))
	post.Content = words.Lines(top, strings.ReplaceAll(list, "\n", separator), bottom)
	for _, finisher := range finishers {
		if strings.Contains(list, words.Member(finisher.Member)) {
			post.Names = append(post.Names, finisher.Member)
		}
	}
	if next := skip + len(post.Names); next < contest.Finishers {
		post.Buttons = []discord.Button{{ID: fmt.Sprintf("%s:%d", ButtonID(SolversID, contest), next), Label: msg.Label("More solvers").In(lang)}}
	}
	return post, err
}

func solver(contest store.Contest, place int, f store.Finisher) msg.Text {
	if !contest.Kind.IsRanked() {
		return msg.Raw(words.Member(f.Member))
	}
	return msg.Join(": ", words.Ranked(place, f.Member), words.If(contest.Kind.HasClock(), TargetsOf(contest).Describe(f.Elapsed)))
}

// Solvers says how many members have solved a contest.
func Solvers(contest store.Contest) msg.Text {
	if contest.Finishers == 0 {
		return msg.New("Nobody solved it.")
	}
	return msg.Plural("{count} member solved it.", "{count} members solved it.", contest.Finishers)
}

func solution(contest store.Contest, p puzzle.Puzzle) msg.Text {
	if contest.HeldBack {
		return msg.New("This puzzle is in another contest, so I will add the solution here when that one closes.")
	}
	label := msg.New("The solution:")
	if len(p.Unchecked) > 0 {
		label = msg.New("The setter's solution, which I have not checked:")
	}
	return msg.Lines(label, msg.Raw(words.Spoiler(puzzle.CodeBlock(render.Grid{Board: p.Solution}))))
}
