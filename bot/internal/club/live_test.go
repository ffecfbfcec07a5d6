package club

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/store"
	"sudokubot/parser"
	"sudokubot/validator"
)

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

var deadline = time.Date(2026, time.March, 9, 9, 0, 0, 0, time.UTC)

// offline returns a club whose store is closed, so that any query would fail.
func offline(t testing.TB) *Club {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "club.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	c, err := New(t.Context(), Config{
		Store: db, Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return deadline.Add(-time.Second) }})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func board(t testing.TB, text string) validator.Board {
	t.Helper()
	b, err := decodeBoard(text)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func (c *Club) goLive(t testing.TB, guild, cells string, guard policy) store.Contest {
	contest := store.Contest{
		ID: int64(len(c.live.all()) + 1), Guild: guild, Board: cells, Form: formOf(board(t, cells)), Guard: string(guard), Deadline: deadline}
	if err := c.live.put(contest); err != nil {
		t.Fatal(err)
	}
	return contest
}

func TestLeaksAndInContest(t *testing.T) {
	c := offline(t)
	c.goLive(t, "north", puzzle, ignoreLeaks)
	relabel := strings.NewReplacer("5", "3", "3", "5").Replace
	played, _ := board(t, relabel("534"+puzzle[3:])).WithGivens(board(t, relabel(puzzle)))
	for name, want := range map[string]struct {
		board            validator.Board
		leaks, inContest bool
	}{
		"the bare puzzle":          {board(t, puzzle), false, true},
		"a right entry":            {board(t, "534"+puzzle[3:]), true, true},
		"an entry that repeats":    {board(t, "535"+puzzle[3:]), true, true},
		"the solution":             {board(t, solution), true, true},
		"under another rule":       {board(t, solution+";anti-king"), true, true},
		"three clues left out":     {board(t, "..46."+solution[5:]), false, true},
		"four clues left out":      {board(t, "..46.8912."+solution[10:]), false, false},
		"relabelled":               {board(t, relabel(puzzle)), false, true},
		"relabelled, with entries": {played, false, true},
		"empty":                    {validator.Board{}, false, false},
		"another size":             {board(t, "1234341221434321"), false, false},
	} {
		if got := c.LeakIn("north", parser.Match{Board: want.board}).Found(); got != want.leaks {
			t.Errorf("%s: Leaks is %v", name, got)
		}
		if got := c.InContest(want.board); got != want.inContest {
			t.Errorf("%s: InContest is %v", name, got)
		}
		if c.LeakIn("south", parser.Match{Board: want.board}).Found() {
			t.Errorf("%s leaks in another server", name)
		}
	}
}

func TestUnsureCellsHideNoLeakAndRemoveNone(t *testing.T) {
	c := offline(t)
	c.goLive(t, "north", puzzle, removeLeaks)
	firstClue := []validator.Cell{{Row: 0, Col: 0}}
	picture := c.LeakIn("north", parser.Match{Board: board(t, "."+solution[1:]), Unsure: firstClue, Picture: true})
	typed := c.LeakIn("north", parser.Match{Board: board(t, "."+solution[1:]), Unsure: firstClue})
	if !picture.Found() || picture.response() != reportLeaks || picture.Worse(typed).response() != removeLeaks {
		t.Errorf("got %+v from a picture, and %+v from text", picture, typed)
	}
	if c.LeakIn("north", parser.Match{Board: board(t, "."+puzzle[1:]), Unsure: firstClue, Picture: true}).Found() {
		t.Error("the bare puzzle leaks")
	}
}

func TestTheStrictestGuardActsUntilTheDeadline(t *testing.T) {
	c := offline(t)
	solved := board(t, solution)
	c.goLive(t, "north", puzzle, ignoreLeaks)
	if c.Guards("north") {
		t.Error("a guard that is off guards")
	}
	strict := c.goLive(t, "north", solution[:80]+".", removeLeaks)
	c.goLive(t, "north", "."+solution[1:], reportLeaks)
	if got := c.LeakIn("north", parser.Match{Board: solved}).response(); got != "remove" {
		t.Errorf("the guard is %s", got)
	}
	c.live.drop(strict)
	if got := c.LeakIn("north", parser.Match{Board: solved}).response(); got != "report" {
		t.Errorf("after the strictest has closed, the guard is %s", got)
	}
	c.now = func() time.Time { return deadline }
	if c.Guards("north") || c.LeakIn("north", parser.Match{Board: solved}).Found() || c.InContest(solved) || c.InContest(board(t, puzzle)) {
		t.Error("a contest is live at its deadline")
	}
}

func TestChatCostsNoQueryAndNoAllocation(t *testing.T) {
	c := offline(t)
	c.goLive(t, "north", puzzle, reportLeaks)
	c.settings.setMode("north", "general", Problems)
	thread := discord.Place{Guild: "north", Channel: "thread", Parent: "general"}
	allocations := testing.AllocsPerRun(100, func() {
		if c.Mode(thread) != Problems || !c.Guards("north") || c.Guards("south") {
			t.Fatal("wrong answer")
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkInContest(b *testing.B) {
	for _, contests := range []int{1, 5000} {
		b.Run(fmt.Sprint(contests, " live"), func(b *testing.B) {
			c := offline(b)
			random := rand.New(rand.NewPCG(1, 2))
			for i := range contests {
				cells := []byte(strings.Repeat(".", 81))
				for _, at := range random.Perm(81)[:22+i%8] {
					cells[at] = '1' + byte(random.IntN(9))
				}
				c.goLive(b, strconv.Itoa(i), string(cells), reportLeaks)
			}
			stranger := board(b, solution[:40]+puzzle[40:])
			for b.Loop() {
				if c.InContest(stranger) {
					b.Fatal("a stranger is in a contest")
				}
			}
		})
	}
}
