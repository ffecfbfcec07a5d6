package jsonformat

import (
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// extraWords and ruleWords hold the sites' words for rules, in lower case. No two
// sites use one word for different things, so they share the tables.
var extraWords = map[string]validator.Extras{
	"diagonal+": validator.RisingDiagonal, "diagonalpositive": validator.RisingDiagonal,
	"diagonal-": validator.FallingDiagonal, "diagonalnegative": validator.FallingDiagonal,
	"antiknight": validator.AntiKnight,
	"antiking":   validator.AntiKing,
}

var ruleWords = byWord(map[source.Rule]string{
	source.KillerCages:    "killercage cage",
	source.Cages:          "cosmeticcage",
	source.Thermometers:   "thermometer slowthermometer",
	source.Arrows:         "arrow arrows pillarrow doublearrow",
	source.Lines:          "lines palindrome renban whisper whispers lockout nabner",
	source.KropkiDots:     "difference ratio",
	source.XVSums:         "xv twocellsum",
	source.Inequalities:   "minimum maximum greaterless",
	source.OddEven:        "odd even",
	source.Quadruples:     "quadruple",
	source.Clones:         "clone",
	source.OutsideClues:   "littlekillersum littlekiller sandwichsum sandwich xsum skyscraper",
	source.ExtraRegions:   "extraregion region",
	source.Windoku:        "windoku",
	source.DisjointGroups: "disjointgroups",
	source.NonConsecutive: "nonconsecutive",
	source.Fog:            "triggereffect",
	source.Markings:       "text circle rectangle overlays underlays cosmeticshape cosmetictext bgimage",
})

func byWord(wordsByName map[source.Rule]string) map[string]source.Rule {
	names := map[string]source.Rule{}
	for name, words := range wordsByName {
		for word := range strings.FieldsSeq(words) {
			names[word] = name
		}
	}
	return names
}

// nameOf returns what a site's word for a rule is called when it is not checked.
func nameOf(word string) source.Rule {
	word = strings.ToLower(word)
	switch {
	case ruleWords[word] != "":
		return ruleWords[word]
	case strings.Contains(word, "fog"):
		return source.Fog
	case strings.HasSuffix(word, "line"):
		return source.Lines
	}
	return source.OtherRules
}

// declare adds the extra rule that a word stands for, and names any other as
// unread. An unknown word is still a rule: to pass a variant off as classic would
// be worse than to be vague.
func declare(b *builder.Builder, word string) {
	if extras := extraWords[strings.ToLower(word)]; extras != 0 {
		b.Extras |= extras
	} else {
		b.Unread(nameOf(word))
	}
}
