package validator

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
)

// cells reads a list such as "r1c1 r1c2".
func cells(names string) (list []Cell) {
	for name := range strings.FieldsSeq(names) {
		var row, col int
		if _, err := fmt.Sscanf(name, "r%dc%d", &row, &col); err != nil {
			panic(err)
		}
		list = append(list, Cell{row - 1, col - 1})
	}
	return list
}

func TestWithCluesRefusesWhatDoesNotFit(t *testing.T) {
	const misfit = "its cells or digits do not fit its kind on this board"
	two, row := cells("r1c1 r1c2"), cells("r1c1 r1c2 r1c3 r1c4")
	tests := []struct {
		clue Clue
		want string
	}{
		{Clue{Kind: "fog", Cells: two}, "there is no such kind"},
		{Clue{Kind: Odd, Cells: cells("r5c1")}, "r5c1 is off the board"},
		{Clue{Kind: Odd, Cells: cells("r1c0")}, "r1c0 is off the board"},
		{Clue{Kind: Thermo, Cells: two, Value: 1}, "its value is 1, not from 0 to 0"},
		{Clue{Kind: Killer, Cells: two, Value: -1}, "its value is -1, not from 0 to 4096"},
		{Clue{Kind: RowIndexer, Cells: row, Value: 5}, "its value is 5, not from 1 to 4"},
		{Clue{Kind: NegativeXV}, "its value is 0, not from 1 to 32"},
		{Clue{Kind: Quadruple, Cells: two}, "a quadruple needs digits, and no other kind takes any"},
		{Clue{Kind: Killer, Cells: two, Digits: []int{1}}, "a quadruple needs digits, and no other kind takes any"},
		{Clue{Kind: Quadruple, Cells: two, Digits: []int{5}}, misfit},
		{Clue{Kind: Quadruple, Cells: two, Digits: []int{1, 0}}, misfit},
		{Clue{Kind: Killer}, misfit},
		{Clue{Kind: Killer, Cells: cells("r1c1 r1c2 r1c1")}, misfit},
		{Clue{Kind: Even, Cells: two}, misfit},
		{Clue{Kind: X, Cells: row}, misfit},
		{Clue{Kind: Maximum, Cells: cells("r1c1 r1c1")}, misfit},
		{Clue{Kind: Nonconsecutive, Cells: two[:1]}, misfit},
		{Clue{Kind: Whisper, Cells: two[:1]}, misfit},
		{Clue{Kind: Whisper, Cells: slices.Repeat(two, 129)}, misfit},
		{Clue{Kind: Arrow, Cells: two, Value: 2}, misfit},
		{Clue{Kind: DoubleArrow, Cells: two}, misfit},
		{Clue{Kind: Entropic, Cells: row}, misfit},
		{Clue{Kind: Sandwich, Cells: row[:3]}, misfit},
		{Clue{Kind: Sandwich, Cells: row[1:]}, misfit},
		{Clue{Kind: LittleKiller, Cells: row, Value: 10}, misfit},
		{Clue{Kind: Clone, Cells: row[:3]}, misfit},
	}
	for _, test := range tests {
		_, err := classic(t, 4).WithClues([]Clue{{Kind: Odd, Cells: two[:1]}, test.clue})
		wantError(t, err, fmt.Sprintf("clue 2 (%s): %s", test.clue.Kind, test.want))
	}
}

func TestWithCluesHasLimits(t *testing.T) {
	for limit, c := range map[int]Clue{
		MaxClues:           {Kind: Odd, Cells: cells("r1c1")},
		MaxClueCells / 100: {Kind: Whisper, Cells: slices.Repeat(cells("r1c1 r1c2"), 50)},
		MaxClueCells / 81:  {Kind: Nonconsecutive},
	} {
		_, atLimit := Rules{}.WithClues(slices.Repeat([]Clue{c}, limit))
		_, beyond := Rules{}.WithClues(slices.Repeat([]Clue{c}, limit+1))
		if atLimit != nil || beyond == nil {
			t.Errorf("%d of %s give the error %v, and one more %v", limit, c.Kind, atLimit, beyond)
		}
	}
}

