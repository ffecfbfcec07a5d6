package source

import (
	"strings"

	"sudokubot/validator"
)

// A Rule names a rule that plain sudoku does not have, in a few lower-case words.
// It has no comma, so that a list of names can be read back.
type Rule string

// The names of rules that are not checked. None comes from a link's own text.
const (
	KillerCages    Rule = "killer cages"
	Cages          Rule = "cages"
	Thermometers   Rule = "thermometers"
	Arrows         Rule = "arrows"
	Lines          Rule = "lines"
	KropkiDots     Rule = "kropki dots"
	XVSums         Rule = "xv sums"
	Inequalities   Rule = "inequalities"
	OddEven        Rule = "odd and even cells"
	Quadruples     Rule = "quadruples"
	Clones         Rule = "clones"
	OutsideClues   Rule = "outside clues"
	ExtraRegions   Rule = "extra regions"
	Regions        Rule = "regions" // that the solver builds, or that are not the drawn ones
	Windoku        Rule = "windoku regions"
	DisjointGroups Rule = "disjoint groups"
	NonConsecutive Rule = "non-consecutive"
	Fog            Rule = "fog"
	Markings       Rule = "markings"
	CellColours    Rule = "cell colours"
	PencilMarks    Rule = "pencil marks"
	CustomCode     Rule = "custom code"
	WrittenRules   Rule = "written rules"
	DrawnClues     Rule = "drawn clues" // the cages, lines and dots of a picture
	OtherRules     Rule = "other rules" // known to exist, but not by name
)

// RulesOf names what a board is checked by beyond rows, columns and boxes.
func RulesOf(rules validator.Rules) []Rule {
	var names []Rule
	for _, name := range rules.Extras().Names() {
		names = append(names, Rule(name))
	}
	switch {
	case rules.Boxless():
		names = append(names, "no-boxes")
	case rules.Jigsaw():
		names = append(names, "jigsaw")
	}
	for _, kind := range rules.ClueKinds() {
		names = append(names, Rule(kind))
	}
	return names
}

// Join writes a list of rules, with commas between them.
func Join[Name ~string](rules []Name) (list string) {
	for _, rule := range rules {
		list += ", " + string(rule)
	}
	return strings.TrimPrefix(list, ", ")
}
