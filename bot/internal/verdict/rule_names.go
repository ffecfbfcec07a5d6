package verdict

import (
	"slices"

	"sudokubot/bot/internal/msg"
	"sudokubot/parser/source"
)

// RuleList words the names of rules, checked or not, for a reader. A name that
// has no label is shown as it is.
func RuleList(names []source.Rule) msg.Text {
	var labels []msg.Text
	var worded []source.Rule
	for _, name := range names {
		if !slices.Contains(worded, name) {
			label, covers := ruleLabel(name)
			labels, worded = append(labels, label), append(worded, covers...)
		}
	}
	return msg.Join(", ", labels...)
}

// ruleLabel returns a name's label, and all the names that share it.
func ruleLabel(name source.Rule) (label msg.Text, covers []source.Rule) {
	for _, known := range ruleLabels {
		if slices.Contains(known.names, name) {
			return known.label, known.names
		}
	}
	return msg.Raw(string(name)), []source.Rule{name}
}

// ruleLabels words the names from [source.RulesOf] and from parser.Match.Unchecked.
var ruleLabels = []struct {
	label msg.Text
	names []source.Rule
}{
	{msg.New("diagonal"), []source.Rule{"diagonal"}},
	{msg.New("falling diagonal"), []source.Rule{"falling-diagonal"}},
	{msg.New("rising diagonal"), []source.Rule{"rising-diagonal"}},
	{msg.New("anti-knight"), []source.Rule{"anti-knight"}},
	{msg.New("anti-king"), []source.Rule{"anti-king"}},
	{msg.New("jigsaw"), []source.Rule{"jigsaw"}},
	{msg.New("no boxes"), []source.Rule{"no-boxes"}},
	{msg.New("regions"), []source.Rule{source.Regions}},
	{msg.New("killer cages"), []source.Rule{"killer", "killer cages"}},
	{msg.New("cages"), []source.Rule{"cages"}},
	{msg.New("thermometers"), []source.Rule{"thermo", "slow-thermo", "thermometers"}},
	{msg.New("arrows"), []source.Rule{"arrow", "double-arrow", "arrows"}},
	{msg.New("kropki dots"), []source.Rule{"kropki-white", "kropki-black", "negative-ratio", "kropki dots"}},
	{msg.New("XV sums"), []source.Rule{"x", "v", "negative-xv", "xv sums"}},
	{msg.New("odd and even cells"), []source.Rule{"odd", "even", "odd and even cells"}},
	{msg.New("inequalities"), []source.Rule{"minimum", "maximum", "greater-than", "inequalities"}},
	{msg.New("quadruples"), []source.Rule{"quadruple", "quadruples"}},
	{msg.New("sums"), []source.Rule{"sum"}},
	{msg.New("magic squares"), []source.Rule{"equal-sums"}},
	{msg.New("numbered rooms"), []source.Rule{"numbered-room"}},
	{msg.New("clones"), []source.Rule{"clone", "clones"}},
	{msg.New("extra regions"), []source.Rule{"extra-region", "extra regions", "windoku regions"}},
	{msg.New("disjoint groups"), []source.Rule{"disjoint", "disjoint groups"}},
	{msg.New("non-consecutive"), []source.Rule{"nonconsecutive", "non-consecutive"}},
	{msg.New("indexing cells"), []source.Rule{"column-indexer", "row-indexer"}},
	{msg.New("whisper lines"), []source.Rule{"whisper"}},
	{msg.New("palindromes"), []source.Rule{"palindrome"}},
	{msg.New("region sum lines"), []source.Rule{"region-sum"}},
	{msg.New("between lines"), []source.Rule{"between"}},
	{msg.New("entropic lines"), []source.Rule{"entropic"}},
	{msg.New("modular lines"), []source.Rule{"modular"}},
	{msg.New("parity lines"), []source.Rule{"parity"}},
	{msg.New("skyscrapers"), []source.Rule{"skyscraper"}},
	{msg.New("lines"), []source.Rule{"lines"}},
	{msg.New("renban lines"), []source.Rule{"renban"}},
	{msg.New("nabner lines"), []source.Rule{"nabner"}},
	{msg.New("zipper lines"), []source.Rule{"zipper"}},
	{msg.New("lockout lines"), []source.Rule{"lockout"}},
	{msg.New("little killer sums"), []source.Rule{"little-killer"}},
	{msg.New("sandwich sums"), []source.Rule{"sandwich"}},
	{msg.New("X-sums"), []source.Rule{"x-sum"}},
	{msg.New("outside clues"), []source.Rule{"outside clues"}},
	{msg.New("fog"), []source.Rule{"fog"}},
	{msg.New("markings"), []source.Rule{"markings"}},
	{msg.New("cell colours"), []source.Rule{"cell colours"}},
	{msg.New("pencil marks"), []source.Rule{"pencil marks"}},
	{msg.New("custom code"), []source.Rule{"custom code"}},
	{msg.New("written rules"), []source.Rule{"written rules"}},
	{msg.New("cages, lines or dots in the picture"), []source.Rule{source.DrawnClues}},
	{msg.New("other rules"), []source.Rule{source.OtherRules}},
}

func union[T comparable](items, more []T) []T { return slices.Concat(items, without(more, items)) }

func without[T comparable](items, dropped []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return slices.Contains(dropped, item) })
}
