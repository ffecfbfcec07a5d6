package contest

import (
	"cmp"
	"context"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

// A Ruling takes a member's place in a contest away, or gives it back.
type Ruling struct {
	Place  discord.Place
	Number int // of the contest; 0 for the latest in Place that the ruling would change
	Member discord.ID
	Undo   bool
}

// changes reports whether the ruling would change a member's place.
func (r Ruling) changes(p store.Progress) bool {
	if r.Undo {
		return p.Disqualified
	}
	return p.Solved && !p.Disqualified
}

// Disqualify carries out a ruling. It reports false if the contest's posted results could not be corrected.
func (c *Contests) Disqualify(ctx context.Context, r Ruling) (contest store.Contest, corrected bool, err error) {
	if contest, err = c.subjectOf(ctx, r); err != nil {
		return contest, false, err
	}
	err = c.withContest(ctx, &contest, func() error {
		if err := c.checkRuling(ctx, contest, r); err != nil {
			return err
		}
		if err := c.Store.SetDisqualified(ctx, contest.ID, r.Member, !r.Undo); err != nil {
			return err
		}
		c.logEvent("disqualification changed", contest, "member", r.Member, "undo", r.Undo)
		corrected = c.correctResults(ctx, contest) == nil
		return nil
	})
	return contest, corrected, err
}

// subjectOf finds the contest that a ruling is about. On a schedule, the next
// contest is already live when a moderator reads the results of the last.
func (c *Contests) subjectOf(ctx context.Context, r Ruling) (store.Contest, error) {
	db := c.Store
	if r.Number != 0 {
		contest, found, err := db.NumberedContest(ctx, r.Place.Guild, r.Number)
		if err == nil && !found {
			err = msg.New("There is no contest number {number} in this server. A contest's number is at the top of its announcement.", r.Number)
		}
		return contest, err
	}
	latest, found, err := db.LatestContest(ctx, r.Place.Guild, r.Place.Channel)
	if !found {
		return latest, cmp.Or[error](err, msg.New("This channel has had no contest. Give a contest's number, such as `contest:3`."))
	}
	previous, _, previousErr := db.ContestBefore(ctx, r.Place.Guild, r.Place.Channel, latest.Number)
	inPrevious, inPreviousErr := db.Progress(ctx, previous.ID, r.Member)
	inLatest, inLatestErr := db.Progress(ctx, latest.ID, r.Member)
	switch err := cmp.Or(previousErr, inPreviousErr, inLatestErr); {
	case err != nil || latest.HasEnded() || !r.changes(inPrevious):
		return latest, err
	case r.changes(inLatest):
		return latest, msg.New("That could be either of two contests. Add `contest:{earlier}` for {earlierTitle}, or `contest:{later}` for {laterTitle}.",
			previous.Number, Title(previous), latest.Number, Title(latest))
	}
	return previous, nil
}

func (c *Contests) checkRuling(ctx context.Context, contest store.Contest, r Ruling) error {
	progress, err := c.Store.Progress(ctx, contest.ID, r.Member)
	switch member := words.Member(r.Member); {
	case err != nil:
		return err
	case contest.Cancelled:
		return msg.New("{title} was cancelled, so nobody has a place in it.", Title(contest))
	case r.Undo && !progress.Disqualified:
		return msg.New("{member} is not disqualified from {title}.", member, Title(contest))
	case !r.Undo && progress.Disqualified:
		return msg.New("{member} is already disqualified from {title}.", member, Title(contest))
	case !r.Undo && progress.Tries == 0 && contest.HasEnded():
		if !contest.CutShort { // the results may still name a member who has been forgotten
			c.logFailure("correct results", contest, c.correctResults(ctx, contest))
		}
		return msg.New("{member} has no place in {title}.", member, Title(contest))
	}
	return nil
}
