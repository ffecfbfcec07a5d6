package draft

import (
	"sudokubot/parser/internal/link/linkerr"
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

// Finish checks the draft and makes its puzzle. The draft cannot be used again.
func (d *Draft) Finish() (Puzzle, error) {
	rules, err := d.rules()
	if err != nil {
		return Puzzle{}, err
	}
	p := Puzzle{Fog: d.HasFog()}
	if p.Board, err = d.board(rules); err != nil {
		return Puzzle{}, err
	}
	p.Title, p.Setter, p.Rules = d.texts()
	if !isPlain(p.Rules, rules) {
		d.MaybeRule(source.WrittenRules)
	}

	solution, hasSolution := d.storedSolution(rules)

	// A clue that fog hides could be told from the cells that break it.
	cluesChecked := !p.Fog
	if cluesChecked {
		rules = d.withClues(rules)
		p.Board = withRules(p.Board, rules)
	}
	if hasSolution {
		solution = withRules(solution, rules)
		p.Solution, p.Contradicted = &solution, !solves(solution, p.Board)
	}
	if p.Fog {
		p.Hidden = new(withRules(givensOf(p.Board), d.withClues(rules)))
		p.Board = emptyBoard(rules)
	}

	if p.Contradicted && !d.has(maybeRule) {
		d.Unread(source.OtherRules)
	}
	p.Unchecked, p.MayBeComplete = d.unchecked(cluesChecked)
	p.MayBeComplete = p.MayBeComplete && !p.Contradicted
	return p, nil
}

func (d *Draft) board(rules validator.Rules) (validator.Board, error) {
	all, givens := make([]byte, len(d.Cells)), make([]byte, len(d.Cells))
	for i, c := range d.Cells {
		if c.Digit < 0 || c.Digit > d.Size {
			return validator.Board{}, linkerr.Symbol
		}
		all[i], givens[i] = byte(validator.Symbol(c.Digit)), '.'
		if c.Given {
			givens[i] = all[i]
		}
	}
	return boardOf(rules, string(all)).WithGivens(boardOf(rules, string(givens)))
}