func TestCluesAreInStandardForm(t *testing.T) {
	rules := withClues(t, classic(t, 6),
		Clue{Kind: Whisper, Cells: cells("r2c2 r1c2 r1c1")},
		Clue{Kind: Thermo, Cells: cells("r2c2 r1c1")},
		Clue{Kind: Whisper, Cells: cells("r1c1 r1c2 r2c2"), Value: 3},
		Clue{Kind: Quadruple, Cells: cells("r2c1 r1c1"), Digits: []int{2, 1}},
		Clue{Kind: NegativeRatio, Cells: cells("r3c2 r3c1 r1c1 r2c1 r3c1 r3c2")},
		Clue{Kind: Clone, Cells: cells("r5c2 r5c1 r1c2 r1c1")},
		Clue{Kind: RowIndexer, Cells: classic(t, 6).Group(Row, 0), Value: 1},
	)
	want := []Clue{
		{Kind: Clone, Cells: cells("r1c1 r1c2 r5c1 r5c2"), Value: 2},
		{Kind: ColumnIndexer, Cells: rules.Group(Row, 0), Value: 1},
		{Kind: NegativeRatio, Cells: cells("r1c1 r2c1 r3c1 r3c2"), Value: 2},
		{Kind: Quadruple, Cells: cells("r1c1 r2c1"), Digits: []int{1, 2}},
		{Kind: Thermo, Cells: cells("r2c2 r1c1")},
		{Kind: Whisper, Cells: cells("r1c1 r1c2 r2c2"), Value: 3},
	}
	if got := rules.Clues(); !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %v\nwant %v", got, want)
	}
	if got := fmt.Sprint(rules.ClueKinds()); got != "[clone column-indexer negative-ratio quadruple thermo whisper]" {
		t.Errorf("the kinds are %s", got)
	}
}

func TestRulesKeepTheirCluesToThemselves(t *testing.T) {
	given := Clue{Kind: Odd, Cells: cells("r1c1")}
	rules := withClues(t, classic(t, 4), given)
	given.Cells[0].Col++
	rules.Clues()[0].Cells[0].Col++
	Check(board(t, rules, "2")).Violations()[0].Clue.Cells[0].Col++

	bent, err := rules.With(AntiKing).WithRegions([]int{1, 1, 1, 2, 1, 3, 2, 2, 3, 3, 4, 2, 3, 4, 4, 4})
	if got := fmt.Sprint(bent.Clues()); err != nil || got != "[{odd [r1c1] 0 []}]" {
		t.Errorf("got %s, %v; want the clue as it was given", got, err)
	}
	if withClues(t, rules) != classic(t, 4) {
		t.Error("taking the clues away does not give the plain rules")
	}
}

// Moving each cell is all that it takes to turn a clue: it then says the same
// of the turned board, and four turns give back the same rules.
func TestCluesCanBeTurned(t *testing.T) {
	rng, turn := seeded(22), func(c Cell) Cell { return Cell{c.Col, 8 - c.Row} }
	for _, kind := range everyKind {
		for range rounds(10) {
			start := shuffled(rng, board(t, Rules{}, sampleSolution))
			start.rules = withClues(t, Rules{}, randomClues(rng, kind, start)...)
			start = scatter(rng, start, 20)
			b := start
			for range 4 {
				clues := b.Rules().Clues()
				for _, c := range clues {
					for i, cell := range c.Cells {
						c.Cells[i] = turn(cell)
					}
				}
				turned := Board{rules: withClues(t, Rules{}, clues...)}
				for c := range b.Rules().Cells() {
					turned = turned.WithDigit(turn(c), b.Digit(c))
				}
				if got, want := Check(turned).Violations(), Check(b).Violations(); len(got) != len(want) {
					t.Fatalf("%v has the violations %+v, but when turned %+v", b, want, got)
				}
				b = turned
			}
			if !b.Equal(start) {
				t.Fatalf("four turns made %v of %v", b.Rules().Clues(), start.Rules().Clues())
			}
		}
	}
}

