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

	givens := b.board(rules, func(c Cell) bool { return c.Given })
	if p.Fog {
		// A clue that fog hides could be told from the cells that break it.
		for _, kind := range rules.ClueKinds() {
			b.Unread(NameOf(kind))
		}
		p.Board = b.board(plain, func(c Cell) bool { return !c.Given })
		p.Hidden = new(withGivens(givens, givens))
	} else {
		p.Board = withGivens(b.board(rules, func(Cell) bool { return true }), givens)
		p.Drawing = b.Drawing
	}
	p.Solution = b.storedSolution(p.Board.Rules())
	p.Unchecked, p.Unread = InOrder(b.unread, b.maybeRules), b.unread
	return p, nil
}

// board returns a board with the digits of some of the cells, and no givens.
func (b *Builder) board(rules validator.Rules, shows func(Cell) bool) validator.Board {
	digits := make([]int, len(b.Cells))
	for i, c := range b.Cells {
		if shows(c) {
			digits[i] = c.Digit
		}
	}
	return boardOf(rules, digits)
}

// storedSolution returns nil unless every cell has a digit of the board. Sites
// also store blank and partial solutions.
func (b *Builder) storedSolution(rules validator.Rules) *validator.Board {
	if len(b.Solution) != len(b.Cells) || slices.Min(b.Solution) < 1 || slices.Max(b.Solution) > b.Size {
		return nil
	}
	return new(boardOf(rules, b.Solution))
}

func boardOf(rules validator.Rules, digits []int) validator.Board {
	cells := make([]byte, len(digits))
	for i, digit := range digits {
		cells[i] = byte(validator.Symbol(digit))
	}
	board, _ := validator.NewBoard(rules, string(cells)) // the digits have been checked
	return board
}

func withGivens(board, givens validator.Board) validator.Board {
	board, _ = board.WithGivens(givens) // both come from the same cells
	return board
}
