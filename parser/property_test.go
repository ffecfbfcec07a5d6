package parser_test

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/validator"
)

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// randomSolution returns a shuffled solution. With countsUp, its first row or its
// first column is in order, and so looks like labels.
func randomSolution(rng *rand.Rand, size int, countsUp bool) []byte {
	height, width := boxOf(size)
	rows, columns := shuffledLines(rng, size, height), shuffledLines(rng, size, width)
	patternAt := func(i int) int {
		r, c := rows[i/size], columns[i%size]
		return (r%height*width + r/height + c) % size
	}
	digits := rng.Perm(size)
	if step := pick(rng, 1, size); countsUp {
		for i := range size {
			digits[patternAt(i*step)] = i
		}
	}
	cells := make([]byte, size*size)
	for i := range cells {
		cells[i] = byte(validator.Symbol(1 + digits[patternAt(i)]))
	}
	return cells
}

// randomBoard returns a puzzle with some cells blank, and now and then a few digits
// changed so that they repeat.
func randomBoard(rng *rand.Rand, size int) string {
	cells, blanks := randomSolution(rng, size, false), 0.3+0.4*rng.Float64()
	for i := range cells {
		if rng.Float64() < blanks {
			cells[i] = '.'
		}
	}
	changeDigits(rng, cells, pick(rng, 0, 0, 1, 3))
	if n := strings.Count(string(cells), "."); n < 4 || n > len(cells)-4 || size > 9 && !slices.Contains(cells, byte(validator.Symbol(size))) {
		return randomBoard(rng, size)
	}
	return string(cells)
}

func changeDigits(rng *rand.Rand, cells []byte, n int) {
	for range n {
		cells[rng.IntN(len(cells))] = byte(validator.Symbol(1 + rng.IntN(sizeOf(string(cells)))))
	}
}

// anyBoard returns a board of any size with boxes: a puzzle or a full grid, valid or
// not, and perhaps with a first row or column that counts up.
func anyBoard(rng *rand.Rand) string {
	size := pick(rng, 9, 9, 9, 9, 4, 6, 8, 10, 12, 16)
	if rng.IntN(2) == 0 {
		return randomBoard(rng, size)
	}
	cells := randomSolution(rng, size, rng.IntN(2) == 0)
	if rng.IntN(3) == 0 {
		for i := size; i < len(cells); i++ {
			if i%size > 0 && cells[i] != byte(validator.Symbol(size)) && rng.IntN(2) == 0 {
				cells[i] = '.'
			}
		}
	}
	changeDigits(rng, cells, pick(rng, 0, 0, 1))
	return string(cells)
}

func shuffledLines(rng *rand.Rand, size, perBox int) (lines []int) {
	for _, box := range rng.Perm(size / perBox) {
		for _, line := range rng.Perm(perBox) {
			lines = append(lines, box*perBox+line)
		}
	}
	return lines
}

// randomStyle mixes blanks, separators, borders and labels.
func randomStyle(rng *rand.Rand, size int) style {
	var s style
	switch rng.IntN(5) {
	case 0:
		s = randomCode(rng)
	case 1:
		s = style{blank: pick(rng, "none", "none", "0", "."), cell: pick(rng, ",", ";", "\t", ", ")}
		s.open = pick(rng, "", "", "r#"+s.cell)
	case 2:
		s = style{blank: pick(rng, ".", "0", "_", "x"), row: pick(rng, "\u200b", " ", "/", "|", ",", " | ", ";")}
	default:
		s = randomRows(rng, size)
	}
	s.numbers = s.cell != "" && rng.IntN(2) == 0
	return s
}

// amongProse puts a style in a message, with numbers in the text around it.
func amongProse(rng *rand.Rand, s style) style {
	fence := pick(rng, "", "", "```")
	s.before = pick(rng, "", "Sudoku #1482 - 2024-03-17 (level 4/5)\n", "<@100000000000000042> stuck for 25 min, is r4c7 wrong?\n", "Grid 01\n\n", "try this:\n") +
		strings.ReplaceAll(fence, "```", pick(rng, "```\n", "```text\n")) + s.before
	s.last += strings.ReplaceAll(fence, "```", "\n```") + pick(rng, "", "\n", "\nthanks!", "\n\nmy time: 12:47", "\nED=7.1/1.2/1.2", "\n30 givens, 1 solution")
	return s
}

