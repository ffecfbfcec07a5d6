package store

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"

	"golang.org/x/sync/errgroup"
)

var addFixture = flag.Bool("add-fixture", false, "write the fixture of the newest format, which must not exist yet")

func fixture(format int) string { return fmt.Sprintf("testdata/format%d.sqlite", format) }

// logsTo returns the settings that the fixtures have, with any log channel.
func logsTo(guild, channel discord.ID) Server {
	return Server{Guild: guild, LogChannel: channel, Modes: map[discord.ID]string{"general": "problems"}}
}

func copyOf(t *testing.T, source string) string {
	t.Helper()
	content, err := os.ReadFile(source)
	check(t, err)
	path := filepath.Join(t.TempDir(), "club.db")
	check(t, os.WriteFile(path, content, 0o600))
	return path
}

func runSQL(t *testing.T, path, statement string) {
	t.Helper()
	db := connect(path, "mode=rwc")
	defer db.Close()
	_, err := db.Exec(statement)
	check(t, err)
}

func writeFixture(t *testing.T, target string) {
	s, path := fresh(t)
	ctx := t.Context()
	check(t, s.SaveSettings(ctx, logsTo("north", "log")))
	check(t, s.SaveReply(ctx, Reply{Message: "paste", Reply: "verdict", At: monday}))
	check(t, s.SaveBoard(ctx, "key", "packed", monday))
	post(t, s, "north", "ann", "a")
	closed := announce(t, s, "north", "week 1")
	solve(t, s, closed, "ann", "bob")
	finish(t, s, closed)
	expect(t, s, answer(announce(t, s, "north", "week 2"), "cy", "1", false), Progress{Tries: 1}, nil)
	check(t, s.Forget(ctx, "cy"))
	_, err := s.Enqueue(ctx, fixtureEntry)
	check(t, err)
	check(t, s.SetSchedule(ctx, fixtureSchedule))
	check(t, s.StartSeason(ctx, "north", Season{2, "Spring"}))
	_, err = s.ClaimGreeting(ctx, "north")
	check(t, err)
	timed := fixtureTimed
	check(t, s.ReserveContest(ctx, &timed, ""))
	check(t, errors.Join(s.ConfirmContest(ctx, timed, monday), s.StartClock(ctx, &timed, "ann", monday.Add(-time.Minute))))
	check(t, s.SaveSubmission(ctx, "ann", "club-key", "puzzle", monday))
	check(t, Backup(ctx, path, target))
}

// These are in the fixtures from format 2 on.
var (
	fixtureEntry = QueueEntry{
		Puzzle: Puzzle{Board: "board", Solution: "solution", Canonical: Canonical{"form", 1}, Title: "title", Setter: "setter", Author: "ann"},
		Guild:  "north", Channel: "contests", Submission: "queue", Rows: 0b101, QueuedBy: "mod", At: monday}
	fixtureSchedule = Schedule{Terms{Race, 3, "report", "role", false}, "north", "contests", 0b0111110, 18*60 + 30, "Europe/Berlin", 12, monday, true}
)

// This is in the fixtures from format 3 on.
var fixtureTimed = Contest{
	Terms: Terms{Kind: Timed, Tries: 3, HasThread: true}, Puzzle: Puzzle{Note: "note", Picture: NewPicture([]byte("picture"))},
	Guild: "north", Channel: "timed", Targets: "7:00", Deadline: monday.Add(time.Hour),
}

func TestWhatTheThirdFormatAddedStillOpens(t *testing.T) {
	for format := 3; format <= len(migrations()); format++ {
		s, ctx := open(t, copyOf(t, fixture(format))), t.Context()
		c, _, err := s.LatestContest(ctx, "north", "timed")
		check(t, errors.Join(err, s.LoadPicture(ctx, "north", &c.Puzzle)))
		equal(t, "terms", c.Terms, fixtureTimed.Terms)
		equal(t, "puzzle", c.Puzzle, fixtureTimed.Puzzle)
		equal(t, "targets", c.Targets, fixtureTimed.Targets)
		started := monday.Add(-time.Minute)
		expect(t, s, answer(c, "ann", "1", true), Progress{Tries: 1, Solved: true, Place: 1, Started: started, Elapsed: time.Minute}, nil)
		submission, err := s.Submission(ctx, "ann", "club-key")
		check(t, err)
		equal(t, "submission", submission, "puzzle")
	}
}

