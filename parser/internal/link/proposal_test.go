package link

import (
	"fmt"
	"strings"
	"testing"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// The helpers below draw as SudokuPad does. The centre of r1c1 is [0.5,0.5].

func drawnLine(colour string, points ...string) string {
	return fmt.Sprintf(`{c:%q,th:12,wp:[[%s]]}`, colour, strings.Join(points, "],["))
}

func drawnCircle(centre string, width float64, fill string) string {
	return fmt.Sprintf(`{ct:[%s],w:%v,h:%[2]v,r:t,c1:"#000000",c2:%q}`, centre, width, fill)
}

func drawnText(centre, text string) string { return fmt.Sprintf(`{ct:[%s],te:%q}`, centre, text) }

func TestProposals(t *testing.T) {
	const green, purple, grey, blue, white, black = "#67f067", "#f067f0", "#cfcfcf", "#2ecbff", "#ffffff", "#000000"
	var (
		top, below = drawnLine(green, "0.5,0.5", "0.5,2.5"), drawnLine(purple, "1.5,0.5", "1.5,1.5")
		cage       = `ca:[{v:7,ce:[[0,0],[0,1]]}]`
		dots       = `o:[` + drawnCircle("0.5,1", 0.3, white) + "," + drawnCircle("1,0.5", 0.3, black) + `]`
		bulb       = `u:[` + drawnCircle("0.5,2.5", 0.8, grey) + `]`
		outside    = `o:[` + drawnText("-0.5,0.5", "7") + `]`
	)
	for _, c := range []struct{ text, drawn, rules, unexplained string }{
		{"Digits in a cage do not repeat, and sum to the clue in its corner.", cage, "killer 11 12 =7", ""},
		{"Digits in a cage may repeat, and sum to the clue.", cage, "sum 11 12 =7", ""},
		{"Neighbours on a green line differ by at least 4. A purple line holds consecutive digits.", `l:[` + top + "," + below + `]`,
			"renban 21 22; whisper 11 12 13 =4", ""},
		{"Neighbours on a purple line differ by 2 or more. A green line is a palindrome.", `l:[` + top + "," + below + `]`,
			"palindrome 11 12 13; whisper 21 22 =2", ""},
		{"Renban lines.", `l:[` + below + "," + drawnLine(purple, "2.5,1.5", "1.5,1.5") + `]`, "renban 21 22 32", ""},
		{"Box borders divide blue lines into segments with the same sum.", `l:[` + drawnLine(blue, "0.5,1.5", "0.5,3.5") + `]`, "region-sum 12 13 14", ""},
		{"Digits increase from the bulb.", bulb + `,l:[` + drawnLine(grey, "0.5,0.5", "0.5,2.5") + "," + drawnLine(grey, "0.5,1.5", "1.5,1.5") + `]`,
			"thermo 13 12 11; thermo 13 12 22", ""},
		{"A grey circle is odd.", bulb, "odd 13", ""},
		{"Digits on an arrow sum to its circle.", bulb + `,a:[` + drawnLine(grey, "0.5,2.1", "0.5,0.7") + `]`, "arrow 13 12 11 =1", ""},
		{"A white dot has a difference of one, while a black dot has a 1:2 ratio. Not all dots are given.", dots,
			"kropki-black 11 21 =2; kropki-white 11 12 =1", ""},
		{"Digits beside an X sum to 10. ALL Xs are given.", `o:[` + drawnText("0.5,1", "X") + `]`, "negative-xv 11 12 =10; x 11 12 =10", ""},
		{"A sign points to the smaller digit.", `o:[` + drawnText("1,0.5", "V") + `]`, "greater-than 11 21", ""},
		{"Digits in a circle are in the four surrounding cells.", `o:[` + drawnCircle("1,1", 0.7, white) + "," + drawnText("0.9,1", "1 2") + `]`,
			"quadruple 11 12 21 22 [1 2]", ""},
		{"A clue outside is the sum between the 1 and the 6.", outside, "sandwich 11 21 31 41 51 61 =7", ""},
		{"A clue outside is the sum of the first X digits.", outside, "x-sum 11 21 31 41 51 61 =7", ""},
		{"A clue outside is the sum of its diagonal.", `o:[` + drawnText("-0.5,2.5", "7") + `],a:[` + drawnLine(grey, "-0.3,2.3", "-0.1,2.1") + `]`,
			"little-killer 12 21 =7", ""},

		// Lines that stop short of a centre stay apart, an outline is no second line, and a line may end on itself.
		{"Renban lines.", `l:[` + drawnLine(purple, "0.5,0.5", "0.5,1.4") + "," + drawnLine(purple, "0.5,1.6", "0.5,2.5") + `]`, "renban 11 12; renban 12 13", ""},
		{"A line is a palindrome.", `l:[` + top + "," + top + `]`, "palindrome 11 12 13", ""},
		{"Region sum lines.", `l:[` + drawnLine(blue, "0.5,3.5", "0.5,1.5", "1.5,1.5", "0.5,2.5") + `]`, "region-sum 13 22 12 13 14 =1", ""},
		{"Digits increase from the bulb.", bulb + `,l:[` + top + `]`, "thermo 13 12 11", ""},
		{"Digits in a shaded region are consecutive and do not repeat.", `u:[{ct:[0.5,0.5],w:1,h:1,c2:"#cfcfcf"},{ct:[0.5,1.5],w:1,h:1,c2:"#cfcfcf"}]`, "renban 11 12", ""},

		// Neither the drawing nor the text is enough alone.
		{"Normal sudoku rules apply.", cage, "", "killer cages"},
		{"Digits increase along thermometers.", `l:[` + top + `]`, "", "lines, written rules"},
		// A further rule is named.
		{"Cages show their sums. No two even digits may touch at a corner.", cage, "killer 11 12 =7", "written rules"},
		{"Digits in a cage sum to the clue, and are all prime.", cage, "killer 11 12 =7", "written rules"},
		{"Cages show their sums. The digits in the corners sum to 12.", cage, "killer 11 12 =7", "written rules"},
		{"Cages show their sums. Digits in a cage are consecutive. Renban lines.", cage + `,l:[` + below + `]`, "killer 11 12 =7; renban 21 22", "written rules"},
		// A greeting is not.
		{"Cages show their sums. Thanks to Ana for testing, and have fun!", cage, "killer 11 12 =7", ""},
	} {
		p := decodeWithClues(t, pad+"scl"+packLZ(sclJSON(puzzleOf(6, "", ""), fmt.Sprintf(",rules:%q,%s", c.text, c.drawn))))
		if p.Proposal == nil || p.Board.Rules().Clues() != nil {
			t.Fatalf("%q: the board has %v, and the proposal is %v", c.text, p.Board.Rules().Clues(), p.Proposal)
		}
		rules, unexplained := describeClues(p.Proposal.Rules), source.Join(p.Proposal.Unexplained)
		if rules != c.rules || unexplained != c.unexplained || p.Proposal.Rules.Extras() != 0 {
			t.Errorf("%q: got %q, with %q unexplained", c.text, rules, unexplained)
		}
	}
}

func TestWhatTheTextSaysOfCluesInTheData(t *testing.T) {
	for text, want := range map[string]string{
		"Normal sudoku rules apply. Digits in a cage must sum to the small clue in its top left corner. Digits cannot repeat within a cage.": "[] []",
		"Standard killer sudoku rules apply.":             "[] []",
		"Digits in a cage multiply to the clue.":          "[written rules] [killer]",
		"One of the clues is a liar.":                     "[written rules] [killer]",
		"Digits may repeat in cages, which show sums.":    "[killer cages] [killer]",
		"The solver must construct the regions.":          "[written rules] [regions]",
		"Cages show sums. Odd digits form a single snake": "[written rules] []",
	} {
		p := must(decode(fpuzzles + packLZ(fpuzzlesJSON(small, fmt.Sprintf(`,"ruleset":%q,"killercage":[{"cells":["R1C1","R1C2"],"value":"3"}]`, text)))))
		var questioned []source.Rule
		if p.Proposal != nil {
			questioned = p.Proposal.Questioned
		}
		if got := fmt.Sprint(p.Unchecked, questioned); got != want {
			t.Errorf("%q: unchecked and questioned are %s, want %s", text, got, want)
		}
	}
}

func TestFogHidesProposedClues(t *testing.T) {
	p := decodeWithClues(t, pad+"scl"+packLZ(sclJSON(small, `,rules:'Cages show their sums.',ca:[{v:3,ce:[[0,0],[0,1]]},{v:'Foglight',ce:[[3,3]]}]`)))
	if !p.Fog || p.Drawing != nil || p.Board.Rules().Clues() != nil || p.Board.Digit(validator.Cell{}) != 0 || len(p.Proposal.Rules.Clues()) != 1 {
		t.Errorf("got %+v", p)
	}
}

func TestAnUnpackedLookupMayHoldRules(t *testing.T) {
	p, err := DecodeLookup(sclJSON(small, `,ca:[{v:'rules: Cages show their sums.'},{v:3,ce:[[0,0],[0,1]]}]`))
	if err != nil || p.Rules != "Cages show their sums." || describeClues(p.Proposal.Rules) != "killer 11 12 =3" {
		t.Fatalf("got %+v, %v", p, err)
	}
	if again := decodeWithClues(t, p.URL); !again.Board.Equal(p.Board) || again.Rules != p.Rules {
		t.Errorf("its URL gives %+v", again)
	}
}
