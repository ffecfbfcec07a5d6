package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sudokubot/bot/internal/discord"
)

// lockFile takes the write lock as another program would.
func lockFile(t *testing.T, path string) (unlock func()) {
	other := connect(path, writerOptions)
	t.Cleanup(func() { other.Close() })
	lock, err := other.BeginTx(t.Context(), nil)
	check(t, err)
	return func() { check(t, lock.Rollback()) }
}

// protectFile makes a database and its folder read-only.
func protectFile(t *testing.T, path string) (unprotect func()) {
	if os.Geteuid() <= 0 {
		t.Skip("permissions do not bind this user")
	}
	check(t, os.Chmod(path, 0o400))
	check(t, os.Chmod(filepath.Dir(path), 0o500))
	unprotect = func() {
		check(t, os.Chmod(filepath.Dir(path), 0o700))
		check(t, os.Chmod(path, 0o600))
	}
	t.Cleanup(unprotect)
	return unprotect
}

func TestAnOldFileThatTakesNoWritesOpensAndRecovers(t *testing.T) {
	for want, block := range map[State]func(*testing.T, string) func(){Locked: lockFile, ReadOnly: protectFile} {
		t.Run(string(want), func(t *testing.T) {
			t.Parallel()
			ctx, path := t.Context(), copyOf(t, fixture(1))
			unblock := block(t, path)
			s := open(t, path)
			wantLog := func(channel string) {
				t.Helper()
				servers, err := s.Servers(ctx)
				check(t, err)
				equal(t, "servers", servers, []Server{{Guild: "north", LogChannel: discord.ID(channel)}})
			}
			equal(t, "state", s.State(), want)
			if err := s.SetLogChannel(ctx, "north", "refused"); err == nil {
				t.Error("a write passed")
			}
			wantLog("log")

			unblock()
			check(t, s.SetLogChannel(ctx, "north", "new"))
			equal(t, "state afterwards", s.State(), OK)
			wantLog("new")
		})
	}
}

func TestAFullFileSaysSo(t *testing.T) {
	s, _ := fresh(t)
	ctx := t.Context()
	check(t, s.exec(ctx, `PRAGMA max_page_count = 1`)) // no more than it has
	if err := s.SaveBoard(ctx, "key", strings.Repeat("x", 100_000), monday); err == nil {
		t.Error("a write passed")
	}
	equal(t, "state", s.State(), Full)
}

func TestASecondBotIsNoticed(t *testing.T) {
	one, path := fresh(t)
	two := open(t, path)
	equal(t, "shared", fmt.Sprint(one.Shared(), two.Shared()), "false true")
	check(t, one.Close())
	equal(t, "shared after the first has stopped", two.Shared(), false)
}

func TestALongReadHoldsUpNoOther(t *testing.T) {
	s, _ := fresh(t)
	c := announce(t, s, "north", "week 1")
	unfinished, err := s.reader().QueryContext(t.Context(), `SELECT id FROM contests`)
	check(t, err)
	defer unfinished.Close()
	_, found, err := s.Contest(t.Context(), "north", c.ID)
	check(t, err)
	equal(t, "found", found, true)
	solve(t, s, c, "ann")
}
