package store

import (
	"fmt"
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

func TestAnOldFileThatIsLockedOpensAndRecovers(t *testing.T) {
	t.Parallel()
	opensAndRecovers(t, Locked, lockFile)
}

func opensAndRecovers(t *testing.T, want State, block func(*testing.T, string) (unblock func())) {
	ctx, path := t.Context(), copyOf(t, fixture(1))
	unblock := block(t, path)
	s := open(t, path)
	wantLog := func(channel string) {
		t.Helper()
		servers, err := s.Servers(ctx)
		check(t, err)
		equal(t, "servers", servers, map[discord.ID]Server{"north": logsTo("north", discord.ID(channel))})
	}
	equal(t, "state", s.State(), want)
	if err := s.SaveSettings(ctx, logsTo("north", "refused")); err == nil {
		t.Error("a write passed")
	}
	wantLog("log")

	unblock()
	check(t, s.SaveSettings(ctx, logsTo("north", "new")))
	equal(t, "state afterwards", s.State(), OK)
	wantLog("new")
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
