package builder

import (
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// A Puzzle is what a link holds. parser.Match and source.Link explain the fields.
type Puzzle struct {
	Board     validator.Board
	Unchecked []source.Rule

	Title, Setter, Rules string
	Solution, Hidden     *validator.Board

	Contradicted, MayBeComplete, Fog bool
}

// Finish checks the builder and makes its puzzle. The builder cannot be used again.
func (b *Builder) Finish() (Puzzle, error) {
	rules, err := b.rules()
	if err != nil {
		return Puzzle{}, err
	}
	p := Puzzle{Fog: b.HasFog()}
	if p.Board, err = b.board(rules); err != nil {
		return Puzzle{}, err
	}
	p.Title, p.Setter, p.Rules = b.texts()
	if !isPlain(p.Rules, rules) {
		b.MaybeRule(source.WrittenRules)
	}

	solution, hasSolution := b.storedSolution(rules)

	// A clue that fog hides could be told from the cells that break it.
	cluesChecked := !p.Fog
	if cluesChecked {
		rules = b.withClues(rules)
		p.Board = withRules(p.Board, rules)
	}
	if hasSolution {
		solution = withRules(solution, rules)
		p.Solution, p.Contradicted = &solution, !solves(solution, p.Board)
	}
	if p.Fog {
		p.Hidden = new(withRules(givensOf(p.Board), b.withClues(rules)))
		p.Board = emptyBoard(rules)
	}

	if p.Contradicted && !b.has(maybeRule) {
		b.Unread(source.OtherRules)
	}
	p.Unchecked, p.MayBeComplete = b.unchecked(cluesChecked)
	p.MayBeComplete = p.MayBeComplete && !p.Contradicted
	return p, nil
}

func (b *Builder) board(rules validator.Rules) (validator.Board, error) {
	all, givens := make([]byte, len(b.Cells)), make([]byte, len(b.Cells))
	for i, c := range b.Cells {
		if c.Digit < 0 || c.Digit > b.Size {
			return validator.Board{}, reason.LinkSymbol
		}
		all[i], givens[i] = byte(validator.Symbol(c.Digit)), '.'
		if c.Given {
			givens[i] = all[i]
		}
	}
	return boardOf(rules, string(all)).WithGivens(boardOf(rules, string(givens)))
}