func TestViolations(t *testing.T) {
	// Each clue lies along the first row, and is as long as its digits.
	tests := []struct {
		kind   ClueKind
		value  int
		digits string
		want   string // fault, at, digit, found and want; or nothing
	}{
		{Killer, 15, "89", "wrong-total [r1c1 r1c2] 0 17 15"},
		{Killer, 15, "3.3", "repeated-digit [r1c1 r1c3] 3 0 0"},
		{Killer, 15, "3.", "unsatisfiable [] 0 0 0"},
		{Killer, 10, "5.", "unsatisfiable [] 0 0 0"},
		{Killer, 15, "6.", ""},
		{Killer, 0, "89", ""},
		{V, 0, "13", "wrong-total [r1c1 r1c2] 0 4 5"},
		{KropkiWhite, 0, "13", "wrong-pair [r1c1 r1c2] 0 0 0"},
		{KropkiBlack, 0, "7.", "unsatisfiable [] 0 0 0"},
		{Even, 0, "7", "unsatisfiable [] 0 0 0"},
		{Maximum, 0, "5.7", "wrong-pair [r1c1 r1c3] 0 0 0"},
		{Thermo, 0, "5.3", "wrong-pair [r1c1 r1c3] 0 0 0"},
		{Thermo, 0, "3.4", "unsatisfiable [] 0 0 0"},
		{Thermo, 0, "..2", "unsatisfiable [] 0 0 0"},
		{Thermo, 0, "3.5", ""},
		{Entropic, 0, "1.2", "wrong-pair [r1c1 r1c3] 0 0 0"},
		{Renban, 0, "2.5", "wrong-pair [r1c1 r1c3] 0 0 0"},
		{Between, 0, "2.3", "unsatisfiable [] 0 0 0"},
		{Lockout, 0, "2.5", "wrong-pair [r1c1 r1c3] 0 0 0"},
		{Arrow, 0, "625", "wrong-total [r1c2 r1c3] 0 7 6"},
		{Arrow, 2, "1358", ""},
		{Arrow, 2, "1258", "wrong-total [r1c3 r1c4] 0 13 12"},
		{Arrow, 0, "6.82", "unsatisfiable [] 0 0 0"},
		{DoubleArrow, 0, "1523", "wrong-total [r1c2 r1c3] 0 7 4"},
		{Zipper, 0, "2.7.4", "wrong-total [r1c1 r1c5] 0 6 7"},
		{RegionSum, 0, "123...8", "wrong-total [r1c7] 0 8 6"},
		{Quadruple, 0, "13.4", "missing-digit [] 2 0 0"},
		{Quadruple, 0, "1..4", ""},
		{Sandwich, 0, "..19.....", ""},
		{Sandwich, 0, "..951....", "wrong-total [r1c4] 0 5 0"},
		{Sandwich, 5, "..19.....", "wrong-total [] 0 0 5"},
		{Sandwich, 5, "22951....", ""},
		{XSum, 9, "25.......", "wrong-total [r1c1 r1c2] 0 7 9"},
		{Skyscraper, 3, "529......", "wrong-total [r1c1 r1c2 r1c3] 0 2 3"},
		{Skyscraper, 3, "8........", "unsatisfiable [] 0 0 0"},
		{ColumnIndexer, 1, "3.5......", "missing-digit [r1c3] 1 0 0"},
	}
	for _, test := range tests {
		c := Clue{Kind: test.kind, Cells: Rules{}.Group(Row, 0)[:len(test.digits)], Value: test.value}
		if c.Kind == Quadruple {
			c.Digits = []int{1, 2, 2}
		}
		got := ""
		for _, v := range Check(board(t, withClues(t, Rules{}, c), test.digits)).Violations() {
			got += fmt.Sprintf("%s %v %d %d %d", v.Fault, v.At, v.Digit, v.Found, v.Want)
			if v.Clue.Kind != c.Kind || !slices.Equal(v.Cells, c.Cells) {
				t.Errorf("%s %s: got the clue %v and the cells %v", c.Kind, test.digits, v.Clue, v.Cells)
			}
		}
		if got != test.want {
			t.Errorf("%s %d with %s: got %q, want %q", c.Kind, c.Value, test.digits, got, test.want)
		}
	}
}

func TestAViolationIsNoConflict(t *testing.T) {
	report := Check(board(t, withClues(t, Rules{}, Clue{Kind: Even, Cells: cells("r1c1")}), sampleSolution))
	if report.Valid() || report.Status() != Invalid || report.Conflicts() != nil || report.InConflict(Cell{}) {
		t.Errorf("got %s, with the conflicts %v", report.Status(), report.Conflicts())
	}
}

// BenchmarkCluesAtTheLimits fills a 16x16 board with as many clues of one kind
// as are allowed. It reports the slowest check of any kind, and the most by
// which a search overran its deadline.
func BenchmarkCluesAtTheLimits(b *testing.B) {
	const deadline = 5 * time.Millisecond
	rng := seeded(23)
	var check, overrun time.Duration
	for b.Loop() {
		grid := randomGrid(b, rng, 16)
		for _, kind := range everyKind {
			var clues []Clue
			for used := 0; len(clues) < MaxClues && used < MaxClueCells-4*maxCells; {
				c := draftClue(rng, kind, grid)
				if _, err := grid.rules.WithClues([]Clue{c}); err != nil {
					used++
					continue
				}
				if clues, used = append(clues, c), used+len(c.Cells); kind.IsNegative() {
					used += maxCells
				}
			}
			grid.rules = withClues(b, grid.rules, clues...)
			start := time.Now()
			Check(erase(rng, grid, 128))
			check = max(check, time.Since(start))

			ctx, cancel := context.WithTimeout(b.Context(), deadline)
			start = time.Now()
			_ = (&solver{board: Board{rules: grid.rules}, limit: 2}).run(ctx)
			overrun = max(overrun, time.Since(start)-deadline)
			cancel()
		}
	}
	b.ReportMetric(float64(check), "check-ns")
	b.ReportMetric(float64(overrun), "overrun-ns")
}
