package builder

import (
	"slices"
	"strings"

	"sudokubot/parser/source"
)

// ruleWords has the kinds of clue and the sites' words for each name, in lower case and
// without hyphens. No two sites use one word for different things.
var ruleWords = map[source.Rule]string{
	source.KillerCages:    "killer sum killercage cage",
	source.Cages:          "cosmeticcage",
	source.Thermometers:   "thermo slowthermo thermometer slowthermometer",
	source.Arrows:         "arrow arrows pillarrow doublearrow",
	source.Lines:          "lines palindrome renban whisper whispers lockout nabner regionsum between entropic modular parity zipper",
	source.KropkiDots:     "kropkiwhite kropkiblack negativeratio difference ratio",
	source.XVSums:         "x v negativexv xv twocellsum",
	source.Inequalities:   "minimum maximum greaterthan greaterless",
	source.OddEven:        "odd even",
	source.Quadruples:     "quadruple",
	source.Clones:         "clone",
	source.OutsideClues:   "littlekillersum littlekiller sandwichsum sandwich xsum skyscraper numberedroom",
	source.ExtraRegions:   "extraregion region",
	source.Windoku:        "windoku",
	source.DisjointGroups: "disjoint disjointgroups",
	source.NonConsecutive: "nonconsecutive",
	source.Fog:            "triggereffect",
	source.Markings:       "text circle rectangle overlays underlays cosmeticshape cosmetictext bgimage",
}

var namesByWord = func() map[string]source.Rule {
	names := map[string]source.Rule{}
	for name, words := range ruleWords {
		for word := range strings.FieldsSeq(words) {
			names[word] = name
		}
	}
	return names
}()

// NameOf returns what a kind of clue, or a site's word for a rule, is called when it is not checked.
func NameOf[Word ~string](rule Word) source.Rule {
	switch word := strings.ReplaceAll(strings.ToLower(string(rule)), "-", ""); {
	case namesByWord[word] != "":
		return namesByWord[word]
	case strings.Contains(word, "fog"):
		return source.Fog
	case strings.HasSuffix(word, "line"):
		return source.Lines
	}
	return source.OtherRules
}

// Unread notes a rule that cannot be checked.
func (b *Builder) Unread(name source.Rule) { b.unread = withName(b.unread, name) }

// MaybeRule notes something that often only explains or decorates the puzzle's
// other rules, but may hold one of its own.
func (b *Builder) MaybeRule(name source.Rule) { b.maybeRules = withName(b.maybeRules, name) }

// HasFog reports whether the puzzle starts hidden.
func (b *Builder) HasFog() bool { return slices.Contains(b.unread, source.Fog) }

func withName(names []source.Rule, name source.Rule) []source.Rule {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// InOrder joins lists of names, with each name once and "other rules" last.
func InOrder(lists ...[]source.Rule) (names []source.Rule) {
	for _, name := range slices.Concat(lists...) {
		names = withName(names, name)
	}
	if i := slices.Index(names, source.OtherRules); i >= 0 {
		names = append(slices.Delete(names, i, i+1), source.OtherRules)
	}
	return names
}
