package link

import (
	"errors"
	"strings"
	"testing"

	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

func refusals() map[string]error {
	fp := func(old, new string) string {
		return fpuzzles + packLZ(strings.Replace(fpuzzlesJSON(withGivens, ""), old, new, 1))
	}
	scl := func(old, new string) string {
		return pad + "scl" + packLZ(strings.Replace(sclJSON(withGivens, ""), old, new, 1))
	}
	return map[string]error{
		pad + "q7x2m9kd4t":                                   reason.LinkOnlyID,
		pad + "sclq7x2m9k":                                   reason.LinkOnlyID,
		pad + "setter/a-fine-puzzle":                         reason.LinkOnlyID,
		pad + "?puzzleid=fpuzzlesyhkyz63b":                   reason.LinkOnlyID,
		"https://app.crackingthecryptic.com/sudoku/ddGfd499": reason.LinkOnlyID,
		"f-puzzles.com/?id=y2abc":                            reason.LinkOnlyID,
		"https://sudoku.coach/en/s/LW4k":                     reason.LinkOnlyID,
		"SCv5_32_0123456789abcdef":                           reason.LinkVersion,

		"https://sudokuexchange.com/play/?s=" + zeros[:79]: reason.LinkCellCount(79, 81),
		"https://example.com/?p=" + zeros[:79]:             reason.LinkCellCount(79, 81),
		wiki + "sudoku.htm?bd=" + dotted + "1":             reason.LinkCellCount(82, 81),
		pad + "scf" + packRuns(zeros[:78]+"1000"):          reason.LinkCellCount(82, 81),
		pad + "scf" + packRuns(zeros+"1"):                  reason.LinkDamaged,
		wiki + "sudoku.htm?bd=" + zeros[:80] + "q":         reason.LinkDamaged,

		fpuzzles + packLZ(`{"size":3,"grid":[[{},{},{}],[{},{},{}],[{},{},{}]]}`): reason.LinkSize(3, 3),
		packCoach(`{"gridSize":25}`):                    reason.LinkSize(25, 25),
		packCoach(`{"gridSize":7}`):                     reason.LinkRegions,
		packCoach(`{"gridSize":9,"givenDigits":"123"}`): reason.LinkDamaged,
		packCoach(`[9]`):                                reason.LinkDamaged,
		fp(`{},`, ``):                                   reason.LinkDamaged,
		fp(`{},`, `7,`):                                 reason.LinkDamaged,
		fp(`"size":9`, `"size":6`):                      reason.LinkDamaged,
		fp(`"value":5`, `"value":10`):                   reason.LinkSymbol,
		fp(`"value":5`, `"value":5.5`):                  reason.LinkSymbol,
		scl(`v:5`, `v:0`):                               reason.LinkSymbol,
		scl(`v:5`, `v:'?'`):                             reason.LinkSymbol,

		pad + "scl" + packLZ(`{ce:[`+strings.Repeat(`[,,,,,,,,,,],`, 10)+`[,,,,,,,,,,]]}`): reason.LinkRegions,
		scl(`re:`, `ca:[{v:'rules: Place 1-5 twice in each row.'}],re:`):                   reason.LinkNotSudoku,
		packCoach(coachJSON(withGivens, `,"regions":[]`)):                                  reason.LinkRegions,
		wiki + "jigsaw.htm?jigmap=123&bd=" + zeros:                                         reason.LinkRegions,
		wiki + "jigsaw.htm?bd=" + zeros:                                                    reason.LinkNoRegions,
		wiki + "Print.aspx?shape=4&bd=" + zeros:                                            reason.LinkNoRegions,

		"https://swaroopg92.github.io/penpa-edit/#m=solve&p=7VRdb9owFH3nV0x": reason.LinkPenpa,
		"puzz.link/p?sudoku/25/25/zzz":                                       reason.LinkSize(25, 25),
		"puzz.link/p?sudoku/9/6/zzt":                                         reason.LinkSize(6, 9),
		"puzz.link/p?sudoku/8/8/zzzj":                                        reason.LinkRegions,
		"puzz.link/p?sudoku/4/4/1t":                                          reason.LinkCellCount(15, 16),
		"puzz.link/p?sudoku/4/4/.u":                                          reason.LinkSymbol,
		solo + "3x3db%23407718265530912":                                     reason.LinkOnlySeed,
		"3x3#407718265530912":                                                reason.LinkOnlySeed,
		solo + "5x5:zz":                                                      reason.LinkSize(25, 25),
		solo + "2x2:5o":                                                      reason.LinkSymbol,
		solo + "4j:p,ab":                                                     reason.LinkDamaged,
		solo + "2x2k:p":                                                      reason.LinkDamaged,
		"3x3:a8f5a9_5e6a2b1_9_3_7c6a7g6c3":                                   reason.LinkCellCount(44, 81),

		makerLink(`"minDigit":0,`, ``):                                    reason.LinkNotSudoku,
		makerLink(`"type":"custom","maxDigit":4,`, ``):                    reason.LinkNotSudoku,
		makerLink(`"type":"custom",`, `,{"type":2003}`):                   reason.LinkNotSudoku,
		makerLink(`"width":5,`, ``):                                       reason.LinkSize(4, 5),
		maker + packLZ(`{"formatVersion":"2.0.0"}`):                       reason.LinkVersion,
		maker + packLZ(`{"formatVersion":"1.5.0","puzzle":{"cells":[]}}`): reason.LinkDamaged,

		fpuzzles + packLZ(strings.Repeat("{", 700<<10)):        reason.LinkTooLarge,
		fpuzzles + strings.Repeat("N", 1<<20):                  reason.LinkTooLarge,
		fpuzzles + packLZ(`{"grid":`+strings.Repeat("[", 100)): reason.LinkTooLarge,
		packCoach(`{"a":"` + strings.Repeat("0", 2<<20)):       reason.LinkTooLarge,
		packCoach(strings.Repeat(`{"a":`, 100_000)):            reason.LinkTooLarge,
	}
}

func TestRefusals(t *testing.T) {
	for link, want := range refusals() {
		_, err := decode(link)
		if !errors.Is(err, want) {
			t.Errorf("%.200s: got %v, want %v", link, err, want)
		}
		if message := want.Error(); !strings.Contains(message, "link") || !strings.Contains(strings.ToLower(message), "paste") {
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
	"3x3#1", "16x9:wide", "9x9:" + zeros, "https://example.com/solo.html#about",
	"https://puzz.link/p?nurikabe/9/9/zzzzg", "https://puzz.link/p?sudoku/9/9", "https://sudokumaker.app/",
	pad, pad + "images/logo.png",
}

func TestWordsAreNotCutOffStates(t *testing.T) {
	for _, word := range []string{"scfoobarbazquxquuxcorge", "S9BxYzAbCdEfGhIjKlMnOp", "SCvery_long_constant_name",
		"3x3:abc", "3x3:" + strings.ReplaceAll(dotted, ".", "_"), "3x3:" + strings.ReplaceAll(dotted, ".", "x"), "3x3:" + solution} {
		if _, err := decode(word); !errors.Is(err, ErrNotPuzzle) {
			t.Errorf("%s: got %v, want ErrNotPuzzle", word, err)
		}
	}
}

func TestOrdinaryLinksCostNothing(t *testing.T) {
	var decoder Decoder
	for _, link := range ordinary {
		if _, err := decode(link); !errors.Is(err, ErrNotPuzzle) {
			t.Errorf("%s: got %v, want ErrNotPuzzle", link, err)
		}
		if allocs := testing.AllocsPerRun(10, func() { decoder.Decode(link); IsPuzzle(link) }); allocs > 0 {
			t.Errorf("%s: %v allocations", link, allocs)
		}
	}
}

// checkOutcome holds what Decode promises for any text.
func checkOutcome(t *testing.T, link string) {
	var decoder Decoder
	p, err := decoder.Decode(link)
	if _, ok := errors.AsType[reason.Sentence](err); !ok && err != nil && err != ErrNotPuzzle {
		t.Errorf("%q: %v is not written for a person", link, err)
	}
	if IsPuzzle(link) == (err == ErrNotPuzzle) {
		t.Errorf("%q: IsPuzzle is %v, but Decode gives %v", link, IsPuzzle(link), err)
	}
	validator.Check(p.Board).Violations()
	for _, name := range p.Unchecked {
		if name == "" || !consistsOf(string(name), lowerCase+" -") {
			t.Errorf("%q: %q is no name of a rule", link, name)
		}
	}
	if p.Fog && (p.Unchecked == nil || p.Board.Rules().Clues() != nil || p.Drawing != nil) || p.Trust != source.Undecided {
		t.Errorf("%q is trusted: %+v", link, p)
	}
	if url, ok := PlayURL(p.URL); ok && err == nil && !p.Fog {
		if played, err := decoder.Decode(url); err == nil && played.Solution != nil {
			t.Errorf("%q is played with its solution", link)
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
	f.Add(fpuzzlesJSON(small, `,"cage":[{"cells":["R1C1"],"value":"FOW"}],"ruleset":"knight"`))
	f.Add(sclJSON(small, `,ca:[{unique:t,v:10,ce:[[0,0],[1,1],[2,2],[3,3]]}],global:['antiking']`))
	f.Add(coachJSON(small, `,"regions":[0,0,0,1,2,0,1,1,2,2,3,1,2,3,3,3]`))
	for _, c := range clueCases() {
		f.Add(c.data.json)
	}
	f.Fuzz(func(t *testing.T, data string) {
		packed := packLZ(data)
		checkOutcome(t, pad+"fpuz"+packed)
		checkOutcome(t, pad+"scl"+packed)
		checkOutcome(t, maker+packed)
		checkOutcome(t, packCoach(data))
	})
}
