package guard

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/club/canonical"
	"sudokubot/bot/internal/club/shared"
	"sudokubot/bot/internal/discord"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const (
	classic  = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"

	other         = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
	otherSolution = "483921657967345821251876493548132976729564138136798245372689514814253769695417382"
)

var deadline = time.Date(2026, time.March, 9, 9, 0, 0, 0, time.UTC)

var north, south = discord.Place{Guild: "north", Channel: "hall"}, discord.Place{Guild: "south"}

// offline returns a guard for whom everybody but "stranger" is in every server.
func offline(testing.TB) *Guard {
	g := New(shared.Services{Now: func() time.Time { return deadline.Add(-time.Second) }})
	g.isMember = func(_ context.Context, _, user discord.ID) (bool, error) { return user != "stranger", nil }
	return g
}

func (g *Guard) refuses(m parser.Match) bool {
	return !g.MayHelp(context.Background(), "ana", south, m)
}

func decode(t testing.TB, text string) validator.Board {
	t.Helper()
	record, err := boardcodec.Decode(text)
	if err != nil {
		t.Fatal(err)
	}
	return record.Board
}

// goLive watches a puzzle that has [solution] as its solution.
func (g *Guard) goLive(t testing.TB, guild discord.ID, puzzle validator.Board, policy Policy) Contest {
	id := len(g.contests.all()) + 1
	contest := Contest{ID: int64(id), Guild: guild, Puzzle: Puzzle{parser.Match{Board: puzzle}, decode(t, solution)},
		Policy: policy, Opened: time.Unix(int64(id), 0), Deadline: deadline}
	g.Watch(contest)
	return contest
}

// padded returns a 9x9 board that starts with cells.
func padded(t testing.TB, cells string) validator.Board {
	return decode(t, cells+strings.Repeat(".", 81-len(cells)))
}

// killer puts a cage over every three cells in a row, from cage number first, with the totals of a grid.
func killer(t testing.TB, b validator.Board, grid string, first int) validator.Board {
	t.Helper()
	var cages []validator.Clue
	for start := 3 * first; start < 81; start += 3 {
		cage := validator.Clue{Kind: validator.Killer}
		for i := start; i < start+3; i++ {
			cage.Cells, cage.Value = append(cage.Cells, validator.Cell{Row: i / 9, Col: i % 9}), cage.Value+int(grid[i]-'0')
		}
		cages = append(cages, cage)
	}
	return withClues(t, b, cages...)
}

func withClues(t testing.TB, b validator.Board, clues ...validator.Clue) validator.Board {
	t.Helper()
	rules, err := b.Rules().WithClues(clues)
	if err != nil {
		t.Fatal(err)
	}
	b, _ = b.WithRules(rules)
	return b
}

type answers struct {
	board          validator.Board
	leaks, refused bool
}

func wantAnswers(t *testing.T, puzzle validator.Board, tests map[string]answers) {
	t.Helper()
	g := offline(t)
	g.goLive(t, "north", puzzle, Off)
	for name, want := range tests {
		m := parser.Match{Board: want.board}
		if leaks, refused := g.FindLeak(north, "", m).Found(), g.refuses(m); leaks != want.leaks || refused != want.refused {
			t.Errorf("%s: leaks is %v, and refused is %v", name, leaks, refused)
		}
		if g.FindLeak(south, "", m).Found() {
			t.Errorf("%s leaks in another server", name)
		}
	}
}

var relabel = strings.NewReplacer("1", "2", "2", "3", "3", "4", "4", "5", "5", "6", "6", "7", "7", "8", "8", "9", "9", "1").Replace