func TestWhatTheSecondFormatAddedStillOpens(t *testing.T) {
	for format := 2; format <= len(migrations()); format++ {
		s, ctx := open(t, copyOf(t, fixture(format))), t.Context()
		entry, _, err := s.QueuedFrom(ctx, "north", "queue")
		check(t, err)
		entry.ID = 0 // it is random
		equal(t, "queue entry", entry, fixtureEntry)
		schedules, err := s.DueSchedules(ctx, monday)
		check(t, err)
		equal(t, "schedules", schedules, []Schedule{fixtureSchedule})
		seasons, err := s.Seasons(ctx, "north")
		check(t, err)
		equal(t, "seasons", seasons, []Season{{1, ""}, {2, "Spring"}})
	}
}

func TestEveryFormatStillOpens(t *testing.T) {
	if *addFixture {
		writeFixture(t, fixture(len(migrations())))
	}
	for format := 1; format <= len(migrations()); format++ {
		s := open(t, copyOf(t, fixture(format)))
		ctx := t.Context()
		servers, err := s.Servers(ctx)
		check(t, err)
		equal(t, "servers", servers, map[discord.ID]Server{"north": logsTo("north", "log")})
		claimed, err := s.ClaimGreeting(ctx, "north")
		check(t, err)
		equal(t, "greeted again", claimed, false)
		reply, _, err := s.Reply(ctx, "paste")
		check(t, err)
		equal(t, "reply", reply, Reply{Message: "paste", Reply: "verdict", At: monday})
		packed, _, err := s.UseBoard(ctx, "key", monday)
		check(t, err)
		equal(t, "board", packed, "packed")
		equal(t, "the first season", standings(t, s, "north", 1), []Standing{{"ann", 1, 1, 1}, {"bob", 2, 1, 0}})
		closed, _, err := s.Archived(ctx, "north", 2)
		check(t, err)
		equal(t, "the closed contest in the archive", closed.Puzzle, Puzzle{Board: "board week 1", Solution: "solution", Canonical: Canonical{"week 1", 1}, Title: "week 1"})
		live, _, err := s.NumberedContest(ctx, "north", 2)
		check(t, err)
		equal(t, "its kind", live.Kind, Race)
		equal(t, "the second contest is live", live.RunsAt(monday), true)
		check(t, s.SetDisqualified(ctx, closed.Contest, "ann", true))
		equal(t, "after a ruling", standings(t, s, "north", 1), []Standing{{"bob", 1, 1, 1}})
		equal(t, "next number", post(t, s, "north", "bob", "b"), 3)
		expect(t, s, answer(live, "cy", "2", true), Progress{Tries: 2, Solved: true, Place: 1}, nil)
	}
}

