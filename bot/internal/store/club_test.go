package store

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

func post(t testing.TB, s *Store, guild, author, form string) int {
	t.Helper()
	number, err := s.ReservePuzzle(t.Context(), Puzzle{
		Guild: guild, Submission: author + form, Board: "board " + form, Form: Form{form, 1}, Author: author, Channel: "puzzles"})
	check(t, err)
	check(t, s.ConfirmPuzzle(t.Context(), guild, number, fmt.Sprint("message ", number)))
	return number
}

func announce(t testing.TB, s *Store, guild, title string) Contest {
	t.Helper()
	id, err := s.ReserveContest(t.Context(), Contest{
		Guild: guild, Channel: "contests", Request: "open " + title, Title: title, Board: "board " + title, Solution: "solution",
		Form: Form{title, 1}, Tries: 2, Guard: "report", Deadline: monday.Add(time.Hour)})
	check(t, err)
	check(t, s.ConfirmContest(t.Context(), id, "announcement"))
	c, _, err := s.Contest(t.Context(), guild, id)
	check(t, err)
	return c
}

func finish(t testing.TB, s *Store, c Contest) {
	t.Helper()
	closed, err := s.CloseContest(t.Context(), c.ID, monday.Add(time.Minute))
	check(t, err)
	equal(t, "deadline of a contest closed early", closed.Deadline, monday.Add(time.Minute))
}

func answer(c Contest, member, request string, correct bool) Answer {
	return Answer{Guild: c.Guild, Contest: c.ID, Member: member, Request: request, Correct: correct, At: monday}
}

func solve(t testing.TB, s *Store, c Contest, members ...string) {
	t.Helper()
	for i, member := range members {
		_, err := s.RecordAnswer(t.Context(), answer(c, member, fmt.Sprint("solve ", c.Finishers+i), true))
		check(t, err)
	}
}

func expect(t *testing.T, s *Store, a Answer, want Progress, wantErr error) {
	t.Helper()
	got, err := s.RecordAnswer(t.Context(), a)
	if got != want || !errors.Is(err, wantErr) {
		t.Errorf("answer %q: got %+v, %v; want %+v, %v", a.Request, got, err, want, wantErr)
	}
}

func TestPuzzleNumbers(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	equal(t, "first number", post(t, s, "north", "ann", "a"), 1)
	equal(t, "first number of another server", post(t, s, "south", "ann", "a"), 1)

	number, err := s.ReservePuzzle(ctx, Puzzle{Guild: "north", Submission: "refused"})
	check(t, err)
	pending, err := s.PendingPuzzles(ctx)
	check(t, err)
	equal(t, "pending", pending, []Puzzle{{Guild: "north", Number: 2, Submission: "refused"}})
	check(t, s.CancelPuzzle(ctx, "north", number))
	equal(t, "number after a cancelled post", post(t, s, "north", "ann", "b"), 2)

	check(t, s.CancelPuzzle(ctx, "north", 2)) // it is posted, so nothing happens
	check(t, s.RemovePuzzle(ctx, "north", 2))
	equal(t, "number after a removal", post(t, s, "north", "ann", "c"), 3)
}

func TestLookUpByForm(t *testing.T) {
	s, _ := fresh(t)
	like := func(guild string, form Form) int {
		p, _, err := s.PuzzleLike(t.Context(), guild, form)
		check(t, err)
		return p.Number
	}
	post(t, s, "north", "ann", "a")
	post(t, s, "north", "ann", "b")
	post(t, s, "north", "bob", "b")
	announce(t, s, "north", "c")
	equal(t, "the earliest", like("north", Form{"b", 1}), 2)
	equal(t, "in another server", like("south", Form{"b", 1}), 0)
	equal(t, "of another version", like("north", Form{"b", 2}), 0)

	check(t, s.RefreshForms(t.Context(), 2, func(board string) (string, error) { return "new " + board, nil }))
	equal(t, "after a refresh", like("north", Form{"new board b", 2}), 2)
	c, _, err := s.ContestLike(t.Context(), "north", Form{"new board c", 2})
	check(t, err)
	equal(t, "contest after a refresh", c.Title, "c")
}

