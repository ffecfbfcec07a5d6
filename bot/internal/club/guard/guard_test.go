package guard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"sudokubot/bot/internal/boardcodec"
	"sudokubot/bot/internal/club/canonical"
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

func offline(testing.TB) *Guard {
	return New(Config{Now: func() time.Time { return deadline.Add(-time.Second) }})
}

func board(t testing.TB, text string) validator.Board {
	t.Helper()
	record, err := boardcodec.Decode(text)
	if err != nil {
		t.Fatal(err)
	}
	return record.Board
}

// goLive watches a puzzle that has [solution] as its solution.
func (g *Guard) goLive(t testing.TB, guild discord.ID, puzzle validator.Board, policy Policy) Contest {
	contest := Contest{ID: int64(len(g.contests.all()) + 1), Guild: guild, Puzzle: puzzle, Solution: board(t, solution), Policy: policy, Deadline: deadline}
	g.Watch(contest)
	return contest
}

// padded returns a 9x9 board that starts with cells.
func padded(t testing.TB, cells string) validator.Board {
	return board(t, cells+strings.Repeat(".", 81-len(cells)))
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
	board         validator.Board
	leaks, spoils bool
}

func wantAnswers(t *testing.T, puzzle validator.Board, tests map[string]answers) {
	t.Helper()
	g := offline(t)
	g.goLive(t, "north", puzzle, Off)
	for name, want := range tests {
		m := parser.Match{Board: want.board}
		if leaks, spoils := g.LeakIn("north", m).Found(), g.Spoils(m); leaks != want.leaks || spoils != want.spoils {
			t.Errorf("%s: leaks is %v, and spoils is %v", name, leaks, spoils)
		}
		if g.LeakIn("south", m).Found() {
			t.Errorf("%s leaks in another server", name)
		}
	}
}

var relabel = strings.NewReplacer("5", "3", "3", "5").Replace

