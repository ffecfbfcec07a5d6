package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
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
	Elapsed time.Duration // from then to their correct answer
}

const (
	// isFinisher is true for a row of entrants whose correct answer counts.
	isFinisher = `finish > 0 AND NOT unranked AND NOT disqualified AND NOT forgotten`
	// inPlaceOrder sorts finishers. Only a timed contest has times.
	inPlaceOrder = `elapsed, finish`
	// hasPlaces is true for a row of contests whose finishers are ranked.
	hasPlaces = `kind != 'casual'`
)

// Progress returns how a member stands in a contest.
func (s *Store) Progress(ctx context.Context, contest int64, member discord.ID) (Progress, error) {
	return progress(ctx, s.reader(), contest, member)
}

func progress(ctx context.Context, q querier, contest int64, member discord.ID) (Progress, error) {
	into := func(p *Progress) []any {
		return []any{&p.Tries, &p.Solved, &p.Unranked, &p.Disqualified, millis{&p.Started}, &p.Elapsed, &p.Place}
	}
	p, _, err := first(ctx, q, into, `
		SELECT tries, finish > 0, unranked, disqualified, started, elapsed * 1000000, iif(
			`+isFinisher+` AND (SELECT `+hasPlaces+` FROM contests WHERE id = :contest),
			(SELECT count(*) FROM entrants WHERE contest = :contest AND `+isFinisher+` AND (`+inPlaceOrder+`) <= (own.elapsed, own.finish)), 0)
		FROM entrants AS own `+whereEntrant, entrant(contest, member)...)
	return p, err
}

// whereEntrant finds a member's row, under their id or their alias. It takes the arguments of [entrant].
const whereEntrant = `WHERE contest = :contest AND member IN (:member, :alias)`

func entrant(contest int64, member discord.ID, others ...any) []any {
	return append(others, sql.Named("contest", contest), sql.Named("member", member), sql.Named("alias", alias(contest, member)))
}

// alias stands for a forgotten member until a contest ends, so that being
// forgotten hands back no tries, and lets no setter take a place.
func alias(contest int64, member discord.ID) string { return hash(contest, string(member)) }

func hash(contest int64, text string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d:%s", contest, text)))
}

const insertEntrant = `
	INSERT INTO entrants (contest, member, tries, last_try) SELECT :contest, :member, 0, 0
	WHERE NOT EXISTS (SELECT 1 FROM entrants ` + whereEntrant + `)`

// SetDisqualified takes away a member's place in a contest, or gives it back,
// which moves the others. They need not have answered yet.
func (s *Store) SetDisqualified(ctx context.Context, contest int64, member discord.ID, disqualified bool) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		return execAll(ctx, tx, []string{
			addToStandings(`id = :contest`, -1),
			insertEntrant,
			`UPDATE entrants SET disqualified = :disqualified ` + whereEntrant,
			addToStandings(`id = :contest`, +1),
		}, entrant(contest, member, sql.Named("disqualified", disqualified))...)
	})
}

// A Finisher has solved a contest, and is neither unranked nor disqualified.
type Finisher struct {
	Member  discord.ID
	Elapsed time.Duration // as in [Progress]
}

// Finishers returns up to limit of a contest's finishers in order, leaving out the first skip.
func (s *Store) Finishers(ctx context.Context, contest int64, skip, limit int) ([]Finisher, error) {
	into := func(f *Finisher) []any { return []any{&f.Member, &f.Elapsed} }
	return all(ctx, s.reader(), into, `
		SELECT member, elapsed * 1000000 FROM entrants WHERE contest = ? AND `+isFinisher+` ORDER BY `+inPlaceOrder+` LIMIT ? OFFSET ?`, contest, limit, skip)
}

// AwaitingThread returns a solver who is still to be added to a contest's thread, and whether there is one.
func (s *Store) AwaitingThread(ctx context.Context, contest int64) (discord.ID, bool, error) {
	return first(ctx, s.reader(), only[discord.ID], `SELECT member FROM entrants WHERE contest = ? AND awaits_thread ORDER BY finish LIMIT 1`, contest)
}

// FinishAwaitingThread takes a member out of [Store.AwaitingThread].
func (s *Store) FinishAwaitingThread(ctx context.Context, contest int64, member discord.ID) error {
	return s.exec(ctx, `UPDATE entrants SET awaits_thread = 0 WHERE contest = ? AND member = ?`, contest, member)
}