func TestBadFilesAreRefusedAndLeftAlone(t *testing.T) {
	rewrite := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) {
			content, err := os.ReadFile(path)
			check(t, err)
			check(t, os.WriteFile(path, change(content), 0o600))
		}
	}
	cases := map[string]struct {
		damage func(t *testing.T, path string)
		want   error
	}{
		"newer": {func(t *testing.T, path string) { runSQL(t, path, `PRAGMA user_version = 99`) }, errNewer},
		"foreign": {func(t *testing.T, path string) {
			check(t, os.Remove(path))
			runSQL(t, path, `CREATE TABLE recipes (name)`)
		}, errForeign},
		"text":      {rewrite(func([]byte) []byte { return bytes.Repeat([]byte("dear diary\n"), 500) }), errDamaged},
		"one byte":  {rewrite(func([]byte) []byte { return []byte("x") }), errDamaged},
		"cut short": {rewrite(func(b []byte) []byte { return b[:len(b)/2] }), errDamaged},
		"last page wiped": {rewrite(func(b []byte) []byte {
			clear(b[len(b)-4096:])
			return b
		}), errDamaged},
		"table dropped": {func(t *testing.T, path string) { runSQL(t, path, `DROP TABLE entrants`) }, errDamaged},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			path := copyOf(t, fixture(1))
			check(t, open(t, path).Close())
			c.damage(t, path)
			before := folder(t, filepath.Dir(path))
			if _, err := Open(t.Context(), path); !errors.Is(err, c.want) {
				t.Errorf("Open: got %v, want %v", err, c.want)
			}
			if err := Backup(t.Context(), path, path+".copy"); !errors.Is(err, c.want) {
				t.Errorf("Backup: got %v, want %v", err, c.want)
			}
			if !maps.EqualFunc(before, folder(t, filepath.Dir(path)), bytes.Equal) {
				t.Error("the folder changed")
			}
		})
	}
}

func TestAnEmptyFileIsSetUp(t *testing.T) {
	path := filepath.Join(t.TempDir(), "club.db")
	check(t, createNew(path))
	equal(t, "first number", post(t, open(t, path), "north", "ann", "a"), 1)
}

func TestBackupWhileWriting(t *testing.T) {
	s, path := fresh(t)
	c := announce(t, s, "north", "week 1")
	solve(t, s, c, "ann")
	var writing errgroup.Group
	writing.Go(func() (err error) {
		for i := 0; i < 50 && err == nil; i++ {
			_, err = answer(c, id(i), id(i), true).record(t, s)
		}
		return err
	})
	target := filepath.Join(t.TempDir(), "it's 100% #1?.db")
	check(t, Backup(t.Context(), path, target))
	check(t, writing.Wait())

	restored := open(t, target)
	c, _, err := restored.Contest(t.Context(), "north", c.ID)
	check(t, err)
	finishers, err := restored.Finishers(t.Context(), c.ID, 0, 100)
	check(t, err)
	if len(finishers) == 0 || len(finishers) != c.Finishers {
		t.Errorf("the copy lists %d finishers and counts %d", len(finishers), c.Finishers)
	}
}

func TestBackupMakesNoSourceAndSparesTheTarget(t *testing.T) {
	dir := t.TempDir()
	if err := Backup(t.Context(), filepath.Join(dir, "none.db"), filepath.Join(dir, "copy.db")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("with no source: got %v", err)
	}
	equal(t, "files made", len(folder(t, dir)), 0)

	_, path := fresh(t)
	target := filepath.Join(dir, "notes.txt")
	check(t, os.WriteFile(target, []byte("keep me"), 0o600))
	if err := Backup(t.Context(), path, target); !errors.Is(err, fs.ErrExist) {
		t.Errorf("over a file: got %v", err)
	}
	equal(t, "target", string(folder(t, dir)["notes.txt"]), "keep me")
}

func TestALockedFileFailsWritesAndNotReads(t *testing.T) {
	t.Parallel()
	s, path := fresh(t)
	ctx := t.Context()
	check(t, s.SaveSettings(ctx, logsTo("north", "old")))
	other := connect(path, writerOptions)
	defer other.Close()
	lock, err := other.BeginTx(ctx, nil)
	check(t, err)

	if err := s.SaveSettings(ctx, logsTo("north", "new")); err == nil {
		t.Error("a write passed another process's lock")
	}
	servers, err := s.Servers(ctx)
	check(t, err)
	equal(t, "servers", servers, map[discord.ID]Server{"north": logsTo("north", "old")})
	check(t, lock.Rollback())
	check(t, s.SaveSettings(ctx, logsTo("north", "new")))
}
