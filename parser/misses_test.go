package parser_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"sudokubot/parser"
)

func dropLast(n int) func(string) string {
	return func(line string) string { return line[:len(line)-n] }
}

func add(text string) func(string) string {
	return func(line string) string { return line + text }
}

func TestNearMisses(t *testing.T) {
	labelled := style{cell: " ", open: "# ", before: "  1 2 3 4 5 6 7 8 9\n"}
	headed := style{cell: " ", before: "1 2 3 4 5 6 7 8 9\n"}
	uneven := editLine(editLine(packed.write(classic), 2, dropLast(1)), 6, add("."))
	for name, test := range map[string]struct {
		text    string
		code    parser.Code
		row     int
		mention string
	}{
		"short row":              {editLine(spaced.write(classic), 4, dropLast(2)), parser.RowLength, 4, "Row 4 has 8 cells; I need 9. Use . for a blank."},
		"short first row":        {editLine(spaced.write(classic), 1, dropLast(4)), parser.RowLength, 1, "7 cells"},
		"half a last row":        {editLine(spaced.write(classic), 9, dropLast(8)), parser.RowLength, 9, "5 cells"},
		"short and long":         {uneven, parser.RowLength, 2, "8 cells"},
		"short and long, flat":   {flatten(uneven), parser.RowLength, 2, "8 cells"},
		"short and long, list":   {"[" + strings.ReplaceAll(zeros(uneven), "\n", "],[") + "]", parser.RowLength, 2, "8 cells"},
		"short and long, dots":   {strings.ReplaceAll(zeros(uneven), "\n", "."), parser.RowLength, 2, "8 cells"},
		"short, with a label":    {editLine(labelled.write(classic), 6, dropLast(2)), parser.RowLength, 5, "8 cells"},
		"short, labels, flat":    {flatten(editLine(labelled.write(classic), 6, dropLast(2))), parser.RowLength, 5, "8 cells"},
		"short, with a remark":   {editLine(editLine(spaced.write(classic), 4, dropLast(2)), 4, add(" missing")), parser.RowLength, 4, "8 cells"},
		"short, with a dash":     {editLine(editLine(spaced.write(classic), 4, dropLast(2)), 4, add(" - hmm")), parser.BadCell, 4, `"-"`},
		"short, with a bullet":   {editLine(anySize["bullets"].write(classic), 4, dropLast(2)), parser.RowLength, 4, "8 cells"},
		"short, a comma left":    {strings.Replace(nested.write(classic), "0,6,0]", "0,6,]", 1), parser.RowLength, 3, "8 cells"},
		"short, no border":       {editLine(anySize["bars"].write(solved), 2, dropLast(2)), parser.RowLength, 2, "8 cells"},
		"short CSV row":          {editLine(anySize["CSV"].write(classic), 2, dropLast(1)), parser.RowLength, 2, "8 cells"},
		"extra empty field":      {strings.Replace(anySize["CSV"].write(solved), "6,7,2", "6,,7,2", 1), parser.RowLength, 2, "10 cells"},
		"word in a field":        {editLine(anySize["CSV"].write(classic), 2, add("oops")), parser.BadCell, 2, "column 9"},
		"word in a row":          {strings.Replace(headed.write(classic), "1 9 5", "1 nine 5", 1), parser.RowLength, 2, "Row 2"},
		"letter under a header":  {strings.Replace(headed.write(classic), "7 9", "7 g", 1), parser.BadCell, 9, `"g"`},
		"letter in a line":       {strings.Replace(classic, "195", "l95", 1), parser.BadCell, 2, `"l"`},
		"ten in a list":          {strings.Replace(nested.write(classic), "1,9,5", "1,10,5", 1), parser.BadCell, 2, "column 5"},
		"cell in the next box":   {strings.Replace(boxed.write(classic), ". | 1 9", ". 1 | 9", 1), parser.RowLength, 2, "line up"},
		"space blank missing":    {strings.Replace(nineByNine["space blanks"].write(classic), "| 6     |", "| 6   |", 1), parser.RowLength, 2, "line up"},
		"eight rows":             {withoutLine(spaced.write(classic), 5), parser.RowCount, 0, "8 rows"},
		"eight labelled rows":    {withoutLine(labelled.write(classic), 5), parser.RowCount, 0, "8 rows"},
		"eight rows after 1)":    {withoutLine(style{cell: " ", open: "#) ", before: "   1 2 3 4 5 6 7 8 9\n"}.write(classic), 5), parser.RowCount, 0, "8 rows"},
		"eight rows, a rating":   {withoutLine(packed.write(classic), 5) + "\n6.6/1.2/1.2", parser.RowCount, 0, "8 rows"},
		"eight rows, a header":   {"  1 2 3   4 5 6   7 8 9\n" + withoutLine(boxed.write(classic), 3), parser.RowCount, 0, "8 rows"},
		"ten rows":               {spaced.write(classic) + "\n. . . . . . . . .", parser.RowCount, 0, "10 rows"},
		"ten rows in a call":     {"array([" + strings.ReplaceAll(nested.write(classic), "],[4", "],\n[0,1,0,0,0,0,0,0,0],\n[4"), parser.RowCount, 0, "10 rows"},
		"a title among the rows": {editLine(anySize["CSV"].write(classic), 1, add("\nReport,,,,,,,,\n,,,,,,,,")), parser.RowCount, 0, "10 rows"},
		"uneven bands":           {editLine(withoutLine(boxed.write(classic), 3), 6, add("\n| . . . | . 1 . | . . . |")), parser.RowCount, 2, "after row 2"},
		"stack of 17 rows":       {withoutLine(packed.write(classic), 5) + "\n" + packed.write(repeated), parser.RowCount, 0, "17 rows"},
		"80 and a full stop":     {zeros(classic)[1:] + ".", parser.CellCount, 0, "80"},
		"80 and a question":      {classic[1:] + "?", parser.CellCount, 0, "80"},
		"80 and a rating":        {classic[1:] + " 5", parser.CellCount, 0, "80"},
		"80 in a list":           {"[" + strings.Join(strings.Split(zeros(classic)[1:], ""), ", ") + "]", parser.CellCount, 0, "80"},
		"a ten for two cells":    {strings.Replace(nested.write(classic), "1,9,5,0", "10,9,5", 1), parser.RowLength, 2, "8 cells"},
		"a ten is quoted":        {strings.Replace(nested.write(classic), "1,9,5", "1,10,5", 1), parser.BadCell, 2, "has 10 in"},
		"a fraction in a field":  {strings.Replace(anySize["CSV"].write(classic), "1,9,5", "1,2/9,5", 1), parser.BadCell, 2, "column 5"},
		"a lost label":           {strings.Replace(anySize["row numbers"].write(solved), "\n4 8", "\n8", 1), parser.RowLength, 4, "label"},
		"a scrap between rows":   {editLine(packed.write(classic), 4, add("\n8.3")), parser.RowCount, 0, "after row 4"},
		"cells between rows":     {strings.Replace(style{row: " / "}.write(classic), " / 4", " / 71 / 4", 1), parser.RowLength, 4, "row 4"},
		"flat boxes, cell lost":  {flatten(anySize["bars"].write(gappy))[2:], parser.RowLength, 1, "Row 1"},
		"an object lost":         {strings.Replace(anySize["objects"].write(classic), `{"val":3},`, "", 1), parser.CellCount, 0, "80"},
		"an object's row short":  {strings.Replace(anySize["objects in rows"].write(classic), "{ value: 1, notes: [] }, ", "", 1), parser.RowLength, 2, "8 cells"},
		"a cell listed twice":    {listCells(classic, "r%dc%d=%s", 1, " ") + " r1c1=4", parser.BadCell, 1, "r1c1"},
		"a cell off the board":   {listCells(classic, "r%dc%d=%s", 1, " ") + " r12c1=4", parser.BadCell, 0, "r12c1"},
		"a listed ten":           {listCells(classic, "r%dc%d=%s", 1, " ") + " r1c3=10", parser.BadCell, 1, "10"},
		"pzprv3, cell lost":      {strings.Replace(pzprFile(classic, solved), "5 3 ", "5 ", 1), parser.CellCount, 0, "pzprv3"},
		"a list between rows":    {strings.Replace(nested.write(classic), "],[4", "],[7,1],[4", 1), parser.RowLength, 4, "row 4"},
		"a header, last row bad": {headed.write(classic)[:9*18] + "....8..7", parser.RowCount, 0, "8 rows"},
		"a word in an object":    {strings.Replace(anySize["objects"].write(classic), `{"val":6}`, `{"val":"six"}`, 1), parser.BadCell, 2, "column 1"},
		"7 on a 6x6":             {strings.Replace(anySize["bars"].write(six), "5", "7", 1), parser.BadCell, 2, "1 to 6"},
		"short 16x16 row":        {editLine(spaced.write(large), 12, dropLast(2)), parser.RowLength, 12, "15 cells; I need 16"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, opts := range [][]parser.Option{nil, {parser.Unasked()}} {
				matches := parser.Find(test.text, opts...)
				if len(matches) != 1 || matches[0].Err == nil {
					t.Fatalf("got %q, want one near miss, for\n%s", summary(matches), test.text)
				}
				if err := matches[0].Err; err.Code != test.code || err.Row != test.row || !strings.Contains(err.Message, test.mention) {
					t.Fatalf("got %+v, want %s in row %d with %q", *err, test.code, test.row, test.mention)
				}
			}
		})
	}
}

