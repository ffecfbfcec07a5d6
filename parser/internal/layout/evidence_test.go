package layout

import (
	"strings"
	"testing"
)

func TestEvidence(t *testing.T) {
	const (
		eight = "56234781\n48175362\n74613258\n35827146\n82746513\n61358427\n23481675\n17562834"
		latin = "12345678\n23456781\n34567812\n45678123\n56781234\n67812345\n78123456\n81234567"
	)
	for name, test := range map[string]struct {
		text string
		want Evidence
	}{
		"a puzzle":              {nine, Sure},
		"an empty 9x9":          {strings.Repeat(".........\n", 9), Plausible},
		"one digit all over":    {strings.Repeat("1.1.1.1.1\n", 9), Plausible},
		"a 4x4":                 {four, Sure},
		"a 4x4 with a repeat":   {"11" + four[2:], Likely},
		"the same with boxes":   {"11.4\n.4..\n--+--\n2..3\n.3.1", Sure},
		"a 4x4 with two digits": {"1...\n..2.\n....\n....", Plausible},
		"an empty 4x4":          {strings.Repeat("....\n", 4), Faint},
		"an untidy 4x4":         {"1 . .4" + four[4:], Faint},
		"dots in paths":         {strings.Repeat("see ../../lib\n", 4), None},
		"an 8x8":                {eight, Sure},
		"with one wrong digit":  {"6" + eight[1:], Sure},
		"a Latin square":        {latin, Likely},
		"a cell short":          {nine[1:], Sure},
		"a 4x4 a cell short":    {four[1:], Likely},
		"six rows":              {nine[:59], Plausible},
		"three rows":            {nine[:29], Faint},
	} {
		r := read(test.text)
		r.Flush()
		got := None
		for _, g := range r.Take() {
			got = max(got, g.Evidence)
		}
		if got != test.want {
			t.Errorf("%s: the evidence is %d, want %d", name, got, test.want)
		}
	}
}

func TestMayHoldGrid(t *testing.T) {
	for text, want := range map[string]bool{
		four[5:]:                    true,
		nine[:29]:                   true,
		"1,,,4\n,4,,\n2,,,3\n,3,,1": true,
		spaced("ABHI\nIHBA\nHIAB\nBAIH\nKLMN\nNMLK", " "): true,
		nine[:9]:                                false,
		"at 12:30, or 15:10, in room 101 or 96": false,
		"WOW. THAT WAS A HARD ONE, I MUST SAY":  false,
	} {
		if got := MayHoldGrid(text); got != want {
			t.Errorf("got %v for %q", got, text)
		}
	}
}
