package store

import (
	"testing"

	"sudokubot/bot/internal/discord"
)

func post(t testing.TB, s *Store, guild, author discord.ID, form string) int {
	t.Helper()
	e := ArchiveEntry{Puzzle: Puzzle{Board: "board " + form, Canonical: Canonical{form, 1}, Author: author}, Guild: guild, Submission: string(author) + form, Channel: "puzzles"}
	check(t, s.ReserveInArchive(t.Context(), &e))
	check(t, s.ConfirmInArchive(t.Context(), guild, e.Number, id("message ", e.Number)))
	return e.Number
}

func TestPuzzleNumbers(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	equal(t, "first number", post(t, s, "north", "ann", "a"), 1)
	equal(t, "first number of another server", post(t, s, "south", "ann", "a"), 1)

	check(t, s.ReserveInArchive(ctx, &ArchiveEntry{Guild: "north", Submission: "refused"}))
	pending, err := s.PendingInArchive(ctx)
	check(t, err)
	equal(t, "pending", pending, []ArchiveEntry{{Guild: "north", Number: 2, Submission: "refused"}})
	check(t, s.DiscardFromArchive(ctx, "north", 2))
	equal(t, "number after a cancelled post", post(t, s, "north", "ann", "b"), 2)

	check(t, s.DiscardFromArchive(ctx, "north", 2)) // it is posted, so nothing happens
	check(t, s.RemoveFromArchive(ctx, "north", 2))
	equal(t, "number after a removal", post(t, s, "north", "ann", "c"), 3)
}

func TestLookUpByForm(t *testing.T) {
	s, _ := fresh(t)
	like := func(guild discord.ID, form Canonical) int {
		p, _, err := s.ArchivedLike(t.Context(), guild, form)
		check(t, err)
		return p.Number
	}
	post(t, s, "north", "ann", "a")
	post(t, s, "north", "ann", "b")
	post(t, s, "north", "bob", "b")
	announce(t, s, "north", "c")
	equal(t, "the earliest", like("north", Canonical{"b", 1}), 2)
	equal(t, "in another server", like("south", Canonical{"b", 1}), 0)
	equal(t, "of another version", like("north", Canonical{"b", 2}), 0)

	check(t, s.RefreshCanonicalForms(t.Context(), 2, func(p Puzzle) string { return "new " + p.Board }))
	equal(t, "after a refresh", like("north", Canonical{"new board b", 2}), 2)
	c, _, err := s.NumberedContest(t.Context(), "north", 1)
	check(t, err)
	equal(t, "contest after a refresh", c.Canonical, Canonical{"new board c", 2})
}
