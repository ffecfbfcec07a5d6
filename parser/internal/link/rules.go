package link

import (
	"slices"
	"strings"

	"sudokubot/validator"
)

// A rule is one that is named but not checked. Its name has no comma, so that
// a list of them can be read back.
type rule string

const (
	killerCages    rule = "killer cages"
	cages          rule = "cages"
	thermometers   rule = "thermometers"
	arrows         rule = "arrows"
	lines          rule = "lines"
	kropkiDots     rule = "kropki dots"
	xvSums         rule = "xv sums"
	inequalities   rule = "inequalities"
	oddEven        rule = "odd and even cells"
	quadruples     rule = "quadruples"
	clones         rule = "clones"
	outsideClues   rule = "outside clues"
	extraRegions   rule = "extra regions"
	windows        rule = "windoku regions"
	disjointGroups rule = "disjoint groups"
	nonConsecutive rule = "non-consecutive"
	fog            rule = "fog"
	markings       rule = "markings"
	writtenRules   rule = "written rules"
	otherRules     rule = "other rules"
)

// extraKeys and ruleKeys hold the sites' words for rules, in lower case. No two
// sites use one word for different things, so they share the tables.
var extraKeys = map[string]validator.Extras{
	"diagonal+": validator.RisingDiagonal, "diagonalpositive": validator.RisingDiagonal,
	"diagonal-": validator.FallingDiagonal, "diagonalnegative": validator.FallingDiagonal,
	`diagonal\u002b`: validator.RisingDiagonal, // as .NET writes the plus
	"antiknight":     validator.AntiKnight,
	"antiking":       validator.AntiKing,
}

var ruleKeys = map[string]rule{
	"killercage": killerCages, "cage": killerCages, "cosmeticcage": cages,
	"thermometer": thermometers, "slowthermometer": thermometers,
	"arrow": arrows, "arrows": arrows, "pillarrow": arrows, "doublearrow": arrows,
	"lines": lines, "palindrome": lines, "renban": lines, "whisper": lines, "whispers": lines, "lockout": lines, "nabner": lines,
	"difference": kropkiDots, "ratio": kropkiDots,
	"xv": xvSums, "twocellsum": xvSums,
	"minimum": inequalities, "maximum": inequalities, "greaterless": inequalities,
	"odd": oddEven, "even": oddEven,
	"quadruple":       quadruples,
	"clone":           clones,
	"littlekillersum": outsideClues, "littlekiller": outsideClues, "sandwichsum": outsideClues, "sandwich": outsideClues,
	"xsum": outsideClues, "skyscraper": outsideClues,
	"extraregion": extraRegions, "region": extraRegions,
	"windoku":        windows,
	"disjointgroups": disjointGroups,
	"nonconsecutive": nonConsecutive,
	"fog":            fog, "fogofwar": fog, "foglight": fog, "foglink": fog,
	"text": markings, "circle": markings, "rectangle": markings, "overlays": markings, "underlays": markings,
	"cosmeticshape": markings, "cosmetictext": markings,
}

// declare adds the rule that a site's word stands for. An unknown word is still
// a rule: to pass a variant off as classic would be worse than to be vague.
func (d *draft) declare(word string) {
	word = strings.ToLower(word)
	switch {
	case extraKeys[word] != 0:
		d.extras |= extraKeys[word]
	case ruleKeys[word] != "":
		d.leaveUnchecked(ruleKeys[word])
	case strings.HasSuffix(word, "line"):
		d.leaveUnchecked(lines)
	default:
		d.leaveUnchecked(otherRules)
	}
}

func (d *draft) leaveUnchecked(r rule) {
	if !slices.Contains(d.unchecked, r) {
		d.unchecked = append(d.unchecked, r)
	}
}

// noteProse looks at a setter's own wording of the rules, once all the declared
// ones are known. Rules that need no drawing are often stated nowhere else.
func (d *draft) noteProse(prose string) {
	undeclared := func(extras validator.Extras, words ...string) bool {
		return d.extras&extras == 0 && mentions(prose, words...)
	}
	// Next to a drawing, "diagonal" and "consecutive" tend to explain it.
	drawn := len(d.unchecked) > 0
	if undeclared(validator.AntiKnight, "knight") ||
		undeclared(validator.AntiKing, "anti-king", "antiking", "king's move", `king\'s move`, "king?s move", "kings move") ||
		!drawn && undeclared(validator.Diagonals|validator.AntiKing, "diagonal") ||
		!drawn && mentions(prose, "consecutive", "disjoint") {
		d.leaveUnchecked(writtenRules)
	}
}

// uncheckedNames keeps the link's order, but for "other rules", which ends a list.
func (d *draft) uncheckedNames() []string {
	var names []string
	for _, r := range d.unchecked {
		if r != otherRules {
			names = append(names, string(r))
		}
	}
	if len(names) < len(d.unchecked) {
		names = append(names, string(otherRules))
	}
	return names
}
