package layout

import (
	"strings"
	"testing"
)

func TestBestTable(t *testing.T) {
	const eight = "5.2..7.1\n.8.75..2\n7.6..2.8\n.5.27.4.\n8.7..5.3\n.1.58.2.\n2.4..6.5\n.7.62.3."
	withSpaces := func(rows string) string {
		var lines []string
		for row := range strings.SplitSeq(strings.ReplaceAll(rows, ".", " "), "\n") {
			lines = append(lines, "|"+row[:3]+"|"+row[3:6]+"|"+row[6:]+"|")
		}
		return strings.Join(lines, "\n")
	}
	const countsUp = "157982346\n264137589\n398645172\n489213765\n523768914\n671594823\n732856491\n815429637\n946371258"
	for name, test := range map[string]struct {
		text     string
		size     int
		method   method
		labelled bool
	}{
		"packed":                  {nine, 9, byChar, false},
		"spaced":                  {spaced(six, " "), 6, byWord, false},
		"empty fields":            {strings.ReplaceAll(spaced(nine, ","), ".", ""), 9, byField, false},
		"spaces for blanks":       {withSpaces(nine), 9, byPosition, false},
		"labels":                  {eachLine(spaced(nine, " "), "# @"), 9, byWord, true},
		"bullets":                 {eachLine(four, "- @"), 4, byChar, true},
		"decoration":              {spaced(strings.ReplaceAll(nine, ".", "0"), "-"), 9, byWord, false},
		"first column counts":     {spaced(countsUp, " "), 9, byWord, false},
		"and has commas after":    {eachLine(spaced(countsUp, ","), "@,"), 9, byField, false},
		"8x8":                     {eight, 8, byChar, false},
		"8x8 with labels set off": {eachLine(spaced(eight, " "), "# | @"), 8, byWord, true},
		"8x8 or a row short":      {eachLine(spaced(eight, " "), "# @"), 9, byWord, false},
	} {
		got := bestTable(fragmentsOf(test.text))
		if got.size != test.size || got.method != test.method || got.labelled != test.labelled || !got.isPerfect() {
			t.Errorf("%s: got size %d, method %d, labels %v, and %d sound rows", name, got.size, got.method, got.labelled, got.sound)
		}
	}
}

func TestSymbol(t *testing.T) {
	dots, zeros := &alphabet{main: '.'}, &alphabet{main: '0'}
	for _, test := range []struct {
		alphabet *alphabet
		text     string
		size     int
		want     byte
	}{
		{dots, "7", 6, unread},
		{dots, "*7*", 9, '7'},
		{dots, "7!", 9, '7'},
		{dots, "137", 9, Empty},
		{dots, "173", 9, unread},
		{zeros, "137", 9, unread},
		{dots, "12", 12, 'C'},
		{dots, "13", 12, unread},
		{dots, "c", 16, 'C'},
		{dots, "c", 9, unread},
		{&alphabet{main: 'E'}, "E", 9, Empty},
		{&alphabet{main: 'E'}, "E", 16, 'E'},
		{dots, "..", 9, unread},
		{dots, "..", 16, Empty},
		{dots, "-", 9, unread},
		{dots, "?", 9, Query},
		{&alphabet{main: '-', doubled: true}, "--", 9, Empty},
		{&alphabet{main: '*'}, "*7", 9, unread},
		{&alphabet{letters: 1<<17 - 2}, "p", 16, 'G'},
	} {
		if got := test.alphabet.symbol(test.text, test.size); got != test.want {
			t.Errorf("%q at size %d is %c, want %c", test.text, test.size, got, test.want)
		}
	}
}

func TestAlphabetOf(t *testing.T) {
	for text, want := range map[string]byte{
		nine:                               '.',
		strings.ReplaceAll(nine, ".", "0"): '0',
		strings.ReplaceAll(nine, ".", "E"): 'E',
		"123?\n4321":                       0,
		"1.34\n----\n----":                 '.',
		"1234\n----\n----":                 '-',
	} {
		if got := alphabetOf(strings.Split(text, "\n")).main; got != want {
			t.Errorf("the blank is %q, want %q, for\n%s", got, want, text)
		}
	}
}

func TestResolveZeros(t *testing.T) {
	row := "0123456789ABCDEF"
	for _, test := range []struct {
		symbols string
		size    int
		want    string
	}{
		{"0120", 9, ".12."},
		{"0.AF", 16, "1.BG"},
		{"00AF", 16, "..AF"},
		{"0.AG", 16, "..AG"},
		{"0.19", 16, "..19"},
		{"0.19", 10, "1.2A"},
		{strings.Repeat(row, 16), 16, strings.Repeat(digitSymbols, 16)},
	} {
		if got, _ := resolveZeros(test.symbols, test.size); got != test.want {
			t.Errorf("%s at size %d is %s, want %s", test.symbols, test.size, got, test.want)
		}
	}
}

func TestWithoutSpares(t *testing.T) {
	for lines, want := range map[string]string{
		".xxxx.":  ".kkkk.",
		"xx.xx":   "", // the gap may be a slip
		"x.xx.":   "kkkk.",
		"x.xxx":   "",
		".xxx.":   "", // either edge may be the board's
		"xxxxx":   "",
		"x.x.x.x": "k.k.k.k",
	} {
		var used []int
		for i := range lines {
			if lines[i] == 'x' {
				used = append(used, i)
			}
		}
		keep, got := withoutSpares(used, 4), []byte(strings.Repeat(".", len(lines)))
		for _, i := range keep {
			got[i] = 'k'
		}
		if keep == nil && want != "" || keep != nil && string(got) != want {
			t.Errorf("of %s it keeps %s, want %q", lines, got, want)
		}
	}
}

func TestZerosOfTensAreNoBlanks(t *testing.T) {
	if got := withoutDecoration([]string{"10 . 10 . 10 . 10"}); got != nil {
		t.Errorf("the dots were taken for decoration: %q", got)
	}
}
