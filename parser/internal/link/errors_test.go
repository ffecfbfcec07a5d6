package link

import (
	"errors"
	"strings"
	"testing"

	"sudokubot/validator"
)

func refusals() map[string]error {
	fp := func(old, new string) string {
		return fpuzzles + packLZ(strings.Replace(fpuzzlesJSON(clued, ""), old, new, 1))
	}
	scl := func(old, new string) string {
		return pad + "scl" + packLZ(strings.Replace(sclJSON(clued, ""), old, new, 1))
	}
	return map[string]error{
		pad + "q7x2m9kd4t":                                   errOnlyID,
		pad + "sclq7x2m9k":                                   errOnlyID,
		pad + "setter/a-fine-puzzle":                         errOnlyID,
		pad + "?puzzleid=fpuzzlesyhkyz63b":                   errOnlyID,
		"https://app.crackingthecryptic.com/sudoku/ddGfd499": errOnlyID,
		"f-puzzles.com/?id=y2abc":                            errOnlyID,
		"https://sudoku.coach/en/s/LW4k":                     errOnlyID,
		"SCv5_32_0123456789abcdef":                           errVersion,

		"https://sudokuexchange.com/play/?s=" + zeros[:79]: errCellCount(79),
		"https://example.com/?p=" + zeros[:79]:             errCellCount(79),
		wiki + "sudoku.htm?bd=" + dotted + "1":             errCellCount(82),
		pad + "scf" + packRuns(zeros[:78]+"1000"):          errCellCount(82),
		pad + "scf" + packRuns(zeros+"1"):                  errDamaged,
		wiki + "sudoku.htm?bd=" + zeros[:80] + "q":         errDamaged,

		fpuzzles + packLZ(`{"size":3,"grid":[[{},{},{}],[{},{},{}],[{},{},{}]]}`): errShape,
		packCoach(`{"gridSize":8}`):                     errShape,
		packCoach(`{"gridSize":9,"givenDigits":"123"}`): errDamaged,
		packCoach(`[9]`):                                errDamaged,
		fp(`{},`, ``):                                   errShape,
		fp(`{},`, `7,`):                                 errDamaged,
		fp(`"size":9`, `"size":6`):                      errDamaged,
		fp(`"value":5`, `"value":10`):                   errSymbol,
		fp(`"value":5`, `"value":5.5`):                  errSymbol,
		scl(`v:5`, `v:0`):                               errSymbol,
		scl(`v:5`, `v:'?'`):                             errSymbol,

		fp(`{}`, `{"region":1}`):                        errRegions,
		fp(`{}`, `{"region":null}`):                     errRegions,
		scl(`[0,0],`, ``):                               errRegions,
		scl(`[0,0]`, `[8,8]`):                           errRegions,
		scl(`[0,0]`, `[0,9]`):                           errRegions,
		scl(`re:`, `ca:[{v:'rules: Latin square'}],x:`): errRegions,
		packCoach(coachJSON(clued, `,"regions":[]`)):    errRegions,
		wiki + "jigsaw.htm?jigmap=123&bd=" + zeros:      errRegions,
		wiki + "jigsaw.htm?bd=" + zeros:                 errNoJigsaw,
		wiki + "Print.aspx?shape=4&bd=" + zeros:         errNoJigsaw,
		fp(`"grid"`, `"fogofwar":["R1C1"],"grid"`):      errFog,
		scl(`cs:50`, `foglight:[[0,0]]`):                errFog,

		fpuzzles + lzBomb(300<<20):                               ErrTooLarge,
		fpuzzles + strings.Repeat("N", maxPacked+1):              ErrTooLarge,
		fpuzzles + packLZ(`{"grid":`+strings.Repeat("[", 100)):   ErrTooLarge,
		packCoach(`{"a":"` + strings.Repeat("0", 2*maxUnpacked)): ErrTooLarge,
		packCoach(strings.Repeat(`{"a":`, 100_000)):              ErrTooLarge,
	}
}

func TestRefusals(t *testing.T) {
	for link, want := range refusals() {
		_, err := Decode(link)
		if !errors.Is(err, want) {
			t.Errorf("%.200s: got %v, want %v", link, err, want)
		}
		if message := want.Error(); !strings.Contains(message, "link") || !strings.Contains(message, "Paste") {
			t.Errorf("%q must speak of the link and say what to paste", message)
		}
	}
}