func TestAnswers(t *testing.T) {
	s, _ := fresh(t)
	c := announce(t, s, "north", "week 1")
	expect(t, s, answer(c, "ann", "1", false), Progress{Tries: 1}, nil)
	expect(t, s, answer(c, "ann", "1", false), Progress{Tries: 1}, nil)
	expect(t, s, answer(c, "ann", "2", false), Progress{Tries: 2}, nil)
	expect(t, s, answer(c, "ann", "3", true), Progress{Tries: 2}, ErrNoTries)
	expect(t, s, answer(c, "bob", "4", true), Progress{Tries: 1, Place: 1}, nil)
	expect(t, s, answer(c, "bob", "4", true), Progress{Tries: 1, Place: 1}, nil)
	expect(t, s, answer(c, "bob", "5", true), Progress{Tries: 1, Place: 1}, ErrSolved)

	late, abroad := answer(c, "cy", "6", true), answer(c, "cy", "7", true)
	late.At, abroad.Guild = c.Deadline, "south"
	expect(t, s, late, Progress{}, ErrNotLive)
	expect(t, s, abroad, Progress{}, ErrNotLive)
	finish(t, s, c)
	expect(t, s, answer(c, "cy", "8", true), Progress{}, ErrNotLive)
}

func TestAnswersAtOnceGetDistinctPlaces(t *testing.T) {
	s, _ := fresh(t)
	c := announce(t, s, "north", "week 1")
	places := make([]int, 20)
	var group errgroup.Group
	for i := range places {
		group.Go(func() error {
			p, err := s.RecordAnswer(t.Context(), answer(c, fmt.Sprint("member ", i), fmt.Sprint(i), true))
			places[i] = p.Place
			return err
		})
	}
	check(t, group.Wait())
	slices.Sort(places)
	for i, place := range places {
		equal(t, "place", place, i+1)
	}
}

func TestContestStages(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	c := announce(t, s, "north", "week 1")
	due := func(at time.Time) (stages []Stage) {
		contests, err := s.Due(ctx, at)
		check(t, err)
		for _, c := range contests {
			stages = append(stages, c.Stage)
		}
		return stages
	}
	if _, err := s.ReserveContest(ctx, c); err == nil {
		t.Error("a channel got two live contests")
	}
	equal(t, "before the deadline", due(monday), nil)
	equal(t, "at the deadline", due(c.Deadline), []Stage{Live})
	finish(t, s, c)
	equal(t, "closed", due(monday), []Stage{Closed})
	check(t, s.BeginResults(ctx, c.ID))
	equal(t, "posting", due(monday), []Stage{Posting})
	check(t, s.FinishResults(ctx, c.ID))
	equal(t, "done", due(c.Deadline), nil)

	cancelled, err := s.ReserveContest(ctx, c)
	check(t, err)
	equal(t, "announcing", due(monday), []Stage{Announcing})
	check(t, s.CancelContest(ctx, cancelled))
	if announce(t, s, "north", "week 2").ID == cancelled {
		t.Error("a contest's id was used twice")
	}
}

func TestStandingsCountClosedContestsOfOneServer(t *testing.T) {
	s, _ := fresh(t)
	for _, order := range [][]string{{"ann", "bob", "cy", "di"}, {"bob", "ann", "cy"}, {"eve"}} {
		c := announce(t, s, "north", "closed")
		solve(t, s, c, order...)
		finish(t, s, c)
	}
	solve(t, s, announce(t, s, "north", "live"), "di")
	abroad := announce(t, s, "south", "closed")
	solve(t, s, abroad, "di")
	finish(t, s, abroad)

	got, err := s.Standings(t.Context(), "north")
	check(t, err)
	equal(t, "standings", got, []Standing{{"ann", 1, 2, 1}, {"bob", 1, 2, 1}, {"cy", 3, 2, 0}, {"eve", 4, 1, 1}, {"di", 5, 1, 0}})
}
