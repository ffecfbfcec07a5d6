// Package infer proposes the rules that a puzzle's drawing and its rules text both
// support, and names whatever is left over in either. It solves nothing, so a
// proposal may be wrong.
//
// The table in kinds.go has an entry for each kind of rule: the words that state
// it, and a function that finds it in the drawing.
package infer

import (
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// maxStatements is far more than a rules text has, and bounds the searches of the drawing.
const maxStatements = 40

// A statement is a sentence, as far as it is about one kind of rule.
type statement struct {
	*kind
	*sentence
	isFull bool // it explains the rule, and does not just name it
	found  bool // the drawing shows it
}

// Finish makes a builder's puzzle, with its Proposal, and with what is drawn or written
// in its Unchecked. It fails if digits may repeat in a row, as then nothing can be checked.
func Finish(b *builder.Builder) (builder.Puzzle, error) {
	t := sentencesOf(b.Text(), b.Size)
	if b.LacksRegions {
		if err := settleRegions(b, t); err != nil {
			return builder.Puzzle{}, err
		}
	}
	p, err := b.Finish()
	if err != nil || len(t) == 0 && p.Drawing == nil && p.Unchecked == nil {
		return p, err
	}
	data := p.Board.Rules()
	if p.Fog {
		data = p.Hidden.Rules()
	}
	s := newScene(data, b.Drawing, t)
	s.findAll()
	proposed, unfit := s.Rules()
	other, doubtful := s.account(proposed)
	if mayRepeatInRows(p, other) {
		return builder.Puzzle{}, reason.LinkNotSudoku
	}

	unexplained, decorations := s.leftovers(proposed)
	if len(other) > 0 {
		unexplained = append(unexplained, source.WrittenRules)
	} else if len(doubtful) > 0 {
		decorations = append(decorations, source.WrittenRules)
	}
	proposal := source.Proposal{Rules: proposed, Questioned: s.questioned(other, doubtful)}
	proposal.Unexplained = builder.InOrder(p.Unread, unfit, unexplained)
	p.Unchecked = builder.InOrder(p.Unchecked, added(data, proposed), proposal.Unexplained, decorations)
	if len(p.Unchecked) > 0 {
		p.Proposal = &proposal
	}
	if p.Drawing != nil && !p.Drawing.ShowsAll {
		p.Drawing.Shows = append(p.Drawing.Shows, s.shown...)
	}
	return p, nil
}

// findAll looks in the drawing for each rule that the text states.
func (s *scene) findAll() {
	for _, k := range kinds {
		s.statements = append(s.statements, s.text.statementsOf(k)...)
	}
	s.statements = s.statements[:min(len(s.statements), maxStatements)]
	for _, st := range s.statements {
		s.search(st)
	}
	// A second try is at the lines that no other rule took, whatever their colour.
	s.anyColour = true
	for _, st := range s.statements {
		if isOfAnyLine := st.colour != "" && st.hues() == nil; !st.found || isOfAnyLine {
			s.search(st)
		}
	}
}

// statementsOf returns the sentences that explain a rule, or else those that name it.
func (t text) statementsOf(k *kind) []*statement {
	var full, named []*statement
	for _, sen := range t {
		switch {
		case k.find == nil:
		case slices.Contains(sen.explains, k):
			full = append(full, &statement{kind: k, sentence: sen, isFull: true})
		case slices.Contains(sen.names, k):
			named = append(named, &statement{kind: k, sentence: sen})
		}
	}
	return choose(full != nil, full, named)
}

func (s *scene) search(st *statement) {
	before, _ := s.ClueCount()
	st.find(s, st)
	if after, _ := s.ClueCount(); after > before {
		st.found = true
		if !slices.Contains(s.data.ClueKinds(), st.clue) {
			s.shown = append(s.shown, st.clue)
		}
	}
}

// added names the rules that are proposed, and not in the data.
func added(data, proposed validator.Rules) (names []source.Rule) {
	names = namesOf(proposed.Extras() &^ data.Extras())
	inData := map[validator.ClueKind]int{}
	for _, clue := range data.Clues() {
		inData[clue.Kind]++
	}
	for _, clue := range proposed.Clues() {
		if inData[clue.Kind]--; inData[clue.Kind] < 0 {
			names = append(names, builder.NameOf(clue.Kind))
		}
	}
	return names
}
