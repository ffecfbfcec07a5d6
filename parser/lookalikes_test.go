package parser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
)

// These are too rare for the quick run of the property tests to meet.

func TestWholeBoardsThatLookLikeSomethingElse(t *testing.T) {
	const (
		eightCountsUp = "1375648224865371386217544751286352378146614872357623451885143627"
		tenCountsUp   = "1A73589426298467A31531967A254842A58916375417A23869632891475A7539146A82864A23597197623581A4A8514A7293"
		largeCountsUp = "1E8C296DF45A7BG32D691C8EG37A5AF43G7B4A5FE18C69D24F5A3B7GD2698CE15A2D7E1B963G4FC8693G8F4CB71E2DA57B1E5D2AC84F3G968C4F6G39A52D1EB7" +
			"92G6C8F13BE7D54AA4D5B7E329G6F81CB3E7A5D41CF8G629C1F896G24AD5E73BD592E1C76GB3A48FE7C1D2958FA4B36GF8A4G3B65D92C17EG6B3F4A87EC1925D"
	)
	const cyclic = "123456789456789123789123456234567891567891234891234567345678912678912345912345678"
	const pairsCountUp = "173958624264137895985246713759824361842613579631795482416379258528461937397582146"
	inLetters := strings.NewReplacer(strings.Split("1a2b3c4d5e6f7g8h9iAjBkClDmEnFoGp", "")...)
	emptyTenth := ten[:40] + strings.Repeat(".", 10) + ten[50:]
	emptyTop, rowCountsUp := strings.Repeat(".", 12)+twelve[12:], large[:80]+".8.B1DG2.59.3F.6"+large[96:]
	for name, test := range map[string]struct{ text, want string }{
		"halves like rows of 8":       {"1 2 3 4 ===== | . 1 | . 3 | | 2 3 | 4 . |  | 1 2 | 3 . | | . . | . 2 | =====", ".1.3234.123....2"},
		"a part like a row of 12":     {"1 2 3 4 . . | 4 . . . | 3 1  1 4 | 2 . 2 3 | 1 4", "..4...31142.2314"},
		"a rating with more dots":     {"1 3 4 2\n2 1 3 1\n3 2 - 4\n4 1 2 3\nED=7.1/1.2/1.2", "1342213132.44123"},
		"labels like cells":           {"r1,2,6,5,4,3,1 r2,1,3,,,6, r3,5,,3,6,, r4,4,1,6,,2, r5,6,,,,5, r6,3,5,1,,4,6", "26543113..6.5.36..416.2.6...5.351.46"},
		"a last column like labels":   {style{cell: " ", open: "#. "}.write(eightCountsUp), eightCountsUp},
		"tens like two cells":         {style{cell: ", ", numbers: true}.write(tenCountsUp), tenCountsUp},
		"a last box like a panel":     {style{cell: "  ", box: "  |  ", open: "Row #: ", last: "\nED=7.1/1.2/1.2"}.write(largeCountsUp), largeCountsUp},
		"an empty row like a border":  {style{blank: "-", cell: " "}.write(emptyTop), emptyTop},
		"letters by coordinate":       {listAll(twelve), twelve},
		"coordinates as keys":         {strings.NewReplacer("r", `"r`, "=", `": `).Replace(listCells(classic, "r%dc%d=%s", 1, ", ")), classic},
		"coordinates with arrows":     {listCells(classic, "r%dc%d -> %s", 1, ", "), classic},
		"spaces like blanks":          {"1 3 │ 2 4\n2 4 │ 1 3\n+---+---+\n3 2 │ 4 1\n4 1 │ 3 2\nED=7.1/1.2/1.2", "1324241332414132"},
		"full rows like a 4x4 board":  {"r1;5;;1;6;;2 r2;2;;;1;3;5 r3;;;5;2;6;3 r4;3;;;5;; r5;;;;;2;1 r6;;;;;5;", "5.16.22..135..52633..5......21....5."},
		"a last row like a footer":    {"  1 2 3 4\n4 3 2 1\n2 1 4 3\n3 4 1 2\n1 2 3 4", "4321214334121234"},
		"a first cell like its label": {"Row 1: 1|4|2|3\nRow 2: 2|||4\nRow 3: 3||4|\nRow 4: 4|2|3|1", "14232..43.4.4231"},
		"numbers like pencil marks":   {style{blank: " ", cell: " | ", open: "#: ", numbers: true}.write(largeCountsUp), largeCountsUp},
		"a blank like an issue's #":   {style{blank: "#"}.write(".23456" + six[6:]), ".23456" + six[6:]},
		"a list wrapped like rows":    {"[1, 0, 0, 4, 0, 4,\n 0, 0, 2, 0, 0, 3,\n 0, 3, 0, 1]", four},
		"a band like a header":        {style{cell: " ", row: " ", band: " ───── "}.write("1234" + four[4:]), "1234" + four[4:]},
		"a row like a header":         {style{cell: " ", row: " ─── "}.write(cyclic), cyclic},
		"a first cell like a header":  {style{cell: " ", row: " ─── "}.write("213456789" + cyclic[9:]), "213456789" + cyclic[9:]},
		"zeros among candidates":      {"1" + strings.Repeat("0", 728), "1" + strings.Repeat(".", 80)},
		"8x8 with a header":           {style{cell: " ", open: "# ", before: "  1 2 3 4 5 6 7 8\n"}.write(eight), eight},
		"ten dashes like a border":    {style{blank: "-", open: "#) "}.write(emptyTenth), emptyTenth},
		"labels among empty fields":   {"r1,2,1,3,,,6 r2,4,,,,, r3,6,2,,4,3,1 r4,3,4,,2,, r5,1,6,,3,5,2 r6,5,,2,,,4", "213..64.....62.43134.2..16.3525.2..4"},
		"pairs like labels":           {style{cell: "|", open: `"`, close: `",`}.write(pairsCountUp), pairsCountUp},
		"a letter like a byte's b":    {inLetters.Replace(style{blank: "'.'", digit: "'#'", cell: ", ", open: "[", close: "],"}.write(large)), large},
		"a first column and an edge":  {style{cell: "|", close: "|"}.write(pairsCountUp), pairsCountUp},
		"empty fields like edges":     {"1|   |   |   | 4\n2| 4 |   | 2 |  \n3| 2 |   | 3 |  \n4|   |   | 4 |  ", "...44.2.2.3...4."},
		"a row like a small board":    {style{blank: "0", cell: ",", numbers: true}.write(rowCountsUp), rowCountsUp},
	} {
		if got := summary(parser.Find(test.text)); !slices.Equal(got, []string{test.want}) {
			t.Errorf("%s: got %q, want %s", name, got, test.want)
		}
	}
}

