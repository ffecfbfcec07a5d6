package contest

import (
	"testing"
	"time"

	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/store"
)

func TestTargets(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "7:00, 13:00": "7:00, 13:00", "13;7 7": "7:00, 13:00", "90:00": "1:30:00", "1:02:03": "1:02:03", "７：３０": "7:30",
		"0": "error", "7:60": "error", "1 2 3 4": "error", "soon": "error",
	} {
		targets, err := ParseTargets(text)
		if got := targets.String(); got != want && (err == nil || want != "error") {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	for elapsed, want := range map[time.Duration]string{
		7*time.Minute - time.Millisecond: "6:59, under 7:00", 7 * time.Minute: "7:00, under 13:00", 13 * time.Minute: "13:00",
	} {
		if got := (Targets{7 * time.Minute, 13 * time.Minute}).Describe(elapsed).In(msg.English); got != want {
			t.Errorf("%v: got %q, want %q", elapsed, got, want)
		}
	}
}

func TestARulingIsAboutAPlaceThatItWouldChange(t *testing.T) {
	for _, c := range []struct {
		progress   store.Progress
		take, undo bool
	}{
		{store.Progress{Tries: 2}, false, false},
		{store.Progress{Solved: true}, true, false},
		{store.Progress{Solved: true, Disqualified: true}, false, true},
	} {
		if take, undo := (Ruling{}).changes(c.progress), (Ruling{Undo: true}).changes(c.progress); take != c.take || undo != c.undo {
			t.Errorf("%+v: got %v and %v", c.progress, take, undo)
		}
	}
}
