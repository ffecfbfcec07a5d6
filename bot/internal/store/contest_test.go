package store

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"
)

func announce(t testing.TB, s *Store, guild discord.ID, title string, organiser ...discord.ID) Contest {
	t.Helper()
	c := Contest{
		Puzzle: Puzzle{Title: title, Board: "board " + title, Solution: "solution", Canonical: Canonical{title, 1}},
		Guild:  guild, Channel: "contests", Request: discord.ID("open " + title), Terms: Terms{Kind: Race, Tries: 2, Guard: "report"}, Deadline: monday.Add(time.Hour),
	}
	check(t, s.ReserveContest(t.Context(), &c, cmp.Or(organiser...)))
	c.Message = "announcement"
	check(t, s.ConfirmContest(t.Context(), c, monday))
	check(t, s.FinishFollowUp(t.Context(), c.ID))
	c, _, err := s.Contest(t.Context(), guild, c.ID)
	check(t, err)
	return c
}

func finish(t testing.TB, s *Store, c Contest) {
	t.Helper()
	check(t, s.CloseContest(t.Context(), &c, monday.Add(time.Minute), false))
	equal(t, "deadline of a contest closed early", c.Deadline, monday.Add(time.Minute))
}

var lastOrder atomic.Int64

// A sentAnswer is an answer with the contest that it is for.
type sentAnswer struct {
	Answer
	to Contest
}

// answer returns one that comes after all earlier ones, and after those of format 1.
func answer(c Contest, member, request discord.ID, correct bool) sentAnswer {
	return sentAnswer{Answer{Member: member, Request: request, Correct: correct, At: monday, Position: id(1<<40 + lastOrder.Add(1))}, c}
}

var errSolved, errNoTries, errSolutionChanged = errors.New("solved"), errors.New("no tries"), errors.New("another solution")

// record refuses an answer as the club would, which shows whether the store hands it the latest state.
func (a sentAnswer) record(t testing.TB, s *Store) (Progress, error) {
	return s.RecordAnswer(t.Context(), a.to, a.Answer, func(c Contest, p Progress) error {
		switch {
		case !c.RunsAt(a.At):
			return ErrNotLive
		case p.Solved:
			return errSolved
		case p.Tries >= c.Tries:
			return errNoTries
		case c.Solution != a.to.Solution:
			return errSolutionChanged
		}
		return nil
	})
}

func solve(t testing.TB, s *Store, c Contest, members ...discord.ID) {
	t.Helper()
	for i, member := range members {
		_, err := answer(c, member, id("solve ", c.Finishers+i), true).record(t, s)
		check(t, err)
	}
}

func expect(t *testing.T, s *Store, a sentAnswer, want Progress, wantErr error) {
	t.Helper()
	got, err := a.record(t, s)
	if got != want || !errors.Is(err, wantErr) {
		t.Errorf("answer %q: got %+v, %v; want %+v, %v", a.Request, got, err, want, wantErr)
	}
}

func TestAnswers(t *testing.T) {
	s, _ := fresh(t)
	c := announce(t, s, "north", "week 1")
	expect(t, s, answer(c, "ann", "1", false), Progress{Tries: 1}, nil)
	expect(t, s, answer(c, "ann", "1", false), Progress{Tries: 1}, nil)
	expect(t, s, answer(c, "ann", "2", false), Progress{Tries: 2}, nil)
	expect(t, s, answer(c, "ann", "3", true), Progress{Tries: 2}, errNoTries)
	expect(t, s, answer(c, "bob", "4", true), Progress{Tries: 1, Solved: true, Place: 1}, nil)
	expect(t, s, answer(c, "bob", "4", true), Progress{Tries: 1, Solved: true, Place: 1}, nil)
	expect(t, s, answer(c, "bob", "5", true), Progress{Tries: 1, Solved: true, Place: 1}, errSolved)

	late, abroad := answer(c, "cy", "6", true), answer(c, "cy", "7", true)
	late.At, abroad.to.Guild = c.Deadline, "south"
	expect(t, s, late, Progress{}, ErrNotLive)
	expect(t, s, abroad, Progress{}, ErrNotLive)
	finish(t, s, c)
	expect(t, s, answer(c, "cy", "8", true), Progress{}, ErrNotLive)
}

func TestContestStages(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	c := announce(t, s, "north", "week 1")
	isDue := func(at time.Time) bool {
		due, err := s.DueContests(ctx, at)
		check(t, err)
		return len(due) > 0
	}
	if err := s.ReserveContest(ctx, new(c), ""); err == nil {
		t.Error("a channel got two live contests")
	}
	equal(t, "due before the deadline", isDue(monday), false)
	equal(t, "due at the deadline", isDue(c.Deadline), true)
	finish(t, s, c)
	equal(t, "due when closed", isDue(monday), true)
	check(t, s.BeginResults(ctx, c.ID))
	equal(t, "due when posting", isDue(monday), true)
	check(t, s.FinishResults(ctx, c))
	equal(t, "due until its announcement is edited", isDue(monday), true)
	check(t, s.FinishEdit(ctx, c))
	equal(t, "due when done", isDue(c.Deadline), false)
	if err := s.CloseContest(ctx, &c, monday, false); !errors.Is(err, ErrNotLive) {
		t.Errorf("closing twice: got %v", err)
	}

	discarded := c
	check(t, s.ReserveContest(ctx, &discarded, ""))
	equal(t, "due when announcing", isDue(monday), true)
	check(t, s.DiscardContest(ctx, discarded.ID))
	if next := announce(t, s, "north", "week 2"); next.ID == discarded.ID || next.Number != 2 {
		t.Errorf("after a discarded contest, got id %d and number %d", next.ID, next.Number)
	}
}

