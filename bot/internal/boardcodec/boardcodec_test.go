package boardcodec

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/boardtest"
	"sudokubot/parser"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

// drawLink fills the fields by reflection, so a new one fails the round trip
// until the format holds it.
func drawLink(t *rapid.T, rules validator.Rules) *source.Link {
	link := new(source.Link)
	for field, value := range reflect.ValueOf(link).Elem().Fields() {
		if slices.Contains([]string{"Published", "Hidden", "Proposal", "Contradicted"}, field.Name) {
			continue // see Record.Link
		}
		switch value.Interface().(type) {
		case string:
			value.SetString(rapid.String().Draw(t, field.Name))
		case source.Trust:
			value.SetString(string(rapid.SampledFrom([]source.Trust{source.Undecided, source.FromData, source.FromDrawing, source.Unsolvable}).Draw(t, field.Name)))
		case *source.Drawing:
			if rapid.Bool().Draw(t, field.Name) {
				value.Set(reflect.ValueOf(&source.Drawing{Shapes: []source.Shape{{Text: "<", Width: 0.3}}, ShowsAll: true}))
			}
		case bool:
			value.SetBool(rapid.Bool().Draw(t, field.Name))
		case *validator.Board:
			if rapid.Bool().Draw(t, field.Name) {
				solution, _ := validator.NewBoard(rules, boardtest.Board(rules).Draw(t, field.Name).String())
				value.Set(reflect.ValueOf(&solution))
			}
		default:
			t.Fatalf("the format has no place for Link.%s", field.Name)
		}
	}
	return link
}

func equalLinks(a, b *source.Link) bool {
	if a == nil || b == nil || a.Solution == nil || b.Solution == nil {
		return reflect.DeepEqual(a, b)
	}
	same := *a
	same.Solution = b.Solution
	return reflect.DeepEqual(same, *b) && a.Solution.Equal(*b.Solution)
}

func TestARecordReadsBackWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.OneOf(boardtest.Rules(), boardtest.RulesWithClues()).Draw(t, "rules")
		want := Record{Match: parser.Match{Board: boardtest.Board(rules).Draw(t, "board")}, Spoiler: rapid.Bool().Draw(t, "spoiler")}
		for c := range rules.Cells() {
			if want.Board.Digit(c) == 0 && rapid.IntRange(0, 9).Draw(t, "unsure") == 9 {
				want.Unsure = append(want.Unsure, c)
			}
		}
		want.Unchecked = rapid.SampledFrom([][]source.Rule{nil, nil, {source.OtherRules}, {"fog", source.OtherRules}}).Draw(t, "unchecked")
		if rapid.Bool().Draw(t, "link") {
			want.Link = drawLink(t, rules)
		}

		text := Encode(want)
		got, err := Decode(text)
		if err != nil || !got.Board.Equal(want.Board) {
			t.Fatalf("%s reads back as %v, %v", text, got.Board, err)
		}
		if got.Spoiler != want.Spoiler || !slices.Equal(got.Unsure, want.Unsure) || !slices.Equal(got.Unchecked, want.Unchecked) {
			t.Fatalf("%s reads back as %+v", text, got)
		}
		if !equalLinks(got.Link, want.Link) {
			t.Fatalf("the link of %s reads back as %+v", text, got.Link)
		}
		if want.Link != nil && FitsID(text, len(text)) {
			t.Fatalf("%s may go in an id", text)
		}
	})
}

