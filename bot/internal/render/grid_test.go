package render

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sudokubot/bot/internal/boardtest"
	"sudokubot/validator"
)

const (
	puzzle   = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	solution = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
	regions9 = "aaabbbbcc" + "aaabbbccc" + "aadbeeccc" + "adddbeefc" + "ddddeefff" + "gdeeeffff" + "ggghhhfii" + "ggghhhiii" + "gghhhiiii"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func withClues(b validator.Board, clues ...validator.Clue) validator.Board {
	return must(b.WithRules(must(b.Rules().WithClues(clues))))
}

func newBoard(size int, extras validator.Extras, cells string) validator.Board {
	cells += strings.Repeat(".", size*size-len(cells))
	return must(validator.NewBoard(must(validator.Classic(size)).With(extras), cells))
}

func withRegions(b validator.Board, letters string) validator.Board {
	var labels []int
	for _, letter := range letters {
		labels = append(labels, int(letter))
	}
	return must(b.WithRules(must(b.Rules().WithRegions(labels))))
}

// cells takes rows and columns in turn, counted from 1.
func cells(numbers ...int) (list []validator.Cell) {
	for i := 0; i < len(numbers); i += 2 {
		list = append(list, validator.Cell{Row: numbers[i] - 1, Col: numbers[i+1] - 1})
	}
	return list
}

// samples has a grid of every kind.
func samples() map[string]Grid {
	progress := newBoard(9, 0, "534178"+puzzle[6:27]+"859761423"+puzzle[36:72]+"3.2.8.179")
	return map[string]Grid{
		"invalid":  {Board: newBoard(9, 0, "8"+puzzle[1:])},
		"many":     {Board: newBoard(9, 0, "53..7..5.6..195....98..9.6.8...6...34..8.3..17..62...6.6....28.4..419..5....8..78")},
		"killer":   {Board: withClues(newBoard(9, 0, puzzle), validator.Clue{Kind: validator.Killer, Cells: cells(1, 1, 1, 2, 2, 1), Value: 15})},
		"solved":   {Board: newBoard(9, 0, solution)},
		"equal":    {Board: newBoard(9, 0, strings.Repeat("8", 81))},
		"wrong":    {Board: must(progress.WithGivens(newBoard(9, 0, puzzle))), Wrong: cells(1, 4, 9, 3), Eliminated: cells(2, 2)},
		"unsure":   {Board: newBoard(9, 0, "8"+puzzle[1:]), Unsure: cells(1, 2, 5, 5, 9, 9)},
		"diagonal": {Board: newBoard(9, validator.Diagonals|validator.AntiKnight, puzzle)},
		"jigsaw":   {Board: withRegions(newBoard(9, 0, puzzle), regions9)},
		"size4":    {Board: newBoard(4, validator.RisingDiagonal, "12.4.1..3...4..2")},
		"size6":    {Board: newBoard(6, 0, "12345645.1..2..6.1..5..23...1.6....6")},
		"size16":   {Board: newBoard(16, 0, "123456789ABCDEFG"+"5.7.9.B.D.F.1.3."+strings.Repeat(".", 100)+"8B6G..D..B"), Wrong: cells(2, 7), Unsure: cells(16, 16)},
	}
}

// drawGrid returns a board with some cells marked.
func drawGrid(t *rapid.T, rules *rapid.Generator[validator.Rules]) Grid {
	b := boardtest.Board(rules.Draw(t, "rules")).Draw(t, "board")
	someCells := rapid.SliceOfN(rapid.SampledFrom(slices.Collect(b.Rules().Cells())), 0, 3)
	return Grid{Board: b, Wrong: someCells.Draw(t, "wrong"), Unsure: someCells.Draw(t, "unsure"),
		Eliminated: slices.DeleteFunc(someCells.Draw(t, "eliminated"), func(c validator.Cell) bool { return b.Digit(c) != 0 })}
}

func TestUnsureCellsDuplicateNothing(t *testing.T) {
	a := annotate(Grid{Board: newBoard(9, 0, "11"), Unsure: cells(1, 2)})
	if got := a.marks[0]; got[0] != unmarked || got[1] != unsure {
		t.Errorf("marks = %v, want only the unsure one", got)
	}
}