func TestAClassicPuzzle(t *testing.T) {
	played, _ := board(t, relabel("535"+classic[3:])).WithGivens(board(t, relabel(classic)))
	shuffle := func(cells string) string { return relabel(cells[27:] + cells[:27]) }
	wantAnswers(t, board(t, classic), map[string]answers{
		"the bare puzzle":                {board(t, classic), false, true},
		"a right entry":                  {board(t, "534"+classic[3:]), true, true},
		"an entry that repeats":          {board(t, "535"+classic[3:]), true, true},
		"the solution":                   {board(t, solution), true, true},
		"under another rule":             {board(t, solution+";anti-king"), true, true},
		"the solution less four givens":  {board(t, "..46.8912."+solution[10:]), true, true},
		"a guess, less three givens":     {board(t, "..1.."+classic[5:]), false, true},
		"relabelled":                     {board(t, relabel(classic)), false, true},
		"relabelled, with known entries": {played, false, true},
		"disguised, with a right guess":  {board(t, shuffle("534"+classic[3:])), false, true},
		"disguised, with a wrong guess":  {board(t, shuffle("531"+classic[3:])), false, true},
		"other givens, in disguise":      {board(t, shuffle("..46.8912."+solution[10:45]+classic[45:])), false, true},
		"another puzzle":                 {board(t, other), false, false},
		"another solution":               {board(t, otherSolution), false, false},
		"empty":                          {validator.Board{}, false, false},
		"another size":                   {board(t, "1234341221434321"), false, false},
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
		"the solution, without rules": {board(t, solution), true, true},
		"progress, without rules":     {padded(t, "1"+solution[1:20]), true, true},
		"a few digits, without rules": {padded(t, solution[:9]), false, false},
		"the solution, relabelled":    {board(t, relabel(solution[27:]+solution[:27])), false, true},
		"another killer":              {killer(t, padded(t, "4"), otherSolution, 0), false, false},
		"another puzzle":              {board(t, other), false, false},
		"another solution":            {board(t, otherSolution), false, false},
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

func TestAPuzzleThatIsKnownOnlyByItsStoredSolution(t *testing.T) {
	g := offline(t)
	g.goLive(t, "north", validator.Board{}, Report)
	link := func(b validator.Board, stored string) parser.Match {
		return parser.Match{Board: b, Link: &source.Link{Solution: new(board(t, stored))}}
	}
	if bare := link(validator.Board{}, solution); g.LeakIn("north", bare).Found() || !g.Spoils(bare) {
		t.Error("the bare link must get no help, and is no leak")
	}
	if !g.LeakIn("north", link(padded(t, "1"), solution)).Found() {
		t.Error("the link with an entry is no leak")
	}
	if unrelated := link(padded(t, "1"), otherSolution); g.LeakIn("north", unrelated).Found() || g.Spoils(unrelated) {
		t.Error("another link is taken for the contest's")
	}
	if empty := (validator.Board{}); g.RunsIn("north", empty) || g.Reveals("north", empty, board(t, otherSolution)) {
		t.Error("another puzzle with no givens is taken for the contest's")
	}
	if !g.Reveals("north", validator.Board{}, board(t, relabel(solution))) {
		t.Error("the solution may be shown in disguise")
	}
}

func TestUnsureCellsHideNoLeakAndRemoveNone(t *testing.T) {
	g := offline(t)
	g.goLive(t, "north", board(t, classic), Remove)
	firstGiven := []validator.Cell{{Row: 0, Col: 0}}
	picture := g.LeakIn("north", parser.Match{Board: board(t, "."+solution[1:]), Unsure: firstGiven, Picture: true})
	typed := g.LeakIn("north", parser.Match{Board: board(t, "."+solution[1:]), Unsure: firstGiven})
	if !picture.Found() || picture.response() != Report || picture.Worse(typed).response() != Remove {
		t.Errorf("got %+v from a picture, and %+v from text", picture, typed)
	}
	if g.LeakIn("north", parser.Match{Board: board(t, "."+classic[1:]), Unsure: firstGiven, Picture: true}).Found() {
		t.Error("the bare puzzle leaks")
	}
}

func TestTheStrictestGuardActsUntilTheDeadline(t *testing.T) {
	g := offline(t)
	solved := board(t, solution)
	g.goLive(t, "north", board(t, classic), Off)
	if g.Guards("north") {
		t.Error("a guard that is off guards")
	}
	strict := g.goLive(t, "north", board(t, solution[:80]+"."), Remove)
	g.goLive(t, "north", board(t, "."+solution[1:]), Report)
	if got := g.LeakIn("north", parser.Match{Board: solved}).response(); got != "remove" {
		t.Errorf("the guard is %s", got)
	}
	g.Unwatch("north", strict.ID)
	if got := g.LeakIn("north", parser.Match{Board: solved}).response(); got != "report" {
		t.Errorf("after the strictest has closed, the guard is %s", got)
	}
	g.now = func() time.Time { return deadline }
	if g.Guards("north") || g.LeakIn("north", parser.Match{Board: solved}).Found() || g.spoilsBoard(solved) || g.spoilsBoard(board(t, classic)) {
		t.Error("a contest is live at its deadline")
	}
}

func TestChatCostsNoQueryAndNoAllocation(t *testing.T) {
	g := offline(t)
	g.goLive(t, "north", board(t, classic), Report)
	allocations := testing.AllocsPerRun(100, func() {
		if !g.Guards("north") || g.Guards("south") {
			t.Fatal("wrong answer")
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkSpoils(b *testing.B) {
	for _, contests := range []int{1, 2000} {
		b.Run(fmt.Sprint(contests, " live"), func(b *testing.B) {
			g := offline(b)
			random := rand.New(rand.NewPCG(1, 2))
			for i := range contests {
				cells := []byte(strings.Repeat(".", 81))
				for _, at := range random.Perm(81)[:22+i%8] {
					cells[at] = solution[at]
				}
				g.goLive(b, discord.ID(strconv.Itoa(i)), board(b, string(cells)), Report)
			}
			unrelated := parser.Match{Board: board(b, other)}
			for b.Loop() {
				if g.Spoils(unrelated) {
					b.Fatal("an unrelated puzzle gets no help")
				}
			}
		})
	}
}
