package words

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
)

func TestAListFitsItsRoomAndCountsTheRest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOf(rapid.Map(rapid.StringMatching(`[x🧩]{1,80}`), msg.Raw)).Draw(t, "lines")
		total, room := len(lines)+rapid.IntRange(0, 3).Draw(t, "unlisted"), rapid.IntRange(30, 500).Draw(t, "room")
		list := Fit(msg.English, lines, total, room)
		shown, rest, _ := strings.Cut(list, "…and ")
		left, _ := strconv.Atoi(strings.TrimSuffix(rest, " more"))
		if Length(list) > room || len(strings.Fields(shown))+left != total {
			t.Fatalf("got %q", list)
		}
	})
}

func TestNoTextEscapesItsSpoiler(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[|a\\]*`).Draw(t, "text")
		if hidden := Spoiler(text); strings.Index(hidden[2:], "||") != len(hidden)-4 {
			t.Fatalf("the spoiler ends early in %q", hidden)
		}
	})
}

func TestNoTextEscapesItsCodeBlock(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		if block := CodeBlock(rapid.StringMatching("[`a]*").Draw(t, "text")); strings.Count(block, discord.Fence) != 2 {
			t.Fatalf("the block ends early in %q", block)
		}
	})
}

// Property tests draw the same cases in every run. -rapid.seed draws others, and 0 random ones.
func init() { _ = flag.Set("rapid.seed", "1") }