// A paster writes cells in a random style: in a message, or flattened to one line as a
// slash command does.
type paster struct {
	style
	flat bool
}

func randomPaster(rng *rand.Rand, size int) paster {
	s := randomStyle(rng, size)
	// Once flattened, the spaces of a table could stand between rows or in empty fields,
	// and a 4x4 table is as short as one row.
	if rng.IntN(3) == 0 && (s.blank != "none" || s.cell != ", " && size > 4) {
		return paster{s, true}
	}
	return paster{amongProse(rng, s), false}
}

func (p paster) paste(rows [][]string, size int) string {
	if p.flat {
		return flatten(p.writeCells(rows, size))
	}
	return p.writeCells(rows, size)
}

func randomCode(rng *rand.Rand) style {
	pair, quote := pick(rng, "[]", "{}", "()"), pick(rng, "", "", `"`, "'")
	s := style{digit: quote + "#" + quote, blank: pick(rng, quote+"."+quote, quote+"0"+quote, "null", "None", `""`),
		cell: pick(rng, ",", ", ", " "), open: pair[:1], close: pair[1:], row: pick(rng, ",", ", ", ",\n  ", "\n,", " ")}
	s.before, s.last = pick(rng, "", "board = ", "int g[9][9] = ", "Input: ")+pair[:1], pair[1:]+pick(rng, "", ";")
	return s
}

func randomRows(rng *rand.Rand, size int) style {
	s := style{blank: pick(rng, ".", ".", "0", "_", "-", "*", "x", "?", "·", "⬜"), cell: pick(rng, "", " ", " ", "  ", "\u00a0")}
	bar := pick(rng, "|", "│", "║")
	s.box = pick(rng, s.cell, s.cell+" ", s.cell+bar+s.cell)
	rule := pick(rng, "------+-------+------", "=====================", "──────┼───────┼──────", "+---+---+---+", "---------------------")
	s.band = pick(rng, "\n", "\n\n", "\n"+rule+"\n")
	if rng.IntN(3) == 0 {
		s.open, s.close, s.before, s.last = bar+" ", " "+bar, rule+"\n", "\n"+rule
	}
	label := pick(rng, "", "", "", "# ", "@ ", "r# ", "Row #: ", "#) ", "#: ", "> ")
	if label == "# " && size == 8 {
		label = "#. " // or else it is a 9x9 board that lacks a row
	}
	if s.open = label + s.open; rng.IntN(3) == 0 && size <= 9 {
		s.header, s.before = true, "  "+"1 2 3 4 5 6 7 8 9"[:2*size-1]+"\n"+s.before
	}
	return s
}

var (
	trialsFlag = flag.Int("trials", 2000, "how many random boards each property is tried on")
	firstSeed  = flag.Int("seed", 0, "the seed of the first trial")
)

func randomFor(property uint64, trial int) *rand.Rand {
	return rand.New(rand.NewPCG(property, uint64(*firstSeed+trial)))
}

func trials() int {
	if testing.Short() {
		return *trialsFlag / 10
	}
	return *trialsFlag
}

func TestAnyStyleGivesTheBoardBack(t *testing.T) {
	for seed := range trials() {
		rng := randomFor(1, seed)
		board := anyBoard(rng)
		p := randomPaster(rng, sizeOf(board))
		text := p.paste(p.cells(board), sizeOf(board))
		matches := parser.Find(text)
		mayBeRefused := matches == nil && isFourNumbers(p.style, board) || isTwentyNumbers(p, board)
		if got := summary(matches); !slices.Equal(got, []string{board}) && (hasBoard(matches) || !mayBeRefused) {
			t.Errorf("seed %d: got %q, want %s, for\n%s", seed, got, board, text)
		}
	}
}

