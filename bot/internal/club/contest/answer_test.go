package contest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/store"
)

func TestWhoMayAnswer(t *testing.T) {
	now := time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC)
	live := func(kind store.Kind) store.Contest {
		return store.Contest{Terms: InForce(store.Terms{Kind: kind, Tries: 2}), Stage: store.Live, Deadline: now.Add(time.Second)}
	}
	closed, cancelled, overdue := live(store.Race), live(store.Race), live(store.Race)
	closed.Stage = store.Closed
	cancelled.Stage, cancelled.Cancelled = store.Done, true
	overdue.Deadline = now

	for name, c := range map[string]struct {
		contest  store.Contest
		progress store.Progress
		refusal  string
	}{
		"a last try":            {live(store.Race), store.Progress{Tries: 1}, ""},
		"no try left":           {live(store.Race), store.Progress{Tries: 2}, "no tries left"},
		"a casual one":          {live(store.Casual), store.Progress{Tries: 200}, ""},
		"solved with a place":   {live(store.Race), store.Progress{Tries: 2, Solved: true, Place: 2}, "in 2nd place"},
		"solved with none":      {live(store.Casual), store.Progress{Tries: 1, Solved: true}, "already solved"},
		"a clock that runs":     {live(store.Timed), store.Progress{Started: now}, ""},
		"a clock that does not": {live(store.Timed), store.Progress{}, "Press **Start**"},
		"closed":                {closed, store.Progress{}, "is closed"},
		"cancelled":             {cancelled, store.Progress{}, "was cancelled"},
		"just at the deadline":  {overdue, store.Progress{}, "is closed"},
	} {
		if err := admit(c.contest, c.progress, now); (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
	}
}
