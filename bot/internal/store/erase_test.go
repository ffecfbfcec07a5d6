package store

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"
)

// onDisk reports whether text is anywhere in the database or its side files.
func onDisk(t *testing.T, path, text string) bool {
	t.Helper()
	for _, content := range folder(t, filepath.Dir(path)) {
		if bytes.Contains(content, []byte(text)) {
			return true
		}
	}
	return false
}

func folder(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(dir)
	check(t, err)
	files := map[string][]byte{}
	for _, entry := range entries {
		files[entry.Name()], err = os.ReadFile(filepath.Join(dir, entry.Name()))
		check(t, err)
	}
	return files
}

func TestForgetLeavesNoTraceAndHandsBackNoTries(t *testing.T) {
	const member = "424242424242424242"
	s, path := fresh(t)
	ctx := t.Context()
	own := Puzzle{Author: member, Setter: "by " + member}
	check(t, s.ReserveInArchive(ctx, &ArchiveEntry{Guild: "north", Puzzle: own}))
	_, err := s.Enqueue(ctx, QueueEntry{Guild: "north", Puzzle: own, QueuedBy: member, At: monday})
	check(t, err)
	check(t, s.ReserveContest(ctx, &Contest{Guild: "west", Puzzle: own, Deadline: monday}, member))
	check(t, s.SaveSubmission(ctx, member, "key", own.Setter, monday))
	check(t, s.SaveBoard(ctx, "club-old", own.Setter, monday))
	check(t, s.SaveReply(ctx, Reply{Message: "1", Author: member, At: monday}))
	closed := announce(t, s, "north", "week 1")
	solve(t, s, closed, member, "bob")
	finish(t, s, closed)
	tried, won := announce(t, s, "north", "week 2"), announce(t, s, "south", "week 2")
	expect(t, s, answer(tried, member, "1", false), Progress{Tries: 1}, nil)
	solve(t, s, won, member)

	equal(t, "on disk before", onDisk(t, path, member), true)
	check(t, s.Forget(ctx, member))
	check(t, s.Forget(ctx, member))
	equal(t, "on disk after", onDisk(t, path, member), false)
	finishers, err := s.Finishers(ctx, closed.ID, 0, 10)
	check(t, err)
	equal(t, "finishers", finishers, []Finisher{{Member: "bob"}})
	results, err := s.Results(ctx, "south", 10)
	check(t, err)
	equal(t, "results", results, []Result{{Contest: 1, Kind: Race, Title: "week 2", Channel: "contests", Deadline: won.Deadline, Live: true}})

	expect(t, s, answer(won, member, "2", true), Progress{Tries: 1, Solved: true}, errSolved)
	expect(t, s, answer(won, "bob", "3", true), Progress{Tries: 1, Solved: true, Place: 1}, nil)
	expect(t, s, answer(tried, member, "4", false), Progress{Tries: 2}, nil)
	check(t, s.Forget(ctx, member))
	expect(t, s, answer(tried, member, "5", true), Progress{Tries: 2}, errNoTries)

	finish(t, s, tried)
	_, err = s.Expire(ctx, monday)
	check(t, err)
	equal(t, "alias on disk after the close", onDisk(t, path, alias(tried.ID, member)), false)
}

func TestExpire(t *testing.T) {
	s, path := fresh(t)
	ctx := t.Context()
	for _, guild := range []discord.ID{"departed", "returned", "stayed"} {
		check(t, s.SaveSettings(ctx, logsTo(guild, "log")))
		check(t, s.SaveReply(ctx, Reply{Message: guild, Guild: guild, At: monday.Add(time.Hour)}))
		post(t, s, guild, "ann", "a")
		solve(t, s, announce(t, s, guild, "week 1"), "member of "+guild)
	}
	check(t, s.SetLeft(ctx, "departed", monday))
	check(t, s.SetLeft(ctx, "departed", monday.Add(time.Hour))) // the first date stands
	check(t, s.SetLeft(ctx, "returned", monday))
	check(t, s.SetLeft(ctx, "returned", time.Time{}))
	expire := func(after time.Duration) []discord.ID {
		guilds, err := s.Expire(ctx, monday.Add(after))
		check(t, err)
		return guilds
	}
	followed := func() bool {
		_, found, err := s.Reply(ctx, "stayed")
		check(t, err)
		return found
	}

	equal(t, "erased a moment early", expire(Retention-time.Second), nil)
	equal(t, "erased on time", expire(Retention), []discord.ID{"departed"})
	equal(t, "the departed server is on disk", onDisk(t, path, "departed"), false)
	equal(t, "the returned server is on disk", onDisk(t, path, "member of returned"), true)
	equal(t, "a younger reply is followed", followed(), true)
	expire(Retention + time.Hour)
	equal(t, "an old reply is followed", followed(), false)
}

func TestBoardsExpireAfterAYearUnused(t *testing.T) {
	s := open(t, copyOf(t, fixture(1)))
	ctx, halfYear := t.Context(), unusedRetention/2
	for _, key := range []string{"key", "used", "unused"} { // the first is the fixture's
		check(t, s.SaveBoard(ctx, key, "board", monday))
	}
	_, _, err := s.UseBoard(ctx, "used", monday.Add(halfYear))
	check(t, err)
	_, err = s.Expire(ctx, monday.Add(2*halfYear))
	check(t, err)
	for key, want := range map[string]bool{"key": true, "used": true, "unused": false} {
		_, found, err := s.UseBoard(ctx, key, monday)
		check(t, err)
		equal(t, key+" is kept", found, want)
	}
}
