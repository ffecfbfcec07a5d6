package infer

import (
	"slices"
	"strconv"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// How many unknown words a sentence may have, and still probably add no rule.
const (
	maxUnknownInRule = 3
	maxUnknownInChat = 12
)

// account returns the sentences that say more than some rules do, and those that
// probably do not, but were not understood word for word.
func (s *scene) account(rules validator.Rules) (other, doubtful text) {
	clues := rules.Clues()
	checked := where(kinds, func(k *kind) bool { return k.isIn(rules) })
	for _, sen := range s.text {
		stated := where(slices.Concat(sen.explains, sen.names), func(k *kind) bool { return s.isChecked(k, sen, rules) })
		sen.foreign = where(sen.words, func(word string) bool { return !allows(stated, word, clues, s.Size) })
		mayBeAbout := func(k *kind) bool {
			return all(sen.foreign, func(word string) bool { return isWeak(word) || allows([]*kind{k}, word, nil, s.Size) })
		}
		rewordsRule := !all(sen.words, isWeak) && sen.unknown <= maxUnknownInRule && slices.ContainsFunc(checked, mayBeAbout)
		isChat := all(sen.words, isWeak) && !sen.isOnTopic && sen.unknown <= maxUnknownInChat || sen.words == nil && sen.unknown == 1
		switch {
		case len(sen.foreign)+sen.unknown == 0:
		case rewordsRule || isChat:
			doubtful = append(doubtful, sen)
		default:
			other = append(other, sen)
		}
	}
	return other, doubtful
}

func isWeak(term string) bool { return weakTerms[term] }

// allows reports whether a sentence about some kinds may have a term or a number.
func allows(stated []*kind, word string, clues []validator.Clue, size int) bool {
	n, err := strconv.Atoi(word)
	_, isColour := hues[word]
	return slices.ContainsFunc(stated, func(k *kind) bool {
		isValue := func(c validator.Clue) bool { return c.Kind == k.clue && c.Value == n }
		isItsNumber := err == nil && (n == size && k.clue == validator.Sandwich || slices.ContainsFunc(clues, isValue))
		return k.terms[word] || vagueTerms[word] || isColour && k.find != nil || isItsNumber
	})
}

var edgeMarks = []validator.ClueKind{validator.KropkiWhite, validator.KropkiBlack, validator.X, validator.V}

// isChecked reports whether some rules hold what a sentence says about a kind.
func (s *scene) isChecked(k *kind, sen *sentence, rules validator.Rules) bool {
	mayBeAbsent := s.saysAllGiven && slices.Contains(edgeMarks, k.clue)
	if k.find == nil || k.isIn(s.data) || mayBeAbsent {
		return true
	}
	i := slices.IndexFunc(s.statements, func(st *statement) bool { return st.kind == k && st.sentence == sen })
	return k.isIn(rules) && (i < 0 || s.statements[i].found)
}

var changesAllClues = patternOf("wrong|false|lie|liar|lying|incorrect|mistake|doubler|negator|modifier|cipher|rotate|shift|count double")

// questioned names the rules in the data to which some sentences may give another meaning.
func (s *scene) questioned(other, doubtful text) (names []source.Rule) {
	t := slices.Concat(other, where(doubtful, func(sen *sentence) bool { return len(sen.foreign) > 0 }))
	for _, k := range kinds {
		if k.find != nil && k.isIn(s.data) && (t.says(k.name) || t.says(k.subject) || t.says(changesAllClues)) {
			names = append(append(names, namesOf(k.extras&s.data.Extras())...), source.Rule(k.clue))
		}
	}
	if s.cagesMayRepeat() && slices.Contains(s.data.ClueKinds(), validator.Killer) {
		names = append(names, source.Rule(validator.Killer))
	}
	if (t.says(changesRegions) || t.says(deniesSudoku)) && !s.data.Boxless() {
		names = append(names, source.Regions)
	}
	return builder.InOrder(slices.DeleteFunc(names, func(name source.Rule) bool { return name == "" }))
}

func namesOf(extras validator.Extras) []source.Rule {
	return source.RulesOf(validator.Rules{}.With(extras))
}

var decoration = patternOf("decoration")

// leftovers names what is drawn and was not explained, and what of that is probably decoration.
func (s *scene) leftovers(rules validator.Rules) (unexplained, decorations []source.Rule) {
	var inClue cellSet
	for _, clue := range rules.Clues() {
		inClue.add(clue.Cells)
	}
	saysDecoration := s.text.says(decoration)
	note := func(c claim, name source.Rule) {
		switch {
		case c.by != nil || c.isTwin:
		case c.isDecoration || saysDecoration:
			decorations = append(decorations, name)
		default:
			unexplained = append(unexplained, name)
		}
	}
	for _, c := range s.cages {
		c.isDecoration = !s.showsAll && c.Label == "" && all(c.Cells, s.Contains) && all(c.Cells, inClue.has)
		note(c.claim, choose(isNumber(c.Label), source.KillerCages, source.Cages))
	}
	for _, p := range s.paths {
		note(p.claim, choose(p.Head > 0, source.Arrows, source.Lines))
	}
	for _, sh := range s.shapes {
		nearest := cell{Row: min(max(sh.cells[0].Row, 0), s.Size-1), Col: min(max(sh.cells[0].Col, 0), s.Size-1)}
		mayBePartOfClue := !s.showsAll || len(s.text) > 0 && sh.Text == ""
		sh.isDecoration = sh.isDecoration || mayBePartOfClue && inClue.has(nearest)
		note(sh.claim, choose(sh.isShading(), source.CellColours, choose(s.isOutside(sh.Centre), source.OutsideClues, source.Markings)))
	}
	if s.isPartial {
		unexplained = append(unexplained, source.Markings)
	}
	return unexplained, decorations
}
