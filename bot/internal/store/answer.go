package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"sudokubot/bot/internal/discord"
)

// The reasons why an answer does not count.
var (
	ErrNotLive = errors.New("the contest is not live")
	ErrSolved  = errors.New("the member has already solved it")
	ErrNoTries = errors.New("the member has no tries left")
)

// An Answer is one try at a contest. The board itself is not kept.
type Answer struct {
	Guild   discord.ID
	Contest int64
	Member  discord.ID
	Request discord.ID // two answers with the same one count once
	Correct bool
	At      time.Time
	Order   int64 // of two correct answers, the one with the lower Order has the better place
}

// Progress is how a member stands in one contest.
type Progress struct {
	Tries        int  // used so far
	Place        int  // from 1, or the place that they would have if ranked; 0 until solved
	Unranked     bool // they opened, queued or set the puzzle
	Disqualified bool
}

// HasPlace reports whether the member is among the finishers.
func (p Progress) HasPlace() bool { return p.Place > 0 && !p.Unranked && !p.Disqualified }

// hasPlace is [Progress.HasPlace] for a row of entrants.
const hasPlace = `place > 0 AND NOT unranked AND NOT disqualified`

func progressColumns(p *Progress) []any {
	return []any{&p.Tries, &p.Place, &p.Unranked, &p.Disqualified}
}

// Admits returns nil if a member with progress p may answer at a time, and
// otherwise [ErrNotLive], [ErrSolved] or [ErrNoTries].
func (c Contest) Admits(p Progress, at time.Time) error {
	switch {
	case !c.RunsAt(at):
		return ErrNotLive
	case p.Place > 0:
		return ErrSolved
	case p.Tries >= c.Tries:
		return ErrNoTries
	}
	return nil
}

// Progress returns how a member stands in a contest.
func (s *Store) Progress(ctx context.Context, contest int64, member discord.ID) (Progress, error) {
	return progress(ctx, s.reader(), contest, member)
}

func progress(ctx context.Context, q querier, contest int64, member discord.ID) (Progress, error) {
	p, _, err := first(ctx, q, progressColumns, `SELECT tries, place, unranked, disqualified FROM entrants `+whereEntrant, entrant(contest, member)...)
	return p, err
}

// whereEntrant finds a member's row, under their id or their alias. It takes the arguments of [entrant].
const whereEntrant = `WHERE contest = :contest AND member IN (:member, :alias)`

func entrant(contest int64, member discord.ID, others ...any) []any {
	return append(others, sql.Named("contest", contest), sql.Named("member", member), sql.Named("alias", alias(contest, member)))
}

// alias stands for a forgotten member until a contest closes, so that being
// forgotten hands back no tries.
func alias(contest int64, member discord.ID) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d:%s", contest, member)))
}

const insertEntrant = `
	INSERT INTO entrants (contest, member, tries, place, last_try) SELECT :contest, :member, 0, 0, 0
	WHERE NOT EXISTS (SELECT 1 FROM entrants ` + whereEntrant + `)`

// RecordAnswer counts a try, gives a correct one its place, and returns the
// member's progress. An answer delivered again gets what it got before. One
// that the contest does not admit gets the error of [Contest.Admits].
func (s *Store) RecordAnswer(ctx context.Context, a Answer) (p Progress, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		c, _, err := contest(ctx, tx, a.Guild, a.Contest)
		if err != nil {
			return err
		}
		if p, err = progress(ctx, tx, c.ID, a.Member); err != nil {
			return err
		}
		err = tx.QueryRowContext(ctx, `SELECT tries, place FROM answers WHERE contest = ? AND request = ?`, c.ID, a.Request).Scan(&p.Tries, &p.Place)
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		if err := c.Admits(p, a.At); err != nil {
			return err
		}
		p.Tries++
		if !a.Correct {
			a.Order = 0
		} else if p.Place, err = placeFor(ctx, tx, c, a.Order); err != nil {
			return err
		}
		return saveAnswer(ctx, tx, a, p)
	})
	return p, err
}

// placeFor returns the place of the first who answered later, or else the next one.
func placeFor(ctx context.Context, tx *sql.Tx, c Contest, order int64) (int, error) {
	place, _, err := first(ctx, tx, only[int], `SELECT place FROM entrants WHERE contest = ? AND finish > ? ORDER BY finish LIMIT 1`, c.ID, order)
	return cmp.Or(place, c.Finishers+1), err
}

// saveAnswer also ends an alias: a forgotten member who answers has entered again.
func saveAnswer(ctx context.Context, tx *sql.Tx, a Answer, p Progress) error {
	err := execAll(ctx, tx, []string{
		insertEntrant,
		`UPDATE entrants SET member = :member, forgotten = 0, tries = :tries, place = :place, finish = :finish, last_try = :at ` + whereEntrant,
		`INSERT INTO answers (contest, request, tries, place) VALUES (:contest, :request, :tries, :place)`,
	}, entrant(a.Contest, a.Member, sql.Named("request", a.Request), sql.Named("at", a.At.UnixMilli()),
		sql.Named("tries", p.Tries), sql.Named("place", p.Place), sql.Named("finish", a.Order))...)
	if err != nil || !p.HasPlace() {
		return err
	}
	return shiftPlaces(ctx, tx, a.Contest, a.Member, +1)
}

// shiftPlaces counts a solver in (+1) or out (-1), and moves those who came after.
func shiftPlaces(ctx context.Context, tx *sql.Tx, contest int64, member discord.ID, by int) error {
	return execAll(ctx, tx, []string{
		`UPDATE entrants SET place = place + :by WHERE contest = :contest AND finish > (SELECT finish FROM entrants ` + whereEntrant + `)`,
		`UPDATE contests SET finishers = finishers + :by WHERE id = :contest`,
	}, entrant(contest, member, sql.Named("by", by))...)
}

// SetDisqualified takes away a member's place in a contest, or gives it back,
// and moves the others. They need not have answered yet.
func (s *Store) SetDisqualified(ctx context.Context, contest int64, member discord.ID, disqualified bool) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		p, err := progress(ctx, tx, contest, member)
		if err != nil || p.Disqualified == disqualified {
			return err
		}
		if err := addToStandings(ctx, tx, contest, -1); err != nil {
			return err
		}
		err = execAll(ctx, tx, []string{insertEntrant, `UPDATE entrants SET disqualified = :disqualified ` + whereEntrant},
			entrant(contest, member, sql.Named("disqualified", disqualified))...)
		if err != nil {
			return err
		}
		if p.Place > 0 && !p.Unranked {
			by := +1
			if disqualified {
				by = -1
			}
			if err := shiftPlaces(ctx, tx, contest, member, by); err != nil {
				return err
			}
		}
		return addToStandings(ctx, tx, contest, +1)
	})
}

// A Finisher has a place in a contest.
type Finisher struct {
	Member discord.ID
	Place  int
}

// Finishers returns the first few of a contest, in order. A forgotten member
// leaves a gap in the places.
func (s *Store) Finishers(ctx context.Context, contest int64, limit int) ([]Finisher, error) {
	into := func(f *Finisher) []any { return []any{&f.Member, &f.Place} }
	return all(ctx, s.reader(), into, `
		SELECT member, place FROM entrants WHERE contest = ? AND `+hasPlace+` AND NOT forgotten ORDER BY finish LIMIT ?`, contest, limit)
}