var ordinary = []string{
	"", "hello", "scfoobar", "sclerosis-and-other-words", dotted, solution,
	"https://example.com/commit/86f7e437faa5a7fce15d1ddcb9eaeaea377667b8",
	"https://example.com/order/" + piDigits,
	"https://example.com/?n=" + piDigits[:79],
	"https://example.com/?bits=" + strings.Repeat("010", 27),
	"https://example.com/?hash=" + strings.Repeat("0a1", 27),
	"https://example.com/" + strings.Repeat(".", 81),
	"https://example.com/s9b0123456789abcdefghij?q=a%20b&load=1#x",
	"https://example.com/sudoku?solution=" + solution,
	"https://notsudokupad.app/q7x2m9kd4t",
	"https://example.com/?next=https://sudokupad.app/q7x2m9kd4t",
	"https://discord.com/channels/100000000000000001/100000000000000002/100000000000000003",
	"https://www.crackingthecryptic.com/apps",
	"https://sudoku.coach/en/play/", "https://sudoku.coach/en/learn/x-wing",
	"https://sudokuexchange.com/", "https://f-puzzles.com",
	wiki + "X_Wing_Strategy", wiki + "str8ts.htm?bd=" + zeros,
	pad, pad + "images/logo.png",
}

func TestWordsAreNotCutOffStates(t *testing.T) {
	for _, word := range []string{"scfoobarbazquxquuxcorge", "S9BxYzAbCdEfGhIjKlMnOp", "SCvery_long_constant_name"} {
		if _, err := Decode(word); !errors.Is(err, ErrNotPuzzle) {
			t.Errorf("%s: got %v, want ErrNotPuzzle", word, err)
		}
	}
}

func TestOrdinaryLinksCostNothing(t *testing.T) {
	for _, link := range ordinary {
		if _, err := Decode(link); !errors.Is(err, ErrNotPuzzle) {
			t.Errorf("%s: got %v, want ErrNotPuzzle", link, err)
		}
		if allocs := testing.AllocsPerRun(10, func() { Decode(link) }); allocs > 0 {
			t.Errorf("%s: %v allocations", link, allocs)
		}
	}
}

// checkOutcome holds what Decode promises for any text.
func checkOutcome(t *testing.T, link string) {
	p, err := Decode(link)
	var sentence refusal
	if err != nil && err != ErrNotPuzzle && !errors.As(err, &sentence) {
		t.Errorf("%q: %v is not written for a person", link, err)
	}
	validator.Check(p.Board)
	for _, name := range p.Unchecked {
		if name == "" || !consistsOf(name, lowerCase+" -") {
			t.Errorf("%q: %q is no name of a rule", link, name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, r := range allReadings() {
		f.Add(r.link)
	}
	for _, link := range ordinary {
		f.Add(link)
	}
	f.Fuzz(checkOutcome)
}

// FuzzData reaches the readers behind the compression, which FuzzDecode seldom does.
func FuzzData(f *testing.F) {
	small := must(validator.NewBoard(must(validator.Classic(4)).With(validator.Diagonals), "12....1...3....4"))
	f.Add(fpuzzlesJSON(small, `,"cage":[{"cells":["R1C1"],"value":"FOW"}],"ruleset":"knight"`))
	f.Add(sclJSON(small, `,ca:[{unique:t,v:10,ce:[[0,0],[1,1],[2,2],[3,3]]}],global:['antiking']`))
	f.Add(coachJSON(small, `,"regions":[0,0,0,1,2,0,1,1,2,2,3,1,2,3,3,3]`))
	f.Fuzz(func(t *testing.T, data string) {
		packed := packLZ(data)
		if got, err := decompressLZ(packed); err != nil || consistsOf(data, runSymbols+`{}[]:,"'`) && got != data {
			t.Errorf("%q came back as %q, %v", data, got, err)
		}
		checkOutcome(t, pad+"fpuz"+packed)
		checkOutcome(t, pad+"scl"+packed)
		checkOutcome(t, packCoach(data))
	})
}

func BenchmarkDecode(b *testing.B) {
	for _, bench := range []struct{ name, link string }{
		{"ordinary", "https://discord.com/channels/100000000000000001/100000000000000002/100000000000000003"},
		{"cells", wiki + "sudoku.htm?bd=" + zeros},
		{"f-puzzles", fpuzzles + packLZ(fpuzzlesJSON(underWay, ""))},
		{"coach", packCoach(coachJSON(underWay, ""))},
		{"lz-bomb", fpuzzles + lzBomb(300<<20)},
		{"zlib-bomb", packCoach(strings.Repeat("0", 50<<20))},
		{"just-under-the-limit", pad + "scl" + packLZ(sclJSON(clued, ",ca:["+strings.Repeat(",", maxUnpacked-2000)+"]"))},
	} {
		b.Run(bench.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Decode(bench.link)
			}
		})
	}
}
