package parser_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/validator"
)

// listCells writes each filled cell in a format, which is given its row, column and digit.
func listCells(board, format string, first int, between string) string {
	var items []string
	size := sizeOf(board)
	for i, symbol := range []byte(board) {
		if symbol != '.' {
			items = append(items, fmt.Sprintf(format, first+i/size, first+i%size, style{numbers: true}.text(symbol)))
		}
	}
	return strings.Join(items, between)
}

func TestCoordinates(t *testing.T) {
	for _, board := range []string{classic, solved, twelve, large} {
		for _, text := range []string{
			listCells(board, "r%dc%d=%s", 1, ", "),
			"My givens:\n" + listCells(board, "R%dC%d = %s", 1, "\n") + "\nany good?",
			listCells(board, "- r%dc%d: %s", 1, "\n"),
			listCells(board, "r%dc%d %s", 1, "; "),
			strings.Replace(listCells(board, "r%dc%d=%s", 1, " "), " r5", " and also r5", 1) + ".",
			listCells(board, "board[%d][%d] = %s;", 0, "\n"),
			"{" + listCells(board, `"%d,%d": %s`, 1, ", ") + "}",
			"{" + listCells(board, "(%d, %d): %s", 0, ", ") + "}",
			"[" + listCells(board, `{"row":%d,"col":%d,"value":%s}`, 0, ",") + "]",
			listCells(board, "{ y: %d, x: %d, digit: %s }", 1, ",\n"),
		} {
			wantBoards(t, text, board)
			wantBoards(t, packed.write(repeated)+"\n"+text+"\n"+spaced.write(repeated), repeated, board, repeated)
		}
	}
	byLetter := strings.NewReplacer(strings.Fields("@1 A @2 B @3 C @4 D @5 E @6 F @7 G @8 H @9 J")...)
	wantBoards(t, byLetter.Replace(listCells(classic, "@%d%d=%s", 1, " ")), classic)
	wantBoards(t, "{\n"+byLetter.Replace(listCells(classic, `"@%d%d": "%s"`, 1, ", "))+"}", classic)
	wantBoards(t, "I have r1c1=5, r1c2=3, r2c1=6 and r4c5=6 so far")
	wantBoards(t, listCells(classic, "Naked single: r%dc%d=%s", 1, "\n"))
}

func pzprFile(givens, all string) string {
	entries := []byte(all)
	for i := range entries {
		if givens[i] != '.' {
			entries[i] = '.'
		}
	}
	s := style{cell: " ", close: " ", numbers: true}
	return fmt.Sprintf("pzprv3\nsudoku\n%d\n%s\n%s\n", sizeOf(all), s.write(givens), s.write(string(entries)))
}

func TestFormatsThatMarkGivens(t *testing.T) {
	const progress = "534.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	file := pzprFile(classic, progress)
	objects := style{blank: `{"value":0,"isGiven":false}`, digit: `{"value":#,"isGiven":true}`, cell: ",", row: ","}.write(progress)
	for name, text := range map[string]string{
		"pzprv3":              file,
		"pzprv3 with slashes": strings.ReplaceAll(file, "\n", "/"),
		"pzprv3, flattened":   flatten(file),
		"pzprv3 with more":    "```\n" + strings.Replace(file, "4 . . . . . . \n", "4 .[1,2,,] . . . . . \n", 1) + "history:{}\n```",
		"doku":                strings.Replace(style{digit: "#!", cell: "|"}.write(progress), "4!", "4", 1),
		"objects":             strings.Replace(objects, `4,"isGiven":true`, `4,"isGiven":false`, 1),
	} {
		board, err := parser.Parse(text, parser.Unasked())
		if puzzle, _ := board.Puzzle(); err != nil || board.String() != progress || puzzle.String() != classic {
			t.Errorf("%s: got %v with the givens %v, %v", name, board, puzzle, err)
		}
	}
	wantBoards(t, pzprFile(six, six)+pzprFile(large, large), six, large)
}

func TestSavedGameSections(t *testing.T) {
	colours := "[Colours]\n" + packed.write("12"+strings.Repeat(".", 79)) + "\n"
	marks := "[PencilMarks]\n" + style{blank: "none", digit: "#9", cell: ","}.write(gappy) + "\n"
	wantBoards(t, "[Puzzle]\n"+packed.write(classic)+"\n"+colours+"[State]\n"+packed.write(solved)+"\n"+marks+repeated, classic, solved, repeated)
}

