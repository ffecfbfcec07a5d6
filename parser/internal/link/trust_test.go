package link

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/lzstring"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

const smallSolution = "1234341221434321"

var smallSolved = must(must(validator.NewBoard(small.Rules(), smallSolution)).WithGivens(small))

func decodeWithClues(t *testing.T, link string) builder.Puzzle {
	t.Helper()
	p, err := new(Decoder).Decode(link)
	if err != nil {
		t.Fatalf("%.200s: %v", link, err)
	}
	return p
}

// mayBeComplete reports whether one solution would explain all that is unchecked.
func mayBeComplete(p builder.Puzzle) bool { return p.Proposal != nil && p.Proposal.Unexplained == nil }

// describeTrust lists the board's digits, what is unchecked, and the flags that are set.
func describeTrust(p builder.Puzzle) string {
	text := fmt.Sprint(strings.TrimRight(p.Board.String(), "."), " ", p.Unchecked)
	for _, flag := range []struct {
		name  string
		isSet bool
	}{
		{"clues", p.Board.Rules().Clues() != nil}, {"solution", p.Solution != nil && p.Solution.String() == smallSolution},
		{"maybe", mayBeComplete(p)}, {"fog", p.Fog},
	} {
		if flag.isSet {
			text += " " + flag.name
		}
	}
	return text
}