// Whatever is wrong with one board of several, it is not passed over.
func TestBadBoardAmongGood(t *testing.T) {
	for name, bad := range map[string]string{
		"80 cells":         classic[1:],
		"half a line":      classic[:45],
		"a long line":      classic + classic[:30],
		"a short answer":   solved[:70],
		"letters":          strings.Replace(classic, "195", "abc", 1),
		"eight rows":       withoutLine(packed.write(classic), 2),
		"six rows":         packed.write(classic)[:59],
		"a 6x6, two slips": editLine(editLine(spaced.write(six), 2, dropLast(2)), 4, dropLast(2)),
		"a short answer2":  editLine(spaced.write(solved), 3, dropLast(2)),
		"an id":            "https://sudokupad.app/q7x2m9kd4t",
	} {
		for place := range 3 {
			t.Run(fmt.Sprint(name, "/", place), func(t *testing.T) {
				texts := []string{repeated, repeated, repeated}
				texts[place] = bad
				for _, opts := range [][]parser.Option{nil, {parser.Unasked()}} {
					matches := parser.Find(strings.Join(texts, "\n"), opts...)
					if len(matches) != 3 || matches[place].Err == nil || matches[place].Line != place+1 {
						t.Fatalf("got %q", summary(matches))
					}
				}
			})
		}
	}
}