// translate replaces the digits 1 to G of a board.
func translate(board, symbols string) string {
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune("123456789ABCDEFG", r); i >= 0 {
			return []rune(symbols)[i]
		}
		return r
	}, board)
}

func TestOtherDigits(t *testing.T) {
	full := string(randomSolution(rand.New(rand.NewPCG(1, 1)), 16, false))
	wrong := "1" + full[1:255] + "1"
	inHex := func(s style, board string) string { return translate(s.write(board), "0123456789ABCDEF") }
	for _, s := range []style{packed, spaced, {box: " "}, anySize["one line"], anySize["bars"], anySize["TSV"], anySize["JSON, row strings"]} {
		for _, board := range []string{large, full} {
			wantBoards(t, translate(s.write(board), "abcdefghijklmnop"), board)
			wantBoards(t, translate(s.write(board), "ABCDEFGHIJKLMNOP"), board)
		}
		wantBoards(t, inHex(s, full), full)
		wantBoards(t, inHex(s, wrong), wrong)
		wantBoards(t, translate(s.write(classic), "一二三四五六七八九"), classic)
	}
	from0 := strings.NewReplacer("A", "10", "B", "11", "C", "12", "D", "13", "E", "14", "F", "15")
	wantBoards(t, from0.Replace(inHex(spaced, full)), full)
	wantBoards(t, from0.Replace(inHex(spaced, large)), large)
	wantBoards(t, inHex(spaced, ten), ten)
	wantBoards(t, "これは"+classic+"ですか", classic)
}

func TestSplitStrings(t *testing.T) {
	for _, at := range []int{20, 36, 50, 64, 75} {
		split := func(board string) string { return `"` + board[:at] + `" +` + "\n" + `    "` + board[at:] + `"` }
		wantBoards(t, "s = "+split(classic)+";", classic)
		wantBoards(t, "[\n"+split(classic)+",\n"+split(solved)+"\n]", classic, solved)
		wantBoards(t, flatten("["+split(classic)+", "+split(solved)+"]"), classic, solved)
	}
	wantBoards(t, `"`+wrap(strings.Split(large, ""), 64, "", `" +`+"\n"+`"`)+`"`, large)
}

func TestListsSideBySide(t *testing.T) {
	s := style{blank: "0", cell: ",", open: "[", close: "],"}
	for _, between := range []string{" | ", "  |  ", "     ", "\t", " ", "  ->  "} {
		wantBoards(t, beside(between, s.write(classic), s.write(solved)), classic, solved)
		wantBoards(t, beside(between, s.write(classic), s.write(solved), s.write(repeated)), classic, solved, repeated)
		wantBoards(t, beside(between, s.write(six), s.write(six)), six, six)
	}
}

func TestTurnedBoxes(t *testing.T) {
	for _, board := range []string{six, eight, ten, twelve} {
		size := sizeOf(board)
		width, height := boxOf(size)
		for name, draw := range map[string]struct{ box, band string }{
			"bars": {"| ", ""}, "borders": {"", "====\n"}, "both": {"| ", "--+--\n"}, "gaps": {"  ", "\n"},
		} {
			var text strings.Builder
			for i, symbol := range []byte(board) {
				if i > 0 && i%(size*height) == 0 {
					text.WriteString(draw.band)
				}
				text.WriteString(string(symbol) + " ")
				if (i+1)%size == 0 {
					text.WriteString("\n")
				} else if (i+1)%width == 0 {
					text.WriteString(draw.box)
				}
			}
			got, err := parser.Parse(text.String())
			if err != nil || got.String() != board || got.Rules().Region(validator.Cell{Row: height - 1, Col: width - 1}) != 0 {
				t.Errorf("%s: got %v, %v, for\n%s", name, got, err, &text)
			}
		}
	}
}

// latinSquare returns rows of numbers with every third left blank.
func latinSquare(size int, cell func(n int) string) (rows [][]string) {
	for r := range size {
		var row []string
		for c := range size {
			if row = append(row, cell(1+(r+2*size-c+1)%size)); (r*r+c)%3 == 0 {
				row[c] = "."
			}
		}
		rows = append(rows, row)
	}
	return rows
}

func joinRows(rows [][]string, cell, row string) string {
	return wrap(slices.Concat(rows...), len(rows[0]), cell, row)
}