func TestTrust(t *testing.T) {
	fp := func(b validator.Board, more string) string { return fpuzzles + packLZ(fpuzzlesJSON(b, more)) }
	marked := func(marks string) string {
		return fpuzzles + packLZ(strings.Replace(fpuzzlesJSON(small, ""), "{}", marks, 1))
	}
	solved := func(more string) string { return maker + packLZ(makerJSON(smallSolved, "", more)) }
	const (
		stored     = `,"solution":[1,2,3,4,3,4,1,2,2,1,4,3,4,3,2,1]`
		keptClue   = `,"odd":[{"cell":"R1C3"}]`
		brokenClue = `,"even":[{"cell":"R1C3"}]`
	)
	for name, c := range map[string]struct{ link, want string }{
		"a rule in the text":    {fp(small, `,"ruleset":"No two even digits touch."`), "1 [written rules]"},
		"text beside a drawing": {fp(small, `,"ruleset":"Lines rise.","line":[{"lines":[["R1C1","R1C2"]]}]`), "1 [lines written rules]"},
		"colours":               {marked(`{"c":"#FF0000"}`), "1 [cell colours] maybe"},
		"pencil marks":          {marked(`{"givenPencilMarks":[2,3]}`), "1 [pencil marks] maybe"},
		"an unknown mark":       {marked(`{"glow":true}`), "1 [other rules]"},
		"shading":               {pad + "scl" + packLZ(sclJSON(small, `,u:[{w:1,h:1,ct:[0.5,0.5],c2:#FF0000}]`)), "1 [cell colours] maybe"},
		"unused drawing tools":  {makerLink("", `,{"type":2000,"lines":[]},{"type":2002,"params":[],"symbols":[]}`), "1 []"},
		"no rule for rows":      {pad + "scl" + packLZ(sclJSON(small, `,metadata:{norowcol:t}`)), "1 [other rules]"},
		"a shape over a clue":   {fp(small, keptClue+`,"circle":[{"cells":["R1C3"]}]`), "1 [markings] clues maybe"},

		"a stored solution":      {fp(small, stored+keptClue), "1 [] clues solution"},
		"one in a cage":          {fp(small, `,"cage":[{"value":"solution: `+smallSolution+`"}]`), "1 [] solution"},
		"one between commas":     {fp(small, `,"solution":"`+joined(smallSolution, 1, ",")+`"`), "1 [] solution"},
		"one in two figures":     {fp(small, `,"solution":"0`+joined(smallSolution, 1, "0")+`"`), "1 [] solution"},
		"a partial one":          {fp(small, `,"solution":"1234............"`), "1 []"},
		"one that breaks a clue": {fp(small, stored+brokenClue), "1 [] clues solution"},
		"the same with text":     {fp(small, stored+brokenClue+`,"ruleset":"Clues lie."`), "1 [written rules] clues solution"},
		"one without a given":    {fp(puzzleOf(4, "", "2"), stored), "2 [] solution"},

		"entries on f-puzzles":   {fp(smallSolved, ""), smallSolution + " []"},
		"that are its solution":  {fp(smallSolved, stored), smallSolution + " [] solution"},
		"entries on SudokuPad":   {pad + "fpuz" + packLZ(fpuzzlesJSON(smallSolved, brokenClue)), smallSolution + " [] clues"},
		"entries on SudokuMaker": {solved(`,{"type":101,"cells":[2]}`), smallSolution + " [] clues"},
		"with a slip":            {solved(`,{"type":100,"cells":[2]}`), smallSolution + " [] clues"},

		"fog":                 {fp(small, stored+keptClue+`,"fogofwar":["R4C4"]`), " [fog odd and even cells] solution fog"},
		"a light in a cage":   {fp(small, `,"cage":[{"cells":["R4C4"],"value":"FOW"}]`), " [fog] fog"},
		"fog with no light":   {pad + "scl" + packLZ(sclJSON(small, `,foglight:[]`)), " [fog] fog"},
		"fog over a solution": {solved(`,{"type":4000}`), "." + smallSolution[1:] + " [fog] fog"},
	} {
		if got := describeTrust(decodeWithClues(t, c.link)); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestGridsWithoutStandardBoxes(t *testing.T) {
	fp := func(old, new string) string {
		return fpuzzles + packLZ(strings.Replace(fpuzzlesJSON(withGivens, ""), old, new, 1))
	}
	scl := func(old, new string) string {
		return pad + "scl" + packLZ(strings.Replace(sclJSON(withGivens, ""), old, new, 1))
	}
	unlisted := func(rules string) string { return scl(`re:`, `ca:[{v:'rules: `+rules+`'}],videos:`) }
	for i, c := range []struct {
		link     string
		hasBoxes bool
	}{
		{fp(`{}`, `{"region":1}`), false},
		{fp(`{}`, `{"region":null}`), false},
		{scl(`[0,0],`, ``), false},
		{scl(`[0,0]`, `[8,8]`), false},
		{scl(`[0,0]`, `[0,9]`), false},
		{unlisted("Latin square"), false},
		{unlisted("Split the grid into nine kingdoms. Each row, column and kingdom holds 1-9."), false},
		{unlisted("Normal sudoku rules apply, but the regions must be determined."), false},
		{unlisted("Normal sudoku rules apply."), true},
		{scl(`re:`, `videos:`), true},
		{scl(`re:[`, `re:[[],`), true},
	} {
		p := decodeWithClues(t, c.link)
		if p.Board.Rules().Boxless() == c.hasBoxes || slices.Contains(p.Unchecked, source.Regions) == c.hasBoxes || p.Board.String() != withGivens.String() {
			t.Errorf("link %d has the rules %q, and %q unchecked", i, source.RulesOf(p.Board.Rules()), p.Unchecked)
		}
	}
}

func TestRulesText(t *testing.T) {
	knight, diagonals := with(withGivens, validator.AntiKnight), with(withGivens, validator.Diagonals)
	for _, c := range []struct {
		board   validator.Board
		text    string
		isPlain bool
	}{
		{withGivens, "Normal sudoku rules apply. And that's it!", true},
		{withGivens, "Place the digits 1-9 in each empty cell. Digits must not repeat in a row, column, or 3x3 box.", true},
		{withGivens, "No rules provided for this puzzle. Please check the related video or website for rules.", true},
		{knight, "Cells a knight’s move apart cannot contain the same digit.", true},
		{diagonals, "Digits cannot repeat along a marked diagonal.", true},
		{jigsaw(withGivens), "Irregular sudoku rules apply.", true},

		{withGivens, "Normal sudoku rules do not apply.", false},
		{withGivens, "Digits may repeat in a box.", false},
		{withGivens, "Each row contains the digits 1 to 8.", false},
		{withGivens, "Row 1 > row 9", false},
		{withGivens, "Cells a knight's move apart cannot contain the same digit.", false},
		{withGivens, "偶数は隣り合わない", false},
		{knight, "Cells a knight's move apart cannot sum to 5.", false},
		{knight, "Cells a king's move apart cannot contain the same digit.", false},
		{with(withGivens, validator.RisingDiagonal), "Both diagonals contain the digits 1 to 9.", false},
	} {
		p := must(decode(fpuzzles + packLZ(fpuzzlesJSON(c.board, fmt.Sprintf(`,"ruleset":%q`, c.text)))))
		if (p.Unchecked == nil) != c.isPlain {
			t.Errorf("%q leaves %q unchecked", c.text, p.Unchecked)
		}
	}
}

func TestSettersWords(t *testing.T) {
	for link, want := range map[string]string{
		fpuzzles + packLZ(fpuzzlesJSON(small, `,"author":"A\u001b[31m\u202eB\nC","ruleset":"One.\r\nTwo \ud83e\udde9"`)):               "Süße \"数独\" 🧩 [{|A[31mB C|One.\nTwo 🧩",
		pad + "scl" + packLZ(sclJSON(small, `,ca:[{v:'title: Untitled'},{v:'author: Unknown'},{v:'rules: It\'s'},{v:'rules: easy'}]`)): "||It's\neasy",
		makerLink(`"name":"`+strings.Repeat("é", 500)+`","author":"Max","comment":"Rules",`, ""):                                       strings.Repeat("é", 99) + "…|Max|Rules",
		pad + "scf" + packRuns(zeros) + "tSix%20wax**x*aMax":                                                                           "Six wax*x|Max|",
	} {
		if p := must(decode(link)); p.Title+"|"+p.Setter+"|"+p.Rules != want {
			t.Errorf("got %q, %q and %q; want %q", p.Title, p.Setter, p.Rules, want)
		}
	}
}

func TestShortIDs(t *testing.T) {
	for link, want := range map[string]string{
		pad + "q7x2m9kd4t.":                                  "q7x2m9kd4t",
		pad + "setter/a-fine-puzzle/?setting-nogrid=1":       "setter/a-fine-puzzle",
		pad + "?puzzleid=N4bRq8tP2m":                         "N4bRq8tP2m",
		"https://app.crackingthecryptic.com/sudoku/ddGfd499": "ddGfd499",
		"f-puzzles.com/?id=y2abc":                            "",
	} {
		if p, err := decode(link); err != reason.LinkOnlyID || p.ShortID != want {
			t.Errorf("%s: got %q, %v; want %q", link, p.ShortID, err, want)
		}
	}
}

func TestPlayURL(t *testing.T) {
	const stored = `,"solution":"` + smallSolution + `"`
	bare := packLZ(fpuzzlesJSON(small, ""))
	for link, want := range map[string]string{
		fpuzzles + bare:               pad + "?puzzleid=fpuzzles" + url.QueryEscape(lzstring.Compress(fpuzzlesJSON(small, ""))),
		"sudokupad.app/q7x2m9kd4t":    pad + "q7x2m9kd4t",
		"puzz.link/p?sudoku/4/4/1h2r": "https://puzz.link/p?sudoku/4/4/1h2r",

		"https://example.com/p?sudoku/4/4/1h2r":          "",
		"https://sudokupad.app:x@example.com/q7x2m9kd4t": "",
		wiki + "sudoku.htm?bd=" + wikiPairs(underWay):    "",
		makerLink("", `,{"type":4000}`):                  "",
	} {
		if got, ok := PlayURL(link); got != want || ok != (want != "") {
			t.Errorf("%s: got %q, %v; want %q", link, got, ok, want)
		}
	}
	for link, want := range map[string]string{
		"https://example.com/?p=" + bare:                                                        "1 []",
		fpuzzles + packLZ(fpuzzlesJSON(smallSolved, stored)):                                    "1 []",
		fpuzzles + packLZ(fpuzzlesJSON(small, stored+`,"foglight":["R1C1"]`)):                   " [fog] solution fog",
		pad + "scl" + packLZ(sclJSON(smallSolved, `,ca:[{v:'solution: `+smallSolution+`'},,]`)): "1 []",
		maker + packLZ(makerJSON(smallSolved, "", `,{"type":101,"cells":[2]}`)):                 "1 [] clues",
	} {
		url, _ := PlayURL(link)
		if got := describeTrust(decodeWithClues(t, url)); got != want || !strings.HasPrefix(url, pad) && !strings.HasPrefix(url, maker) {
			t.Errorf("%s is played at %s as %q, want %q", link, url, got, want)
		}
	}
}

func TestLinksShareOneBudget(t *testing.T) {
	large := packCoach(coachJSON(small, `,"a":"`+strings.Repeat("0", allowance*2/3)+`"`))
	var decoder Decoder
	if _, err := decoder.Decode(large); err != nil {
		t.Errorf("the first large link: %v", err)
	}
	for range 200 {
		if _, err := decoder.Decode(fpuzzles + packLZ(fpuzzlesJSON(small, ""))); err != nil {
			t.Fatalf("an ordinary link: %v", err)
		}
	}
	decoder = Decoder{}
	decoder.Decode(large)
	if _, err := decoder.Decode(large); err != reason.LinkTooLarge {
		t.Errorf("the second large link: %v", err)
	}
}
