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
	checked := slices.DeleteFunc(slices.Clone(kinds), func(k *kind) bool { return !k.isIn(rules) })
	for _, sen := range s.text {
		stated := slices.DeleteFunc(slices.Concat(sen.explains, sen.names), func(k *kind) bool { return !s.isChecked(k, sen, rules) })
		sen.foreign = slices.DeleteFunc(slices.Clone(sen.words), func(word string) bool { return allows(stated, word, clues, s.Size) })
		mayBeAbout := func(k *kind) bool {
			return all(sen.foreign, func(word string) bool { return isWeak(word) || allows([]*kind{k}, word, nil, s.Size) })
		}
		isWordy := !all(sen.words, isWeak) && sen.unknown <= maxUnknownInRule && slices.ContainsFunc(checked, mayBeAbout)
		isChat := all(sen.words, isWeak) && !sen.isOnTopic && sen.unknown <= maxUnknownInChat || sen.words == nil && sen.unknown == 1
		switch {
		case len(sen.foreign)+sen.unknown == 0:
		case isWordy || isChat:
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
	t := slices.Concat(other, slices.DeleteFunc(slices.Clone(doubtful), func(sen *sentence) bool { return len(sen.foreign) == 0 }))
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