func TestAClassicPuzzle(t *testing.T) {
	played, _ := decode(t, relabel("535"+classic[3:])).WithGivens(decode(t, relabel(classic)))
	shuffle := func(cells string) string { return relabel(cells[27:] + cells[:27]) }
	wantAnswers(t, decode(t, classic), map[string]answers{
		"the bare puzzle":                {decode(t, classic), false, true},
		"a right entry":                  {decode(t, "534"+classic[3:]), true, true},
		"an entry that repeats":          {decode(t, "535"+classic[3:]), true, true},
		"the solution":                   {decode(t, solution), true, true},
		"under another rule":             {decode(t, solution+";anti-king"), true, true},
		"the solution less four givens":  {decode(t, "..46.8912."+solution[10:]), true, true},
		"a guess, less three givens":     {decode(t, "..1.."+classic[5:]), true, true},
		"relabelled":                     {decode(t, relabel(classic)), false, true},
		"relabelled, with known entries": {played, false, true},
		"disguised, with a right guess":  {decode(t, shuffle("534"+classic[3:])), false, true},
		"disguised, with a wrong guess":  {decode(t, shuffle("531"+classic[3:])), false, true},
		"disguised, less two givens":     {decode(t, shuffle(".."+classic[2:])), false, true},
		"another puzzle":                 {decode(t, other), false, false},
		"another solution":               {decode(t, otherSolution), false, false},
		"empty":                          {validator.Board{}, false, false},
		"another size":                   {decode(t, "1234341221434321"), false, false},
	})
}

func TestAVariantWithNoGivens(t *testing.T) {
	bare := killer(t, validator.Board{}, solution, 0)
	wrongGuess := bare.WithDigit(validator.Cell{}, 1)
	wantAnswers(t, bare, map[string]answers{
		"the bare puzzle":             {bare, false, true},
		"a wrong guess":               {wrongGuess, true, true},
		"a wrong guess, turned":       {canonical.Turns(wrongGuess)[5], false, true},
		"a wrong guess, less a cage":  {killer(t, padded(t, "1"), solution, 1), false, true},
		"the solution, without rules": {decode(t, solution), true, false},
		"progress, without rules":     {padded(t, "1"+solution[1:20]), true, false},
		"a few digits, without rules": {padded(t, solution[:9]), false, false},
		"the solution, relabelled":    {decode(t, relabel(solution[27:]+solution[:27])), false, false},
		"another killer":              {killer(t, padded(t, "4"), otherSolution, 0), false, false},
		"another puzzle":              {decode(t, other), false, false},
		"another solution":            {decode(t, otherSolution), false, false},
		"empty":                       {validator.Board{}, false, false},
	})
}

func TestFewGivensAndCommonRulesIdentifyNothing(t *testing.T) {
	wantAnswers(t, killer(t, padded(t, "..4"), solution, 0), map[string]answers{
		"another board with the given": {padded(t, "1.4"), false, false},
		"the given alone":              {padded(t, "..4"), false, false},
	})
	nonconsecutive := validator.Clue{Kind: validator.Nonconsecutive}
	wantAnswers(t, withClues(t, validator.Board{}, nonconsecutive), map[string]answers{
		"another board under the rule": {withClues(t, padded(t, "1"), nonconsecutive), false, false},
	})
	var indexers []validator.Clue // a 159 puzzle has one in each row of three columns
	for row := range 9 {
		cells := slices.Collect(validator.Rules{}.Cells())[9*row:][:9]
		indexers = append(indexers, validator.Clue{Kind: validator.ColumnIndexer, Cells: cells, Value: 1})
	}
	cages := killer(t, validator.Board{}, solution, 25).Rules().Clues()
	live := withClues(t, validator.Board{}, append(cages, indexers...)...)
	wantAnswers(t, live, map[string]answers{
		"a guess":                          {live.WithDigit(validator.Cell{}, 1), true, true},
		"another puzzle with the indexers": {withClues(t, validator.Board{}, indexers...), false, false},
	})
}

func TestAPuzzleThatIsKnownOnlyByItsLink(t *testing.T) {
	g := offline(t)
	link := func(b validator.Board, rules, stored string) parser.Match {
		return parser.Match{Board: b, Link: &source.Link{Rules: rules, Solution: new(decode(t, stored))}}
	}
	contest := g.goLive(t, "north", validator.Board{}, Report)
	contest.Puzzle.Link = &source.Link{Rules: "Find the snake."}
	g.Watch(contest)
	for _, stored := range []string{solution, otherSolution} { // which it stores must make no difference
		if bare := link(validator.Board{}, "Find the snake.", stored); g.FindLeak(north, "", bare).Found() || !g.refuses(bare) {
			t.Error("the bare link must get no help, and is no leak")
		}
		if !g.FindLeak(north, "", link(padded(t, "1"), "Find the snake.", stored)).Found() {
			t.Error("the link with an entry is no leak")
		}
		if unrelated := link(padded(t, "1"), "Find the loop.", stored); g.FindLeak(north, "", unrelated).Found() || g.refuses(unrelated) {
			t.Error("another link is taken for the contest's")
		}
	}
}