func TestSlipsThatLookLikeWholeBoards(t *testing.T) {
	for name, text := range map[string]string{
		"an empty field too many":        "r1;3;4;1;2\nr2;2;;4;3;3\nr3;1;3;2;4\nr4;4;2;3;1",
		"an empty field on one line":     strings.Replace(style{cell: ",", row: ","}.write(solved), ",", ",,", 1),
		"an empty tab on one line":       strings.Replace(style{cell: "\t", row: "\t"}.write(solved), "\t", "\t\t", 1),
		"a first column that counts":     strings.Replace(style{cell: "|"}.write("148629735295837461367451982471963258529718346683542197714386529852194673936275814"), "\n", "\n1|4|8|6|2|9|7|3|5\n", 1),
		"a header with fewer columns":    style{cell: " ", open: "# ", before: "  1 2 3 4 5 6 7 8\n"}.write(eight) + "\n9 . 7 . 6 2 . 3 .",
		"an edge like an empty column":   style{cell: " | ", open: "#:| |"}.write(eight) + "\n9:| |. | 7 | . | 6 | 2 | . | 3 | .",
		"another sign among the blanks":  strings.Replace(style{blank: "х", cell: " "}.write(classic), "3", "З", 1),
		"a label for a quoted cell":      "1 \"1 3 4 2\",\n2 \"4 2 1 3\",\n3 \"3 4 2 1\",\n4 \"1 3 4\",",
		"a header without brackets":      "1;2;3;4;5;6 [;6;;;2;1] [3;1;;;4;] [;;;;1;] [;5;;2;6;] [;;3;;5;]",
		"a blank before a row":           "| 3 2 1 4 |\n| 1 4 3 2 |\n| ? 2 1 4 3 |\n| 4 3 2 ? |",
		"a saved game short of a cell":   strings.Repeat("5|0|1|", 80),
		"a saved game short of a field":  strings.Repeat("5|0|1|", 80) + "5|0|",
		"a saved game with a number":     strings.Repeat("5|0|1|", 80) + "55|0|1|",
		"a saved game with a letter":     strings.Repeat("5|0|1|", 80) + "q|0|1|",
		"a saved game with a bad flag":   strings.Repeat("5|0|1|", 80) + "5|0|2|",
		"a candidate out of place":       "2" + strings.Repeat("0", 728),
		"a header for a short named row": "  1 2 3 4\nRow 1: 4  2  1  3\nRow 2: 1  3  4  2\n\nRow 3: 3  4  2  1\nRow 4: 2  3  4\n\nmy time: 12:47",
		"a cell like an id":              "1 1 A 3 8  5 6 4 7 2 9 2 9 4 7 6  5 3 8 1 A 3 5 9 2 8  7 A 1 4 6 4 6 6 1 7  8 9 2 3 5 5 1 8 9 3  4 7 A 6 2 6 2 7 A 4  3 8 9 5 1 7 4 1 5 A  9 2 6 8 3 8 3 2 6 9  A 1 5 7 4 9 8 6 4 2  1 5 3 A 7 A 7 5 3 1  2 6 4 9 8",
		"a footer for a lost row":        "1 2 3 4 5 6\n" + withoutLine(spaced.write(six), 3) + "\n1 2 3 4 5 6",
		"an empty last field":            "4;2;1;3\n3;3;4;2\n2;1;3;4\n3;4;2;2;",
		"a quoted row of three":          "\",,,\",\n\"4,,3\",\n\"4,,,\",\n\",1,,2\",",
		"a cell like a panel":            editLine(style{cell: "  ", box: " |  "}.write(classic), 9, func(s string) string { return s + " |  7" }),
		"a first column like labels":     "1 1 7 5  2 9 4  3 6 8 2 2 9 4  3 8 6  1 5 7 3 3 8 6  1 7 5  2 4 4 9 4 4 1 9  6 2 8  5 7 3 5 5 3 7  4 1 9  6 8 2 6 6 9 2  8 5 3  7 4 1 7 7 6 3  9 5 1  8 2 4 8 8 4 2  7 6 3  9 1 5 9 9 5 1  8 4 2  7 3 6",
		"a header like a label":          "1 2 3 4 5 6 7 8 9 A 2 * 9 7 3 * 8 * 4 B 3 5 7 * * 4 9 * 6 C 4 9 * 2 6 7 3 * 8 D 5 8 * 1 * 9 2 6 7 E 6 * * * 5 8 * * 9 F 7 * 6 * * 1 4 9 2 G 8 1 * 4 9 2 6 * 3 H 9 * * * 7 * 5 8 *",
		"labels like a 10x10 board":      "1 2 3 4 5 6 7 8 9 1 1 5 7 4 3 9 8 2 6 2 2 6 8 5 1 7 9 3 4 3 3 4 9 6 2 8 7 1 5 ───┼─── 4 4 8 3 7 6 2 1 5 5 9 5 5 9 1 8 4 3 2 6 7 6 6 7 2 9 5 1 3 4 8 ───┼─── 7 7 1 6 3 9 5 4 8 2 8 8 2 4 1 7 6 5 9 3 9 9 3 5 2 8 4 6 7 1",
		"tens like a 9x9 board":          "1 - 1 - 7 9 6 10 2 5 3 2 - 6 5 - 3 1 8 7 4 9 3 - 8 - - - - - 5 1 - 4 9 - 1 5 - - - 4 - - 5 6 4 2 3 8 5 - 9 - 10 6 1 5 7 - 10 4 - - 2 8 7 7 9 - - - - - 6 - 4 8 2 3 - 6 - 9 7 - 8 5 9 5 2 9 10 6 - 4 8 3 1 1 10 - 7 - - 1 2 - 10 9 6",
		"cells like bare labels":         "0,1,1,0 0,1,0,0 1,4,2,3 1,4,2,3 3,2,0,0",
		"two empty rows like a rule":     "  1 2 3 4\n_ _ _ 2\n_ _ _ _\n\n_ _ _ _\n_ 3 2 4\n\n_ 2 3 _",
		"a labelled row like a note":     "r1 1 3 4 1\nr2 2 4 3 1\nr3 3 2 1 4\nr4 3 2 1 4\nr5 4 q 2 1",
		"a band like a small board":      "8 0 2 6 0 0 0 0 0 3 0 0 0 8 0 2\n0 0 0 0 0 1 2 0 0 0 0 0 0 0 0 0\n0 8 1 0 5 0 4 0 6 4 3 5 2 0 0 0\n0 0 0 0 0 0 7 8 0 7 0 1 3 0 6",
		"digits from 0 to 8":             strings.NewReplacer("9", "0", ".", "-1").Replace(style{cell: ", "}.write(classic)),
		"digits before their cells":      strings.Repeat("5r1c1 ", 20),
		"a listed blank lost":            strings.Replace(listAll(six), "r1c2=. ", "", 1),
		"a listed digit lost":            strings.Replace(listAll(strings.Repeat("123456", 6)), "r1c2=2 ", "", 1),
		"a header for a short row":       "1 2 3 4 > 3 . . > . 1 3 2 > . 4 . 3 > 1 . . .",
		"a header for a short last":      "1 2 3 4 > 1 2 4 3 > 4 3 1 2 > 2 4 3 1 > 3 1 4",
		"a header for a labelled row":    "  1 2 3 4\nr1 4 1 2 3\nr2 2 3 4 1\nr3 3 4 1 1\nED=7.1/1.2/1.2",
		"row 1 like a header":            "r1,0,1,2,3\nr2,3,0,1,4\nr3,2,0,0,1\nr4,2,0,0,1\nr5,1,3,4,2",
		"a blank like a question":        "| 3 2 1 4 |\n| 1 4 3 2 |\n| 2 2 1 4 ? |\n| 4 3 2 ? |",
		"an empty row like a spacer":     ",2,2,3\n,2,2,3\n,,,\n2,,,4\n4,3,1,",
		"empty rows like borders":        "1 2 3 4 5 6\n2 - - 3 - -\n3 - 1 2 - 5\n1 3 - 5 2 -\n- 2 - - - -\n4 - 2 6 5 -\n- - - - - -\n- - - - - -",
		"a row of unknown signs":         "1,3,4,2\n1,3,4,2\n2,4,3,1\n3,2,1,4\n4,口,口,3",
		"a row of signs like a remark":   "2;2;3;4\n2;2;3;4\n4;3;口;口\n2;4;1;3\n3;1;4;2",
		"a quoted row left whole":        "r1| \"3||3|1\",\nr2| \"3|3|2|1\",\nr3| \"3|4||\",\nr4| \"3|4||\",\nr5| \"2|||\",",
		"an empty row like a spoiler":    "|||2\n|||2\n\n|||\n4||3|1\n\n|3|2|4",
		"a short row like a spoiler":     "1|2|3|4 1| {||1|2}, 2| {|||4}, 3| {2||4|}, 4| {|1|2|}, 5| {|1|2|},",
		"a blank like an edge":           "r1 1|2| | |\nr2  | |4|2|1|\nr3 4| | |3|\nr4 2|3| | |",
		"a last blank like padding":      "1) | 4\t2\t1\t3 |\n2) | 1\t3\t4\t2 |\n3) | 2\t1\t3\t4 |\n4) | 3\t4\t2\t2\t |",
		"an only blank like a question":  "Row 1: 4 1 2 3\nRow 2: 3 2 1 4\nRow 3: 1 1 3 4 ?\nRow 4: 2 4 3 1",
		"a header without an edge":       "1, 2, 3, 4, 5, 6 |  , 6, 1, 3, 4,   | | 3,  ,  ,  ,  , 6 | |  ,  ,  , 5,  , 4 | | 4,  ,  ,  , 2,   | | 1, 4, 2, 4,  , 3 |",
		"labels that make 81 cells":      "1. 2754 1386 2. 1--8 2--7 3. 42-- 8--- 4. 8-7- 4--2 5. 382- ----- 6. 5--6 3--8 7. 668- ---- 8. 73-- 68-5",
		"three labels like cells":        "1 | 2 | 3 | 4 1: 3 | 2 | 4 | 1 2: 4 | 1 | 3 | 2 ===================== 3: 1 | 3 | 2 | 4",
		"gaps like a blank column":       strings.Repeat("\"1845 6327\",\n\"2736 5418\",\n\"3158 7642\",\n", 3),
		"commas like an empty column":    flatten(style{blank: "none", cell: ",", open: `r# "`, close: `",`}.write(eight)) + ` r9 "2,5,1,7,,4,8,",`,
		"labels like a tenth column":     style{cell: "|", open: "#|"}.write(classic) + "\n10|.|.|.|.|8|.|.|7|9",
		"row ends like padding":          "3, ,2,  4,2, ,   4,2, ,  2, ,4,1   , ,3, ",
		"labels before a blank column":   "1   | 2 |   | 3\n2   | 1 |   |  \n3   |   | 3 |  \n4   | 3 |   |  ",
		"a blank column like bullets":    ".1234\n.2341\n.3412\n.4123\n.....",
		"prices among scores":            "2100\n4.03\n1000\ngus 2 4 0 2\n3400\nBob 1 0 3 4",
		"cells that count like labels":   "1  4  2  3 3  2  4  1 2  1  3  4 2  1  3  4 4  3  1  2",
		"labels that stand out":          style{blank: " ", cell: "|", open: "#| "}.write(eight) + "\n9| 4|7|6|1|3|8|2| ",
		"an only blank like an emoji":    "r1 \"2 1  3 4\",\nr2 \"3 4  2 1\",\nr3 \"4 2  1 1 х\",\nr4 \"1 3  4 2\",",
		"cells like boxes":               "\"  | 1 |   |  \",\n\"  |   | 4 |  \",\n=========\n\"  | 3 | 1 |  \",\n\"  |   | 2 |  \",\n\"  |   | 2 |  \",",
		"a row like a comment sign":      "4;;1;|\n4;;1;|\n;;;|\n;4;3;2|\n;;4;|",
		"a row like pencil marks":        "{4123},\n{2341},\n{2341},\n{1234},\n{3412},",
		"blanks at the ends of rows":     "1 |4 | 1 | 2 | 3| 2 |2 | 3 | 4 | 1| 3 |1 |  | 3 | 4| 4 |3 |  |  |  | |",
		"blanks after the last cell":     "1|2|3|4 1|4|3|2 3|2|1|4 2|1|4|  4| | | | ",
		"a short row on one line":        "1|2|3|4 Row 1: |1|3|2 Row 2: ||1| Row 3: ||2|1 Row 4: 3||3|4 Row 5: 3||3|4",
		"an empty row between words":     "Row 1: 4,,2,3 Row 2: ,,,  Row 3: ,2,,4 Row 4: ,2,,4  Row 5: ,,1,",
		"an only blank like a full stop": "───── | 13 24 | | 24 13 | ───── | 41 32 | | 32 24_ | ─────",
		"labels like rows":               `1:| "|4|", 2:| "||4|1", ========= 3:| "|3|1|2", 4:| "||3|",`,
		"a first row like a spoiler":     "1: ||1||\n2: ||2||1\n3: |2||4|\n4: ||||1\n5: ||||1",
		"labels before empty fields":     "1  |  | 4 | 3\n2  | 4 | 2 | 2\n3  | 3 |  | \n4  |  |  | 2",
		"a label and a ten like a row":   style{blank: " ", cell: ";", open: "#: ", numbers: true}.write(ten) + "\n11: 10; ; ;9; ; ; ; ; ; ",
		"an empty row like one border":   flatten(style{blank: "-", cell: "|", close: "|", band: "\n"}.write(twelve[:108]+strings.Repeat(".", 12)+twelve[120:]) + "\n1|-|-|-|-|-|-|-|-|-|-|-|"),
		"a last row like a footer":       style{blank: "x", cell: ","}.write(six) + "\nx,1,2,3,4,5",
		"blanks like a remark":           "123456789 1x5 x3x 9x8| " + flatten(style{blank: "x", box: " ", close: "|"}.write(classic)),
		"empty fields like spacers":      ",,,,,,,\n,6,2,,2,,,\n,,6,,,2,1,\n2,,,,,,4,\n,1,,,5,,,\n,4,,,,,,\n,2,,,1,,6,",
		"cells like small labels":        "0, 0, 10, 4, 1, 0, 11, 0, 2, 14, 12, 3, 0, 7, 0, 0\n" + style{blank: "0", cell: ", ", numbers: true}.write(large),
		"an empty column like an edge":   style{blank: " ", cell: " | ", close: " |  "}.write(eight),
		"labels like floats":             "1 2 3 4 5 6 7 8 1. 7 4 2 1  5 3 8 6 2. 5 3 8 6  3 4 2 1 3. 1 8 5 3  6 2 7 4 4. 6 2 7 4  1 8 5 5 3 5. 8 6 3 7  2 1 4 5 6. 2 1 4 5  8 6 3 7 7. 4 5 1 8  3 7 6 2 8. 3 7 6 2  4 5 1 8",
		"labels that make 100 cells":     "1 ---------- 2 3----51-2 3 -34-289--A 4 ----765--- 5 2-9---7185 6 7------36- 7 A2--51-9-- 8 -78-93A--- 9 6-1-4---5- 10 ---2A-----",
		"labels close to their cells":    style{blank: " ", cell: " | ", open: "# |"}.write(eight) + "\n9 |  |   |   | 6 | 3 |   |   |  ",
		"an empty row like a band's end": flatten(style{blank: "-"}.write(ten[:50]+strings.Repeat(".", 10)+ten[60:])) + " 4-8-7-----",
		"a cell like the last label":     "1 2 3 4 5 6 7 8 1 1 3 6 7 4 8 2 5 2 2 4 5 8 3 7 1 6 3 3 6 7 2 5 1 4 8 4 4 5 8 1 6 2 3 7 5 5 8 1 3 7 4 6 2 6 6 7 2 4 8 3 5 1 7 7 2 4 5 5 1 6 8 3 8 8 7 3 6 2 5 7 4",
		"a cell like the next label":     "1 2 3 4 5 6 7 8 1 3 8 7 4 2 1 6 5 2 6 5 1 2 4 7 3 8 3 5 2 3 1 7 6 8 4 4 8 4 6 7 1 3 5 5 2 5 7 6 2 5 8 4 1 3 6 1 3 4 8 5 2 7 6 7 4 7 5 6 3 8 2 1 8 2 1 8 3 6 5 4 7",
		"an empty last row like a rule":  flatten(style{blank: "-", cell: "|", open: "|"}.write(twelve)) + " " + strings.Repeat("|-", 12),
		"marks between rows on a line":   "Row 1: {4321}, Row 2: {1234},  Row 3: {3142}, Row 4: {3142},  Row 5: {2413},",
		"two empty rows like a board":    "| 2 x 5 x | 4 x x 3 | | x x 7 4 | x x x x |  | x x x x | x x x x | | x x x x | x x x x |  | x x x 5 | x x 3 1 | | x x x x | x 4 x x |  | x 7 x x | x x x x |",
	} {
		if matches := parser.Find(text); slices.ContainsFunc(matches, func(m parser.Match) bool { return m.Err == nil }) {
			t.Errorf("%s: got %q", name, summary(matches))
		}
	}
}

func TestBoardsThatLookLikeOneOther(t *testing.T) {
	threeToALine := style{row: " ", band: "\n", open: `"`, close: `",`}
	wantBoards(t, threeToALine.write(classic)+"\n"+threeToALine.write(solved), classic, solved)

	// Two damaged lines do not make the rest rows of a 16x16 board.
	text := strings.Repeat(four+"\n", 6) + strings.Repeat("9"+four[1:]+"\n", 2)
	if got := summary(parser.Find(text)); len(got) < 6 || got[5] != four {
		t.Errorf("got %q", got)
	}
}

func TestRuledMatrixIsNoSudoku(t *testing.T) {
	text := style{cell: " | ", open: "| ", close: " |", row: "\n+---+---+\n"}.write(strings.Repeat("12..34..", 8))
	if got := summary(parser.Find(text, parser.Unasked())); got != nil {
		t.Errorf("got %q", got)
	}
}

// listAll writes every cell of a board by its coordinates.
func listAll(board string) (text string) {
	size := sizeOf(board)
	for i, symbol := range board {
		text += fmt.Sprintf("r%dc%d=%c ", i/size+1, i%size+1, symbol)
	}
	return text
}