// These are in old messages and databases, so they must always read the same.
func TestFrozenFormats(t *testing.T) {
	const rows = "aaaabbbbccccdddd"
	must := func(b validator.Board, err error) validator.Board {
		if err != nil {
			t.Fatal(err)
		}
		return b
	}
	classic, _ := validator.Classic(4)
	jigsaw, _ := classic.WithRegions([]int{0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3})
	withClues, _ := classic.WithClues([]validator.Clue{
		{Kind: validator.Killer, Cells: []validator.Cell{{Col: 1}, {Row: 1, Col: 1}}, Value: 5},
		{Kind: validator.Quadruple, Cells: []validator.Cell{{}, {Col: 1}}, Digits: []int{1, 2}},
	})
	board := func(rules validator.Rules) validator.Board {
		return must(validator.NewBoard(rules, "12.............."))
	}
	givens := must(validator.NewBoard(classic, "1..............."))
	solution := must(validator.NewBoard(withClues, "1234341221434321"))
	allExtras := validator.Diagonals | validator.AntiKnight | validator.AntiKing

	for text, match := range map[string]parser.Match{
		":12..............":         {Board: board(classic)},
		":12..............:" + rows: {Board: board(jigsaw)},
		"frnksu:a2?.............": {
			Board:  must(board(classic.With(allExtras)).WithGivens(givens)),
			Unsure: []validator.Cell{{Col: 2}}, Unchecked: []source.Rule{"other rules"},
		},
		`{"v":2,"board":"u:12..............",` +
			`"clues":[{"kind":"killer","cells":[1,5],"value":5},{"kind":"quadruple","cells":[0,1],"digits":[1,2]}],"unchecked":["fog"],` +
			`"link":{"url":"U","id":"I","title":"T","setter":"S","rules":"R","solution":"1234341221434321",` +
			`"fog":true,"trust":"contradicted"}}`: {
			Board: board(withClues), Unchecked: []source.Rule{"fog"},
			Link: &source.Link{
				URL: "U", ShortID: "I", Title: "T", Setter: "S", Rules: "R", Solution: &solution, Fog: true, Trust: source.Contradicted,
			},
		},
		`{"v":2,"board":":12..............","link":{"drawing":{"lines":[{"p":[[0,0],[1,1.5]]}]},"trust":"undecided"},` +
			`"candidates":[[6,1,4]],"otherMarks":true,"symbols":"ABCD"}`: {
			Board: board(classic), Symbols: "ABCD",
			Marks: source.Marks{Candidates: []source.Candidates{{Cell: validator.Cell{Row: 1, Col: 2}, Digits: []int{1, 4}}}, Unchecked: true},
			Link:  &source.Link{Drawing: &source.Drawing{Lines: []source.Line{{Points: []source.Point{{}, {Row: 1, Col: 1.5}}}}}},
		},
	} {
		want := Record{match, strings.HasPrefix(text, "frnksu")}
		if got, err := Decode(text); err != nil || !reflect.DeepEqual(got, want) || Encode(want) != text {
			t.Errorf("%s reads as %+v, %v; and is written %s", text, got, err, Encode(want))
		}
	}
	for text, rules := range map[string]validator.Rules{
		"12..............":                                   classic,
		"12..............;diagonal":                          classic.With(validator.Diagonals),
		"12..............;;" + rows:                          jigsaw,
		"12..............;rising-diagonal,anti-king;" + rows: jigsaw.With(validator.RisingDiagonal | validator.AntiKing),
	} {
		if got, err := decodeBoard(text); err != nil || !got.Equal(board(rules)) {
			t.Errorf("%s reads as %v, %v", text, got, err)
		}
	}
}

func TestOldLinksKeepTheirTrust(t *testing.T) {
	for fields, want := range map[string]source.Trust{
		`"entriesRemoved":true,"mayBeComplete":true`:        source.FromData,
		`"contradicted":true`:                               source.Unsolvable,
		`"solution":"1234341221434321","contradicted":true`: source.Contradicted,
	} {
		if got, err := Decode(`{"v":2,"board":":12..............","link":{` + fields + `}}`); err != nil || got.Link.Trust != want {
			t.Errorf("%s reads as %+v, %v", fields, got.Link, err)
		}
	}
}

func TestDamagedTextIsAnError(t *testing.T) {
	version2 := func(fields string) string { return `{"board":":` + puzzle + `",` + fields + `}` }
	for _, text := range []string{
		"", ":", "{", puzzle[1:], puzzle + "1", puzzle + ";killer", puzzle + ";;aab", "x" + puzzle[1:],
		":p" + puzzle[1:], ":" + puzzle + ":ab", ":" + strings.Repeat(".", 49),
		version2(`"v":3`),
		version2(`"v":2,"candidates":[[81,1]]`),
		version2(`"v":2,"wrap":true`),
		version2(`"v":2,"clues":[{"kind":"snake","cells":[0]}]`),
		version2(`"v":2,"clues":[{"kind":"odd","cells":[81]}]`),
		version2(`"v":2,"link":{"solution":"12"}`),
	} {
		if _, err := Decode(text); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}

func decodeBoard(text string) (validator.Board, error) {
	r, err := Decode(text)
	return r.Board, err
}