// noise writes rows of random cells.
func noise(rows, columns int, between string, cell func(*rand.Rand) string) string {
	rng := rand.New(rand.NewPCG(uint64(rows), uint64(columns)))
	cells := make([]string, rows*columns)
	for i := range cells {
		cells[i] = cell(rng)
	}
	return wrap(cells, columns, between, "\n")
}

func oneOf(choices string) func(*rand.Rand) string {
	all := strings.Fields(choices)
	return func(rng *rand.Rand) string { return all[rng.IntN(len(all))] }
}

func number(format string, below int) func(*rand.Rand) string {
	return func(rng *rand.Rand) string { return fmt.Sprintf(format, rng.IntN(below)) }
}

// notSudoku holds texts that get nothing even from somebody who asked.
var notSudoku = map[string]string{
	"end of a dump":    "00000040  00 00 00 00 00 00 00 00  00 00 00 00 00 32",
	"a table of flags": "1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,",
	"a padded number":  `{"0000000000000001", 1},`,
	"a hex key":        noise(1, 256, "", number("%x", 16)),
	"round numbers":    "2000\n3400\n4300\n1200",
	"years":            "2021\n2022\n2023\n2024",
	"card number":      "4111 1111 1111 1111 exp 12/27",
	"8x8 digits":       noise(8, 8, " ", number("%d", 10)),
	"12x12 digits":     noise(12, 12, " ", number("%d", 10)),
	"5x5 digits":       noise(5, 5, " ", number("%d", 10)),
	"9x9 numbers":      noise(9, 9, " ", number("%3d", 1000)),
	"9x9 percentages":  noise(9, 9, ",", number("%d", 100)),
	"9x9 fractions":    noise(9, 9, " ", number("0.%02d", 100)),
	"3 columns":        "| a | b | c |\n|---|---|---|\n| " + strings.ReplaceAll(noise(9, 3, " | ", number("%d", 10)), "\n", " |\n| ") + " |",
	"hex bytes":        noise(16, 16, " ", number("%02x", 256)),
	"hashes":           noise(9, 64, "", number("%x", 16)),
	"addresses":        noise(9, 4, ".", number("%d", 256)),
	"dates":            noise(9, 1, "", number("2024-03-%02d", 29)),
	"times":            noise(9, 3, ":", number("%02d", 60)),
	"100 digits":       "3." + noise(1, 100, "", number("%d", 10)),
	"word search":      noise(9, 9, " ", oneOf("A E T R S L N O K M")),
	"go board":         noise(9, 9, " ", oneOf(". . . X O")),
	"maze":             noise(9, 16, "", oneOf("# . .")),
	"hex literals":     "key := []byte{0x01, 0x02, 0x03, 0x04}",
	"tic-tac-toe":      " X | O | X\n---+---+---\n   | X | O\n---+---+---\n O |   | X",
	"2048":             "2 4 8 16\n. 2 32 64\n. . 4 128\n. . 2 256",
	"15 puzzle":        " 1  2  3  4\n 5  6  7  8\n 9 10 11 12\n13 15 14  .",
	"guitar tab":       "e|-----0-----0---3-2-0---|\nB|---1---1-----1---------|\nG|-2-------2-------0-----|\nD|-----------------------|\nA|-0---------3-----------|\nE|-----------------3-----|",
	"morse":            "... --- ... / .- -... -.-. / -.. . ..-. / --. .... .. / .--- -.- .-.. / -- -. ---",
	"divider":          "notes\n" + strings.Repeat("-", 81) + "\nmore\n" + strings.Repeat("=", 81),
	"one row":          "row 4 is 8 . . . 6 . . . 3, right?",
	"two rows":         "53..7....\n6..195...",
	"counting":         "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20",
	"leaderboard":      "1. ann 12:03\n2. bob 12:45\n3. cy 13:10\n4. di 14:22\n5. ed 15:01\n6. flo 15:40\n7. gus 16:09\n8. hal 17:55\n9. ivy 18:30",
	"coordinates":      noise(1, 27, ", ", func(rng *rand.Rand) string { return fmt.Sprintf("(%d,%d,%d)", rng.IntN(9), rng.IntN(9), 1+rng.IntN(9)) }),
	"FEN":              "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1",
	"long decimals":    noise(9, 2, " ", number("0.%015d", 1e15)),
	"25x25 numbers":    noise(25, 25, " ", number("%d", 25)),
	"imports":          strings.Repeat("import { a } from '../../a';\n", 4),
	"deep imports":     strings.Repeat("#include \"../../../b.h\"\n", 6),
	"masks":            strings.Repeat(strings.Repeat("511,", 27)+"\n", 3),
	"chess":            "r n b q k b n r\np p p p . p p p\n. . . . . . . .\n. . . . p . . .\n. . . . P . . .\n. . . . . . . .\nP P P P . P P P\nR N B Q K B N R",
	"chess ending":     "....k...\n........\n..n.....\n....p...\n....P...\n........\n...Q....\nR...K...",
	"records":          "[" + strings.Repeat(`{"name":"width","value":1280},`, 20) + "]",
	"rules in prose":   "rules: be kind, no spoilers\nregions: europe, asia 123456789 123456789 123456789",
}

