package builder

import (
	"slices"

	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// A Puzzle is what a link holds. parser.Match explains the fields.
type Puzzle struct {
	Board     validator.Board
	Unchecked []source.Rule
	Unread    []source.Rule // those of Unchecked that are surely rules
	Marks     source.Marks
	source.Link
}

// Finish checks what was found, and makes its puzzle. The builder cannot be used again.
func (b *Builder) Finish() (Puzzle, error) {
	plain, err := b.rules()
	if err != nil {
		return Puzzle{}, err
	}
	if slices.ContainsFunc(b.Cells, func(c Cell) bool { return c.Digit < 0 || c.Digit > b.Size }) {
		return Puzzle{}, reason.LinkSymbol
	}
	rules := b.withClues(plain)
	p := Puzzle{Marks: b.marks(), Link: source.Link{Published: b.Published, Fog: b.HasFog()}}
	p.Title, p.Setter, p.Rules = b.texts()

	board := boardOf(rules, b.Cells)
	if p.Fog {
		// A clue that fog hides could be told from the cells that break it.
		for _, kind := range rules.ClueKinds() {
			b.Unread(NameOf(kind))
		}
		hidden, _ := board.Puzzle()
		for i, c := range b.Cells {
			if c.Given {
				b.Cells[i] = Cell{}
			}
		}
		p.Board, p.Hidden = boardOf(plain, b.Cells), &hidden
	} else {
		p.Board, p.Drawing = board, b.Drawing
	}
	p.Solution = b.storedSolution(p.Board)
	p.Unchecked, p.Unread = InOrder(b.unread, b.maybeRules), b.unread
	return p, nil
}

// boardOf takes cells whose digits fit the rules, so nothing in it can fail.
func boardOf(rules validator.Rules, cells []Cell) validator.Board {
	digits, givens := make([]byte, len(cells)), slices.Repeat([]byte{'.'}, len(cells))
	for i, c := range cells {
		if digits[i] = byte(validator.Symbol(c.Digit)); c.Given {
			givens[i] = digits[i]
		}
	}
	board, _ := validator.NewBoard(rules, string(digits))
	puzzle, _ := validator.NewBoard(rules, string(givens))
	board, _ = board.WithGivens(puzzle)
	return board
}

// storedSolution writes the solution over a board. It returns nil for a blank or
// partial one, which sites also store.
func (b *Builder) storedSolution(board validator.Board) *validator.Board {
	if len(b.Solution) != len(b.Cells) || slices.Min(b.Solution) < 1 || slices.Max(b.Solution) > b.Size {
		return nil
	}
	for i, digit := range b.Solution {
		board = board.WithDigit(b.CellAt(i), digit)
	}
	return new(board)
}

// marks returns the player's pencil marks in blank cells.
func (b *Builder) marks() source.Marks {
	marks := source.Marks{Unchecked: b.HasOtherMarks}
	for i, c := range b.Cells {
		var digits []int
		for digit := 1; digit <= b.Size; digit++ {
			if c.Candidates>>digit&1 != 0 {
				digits = append(digits, digit)
			}
		}
		if digits != nil && c.Digit == 0 {
			marks.Candidates = append(marks.Candidates, source.Candidates{Cell: b.CellAt(i), Digits: digits})
		}
	}
	return marks
}
