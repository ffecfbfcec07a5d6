package store

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"sudokubot/bot/internal/discord"
)

// Progress is how a member stands in one contest.
type Progress struct {
	Tries        int // used so far
	Solved       bool
	Place        int  // from 1; 0 unless they are a finisher of a contest with places
	Unranked     bool // they opened, queued or set the puzzle
	Disqualified bool

	Started time.Time     // their first press of Start
	Elapsed time.Duration `db:"nanoseconds"` // from then to their correct answer
}

const (
	// isFinisher is true for a row of entrants whose correct answer counts.
	isFinisher = `finish > 0 AND NOT unranked AND NOT disqualified AND NOT forgotten`

	// inPlaceOrder sorts finishers. Only a timed contest has times.
	inPlaceOrder = `elapsed, finish`

	// These take the arguments of [entrant], and find a member under their id or their alias.
	whereEntrant  = `WHERE contest = :contest AND member IN (:member, :alias)`
	insertEntrant = `
		INSERT INTO entrants (contest, member, tries, last_try) SELECT :contest, :member, 0, 0
		WHERE NOT EXISTS (SELECT 1 FROM entrants ` + whereEntrant + `);`
	selectProgress = `
		SELECT *, finish > 0 AS solved, elapsed * 1000000 AS nanoseconds, iif(
			` + isFinisher + ` AND (SELECT ` + isRanked + ` FROM contests WHERE id = :contest),
			(SELECT count(*) FROM entrants WHERE contest = :contest AND ` + isFinisher + ` AND (` + inPlaceOrder + `) <= (own.elapsed, own.finish)), 0) AS place
		FROM entrants AS own ` + whereEntrant
)

// Progress returns how a member stands in a contest.
func (s *Store) Progress(ctx context.Context, contest int64, member discord.ID) (Progress, error) {
	p, _, err := first[Progress](ctx, s.reader(), selectProgress, entrant(contest, member))
	return p, err
}

func entrant(contest int64, member discord.ID) named {
	return named{"contest": contest, "member": member, "alias": alias(contest, member)}
}

// alias stands for a forgotten member until a contest ends, so that being
// forgotten hands back no tries, and lets no setter take a place.
func alias(contest int64, member discord.ID) string { return hash(contest, string(member)) }

func hash(contest int64, text string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d:%s", contest, text)))
}

// SetDisqualified takes away a member's place in a contest, or gives it back,
// which moves the others. They need not have answered yet.
func (s *Store) SetDisqualified(ctx context.Context, contest int64, member discord.ID, disqualified bool) error {
	return s.exec(ctx, keepingStandings(`id = :contest`, insertEntrant+`UPDATE entrants SET disqualified = :disqualified `+whereEntrant),
		entrant(contest, member), named{"disqualified": disqualified})
}

// A Finisher has solved a contest, and is neither unranked nor disqualified.
type Finisher struct {
	Member  discord.ID
	Elapsed time.Duration `db:"nanoseconds"` // as in [Progress]
}

// Finishers returns up to limit of a contest's finishers in order, leaving out the first skip.
func (s *Store) Finishers(ctx context.Context, contest int64, skip, limit int) ([]Finisher, error) {
	return all[Finisher](ctx, s.reader(), `
		SELECT member, elapsed * 1000000 AS nanoseconds FROM entrants WHERE contest = ? AND `+isFinisher+` ORDER BY `+inPlaceOrder+` LIMIT ? OFFSET ?`, contest, limit, skip)
}

// AwaitingThread returns the solvers who are still to be added to a contest's thread.
func (s *Store) AwaitingThread(ctx context.Context, contest int64) ([]discord.ID, error) {
	return all[discord.ID](ctx, s.reader(), `SELECT member FROM entrants WHERE contest = ? AND awaits_thread ORDER BY finish`, contest)
}

// FinishAwaitingThread takes a member out of [Store.AwaitingThread].
func (s *Store) FinishAwaitingThread(ctx context.Context, contest int64, member discord.ID) error {
	return s.exec(ctx, `UPDATE entrants SET awaits_thread = 0 WHERE contest = ? AND member = ?`, contest, member)
}