// Two guards know the same puzzle, with different solutions. If no board tells them
// apart, no refusal can tell a member anything about the solution.
func TestARefusalNeverDependsOnTheSolution(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, puzzle := range []validator.Board{decode(t, classic), killer(t, validator.Board{}, solution, 0), {}} {
		right, wrong := offline(t), offline(t)
		contest := right.goLive(t, "north", puzzle, Report)
		contest.Puzzle.Solution = decode(t, otherSolution)
		wrong.Watch(contest)
		for digits := range 82 {
			m := parser.Match{Board: decode(t, someOf(random, solution, digits))}
			if digits%2 == 1 {
				m.Link = &source.Link{Solution: new(decode(t, solution))}
			}
			if right.refuses(m) != wrong.refuses(m) || right.MayCheck(t.Context(), "ana", south, m) != wrong.MayCheck(t.Context(), "ana", south, m) {
				t.Fatalf("%v confirms the solution", m.Board)
			}
		}
	}
}

// someOf returns a grid with only some of its digits.
func someOf(random *rand.Rand, grid string, digits int) string {
	cells := []byte(strings.Repeat(".", 81))
	for _, at := range random.Perm(81)[:digits] {
		cells[at] = grid[at]
	}
	return string(cells)
}

func TestAnySeventeenRightDigitsAndAGuessGetNoHelp(t *testing.T) {
	g, random := offline(t), rand.New(rand.NewPCG(5, 6))
	g.goLive(t, "north", decode(t, classic), Report)
	for range 200 {
		cells := someOf(random, solution, 17)
		guess := strings.Replace(cells, ".", strconv.Itoa(1+random.IntN(9)), 1)
		if !g.refuses(parser.Match{Board: decode(t, guess)}) {
			t.Fatalf("%s gets help", guess)
		}
	}
}

func TestWhomAContestBinds(t *testing.T) {
	g, m := offline(t), parser.Match{Board: decode(t, "534"+classic[3:])}
	contest := g.goLive(t, "north", decode(t, classic), Report)
	if !g.MayHelp(t.Context(), "stranger", south, m) || g.MayHelp(t.Context(), "ana", discord.Place{}, m) {
		t.Error("it must bind the members, and nobody else")
	}
	g.isMember = func(context.Context, discord.ID, discord.ID) (bool, error) { return false, context.DeadlineExceeded }
	if g.MayHelp(t.Context(), "stranger", south, m) {
		t.Error("an outage turns help on")
	}
	contest.Thread = "solvers"
	g.Watch(contest)
	thread := discord.Place{Guild: "north", Channel: "solvers"}
	if g.FindLeak(thread, "", m).Found() || !g.MayHelp(t.Context(), "ana", thread, m) || !g.FindLeak(north, "", m).Found() || g.NeedsSpoiler(north, m) {
		t.Error("only the solvers' thread is left alone")
	}
	contest.Casual = true
	g.Watch(contest)
	if g.FindLeak(north, "", m).Found() || g.refuses(m) || g.MayLeak(discord.Message{Place: north, Content: solution}) {
		t.Error("a casual contest is guarded")
	}
	if !g.NeedsSpoiler(north, m) || g.NeedsSpoiler(south, m) || g.NeedsSpoiler(north, parser.Match{Board: decode(t, classic)}) {
		t.Error("only progress in its server needs a spoiler")
	}
}

func TestWhichSolutionsAreHeldBack(t *testing.T) {
	g := offline(t)
	first := g.goLive(t, "north", decode(t, classic), Off)
	later := g.goLive(t, "south", decode(t, relabel(classic)), Off)
	otherGivens := g.goLive(t, "east", decode(t, solution[:40]+strings.Repeat(".", 41)), Off)
	if g.HoldsBack(first) || !g.HoldsBack(later) || !g.HoldsBack(otherGivens) {
		t.Error("the earliest contest must decide")
	}
	if len(g.Earlier(t.Context(), "ana", "south", later.ID)) != 1 || len(g.Earlier(t.Context(), "stranger", "south", later.ID)) != 0 ||
		len(g.Earlier(t.Context(), "ana", "north", first.ID)) != 0 {
		t.Error("only the later contest is a free try, and only for a member")
	}
	g.goLive(t, "north", decode(t, classic), Off)
	if !g.HoldsBack(first) {
		t.Error("the results spoil a contest in their own server")
	}
}

