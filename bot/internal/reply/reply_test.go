package reply

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sudokubot/bot/internal/discord"
	"sudokubot/bot/internal/msg"
	"sudokubot/bot/internal/read"
	"sudokubot/bot/internal/verdict"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

func result(t *testing.T, cells string) verdict.Result {
	t.Helper()
	board, err := validator.NewBoard(validator.Rules{}, cells)
	if err != nil {
		t.Fatal(err)
	}
	return verdict.Of(read.Item{Match: parser.Match{Board: board}})
}

func TestInvalidReply(t *testing.T) {
	const want = "❌ **Invalid**: 2 duplicates\n" +
		"- 8 appears twice in column 1: r1c1, r4c1\n" +
		"- 8 appears twice in box 1 (top left): r1c1, r3c3\n" +
		"```" + `
   1  2  3   4  5  6   7  8  9
1 [8] 3  . | .  7  . | .  .  .
2  6  .  . | 1  9  5 | .  .  .
3  .  9 [8]| .  .  . | .  6  .
  ---------+---------+---------
4 [8] .  . | .  6  . | .  .  3
5  4  .  . | 8  .  3 | .  .  1
6  7  .  . | .  2  . | .  .  6
  ---------+---------+---------
7  .  6  . | .  .  . | 2  8  .
8  .  .  . | 4  1  9 | .  .  5
9  .  .  . | .  8  . | .  7  9
` + "```"
	post := To(msg.English, result(t, "8"+puzzle[1:]))
	if post.Content != want {
		t.Errorf("got\n%s\nwant\n%s", post.Content, want)
	}
	if len(post.Files) != 1 || !strings.Contains(post.Files[0].AltText, "8 appears twice in column 1") {
		t.Errorf("want one picture that its alt text describes, got %d", len(post.Files))
	}
}

func TestProblemsAreListedWhenNotAllBoardsFit(t *testing.T) {
	var batch Batch
	for n := 1; n <= 500; n++ {
		if n == 321 {
			batch.Add(result(t, "8"+puzzle[1:]))
		} else {
			batch.Add(result(t, puzzle))
		}
	}
	content := batch.Post(msg.English).Content
	for _, want := range []string{"❌ **Invalid** (board 321 of 500)", "[8]", "500 boards: 499 valid, 1 invalid", "left out 499"} {
		if !strings.Contains(content, want) {
			t.Errorf("no %q in\n%s", want, content)
		}
	}
}

// randomResult is of any size, rule set and density, up to all digits equal.
func randomResult(t *testing.T, random *rand.Rand) verdict.Result {
	size := []int{4, 6, 9, 9, 9, 16}[random.IntN(6)]
	rules, err := validator.Classic(size)
	if random.IntN(4) == 0 {
		labels := make([]int, size*size)
		for i := range labels {
			labels[i] = (i + 1) % len(labels) / size
		}
		rules, err = rules.WithRegions(labels)
	}
	if err != nil {
		t.Fatal(err)
	}
	if random.IntN(3) == 0 {
		rules = rules.With(validator.Extras(random.IntN(16)))
	}
	if random.IntN(8) == 0 {
		rules = withLines(t, rules)
	}
	board, err := validator.NewBoard(rules, strings.Repeat(".", size*size))
	if err != nil {
		t.Fatal(err)
	}
	r := verdict.Of(read.Item{Spoiler: random.IntN(8) == 0})
	density, digits := []float64{0, 0.03, 0.4, 1}[random.IntN(4)], []int{1, size, size}[random.IntN(3)]
	doubt := []float64{0, 0, 0.1}[random.IntN(3)]
	for cell := range rules.Cells() {
		if random.Float64() < doubt {
			r.Unsure, r.Picture = append(r.Unsure, cell), true
		} else if random.Float64() < density {
			board = board.WithDigit(cell, size-random.IntN(digits))
		}
	}
	if random.IntN(5) == 0 {
		r.Unchecked = []source.Rule{"killer cages", "thermometers", "arrows"}
	}
	r.Board = board
	return r
}

// withLines puts a clue along each of the first rows, of the kinds with the longest sentences.
func withLines(t *testing.T, rules validator.Rules) validator.Rules {
	var clues []validator.Clue
	for row, clue := range []validator.Clue{{Kind: validator.Lockout, Value: 2}, {Kind: validator.Killer, Value: 10}, {Kind: validator.Renban}, {Kind: validator.Thermo}} {
		for col := range 4 {
			clue.Cells = append(clue.Cells, validator.Cell{Row: row, Col: col})
		}
		clues = append(clues, clue)
	}
	rules, err := rules.WithClues(clues)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestEveryReplyFitsAndPastesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	languages := append(msg.Languages(), msg.English)
	for i := range 70 {
		lang := languages[i%len(languages)]
		var batch Batch
		var results []verdict.Result
		for range []int{1, 1, 2, 4, 25}[random.IntN(5)] {
			r := randomResult(t, random)
			results = append(results, r)
			batch.Add(r)
		}
		post := batch.Post(lang)
		checkLimits(t, post)
		checkSpoiler(t, post, slices.ContainsFunc(results, func(r verdict.Result) bool { return r.Spoiler }))

		matches := parser.Find(post.Content)
		if grids := strings.Count(post.Content, "```") / 2; len(matches) != grids || grids == 0 && len(results) == 1 {
			t.Fatalf("%d grids paste back as %d boards:\n%s", grids, len(matches), post.Content)
		}
		if lang == msg.English && len(matches) < len(results) && !strings.Contains(post.Content, "I left out") {
			t.Fatalf("boards are left out without a word:\n%s", post.Content)
		}
		for _, match := range matches {
			if match.Err != nil || !slices.ContainsFunc(results, func(r verdict.Result) bool { return pastesBackAs(r, match) }) {
				t.Fatalf("pasted back as %v (error %v):\n%s", match.Board, match.Err, post.Content)
			}
		}
	}
}

// pastesBackAs reports whether a match has all of a result that text can hold.
func pastesBackAs(r verdict.Result, match parser.Match) bool {
	if r.HasClues() {
		return match.Board.String() == r.Board.String() && len(match.Unchecked) > 0
	}
	return codeBlock(r.Grid(false)) == codeBlock(verdict.Of(read.Item{Match: match}).Grid(false))
}

func checkLimits(t *testing.T, post discord.Post) {
	t.Helper()
	if length(post.Content) > discord.MaxContent || len(post.Files) > discord.MaxFiles {
		t.Fatalf("%d characters and %d files", length(post.Content), len(post.Files))
	}
	for _, file := range post.Files {
		if file.AltText == "" || length(file.AltText) > discord.MaxAltText {
			t.Fatalf("alt text of %d characters", length(file.AltText))
		}
	}
}

func checkSpoiler(t *testing.T, post discord.Post, spoiler bool) {
	t.Helper()
	parts := strings.Split(post.Content, "||")
	if hidden := len(parts) == 3 && parts[0] == "" && parts[2] == ""; hidden != spoiler {
		t.Fatalf("spoiler is %v, and the reply is\n%s", spoiler, post.Content)
	}
	for _, file := range post.Files {
		if file.Spoiler != spoiler || spoiler && strings.Contains(file.AltText, "r1c") {
			t.Fatalf("spoiler is %v, and the picture has %v with alt text %q", spoiler, file.Spoiler, file.AltText)
		}
	}
}