// isTwentyNumbers reports whether a 4x4 board is on one line with labels that look like
// cells. A header and four rows, or five rows, look the same.
func isTwentyNumbers(p paster, board string) bool {
	return len(board) == 16 && p.flat && !p.header && p.open == "# " && p.box == p.cell
}

// isFourNumbers reports whether a board is written just as four years or prices are. It
// is then read only if its digits are a sudoku's.
func isFourNumbers(s style, board string) bool {
	isNumber := regexp.MustCompile(`^[1-9]\d*([.·-]\d+)*[.·]?$`).MatchString
	return len(board) == 16 && s.cell == "" &&
		!slices.ContainsFunc(s.cells(board), func(row []string) bool { return !isNumber(strings.Join(row, "")) })
}

func TestNamedStylesGiveAnyBoardBack(t *testing.T) {
	for _, styles := range []map[string]style{anySize, nineByNine} {
		for name, s := range styles {
			rng := rand.New(rand.NewPCG(6, uint64(len(name))))
			for range trials() / 100 {
				board := randomBoard(rng, 9)
				if got := summary(parser.Find(s.write(board), parser.Unasked())); !slices.Equal(got, []string{board}) {
					t.Errorf("%s: got %q, want %s, for\n%s", name, got, board, s.write(board))
					break
				}
			}
		}
	}
}

// slips lose or double a cell or a row.
var slips = map[string]func(rows [][]string, r, c int) [][]string{
	"cell lost": func(rows [][]string, r, c int) [][]string {
		rows[r] = slices.Delete(rows[r], c, c+1)
		return rows
	},
	"cell doubled": func(rows [][]string, r, c int) [][]string {
		rows[r] = slices.Insert(rows[r], c, rows[r][c])
		return rows
	},
	"row lost":    func(rows [][]string, r, _ int) [][]string { return slices.Delete(rows, r, r+1) },
	"row doubled": func(rows [][]string, r, _ int) [][]string { return slices.Insert(rows, r, rows[r]) },
}

func TestSlipNeverGetsAVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("a short run has too few cases to measure the share that is named")
	}
	for name, slip := range slips {
		tried, named := 0, 0
		for seed := range trials() / 2 {
			rng := randomFor(uint64(len(name)), seed)
			board := anyBoard(rng)
			size := sizeOf(board)
			p := randomPaster(rng, size)
			rows := slip(p.cells(board), rng.IntN(size), rng.IntN(size))
			if isAlsoWhole(p.style, rows, size) {
				continue
			}
			text := p.paste(rows, size)
			matches := parser.Find(text)
			if slices.ContainsFunc(matches, func(m parser.Match) bool { return m.Err == nil }) {
				t.Errorf("%s, seed %d: got %q for\n%s", name, seed, summary(matches), text)
			}
			if tried++; len(matches) > 0 {
				named++
			}
		}
		t.Logf("%s: %d of %d are named", name, named, tried)
		if 100*named < 95*tried {
			t.Errorf("%s: too few are named", name)
		}
	}
}

// isAlsoWhole reports whether rows with a slip are just how somebody could write a
// whole board. One row too many may be a header, a footer, the margin of a sheet or, if
// it is the first and all strokes, a border. An 8x8 board with bare labels is then a 9x9 one.
// With one too few, a header may stand in for it, or a first column be labels.
func isAlsoWhole(s style, rows [][]string, size int) bool {
	// Programs count from 0.
	countsUp := func(cell func(i int) string, n int) bool {
		symbols := "123456789ABCDEFG"
		if cell(0) == s.text('0') {
			symbols = "0" + symbols
		}
		for i := range n {
			if cell(i) != s.text(symbols[i]) {
				return false
			}
		}
		return true
	}
	isStrokes := func(row []string) bool { return row[0] != "" && strings.Trim(strings.Join(row, ""), "-_*") == "" }
	// Strokes that are not as many as a row's cells are a border.
	rows = slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return len(row) != size && isStrokes(row) })
	switch len(rows) {
	case size + 1:
		// On one line, five rows of four under a header may be four with their labels.
		cells := slices.Concat(rows...)
		mayBeLabelled := size == 4 && s.header && s.open+s.close == "" && countsUp(func(i int) string { return cells[5*i] }, 4)
		return mayBeLabelled || size == 8 && hasBareLabels(s) || isStrokes(rows[0]) || slices.ContainsFunc([][]string{rows[0], rows[size]}, func(row []string) bool {
			return countsUp(func(i int) string { return row[i] }, size) || strings.TrimSpace(strings.Join(row, "")) == ""
		})
	case size - 1:
		// Where blanks are empty, a smaller board may have an edge or a margin in place of a column.
		isEmpty := func(col int) bool {
			return !slices.ContainsFunc(rows, func(row []string) bool { return strings.TrimSpace(row[col]) != "" })
		}
		hasHighest := slices.Contains(slices.Concat(rows...), s.text(byte(validator.Symbol(size))))
		return !hasHighest && (isEmpty(0) || isEmpty(size-1)) || s.header && (s.open+s.close == "" || s.open == "> ") || size == 10 && countsUp(func(i int) string { return rows[i][0] }, 9)
	}
	return false
}