func TestNotSudoku(t *testing.T) {
	for name, text := range notSudoku {
		t.Run(name, func(t *testing.T) { wantBoards(t, text) })
	}
}

func TestOnlyWhenAsked(t *testing.T) {
	for name, text := range map[string]string{
		"prices":              noise(9, 2, ".", number("%04d", 10000)),
		"contents":            "1. Intro ........................................ 3\n2. Rules ........................................ 12",
		"empty board":         boxed.write(strings.Repeat(".", 81)),
		"empty line":          strings.Repeat("0", 81),
		"empty 4x4":           spaced.write(strings.Repeat(".", 16)),
		"81 equal digits":     boxed.write(strings.Repeat("7", 81)),
		"0/1 matrix":          noise(9, 9, ", ", number("%d", 2)),
		"sparse minesweeper":  "..1.1....\n..1.211..\n..1122.1.\n....1.21.\n.23.1....\n..2......\n.12.3....\n..22.2...\n...1.....",
		"81 random digits":    noise(1, 81, "", number("%d", 10)),
		"nine ids":            noise(9, 9, "", number("%d", 10)),
		"16 short hashes":     noise(16, 16, "", number("%X", 16)),
		"weighted graph":      "040000080408000010080704002007091000000901000004110200000002016810000107002000670",
		"identity matrix":     "[[1,0,0,0],[0,1,0,0],[0,0,1,0],[0,0,0,1]]",
		"8x8 matrix":          noise(8, 8, " ", number("%d", 9)),
		"8x8 minesweeper":     noise(8, 8, " ", oneOf(". . . 1 1 2 3")),
		"eight queens":        spaced.write("1...........1..........1.....1....1...........1..1.........1...."),
		"8x8 Latin square":    joinRows(latinSquare(8, func(n int) string { return fmt.Sprint(n) }), " ", "\n"),
		"16x16 of low digits": noise(16, 16, "", oneOf(". . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . . 1 2 3 4 5 6 7")),
		"dots and zeros":      noise(9, 9, "", oneOf(". . 0 0 0 1 2 3 4 5 6 7 8 9")),
		"dice":                noise(6, 6, " ", oneOf("1 2 3 4 5 6")),
		"4x4 with repeats":    "1 2 3 4\n2 3 4 1\n3 4 1 2\n4 1 2 3",
		"80 random digits":    noise(1, 80, "", number("%d", 10)),
		"half a board":        classic[:45],
		"three rows":          spaced.write(classic)[:53],
		"nine rows of eight":  noise(9, 8, " ", oneOf(". . . . . . . . . . . . 1 2 3 4 5 6 7 8 9")),
	} {
		t.Run(name, func(t *testing.T) {
			if got := summary(parser.Find(text, parser.Unasked())); got != nil {
				t.Errorf("unasked, got %q for\n%s", got, text)
			}
			if got := summary(parser.Find(text)); len(got) != 1 {
				t.Errorf("asked, got %q for\n%s", got, text)
			}
		})
	}
}

