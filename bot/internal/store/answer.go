package store

import (
	"context"
	"slices"
	"time"

	"sudokubot/bot/internal/discord"
)

// An Answer is one try at a contest. Until the contest ends, a hash of its cells
// is kept under the member's alias, so that a corrected solution can judge it again.
type Answer struct {
	Member   discord.ID
	Request  discord.ID // two answers with the same one count once
	Cells    string
	Correct  bool
	At       time.Time
	Position discord.ID // of its interaction, which is higher for one that Discord received later
}

// maxKeptAnswers bounds one member's wrong answers where tries have no limit.
const maxKeptAnswers = 100

// StartClock starts a member's clock in a timed contest, unless it is running.
func (s *Store) StartClock(ctx context.Context, c *Contest, member discord.ID, at time.Time) error {
	return s.changeLive(ctx, c, func(t *tx) {
		t.exec(insertEntrant+`UPDATE entrants SET started = ifnull(started, :at) `+whereEntrant, entrant(c.ID, member), named{"at": at})
	})
}

// RecordAnswer counts a try, and returns the member's progress. An answer that
// is delivered again changes nothing. Any other fails if admit does, which is
// shown the contest and the progress as they stand at that moment.
//
// It also ends an alias: a forgotten member who answers has entered again.
func (s *Store) RecordAnswer(ctx context.Context, c Contest, a Answer, admit func(Contest, Progress) error) (p Progress, err error) {
	who := entrant(c.ID, a.Member)
	err = s.write(ctx, func(t *tx) {
		if p = get[Progress](t, selectProgress, who); get[bool](t, `SELECT 1 FROM answers WHERE contest = ? AND request = ?`, c.ID, a.Request) {
			return
		}
		if t.fail(admit(get[Contest](t, selectContest, c.ID, c.Guild), p)); t.err != nil {
			return
		}
		try := named{"request": a.Request, "digest": hash(c.ID, a.Cells), "at": a.At, "position": a.Position, "tries": p.Tries + 1}
		t.exec(insertEntrant+`UPDATE entrants SET member = :member, forgotten = 0, tries = :tries, last_try = :at `+whereEntrant, who, try)
		if a.Correct || p.Tries < maxKeptAnswers {
			t.exec(`INSERT INTO answers (contest, request, alias, digest, at, position) VALUES (:contest, :request, :alias, :digest, :at, :position)`, who, try)
		}
		if a.Correct {
			markSolved(t, c, a, p.Tries+1)
		}
		p = get[Progress](t, selectProgress, who)
	})
	return p, err
}

func markSolved(t *tx, c Contest, a Answer, tries int) {
	t.exec(`
		UPDATE entrants SET tries = :tries, finish = :position, last_try = iif(forgotten, 0, :at),
			elapsed = ifnull(max(:at - started, 1), 0), awaits_thread = :thread AND NOT forgotten `+whereEntrant,
		entrant(c.ID, a.Member), named{"tries": tries, "position": a.Position, "at": a.At, "thread": c.HasThread})
}

// CorrectSolution gives a live contest the solution and form of p, and judges its
// answers again. Whoever has sent these cells has solved it, from that moment.
// Whoever was told that they had solved it keeps their place.
func (s *Store) CorrectSolution(ctx context.Context, c *Contest, p Puzzle, cells string) error {
	type row struct {
		Member    discord.ID
		Forgotten bool
	}
	return s.changeLive(ctx, c, func(t *tx) {
		t.exec(`UPDATE contests SET solution = ?, form = ?, form_version = ? WHERE id = ?`, p.Solution, p.Canonical.Text, p.Canonical.Version, c.ID)
		for _, e := range list[row](t, `SELECT member, forgotten FROM entrants WHERE contest = ? AND tries > 0`, c.ID) {
			known := string(e.Member)
			if !e.Forgotten {
				known = alias(c.ID, e.Member)
			}
			answers := list[Answer](t, `
				SELECT ? AS member, digest = ? AS correct, at, CAST(position AS TEXT) AS position FROM answers
				WHERE contest = ? AND alias = ? ORDER BY answers.position`, e.Member, hash(c.ID, cells), c.ID, known)
			if i := slices.IndexFunc(answers, func(a Answer) bool { return a.Correct }); i >= 0 {
				markSolved(t, *c, answers[i], i+1)
			} else { // a try of format 2 has no hash and may have been right, so it is given back
				t.exec(`UPDATE entrants SET tries = ? WHERE contest = ? AND member = ? AND finish = 0`, len(answers), c.ID, e.Member)
			}
		}
	})
}
