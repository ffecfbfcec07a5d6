package layout

import (
	"slices"
	"strings"
	"testing"
)

func TestCutLine(t *testing.T) {
	for text, want := range map[string]string{
		"[1,2,3,4],[5,6,7,8]":          "1,2,3,4¦5,6,7,8",
		"[5 3 .] [. 7 .] [. . .]":      "[5 3 .] [. 7 .] [. . .]",
		`"53..7", "6..19"`:             "53..7¦6..19",
		`"5",null,null,null,null,"3"`:  `"5",∅,∅,∅,∅,"3"`,
		`",,6,,", ",3,,,"`:             ",,6,,¦,3,,,",
		"1 2 3 4; 4 3 2 1":             "1 2 3 4¦4 3 2 1",
		"5;3;.;.;7":                    "5;3;.;.;7",
		"53..7/6..19":                  "53..7¦6..19",
		"53./.7./...":                  "53./.7./...",
		",4,,7,n/a,,,1,":               ",4,,7,n/a,,,1,",
		"12: 53..7....":                "53..7....",
		"12.4:..3.:4...:.2..":          "12.4:..3.:4...:.2..",
		"row 53..7.... then 6..195...": "w 53..7.... w¦w 6..195...",
		"53..7....  6..195...":         "53..7....¦6..195...",
		"5 3 . | . 7 . | . . .":        "5 3 . | . 7 . | . . .",
		"1 2 3 4 5 6 7 8 9 10 11 12 .": "1 2 3 4 5 6 7 8 9 10 11 12 .",
		"123 45 6 78 9 12 345 67 89":   "123 45 6 78 9 12 345 67 89",
		"1..4    .4..":                 "1..4¦.4..",
		"3: 4 2 1 .":                   "4 2 1 .",
		"5,3,,,7,,,,,,6,,,1,9,5,,,":    "5,3,,,7,,,,¦6,,,1,9,5,,,",
	} {
		if got := textsOf(read(text).block); got != want {
			t.Errorf("%q is cut into %q, want %q", text, got, want)
		}
	}
}

func TestSeparatorsBetweenFragments(t *testing.T) {
	for between, want := range map[string]fragmentSeparator{
		" and ":        inlineProse,
		"\n":           lineEnd,
		"\n+--+\n":     lineEnd | borderLine,
		"\n\n":         lineEnd | emptyLine,
		"\n\n\n":       lineEnd | emptyLine | emptyLines,
		"\nthe rest\n": lineEnd | proseLine,
		"] | [":        sideGap,
		"]], [[":       listEnd,
	} {
		r := read("[1,.,.,4" + between + ".,4,.,.")
		if len(r.block) != 2 || r.block[1].separator != want {
			t.Errorf("%q gives %q, want the separator %b", between, textsOf(r.block), want)
		}
	}
}

func TestLabelsInAFlattenedGrid(t *testing.T) {
	for text, want := range map[string]struct{ marked, bare int }{
		eachLine(nine, "#) @"):                           {9, 9},
		eachLine(nine, "r# @"):                           {9, 9},
		eachLine(nine, "# @"):                            {0, 9},
		"1 2 3 4\n" + eachLine(spaced(four, " "), "# @"): {0, 5},
		eachLine(nine[:79], "#: @"):                      {8, 8},
		eachLine(nine[:49], "#: @"):                      {5, 0},
		spaced(nine, " "):                                {0, 0},
	} {
		flat := fragmentOf(strings.ReplaceAll(text, "\n", " ")).text
		all := slices.Collect(words(flat))
		if marked, bare := atMarkedLabels(flat, all), atBareLabels(flat, all); len(marked) != want.marked || len(bare) != want.bare {
			t.Errorf("got %v and %v, want %+v, for %s", marked, bare, want, flat)
		}
	}
}