func TestSmallBoardsWithRepeats(t *testing.T) {
	const board = "11..2.3..4.....2"
	wantBoards(t, "my Sudoku:\n"+spaced.write(board), board)
	wantBoards(t, spaced.write(board)+"\n\nis this sudoku ok?\nI hope so", board)
	wantBoards(t, anySize["bars"].write(board), board)
	wantBoards(t, style{cell: " ", open: "# ", before: "  1 2 3 4\n"}.write(board), board)
}

func TestSparseBoards(t *testing.T) {
	diagonal := strings.Repeat("1.........", 8) + "1"
	for _, start := range []string{"12", "11", "1........1", diagonal} {
		board := start + strings.Repeat(".", 81-len(start))
		for _, s := range []style{packed, boxed, nested, anySize["one line"], anySize["CSV"], nineByNine["space blanks"]} {
			wantBoards(t, s.write(board), board)
		}
	}
}

func TestCellOfAFrameThatCannotBeRead(t *testing.T) {
	for _, bad := range []string{"#REF!", "#DIV/0!", "#N/A", "#WERT!", "oops"} {
		for _, s := range []style{anySize["CSV"], anySize["TSV"], anySize["Markdown"], boxed} {
			rows := s.cells(classic)
			rows[3][4] = bad
			_, err := parser.Parse(s.writeCells(rows, 9))
			if codeOf(err) != parser.BadCell || !strings.Contains(fmt.Sprint(err), "row 4, column 5") {
				t.Errorf("got %v for\n%s", err, s.writeCells(rows, 9))
			}
		}
	}
}

func TestLinesThatAreLabelledAsNoRows(t *testing.T) {
	for _, label := range []string{"Box #: ", "Block # ", "Column #: ", "col# = ", "B#: ", "c# ", "Spalte #: ", "Group #: "} {
		for _, board := range []string{classic, solved} {
			if _, err := parser.Parse(style{cell: " ", open: label}.write(board)); err == nil || !strings.Contains(err.Error(), "labelled") {
				t.Errorf("%q: got %v", label, err)
			}
		}
	}
	for _, label := range []string{"Row #: ", "Zeile #: ", "line# = ", "a# = ", "grid[%] = ", "INFO solver: "} {
		wantBoards(t, style{cell: " ", open: label}.write(classic), classic)
	}
}

func TestBoardThatASpreadsheetRounded(t *testing.T) {
	zeroed := solved[:15] + strings.Repeat("0", 66)
	grouped := func(digits string) string { return regexp.MustCompile(`...`).ReplaceAllString(digits, ".$0")[1:] }
	for _, number := range []string{"5.34679E+80", "5,34679E+80", "5.346789126721954e+80", zeroed, grouped(zeroed), grouped(solved)} {
		got := summary(parser.Find("puzzle;solution\n"+classic+";"+number+"\n"+repeated, parser.Unasked()))
		if len(got) != 3 || got[0] != classic || !strings.Contains(got[1], "spreadsheet") || got[2] != repeated {
			t.Errorf("%s: got %q", number, got)
		}
	}
	begun := "123456789" + strings.Repeat(".", 72)
	wantBoards(t, zeros(begun), begun)
}
