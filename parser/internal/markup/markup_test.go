package markup

import (
	"strings"
	"testing"
)

var visible = strings.NewReplacer(Blank, "∅", Border, "─", Word, "w", Letter, "é", Symbol, "§", Break, "¶", Marks, "…")

func TestStrip(t *testing.T) {
	for text, want := range map[string]string{
		"５③七٩1\ufe0f\u20e3":            "53791",
		"·⬜…│╋🟦жи":                     ".....|─§éé",
		"5 х хх3 口五":                   "5 § §§3 §5",
		"1,#REF!,#DIV/0!,#AB?":         "1,w,w,#AB?",
		"<td/><td class='a' />":        " ∅  ∅ ",
		"9:05-12:30 1:1234":            "w-w 1:1234",
		"5\xb7\x00":                    "5éé",
		":one::white_large_square:":    "1.",
		"<@1234> r4c7 R10C12":          "w w w",
		"> 1 2 > 3":                    "  1 2 w 3",
		"[8](9)[ ]{129}":               " 8  9  ∅  … ",
		`\textbf{12} \cdot \\`:         " 12  . ¶",
		"[null, None, nothing]":        "[∅, ∅, ∅]",
		"3 missing":                    "3 missing",
		"..NA E.":                      "..NA E.",
		`["", " ", '5']`:               `["∅", "∅", "5"]`,
		"Some(5), 5u8,":                " 5 , 5,",
		"0 /* 4 */, 0/*4*/,":           "0  , 0 ,",
		"**4/*5**/":                    "**4/*5**/",
		"5 // why":                     "5 w why",
		"5!|12! 53!.7":                 "5!|12! 53|.7",
		"1 2$":                         "1 2",
		"1 2^M$":                       "1 2",
		"$ 2 $":                        "$ 2 $",
		"\x1b[1;31m5\\u001b[0m6\\e[0m": "56",
		"<td></td><td>5</td><br>":      " ∅   5 ¶",
		"1&2&nbsp;3&level":             "1&2 3wlevel",
		"on 2024-03-17 at 12:00:01":    "on w at w",
		"see https://a.io/123 -> 4":    "see w w 4",
	} {
		if plain, _ := Strip(nil, text); visible.Replace(string(plain)) != want {
			t.Errorf("%q becomes %q, want %q", text, visible.Replace(string(plain)), want)
		}
	}
}

// Strip takes a shortcut past Next, and notes only some of the offsets.
func TestStripAgreesWithNext(t *testing.T) {
	pieces := strings.Split("5¦x¦.¦ ¦,¦NA¦a.io/¦r1c1¦…¦\u200b¦[¦]¦\"¦L¦b'¦:¦2024-03-17¦|¦+¦<b>", "¦")
	for n := range len(pieces) * len(pieces) * len(pieces) {
		text := pieces[n%len(pieces)] + pieces[n/len(pieces)%len(pieces)] + pieces[n/len(pieces)/len(pieces)]
		plain, offsets := Strip(nil, text)
		at := 0
		for i := 0; i < len(text); {
			want, size := Next(text, i)
			for k := range len(want) {
				if at >= len(plain) || plain[at] != want[k] || offsets.Source(at) != i {
					t.Fatalf("%q becomes %q, with byte %d from %d", text, plain, at, offsets.Source(at))
				}
				at++
			}
			i += size
		}
		if at != len(plain) || offsets.Source(at) != len(text) {
			t.Fatalf("%q becomes %q, which ends at %d", text, plain, offsets.Source(at))
		}
	}
}
