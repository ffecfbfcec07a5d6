package builder

import (
	"slices"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// nameOf returns the name for a kind of clue.
func nameOf(kind validator.ClueKind) source.Rule {
	switch kind {
	case validator.Killer:
		return source.KillerCages
	case validator.ExtraRegion:
		return source.ExtraRegions
	case validator.Disjoint:
		return source.DisjointGroups
	case validator.Quadruple:
		return source.Quadruples
	case validator.Even, validator.Odd:
		return source.OddEven
	case validator.Minimum, validator.Maximum:
		return source.Inequalities
	case validator.KropkiWhite, validator.KropkiBlack:
		return source.KropkiDots
	case validator.X, validator.V:
		return source.XVSums
	case validator.Nonconsecutive:
		return source.NonConsecutive
	case validator.Thermo, validator.SlowThermo:
		return source.Thermometers
	case validator.Arrow, validator.DoubleArrow:
		return source.Arrows
	case validator.Whisper, validator.Renban, validator.Nabner, validator.Palindrome, validator.RegionSum, validator.Between,
		validator.Lockout, validator.Entropic, validator.Modular, validator.Parity, validator.Zipper:
		return source.Lines
	case validator.LittleKiller, validator.Sandwich, validator.XSum, validator.Skyscraper:
		return source.OutsideClues
	case validator.Clone:
		return source.Clones
	}
	return source.OtherRules
}

// A note records something in a link beyond its digits, regions and extras.
type note struct {
	name   source.Rule
	status status
}

type status int

const (
	asClues   status = iota // checked if the board gets its clues
	maybeRule               // not read, and often no rule at all
	unread
)

// Unread notes a rule that cannot be checked.
func (b *Builder) Unread(name source.Rule) { b.note(name, unread) }

// MaybeRule notes something that often only explains or decorates the puzzle's
// other rules, but may hold one of its own.
func (b *Builder) MaybeRule(name source.Rule) { b.note(name, maybeRule) }

func (b *Builder) note(name source.Rule, s status) {
	if n := (note{name, s}); !slices.Contains(b.notes, n) {
		b.notes = append(b.notes, n)
	}
}

func (b *Builder) has(s status) bool {
	return slices.ContainsFunc(b.notes, func(n note) bool { return n.status == s })
}

// HasFog reports whether the puzzle starts hidden.
func (b *Builder) HasFog() bool { return slices.Contains(b.notes, note{source.Fog, unread}) }

// unchecked lists the names in the link's order, but for "other rules", which
// ends a list. It also reports whether all that it names may be no rule.
func (b *Builder) unchecked(cluesChecked bool) (names []source.Rule, mayBeNoRule bool) {
	mayBeNoRule = b.has(maybeRule)
	for _, n := range b.notes {
		if n.status == asClues && cluesChecked {
			continue
		}
		mayBeNoRule = mayBeNoRule && n.status == maybeRule
		if !slices.Contains(names, n.name) {
			names = append(names, n.name)
		}
	}
	if i := slices.Index(names, source.OtherRules); i >= 0 {
		names = append(slices.Delete(names, i, i+1), source.OtherRules)
	}
	return names, mayBeNoRule
}