// Answers are recorded out of order, between rulings, and the contest closes
// part-way. Places and standings must be those of a plain sort.
func TestPlacesFollowTheOrderOfAnswers(t *testing.T) {
	s, _ := fresh(t)
	ctx, random := t.Context(), rand.New(rand.NewPCG(1, 2))
	for round := range 10 {
		guild, members := id("server ", round), []discord.ID{"a", "b", "c", "d", "e", "f", "g", "h"}
		setter := members[random.IntN(len(members))]
		c := announce(t, s, guild, "week 1", setter)
		disqualified := map[discord.ID]bool{}
		rule := func() {
			member := members[random.IntN(len(members))]
			disqualified[member] = !disqualified[member]
			check(t, s.SetDisqualified(ctx, c.ID, member, disqualified[member]))
		}
		for _, i := range random.Perm(len(members)) {
			a := answer(c, members[i], members[i], true)
			a.Position = id(i + 1)
			_, err := a.record(t, s)
			check(t, err)
			rule()
		}
		finish(t, s, c)
		rule()
		rule()

		var wantFinishers []Finisher
		var wantStandings []Standing
		for _, member := range members {
			if place := len(wantFinishers) + 1; member != setter && !disqualified[member] {
				wantFinishers = append(wantFinishers, Finisher{Member: member})
				wantStandings = append(wantStandings, Standing{member, place, 1, max(0, 2-place)})
			}
		}
		finishers, err := s.Finishers(ctx, c.ID, 0, 100)
		check(t, err)
		equal(t, "finishers", finishers, wantFinishers)
		equal(t, "standings", standings(t, s, guild, 1), wantStandings)
		c, _, err = s.Contest(ctx, guild, c.ID)
		check(t, err)
		equal(t, "count", c.Finishers, len(wantFinishers))
	}
}

func standings(t *testing.T, s *Store, guild discord.ID, season int) []Standing {
	t.Helper()
	table, err := s.Standings(t.Context(), discord.Place{Guild: guild}, season)
	check(t, err)
	return table
}

func TestStandingsCountOneServersClosedContests(t *testing.T) {
	s, _ := fresh(t)
	for _, order := range [][]discord.ID{{"ann", "bob", "cy", "di"}, {"bob", "ann", "cy"}, {"eve"}} {
		c := announce(t, s, "north", "closed")
		solve(t, s, c, order...)
		finish(t, s, c)
	}
	live := announce(t, s, "north", "live")
	solve(t, s, live, "di")
	abroad := announce(t, s, "south", "closed")
	solve(t, s, abroad, "di")
	finish(t, s, abroad)
	want := []Standing{{"ann", 1, 2, 1}, {"bob", 1, 2, 1}, {"cy", 3, 2, 0}, {"eve", 4, 1, 1}, {"di", 5, 1, 0}}
	equal(t, "standings", standings(t, s, "north", 1), want)

	check(t, s.StartSeason(t.Context(), "north", Season{2, "Spring"}))
	finish(t, s, live)
	equal(t, "the season that ended", standings(t, s, "north", 1), want)
	equal(t, "the season in which it closed", standings(t, s, "north", 2), []Standing{{"di", 1, 1, 1}})
}

func TestStreaks(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	for _, round := range []struct {
		setter  discord.ID
		solvers []discord.ID
	}{{"", []discord.ID{"ann", "bob", "cy"}}, {"cy", []discord.ID{"ann", "cy"}}, {"", []discord.ID{"ann", "bob", "cy", "di"}}} {
		c := announce(t, s, "north", "week", round.setter)
		solve(t, s, c, round.solvers...)
		check(t, s.SetDisqualified(ctx, c.ID, "di", true))
		finish(t, s, c)
	}
	check(t, s.CancelContest(ctx, new(announce(t, s, "north", "cancelled")), monday.Add(time.Minute)))
	announce(t, s, "north", "live")
	for member, want := range map[discord.ID]int{"ann": 3, "bob": 1, "cy": 2, "di": 0, "stranger": 0} {
		streak, err := s.Streak(ctx, "north", "", member)
		check(t, err)
		equal(t, string(member), streak, want)
	}
}

func TestACorrectedSolutionJudgesEveryAnswerAgain(t *testing.T) {
	s, _ := fresh(t)
	c := announce(t, s, "north", "week 1")
	send := func(member discord.ID, cells string) {
		a := answer(c, member, id(member, cells), cells == "typo")
		a.Cells = cells
		_, err := a.record(t, s)
		check(t, err)
	}
	send("ann", "right")
	send("cy", "typo")
	send("bob", "wrong")
	send("ann", "desperate")
	send("bob", "right")
	send("di", "wrong")
	check(t, s.CorrectSolution(t.Context(), new(c), Puzzle{Solution: "right"}, "right"))
	for member, want := range map[discord.ID]Progress{
		"ann": {Tries: 1, Solved: true, Place: 1}, "cy": {Tries: 1, Solved: true, Place: 2}, "bob": {Tries: 2, Solved: true, Place: 3}, "di": {Tries: 1},
	} {
		got, err := s.Progress(t.Context(), c.ID, member)
		check(t, err)
		equal(t, string(member), got, want)
	}
	expect(t, s, answer(c, "di", "late", true), Progress{Tries: 1}, errSolutionChanged)
}

func id(parts ...any) discord.ID { return discord.ID(fmt.Sprint(parts...)) }