func TestSizesThatNeedRegions(t *testing.T) {
	for _, size := range []int{5, 7, 11, 13, 14, 15} {
		rows := latinSquare(size, func(n int) string { return string(validator.Symbol(n)) })
		regions := "\nregions:"
		for r := range size {
			regions += "\n" + strings.Repeat(string(rune('a'+r)), size)
		}
		text, board := joinRows(rows, " ", "\n"), joinRows(rows, "", "")
		wantBoards(t, text+regions, board)
		wantBoards(t, flatten(text+regions), board)
		wantError(t, text, parser.BadSize, fmt.Sprintf("%dx%[1]d", size))
	}
}

// wantError checks that a text gives just one near miss when asked, and nothing unasked.
func wantError(t *testing.T, text string, code parser.Code, mention string) {
	t.Helper()
	matches := parser.Find(text)
	if len(matches) != 1 || matches[0].Err == nil || matches[0].Err.Code != code || !strings.Contains(matches[0].Err.Message, mention) {
		t.Errorf("got %q, want %s with %q, for\n%s", summary(matches), code, mention, text)
	}
	if got := summary(parser.Find(text, parser.Unasked())); got != nil {
		t.Errorf("unasked, got %q for\n%s", got, text)
	}
}

func TestOversizeIsNamed(t *testing.T) {
	numbers := func(n int) string { return fmt.Sprint(n) }
	symbols := func(n int) string { return "123456789ABCDEFGHIJKLMNOP"[n-1 : n] }
	letters := func(n int) string { return string(rune('A' + n - 1)) }
	for _, cell := range []func(int) string{numbers, symbols, letters} {
		rows := latinSquare(25, cell)
		boxed := wrap(strings.Split(wrap(slices.Concat(rows...), 5, " ", "\n"), "\n"), 5, " | ", "\n")
		for _, text := range []string{
			joinRows(rows, " ", "\n"), joinRows(rows, " ", " "), strings.ReplaceAll(joinRows(rows, ",", "\n"), ".", ""),
			"[[" + strings.ReplaceAll(joinRows(rows, ", ", "], ["), ".", "0") + "]]", wrap(strings.Split(boxed, "\n"), 5, "\n", "\n---+---+---\n"),
		} {
			wantError(t, text, parser.BadSize, "25x25")
		}
	}
	wantError(t, joinRows(latinSquare(25, symbols), "", "\n"), parser.BadSize, "25x25")
	wantError(t, joinRows(latinSquare(25, symbols), "", ""), parser.BadSize, "25x25")
	wantError(t, joinRows(latinSquare(36, numbers), " ", "\n"), parser.BadSize, "36x36")
	wantError(t, joinRows(latinSquare(20, numbers), " ", "\n"), parser.BadSize, "20x20")
}

func TestLettersAreNamed(t *testing.T) {
	for _, s := range []style{packed, spaced, boxed, anySize["one line"], anySize["CSV"], anySize["packed bars"]} {
		for _, letters := range []string{"ABCDEFGHI", "WORDPLAYS"} {
			wantError(t, translate(s.write(classic), letters), parser.BadCell, "letters")
			if s != anySize["one line"] { // which is then a word like any other
				wantError(t, translate(s.write(solved), letters), parser.BadCell, "letters")
			}
		}
		wantError(t, translate(s.write(classic), "abcdefghi"), parser.BadCell, "letters")
	}
}

func TestLargeBoardsWithSpacesForBlanks(t *testing.T) {
	for _, board := range []string{ten, twelve, large} {
		for _, format := range []string{"%2s", "%02s"} {
			s := style{cell: " ", box: " | ", open: "| ", close: " |", band: "\n+---+---+\n", numbers: true}
			rows := s.cells(board)
			for _, row := range rows {
				for i, cell := range row {
					if row[i] = fmt.Sprintf(format, cell); cell == "." {
						row[i] = "  "
					}
				}
			}
			wantBoards(t, s.writeCells(rows, sizeOf(board)), board)
		}
	}
}

func TestLargeBoardsWrapped(t *testing.T) {
	wantBoards(t, wrap(strings.Split(large, ""), 64, "", "\n"), large)
	wantBoards(t, style{blank: "0", numbers: true, cell: ", ", open: "[\n", close: "\n]", row: ",\n"}.write(large), large)
	wantBoards(t, "["+wrap(slices.Concat(style{blank: "0", numbers: true}.cells(twelve)...), 25, " ", "\n")+"]", twelve)
	twoByTwo := beside("     ", spaced.write(four), spaced.write(four))
	wantBoards(t, twoByTwo+"\n\n"+twoByTwo, four, four, four, four)
}
