package parser_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"sudokubot/parser"
)

const (
	classic  = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solved   = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	repeated = "8..1....8.2.....4...7.9.3..1..4...6..5..2..7..3...8..9..4.1.6...9.....5.2....7..1"
	// gappy has empty rows and columns, at its edges too.
	gappy  = "..........12.3.4...5..6.78...........9..1.23...4.5..6...........78.9.12.........."
	four   = "1..4.4..2..3.3.1"
	six    = "1..4.6.5..2.2.1..4..4.3.3..6.2.4..1."
	eight  = "5.2..7.1.8.75..27.6..2.8.5.27.4.8.7..5.3.1.58.2.2.4..6.5.7.62.3."
	ten    = "2.4.6A.3.8.A.7.5.6.43.7.5.6.9..8.9.4.5.7A.9.4.5.6..1.6.7.4.91.5.9.7.4..3.4.6.9.58.6.7.4.5..2.5.9.7.6"
	twelve = "6.BA75....1.85..2......69.21.3...5C8...7C.4.19.3.9...6.7C..448C....BA6.51284.....75CA.9.67.58.4...658.1..B3AB1493A.65..2.C...1....677A.6.C28.19B"
	large  = "4..7...D..E15.6BB62573F4GD9.1.EAA....26....7.G..D9G..C.A2B..73.4....D.....5AB67....AB672.3.....G27....83.G9DA..C..9DA.....7...8." +
		"9A.GC.B..6......E.5.27..8.D....964....DF19..C5.E.D83..A95EB....6......3...GF....7.4.F......9...58.DF9..1B..E64.7..A..B.5.73..D.."
)

func sizeOf(board string) int { return int(math.Sqrt(float64(len(board)))) }

func boxOf(size int) (height, width int) {
	height = map[int]int{4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 3, 16: 4}[size]
	return height, size / height
}

// A style writes boards. In open, close and label, # is the row's number, % that
// number counted from 0, and @ its letter.
type style struct {
	blank        string // "." if empty, and nothing if "none"
	digit        string // with # for the digit; just the digit if empty
	numbers      bool   // 10 to 16, not A to G
	cell, box    string // between cells, and instead between boxes
	open, close  string // around each row
	row, band    string // between rows ("\n" if empty), and instead between bands
	before, last string // around the board
	header       bool   // before ends with the names of the columns
}

// cells returns the text of each cell, row by row.
func (s style) cells(board string) [][]string {
	var rows [][]string
	for symbols := range slices.Chunk([]byte(board), sizeOf(board)) {
		var row []string
		for _, symbol := range symbols {
			row = append(row, s.text(symbol))
		}
		rows = append(rows, row)
	}
	return rows
}

func (s style) text(symbol byte) string {
	text := string(symbol)
	switch {
	case symbol == '.' && s.blank == "none":
		return ""
	case symbol == '.' && s.blank != "":
		return s.blank
	case symbol == '.':
		return text
	case symbol >= 'A' && s.numbers:
		text = strconv.Itoa(int(symbol-'A') + 10)
	}
	if s.digit == "" {
		return text
	}
	return strings.ReplaceAll(s.digit, "#", text)
}

func (s style) write(board string) string { return s.writeCells(s.cells(board), sizeOf(board)) }

func (s style) writeCells(rows [][]string, size int) string {
	height, width := boxOf(size)
	var text strings.Builder
	text.WriteString(s.before)
	for r, row := range rows {
		switch {
		case r == 0:
		case r%height == 0 && s.band != "":
			text.WriteString(s.band)
		case s.row != "":
			text.WriteString(s.row)
		default:
			text.WriteString("\n")
		}
		label := strings.NewReplacer("#", strconv.Itoa(r+1), "%", strconv.Itoa(r), "@", string(rune('A'+r)))
		text.WriteString(label.Replace(s.open))
		for c, cell := range row {
			if c > 0 && c%width == 0 && c < size && s.box != "" {
				text.WriteString(s.box)
			} else if c > 0 {
				text.WriteString(s.cell)
			}
			text.WriteString(cell)
		}
		text.WriteString(label.Replace(s.close))
	}
	return text.String() + s.last
}

var (
	packed = style{}
	spaced = style{cell: " "}
	boxed  = style{cell: " ", box: " | ", open: "| ", close: " |", band: "\n+-------+-------+-------+\n",
		before: "+-------+-------+-------+\n", last: "\n+-------+-------+-------+"}
	nested = style{blank: "0", cell: ",", open: "[", close: "]", row: ",", before: "[", last: "]"}
)

// beside puts texts of equally many lines side by side.
func beside(between string, texts ...string) string {
	lines := strings.Split(texts[0], "\n")
	for _, text := range texts[1:] {
		for i, line := range strings.Split(text, "\n") {
			lines[i] += between + line
		}
	}
	return strings.Join(lines, "\n")
}

// wrap puts so many items on each line.
func wrap(items []string, perLine int, between, lineEnd string) string {
	var lines []string
	for line := range slices.Chunk(items, perLine) {
		lines = append(lines, strings.Join(line, between))
	}
	return strings.Join(lines, lineEnd)
}

func flatten(text string) string { return strings.ReplaceAll(text, "\n", " ") }
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
func zeros(board string) string  { return strings.ReplaceAll(board, ".", "0") }

// editLine changes one line of a text, counted from 1.
func editLine(text string, number int, edit func(string) string) string {
	lines := strings.Split(text, "\n")
	lines[number-1] = edit(lines[number-1])
	return strings.Join(lines, "\n")
}

func withoutLine(text string, number int) string {
	return strings.Join(slices.Delete(strings.Split(text, "\n"), number-1, number), "\n")
}

// wantBoards checks that a text gives just these boards, asked or not, and as a
// message or a file.
func wantBoards(t *testing.T, text string, want ...string) {
	t.Helper()
	for how, matches := range map[string][]parser.Match{
		"Find":         parser.Find(text),
		"Find unasked": parser.Find(text, parser.Unasked()),
		"Scan":         scanAll(t, []byte(text)),
	} {
		if got := summary(matches); !slices.Equal(got, want) {
			t.Fatalf("%s gives %q, want %q, for\n%s", how, got, want, text)
		}
	}
}
