package parser_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sudokubot/parser"
	"sudokubot/validator"
)

func pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

// randomBoard returns a shuffled solution with some cells blank, and now and then
// a few digits changed so that they repeat.
func randomBoard(rng *rand.Rand, size int) string {
	height, width := boxOf(size)
	digits, blanks := rng.Perm(size), 0.3+0.4*rng.Float64()
	rows, columns := shuffledLines(rng, size, height), shuffledLines(rng, size, width)
	cells := make([]byte, size*size)
	for i := range cells {
		r, c := rows[i/size], columns[i%size]
		cells[i] = byte(validator.Symbol(1 + digits[(r%height*width+r/height+c)%size]))
		if rng.Float64() < blanks {
			cells[i] = '.'
		}
	}
	for range pick(rng, 0, 0, 1, 3) {
		cells[rng.IntN(len(cells))] = byte(validator.Symbol(1 + rng.IntN(size)))
	}
	if strings.Count(string(cells), ".") < 4 || len(strings.ReplaceAll(string(cells), ".", "")) < 4 {
		return randomBoard(rng, size)
	}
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

// randomStyle mixes blanks, separators, borders, labels and prose.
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
	fence := pick(rng, "", "", "```")
	s.before = pick(rng, "", "Sudoku #1482 - 2024-03-17 (level 4/5)\n", "<@100000000000000042> stuck for 25 min, is r4c7 wrong?\n", "Grid 01\n\n", "try this:\n") +
		strings.ReplaceAll(fence, "```", pick(rng, "```\n", "```text\n")) + s.before
	s.last += strings.ReplaceAll(fence, "```", "\n```") + pick(rng, "", "\n", "\nthanks!", "\n\nmy time: 12:47", "\nED=7.1/1.2/1.2", "\n30 givens, 1 solution")
	return s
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
	label := pick(rng, "", "", "", "# ", "@ ", "r# ", "Row #: ", "#) ", "> ")
	if s.open = label + s.open; rng.IntN(3) == 0 && size <= 9 {
		s.before = "  " + "1 2 3 4 5 6 7 8 9"[:2*size-1] + "\n" + s.before
	}
	return s
}

var trialsFlag = flag.Int("trials", 2000, "how many random boards each property is tried on")

func trials() int {
	if testing.Short() {
		return *trialsFlag / 10
	}
	return *trialsFlag
}

func TestAnyStyleGivesTheBoardBack(t *testing.T) {
	for seed := range trials() {
		rng := rand.New(rand.NewPCG(1, uint64(seed)))
		size := pick(rng, 9, 9, 9, 9, 4, 6, 16)
		board := randomBoard(rng, size)
		text := randomStyle(rng, size).write(board)
		if got := summary(parser.Find(text)); !slices.Equal(got, []string{board}) {
			t.Errorf("seed %d: got %q, want %s, for\n%s", seed, got, board, text)
		}
	}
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

func TestOneCellMoreOrLessIsAnError(t *testing.T) {
	for seed := range trials() {
		rng := rand.New(rand.NewPCG(2, uint64(seed)))
		size := pick(rng, 9, 9, 9, 9, 4, 6, 16)
		s := randomStyle(rng, size)
		rows := s.cells(randomBoard(rng, size))
		r, c := rng.IntN(size), rng.IntN(size)
		if rng.IntN(2) == 0 {
			rows[r] = slices.Delete(rows[r], c, c+1)
		} else {
			rows[r] = slices.Insert(rows[r], c, s.text(pick[byte](rng, '.', '2')))
		}
		text := s.writeCells(rows, size)
		matches := parser.Find(text)
		for _, m := range matches {
			if m.Err == nil || m.Err.Row != 0 && m.Err.Row != r+1 {
				t.Errorf("seed %d: got %q, want an error in row %d, for\n%s", seed, summary(matches), r+1, text)
			}
		}
		// A damaged small block may be too little to tell from other numbers.
		if len(matches) != 1 && size >= 9 {
			t.Errorf("seed %d: got %q, want one error, for\n%s", seed, summary(matches), text)
		}
	}
}

// A short row and a long one have a board's cells between them, and are no board.
func TestMovedCellIsAnError(t *testing.T) {
	for seed := range trials() {
		rng := rand.New(rand.NewPCG(3, uint64(seed)))
		s := randomStyle(rng, 9)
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
		rng := rand.New(rand.NewPCG(4, uint64(seed)))
		var boards, texts []string
		for range 2 + rng.IntN(2) {
			size := pick(rng, 9, 9, 9, 9, 9, 4, 6, 16)
			boards = append(boards, randomBoard(rng, size))
			texts = append(texts, randomStyle(rng, size).write(boards[len(boards)-1]))
		}
		text := strings.Join(texts, pick(rng, "\n\n", "\nand this one:\n"))
		if got := summary(parser.Find(text)); !slices.Equal(got, boards) {
			t.Errorf("seed %d: got %q, want %q, for\n%s", seed, got, boards, text)
		}
	}
}
