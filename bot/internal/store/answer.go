package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"sudokubot/bot/internal/discord"
)

// The reasons why an answer does not count.
var (
	ErrNotLive         = errors.New("the contest is not live")
	ErrSolved          = errors.New("the member has already solved it")
	ErrNoTries         = errors.New("the member has no tries left")
	ErrNotStarted      = errors.New("the member's clock has not started")
	ErrSolutionChanged = errors.New("the answer was judged by an earlier solution")
)

// An Answer is one try at a contest. Until the contest ends, a hash of its cells
// is kept under the member's alias, so that a corrected solution can judge it again.
type Answer struct {
	Member   discord.ID
	Request  discord.ID // two answers with the same one count once
	Cells    string
	Correct  bool
	At       time.Time
	Position int64 // above 0, and higher for an answer that Discord received later
}

// maxKeptAnswers bounds one member's wrong answers where tries have no limit.
const maxKeptAnswers = 100

// Admits returns nil if a member with progress p may answer at a time, and
// otherwise [ErrNotLive], [ErrSolved], [ErrNoTries] or [ErrNotStarted].
func (c Contest) Admits(p Progress, at time.Time) error {
	switch {
	case !c.RunsAt(at):
		return ErrNotLive
	case p.Solved:
		return ErrSolved
	case c.Tries > 0 && p.Tries >= c.Tries:
		return ErrNoTries
	case c.Kind == Timed && p.Started.IsZero():
		return ErrNotStarted
	}
	return nil
}

// StartClock starts a member's clock in a timed contest, unless it is running.
func (s *Store) StartClock(ctx context.Context, contest int64, member discord.ID, at time.Time) error {
	_, err := s.changeLive(ctx, contest, func(tx *sql.Tx, _ Contest) error {
		return execAll(ctx, tx, []string{insertEntrant, `UPDATE entrants SET started = ifnull(started, :at) ` + whereEntrant},
			entrant(contest, member, sql.Named("at", at.UnixMilli()))...)
	})
	return err
}

// RecordAnswer counts a try, and returns the member's progress. An answer that
// is delivered again changes nothing. One that the contest does not admit gets
// the error of [Contest.Admits]. judged is the contest as it was when a was judged.
func (s *Store) RecordAnswer(ctx context.Context, judged Contest, a Answer) (p Progress, err error) {
	err = s.write(ctx, func(tx *sql.Tx) error {
		c, _, err := contest(ctx, tx, judged.Guild, judged.ID)
		if err != nil {
			return err
		}
		if p, err = progress(ctx, tx, c.ID, a.Member); err != nil {
			return err
		}
		_, repeated, err := first(ctx, tx, only[int], `SELECT 1 FROM answers WHERE contest = ? AND request = ?`, c.ID, a.Request)
		if repeated || err != nil {
			return err
		}
		if err := c.Admits(p, a.At); err != nil {
			return err
		}
		if c.Solution != judged.Solution {
			return ErrSolutionChanged
		}
		if err := saveAnswer(ctx, tx, c, a, p.Tries+1); err != nil {
			return err
		}
		p, err = progress(ctx, tx, c.ID, a.Member)
		return err
	})
	return p, err
}

// markSolved takes the arguments of [entrant], and those of [solvedBy].
const markSolved = `
	UPDATE entrants SET tries = :tries, finish = :position, last_try = iif(forgotten, 0, :at),
		elapsed = ifnull(max(:at - started, 1), 0), awaits_thread = :thread AND NOT forgotten ` + whereEntrant

func solvedBy(c Contest, a Answer, tries int) []any {
	return []any{sql.Named("tries", tries), sql.Named("position", a.Position), sql.Named("at", a.At.UnixMilli()), sql.Named("thread", c.HasThread)}
}

// saveAnswer also ends an alias: a forgotten member who answers has entered again.
func saveAnswer(ctx context.Context, tx *sql.Tx, c Contest, a Answer, tries int) error {
	statements := []string{insertEntrant, `UPDATE entrants SET member = :member, forgotten = 0, tries = :tries, last_try = :at ` + whereEntrant}
	if a.Correct {
		statements = append(statements, markSolved)
	}
	if a.Correct || tries <= maxKeptAnswers {
		statements = append(statements,
			`INSERT INTO answers (contest, request, alias, digest, at, position) VALUES (:contest, :request, :alias, :digest, :at, :position)`)
	}
	args := append(solvedBy(c, a, tries), sql.Named("request", a.Request), sql.Named("digest", hash(c.ID, a.Cells)))
	return execAll(ctx, tx, statements, entrant(c.ID, a.Member, args...)...)
}

// CorrectSolution gives a live contest the solution and form of p, and judges its
// answers again. Whoever has sent these cells has solved it, from that moment.
// Whoever was told that they had solved it keeps their place.
func (s *Store) CorrectSolution(ctx context.Context, id int64, p Puzzle, cells string) (Contest, error) {
	return s.changeLive(ctx, id, func(tx *sql.Tx, c Contest) error {
		err := exec(ctx, tx, `UPDATE contests SET solution = ?, form = ?, form_version = ? WHERE id = ?`, p.Solution, p.Canonical.Text, p.Canonical.Version, id)
		if err != nil {
			return err
		}
		type row struct {
			member    discord.ID
			forgotten bool
		}
		into := func(r *row) []any { return []any{&r.member, &r.forgotten} }
		rows, err := all(ctx, tx, into, `SELECT member, forgotten FROM entrants WHERE contest = ? AND tries > 0`, id)
		for i := 0; i < len(rows) && err == nil; i++ {
			known := string(rows[i].member)
			if !rows[i].forgotten {
				known = alias(id, rows[i].member)
			}
			err = judgeAgain(ctx, tx, c, rows[i].member, known, hash(id, cells))
		}
		return err
	})
}

func judgeAgain(ctx context.Context, tx *sql.Tx, c Contest, member discord.ID, alias, digest string) error {
	into := func(a *Answer) []any { return []any{&a.Correct, millis{&a.At}, &a.Position} }
	answers, err := all(ctx, tx, into, `SELECT digest = ?, at, position FROM answers WHERE contest = ? AND alias = ? ORDER BY position`, digest, c.ID, alias)
	if err != nil {
		return err
	}
	for i, a := range answers {
		if a.Correct {
			return exec(ctx, tx, markSolved, entrant(c.ID, member, solvedBy(c, a, i+1)...)...)
		}
	}
	// A try of format 2 has no hash and may have been right, so it is given back.
	return exec(ctx, tx, `UPDATE entrants SET tries = ? WHERE contest = ? AND member = ? AND finish = 0`, len(answers), c.ID, member)
}
