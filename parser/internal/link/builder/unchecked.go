package builder

import (
	"slices"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// NameOf returns the name for a kind of clue.
func NameOf(kind validator.ClueKind) source.Rule {
	switch kind {
	case validator.Killer, validator.Sum:
		return source.KillerCages
	case validator.ExtraRegion:
		return source.ExtraRegions
	case validator.Disjoint:
		return source.DisjointGroups
	case validator.Quadruple:
		return source.Quadruples
	case validator.Even, validator.Odd:
		return source.OddEven
	case validator.Minimum, validator.Maximum, validator.GreaterThan:
		return source.Inequalities
	case validator.KropkiWhite, validator.KropkiBlack, validator.NegativeRatio:
		return source.KropkiDots
	case validator.X, validator.V, validator.NegativeXV:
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
	case validator.LittleKiller, validator.Sandwich, validator.XSum, validator.Skyscraper, validator.NumberedRoom:
		return source.OutsideClues
	case validator.Clone:
		return source.Clones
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