func TestAnswersToARowsContest(t *testing.T) {
	g := offline(t)
	contest := g.goLive(t, "north", decode(t, classic), Report)
	contest.Rows = 1 | 1<<8
	g.Watch(contest)
	for text, want := range map[string]bool{
		"r1: 534678912\nr9: 345286179": true, "534678912345286179": true, "row 1 is ||5 3 4, 6 7 8, 9 1 2|| 2 tries left": true,
		"532674918": true, // wrong, but it fits
		"123456789": false, "call 555 123 4567": false, "r1: 53..7....": false, otherSolution: false, "good morning": false,
	} {
		if found := g.FindLeak(north, text).Found(); found != want || want && !g.MayLeak(discord.Message{Place: north, Content: text}) {
			t.Errorf("%q: found is %v", text, found)
		}
	}
}

func TestUnsureCellsHideNoLeakAndRemoveNone(t *testing.T) {
	g := offline(t)
	g.goLive(t, "north", decode(t, classic), Remove)
	firstGiven := []validator.Cell{{Row: 0, Col: 0}}
	picture := g.FindLeak(north, "", parser.Match{Board: decode(t, "."+solution[1:]), Unsure: firstGiven, Picture: true})
	typed := g.FindLeak(north, "", parser.Match{Board: decode(t, "."+solution[1:]), Unsure: firstGiven})
	if !picture.Found() || picture.response() != Report || picture.Worse(typed).response() != Remove {
		t.Errorf("got %+v from a picture, and %+v from text", picture, typed)
	}
	if g.FindLeak(north, "", parser.Match{Board: decode(t, "."+classic[1:]), Unsure: firstGiven, Picture: true}).Found() {
		t.Error("the bare puzzle leaks")
	}
}

func TestTheStrictestGuardActsUntilTheDeadline(t *testing.T) {
	g := offline(t)
	solved := decode(t, solution)
	g.goLive(t, "north", decode(t, classic), Off)
	if g.MayLeak(discord.Message{Place: north, Content: solution}) {
		t.Error("a guard that is off guards")
	}
	strict := g.goLive(t, "north", decode(t, solution[:80]+"."), Remove)
	g.goLive(t, "north", decode(t, "."+solution[1:]), Report)
	if got := g.FindLeak(north, "", parser.Match{Board: solved}).response(); got != "remove" {
		t.Errorf("the guard is %s", got)
	}
	g.Unwatch("north", strict.ID)
	if got := g.FindLeak(north, "", parser.Match{Board: solved}).response(); got != "report" {
		t.Errorf("after the strictest has closed, the guard is %s", got)
	}
	g.Now = func() time.Time { return deadline }
	if g.MayLeak(discord.Message{Place: north, Content: solution}) || g.FindLeak(north, "", parser.Match{Board: solved}).Found() || g.refuses(parser.Match{Board: solved}) {
		t.Error("a contest is live at its deadline")
	}
}

func TestChatCostsNoQueryAndNoAllocation(t *testing.T) {
	g := offline(t)
	g.goLive(t, "north", decode(t, classic), Report)
	allocations := testing.AllocsPerRun(100, func() {
		if !g.MayLeak(discord.Message{Place: north, Content: solution}) || g.MayLeak(discord.Message{Place: north, Content: "good morning"}) {
			t.Fatal("wrong answer")
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkMayHelp(b *testing.B) {
	for _, contests := range []int{1, 2000} {
		b.Run(fmt.Sprint(contests, " live"), func(b *testing.B) {
			g := offline(b)
			random := rand.New(rand.NewPCG(1, 2))
			for i := range contests {
				g.goLive(b, discord.ID(strconv.Itoa(i)), decode(b, someOf(random, solution, 22+i%8)), Report)
			}
			unrelated := parser.Match{Board: decode(b, other)}
			for b.Loop() {
				if g.refuses(unrelated) {
					b.Fatal("an unrelated puzzle gets no help")
				}
			}
		})
	}
}
