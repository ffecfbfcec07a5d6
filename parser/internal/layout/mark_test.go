package layout

import "testing"

func TestMark(t *testing.T) {
	for text, want := range map[string]string{
		"+---+":            "─────",
		"-----":            "─────",
		"----":             "----", // as long as a row
		"- ----":           "- ----",
		"..+..":            "..|..",
		"1 2 --+-- 3":      "1 2 ───── 3",
		"1 ==== 2":         "1 ──── 2",
		"12+34 + 5":        "12+34 | 5",
		`"12" + "34"`:      `"12" = "34"`,
		"1 & 2 & 3 & 4":    "1 , 2 , 3 , 4",
		"1 & 3 4":          "1 & 3 4",
		"see 53..7 now":    "www 53..7 www",
		"53k.7....":        "53k.7....", // a slip
		"A.C 1b. face":     "A.C 1b. wwww",
		"#1482 #12":        "wwwww #12",
		"0x1F 0x35":        "wwww 0x35",
		"53..7....6..です":   "53..7....6..ww",
		"WORD.LAY.":        "WORD.LAY.",
		"Education":        "wwwwwwwww",
		"gkmd jfo. .l.a c": "wwww wwww wwww c",
	} {
		if got := visible.Replace(fragmentOf(text).text); got != want {
			t.Errorf("%q is marked %q, want %q", text, got, want)
		}
	}
}

func TestRowOfDashesBelowItsLike(t *testing.T) {
	const dashes = "--------"
	if isBorderLine(dashes, fragmentsOf("1--4---8")) || !isBorderLine(dashes, nil) {
		t.Error("eight dashes are a row only below a row of eight with dashes")
	}
}

func TestPlainNumbers(t *testing.T) {
	for text, want := range map[string]string{
		"5. 3. 0. 12.":         "5  3  0  12",
		"5.0,3.00,0.0,-1.0":    "5  ,3   ,0  ,∅",
		"5 -1 16 -1":           "5 ∅  16 ∅",
		"53 46 46 55":          "5  .  .  7",
		"0x35 0x2e 0x2e 0x37":  "5    .    .    7",
		"05 03 00 00":          "05 03 00 00", // may be packed boxes
		"4. 1 2 3 4":           "4. 1 2 3 4",
		"5. 3. .. 7.":          "5. 3. .. 7.",
		"5.5 3.0 1.0 2.0":      "5.5 3.0 1.0 2.0",
		"-1 23 45 67":          "-1 23 45 67",
		"5.0,,,3.0":            "5  ,,,3",
		"1.0e+00 2.0e+00 0. 3": "1       2       0  3",
	} {
		if got := textsOf([]fragment{withPlainNumbers(fragmentOf(text))}); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func TestCountCells(t *testing.T) {
	for text, want := range map[string]cellCounts{
		"53. .7.":             {chars: 6, words: 2},
		"5,,+3,":              {chars: 2, words: 2, fields: 4},
		"| 5 |   | 3 |":       {chars: 2, words: 2, fields: 3},
		"||1|| 2 3 4 ||5|| 6": {chars: 6, words: 6},
	} {
		if got := countCells(text); got != want {
			t.Errorf("%q has %+v, want %+v", text, got, want)
		}
	}
}
