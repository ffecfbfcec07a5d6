package parser_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sudokubot/parser"
)

// Lines of text that hold no board. fillIn replaces what stands in angle brackets.
var boardlessLines = map[string][]string{
	"chat": {
		"<year> <words>", "<words> in <year>", "<name>: <words> <low><low><low><low>", "<words>... <words>....",
		"[<time>] <name>: <words>", "<name> got <digit> of <digit>, <words>", "<n>. <words> (<year>)", "my pin is <low><low><low><low>",
		"<words> r<digit>c<digit> is <digit> or <digit>", "call <digit><digit><digit>-<round> <words>", "<words> <price>",
	},
	"schedules": {
		"<time>", "<time> <words>", "<time>-<time> <words>", "<day> <time>", "<day> <time> - <time>", "<year>-0<low>-1<low> <words>",
		"<year>", "<year>: <name>", "Day <n>: <time>", "<day> 1<low>.0<low>. <words>", "1<low>30 <words>", "| <day> | <time> | <name> |", "<year>/<year>",
	},
	"scores": {
		"<name> <low> <low> <low> <low>", "<name>,<low>,<low>,<low>,<low>", "| <name> | <low> | <low> | <low> | <low> |", "<n>. <name> <round>",
		"<name> <low>-<low> <name>", "Round <n>: <low> <low> <low> <low>", "<name>\t<low>\t<low>\t<low>\t<low>\t<low>\t<low>", "<name>: <low>-<low>, <low>-<low>",
		"<round>", "<price>", "<n>. <name> <time>", "<name> <digit> <digit> <digit> <digit> <digit> <digit> <digit> <digit> <digit>", "<low> <low> <low> <low> <name>",
	},
	"code": {
		"clock.advance(<round>);", "sleep(<round>)\ncheck(state)", "assertEquals(new int[] { 1, 2, 3, 4 }, options(<n>));", "<name> = <round>",
		"rect(<low>, <low>, <low>, <low>)", "import <name> from '../../<name>';", "case <round>: return <digit>;", "\"<name>\": \"<low>.<low>.<low>\",",
		"margin: <low> <low> <low> <low>;", "{ id: <round>, year: <year> },", "expect(cell.options).toEqual([<low>, <low>, <low>, <low>]);",
		"cost[<n>][<digit>] = <round>", "ping 1<low>.<low>.<low>.<low>", "for i in range(<round>): total += <price>", "<round>,",
	},
}

var placeholder = regexp.MustCompile(`<[a-z]+>`)

func fillIn(rng *rand.Rand, line string, number int) string {
	return placeholder.ReplaceAllStringFunc(line, func(name string) string {
		switch name {
		case "<n>":
			return strconv.Itoa(number)
		case "<low>":
			return strconv.Itoa(rng.IntN(5))
		case "<digit>":
			return strconv.Itoa(1 + rng.IntN(9))
		case "<year>":
			return strconv.Itoa(2000 + rng.IntN(27))
		case "<round>":
			return strconv.Itoa(100 * (10 + rng.IntN(35)))
		case "<price>":
			return fmt.Sprintf("%d.%d%d", 1+rng.IntN(4), rng.IntN(5), rng.IntN(5))
		case "<time>":
			return fmt.Sprintf("%02d:%d0", 9+rng.IntN(14), rng.IntN(5))
		case "<day>":
			return pick(rng, "Mon", "Tue", "Friday", "Sat", "Sunday")
		case "<name>":
			return pick(rng, "ann", "Bob", "cyril", "Dieter", "emma", "Flo", "gus", "Иван")
		}
		return pick(rng, "nobody finished", "two of us did", "a tie", "the sudoku final", "so hard", "I won", "cancelled")
	})
}

// boardless returns lines of one kind: all of one pattern, or of two or three.
func boardless(rng *rand.Rand) string {
	kind := boardlessLines[pick(rng, "chat", "schedules", "scores", "code")]
	patterns := []string{pick(rng, kind...), pick(rng, kind...), pick(rng, kind...)}[:pick(rng, 1, 1, 1, 2, 3)]
	lines := make([]string, pick(rng, 3, 4, 4, 4, 5, 6, 6, 8, 9, 12, 16, 20))
	for i := range lines {
		lines[i] = fillIn(rng, pick(rng, patterns...), i+1)
	}
	return pick(rng, "", "our sudoku cup so far\n") + strings.Join(lines, pick(rng, "\n", "\n", "\n", "\n\n", " "))
}

func TestTextWithoutABoardGivesNone(t *testing.T) {
	for seed := range trials() {
		rng := randomFor(10, seed)
		text := boardless(rng)
		// What is reported unasked is also reported to somebody who asked.
		if matches := parser.Find(text); hasBoard(matches) {
			t.Errorf("seed %d: got %q for\n%s", seed, summary(matches), text)
			continue
		}
		board := randomBoard(rng, 9)
		parts := []string{text, pick(rng, packed, spaced, boxed, nested, anySize["one line"]).write(board)}
		rng.Shuffle(len(parts), func(i, k int) { parts[i], parts[k] = parts[k], parts[i] })
		text = strings.Join(parts, "\n\nand now:\n")
		matches := slices.DeleteFunc(parser.Find(text, parser.Unasked()), func(m parser.Match) bool { return m.Err != nil })
		if got := summary(matches); !slices.Equal(got, []string{board}) {
			t.Errorf("seed %d: got %q, want %s, for\n%s", seed, got, board, text)
		}
	}
}