// hasBareLabels reports whether the numbers of the rows are written as cells are, but for spaces.
func hasBareLabels(s style) bool {
	return s.cell != "" && strings.ReplaceAll(s.open, " ", "") == "#"+strings.Trim(s.cell, " ") && !s.header
}

// A row with a cell too few or too many is named.
func TestSlipNamesItsRow(t *testing.T) {
	for seed := range trials() / 2 {
		rng := randomFor(2, seed)
		size := pick(rng, 9, 9, 9, 16)
		s, r := amongProse(rng, randomStyle(rng, size)), rng.IntN(size)
		slip := slips[pick(rng, "cell lost", "cell doubled")]
		text := s.writeCells(slip(s.cells(randomBoard(rng, size)), r, rng.IntN(size)), size)
		if matches := parser.Find(text); len(matches) != 1 || matches[0].Err == nil || matches[0].Err.Row != 0 && matches[0].Err.Row != r+1 {
			t.Errorf("seed %d: got %q, want an error in row %d, for\n%s", seed, summary(matches), r+1, text)
		}
	}
}

// A short row and a long one have a board's cells between them, and are no board.
func TestMovedCellIsAnError(t *testing.T) {
	for seed := range trials() {
		rng := randomFor(3, seed)
		s := amongProse(rng, randomStyle(rng, 9))
		if s.row == "\u200b" {
			continue // no rows show
		}
		rows := s.cells(randomBoard(rng, 9))
		order := rng.Perm(9)
		rows[order[0]], rows[order[1]] = rows[order[0]][:8], append(rows[order[1]], rows[order[0]][8])
		text := s.writeCells(rows, 9)
		if matches := parser.Find(text); len(matches) != 1 || matches[0].Err == nil {
			t.Errorf("seed %d: got %q, want one error, for\n%s", seed, summary(matches), text)
		}
	}
}

func TestAnyStylesInARow(t *testing.T) {
	for seed := range trials() / 2 {
		rng := randomFor(4, seed)
		var boards, texts []string
		isAmbiguous := false
		for range 2 + rng.IntN(2) {
			size := pick(rng, 9, 9, 9, 9, 9, 4, 6, 8, 12, 16)
			boards = append(boards, randomBoard(rng, size))
			s := amongProse(rng, randomStyle(rng, size))
			texts = append(texts, s.write(boards[len(boards)-1]))
			isAmbiguous = isAmbiguous || isFourNumbers(s, boards[len(boards)-1])
		}
		// A 4x4 board on one line would pass for a row of a 16x16 one.
		if hasSize(boards, 4) && hasSize(boards, 16) || isAmbiguous {
			continue
		}
		text := strings.Join(texts, pick(rng, "\n\n", "\nand this one:\n"))
		if got := summary(parser.Find(text)); !slices.Equal(got, boards) {
			t.Errorf("seed %d: got %q, want %q, for\n%s", seed, got, boards, text)
		}
	}
}

func hasSize(boards []string, size int) bool {
	return slices.ContainsFunc(boards, func(board string) bool { return sizeOf(board) == size })
}
