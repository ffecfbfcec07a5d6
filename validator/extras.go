package validator

import (
	"fmt"
	"strings"
	"unicode"
)

// Extras is a set of rules beyond rows, columns and boxes. Combine them with |.
type Extras uint32

// The extra rules.
const (
	FallingDiagonal Extras = 1 << iota // no repeat from the top left to the bottom right
	RisingDiagonal                     // no repeat from the bottom left to the top right
	AntiKnight                         // no equal digits a knight's move apart
	AntiKing                           // no equal digits a king's move apart

	Diagonals = FallingDiagonal | RisingDiagonal

	allExtras = Diagonals | AntiKnight | AntiKing
)

// extraNames lists sets before their parts, so that Names picks the shorter.
var extraNames = []struct {
	extras Extras
	name   string
}{
	{Diagonals, "diagonal"},
	{FallingDiagonal, "falling-diagonal"},
	{RisingDiagonal, "rising-diagonal"},
	{AntiKnight, "anti-knight"},
	{AntiKing, "anti-king"},
}

// spellings maps what people type, less case and punctuation, to a rule. The
// words that map to no rule are padding. A spelling comes before its prefixes.
var spellings = []struct {
	word   string
	extras Extras
}{
	{"fallingdiagonal", FallingDiagonal}, {"risingdiagonal", RisingDiagonal},
	{"diagonals", Diagonals}, {"diagonal", Diagonals}, {"diag", Diagonals}, {"x", Diagonals},
	{"antiknights", AntiKnight}, {"antiknight", AntiKnight}, {"antinight", AntiKnight},
	{"knights", AntiKnight}, {"knight", AntiKnight},
	{"antikings", AntiKing}, {"antiking", AntiKing}, {"kings", AntiKing}, {"king", AntiKing},
	{"sudoku", 0}, {"moves", 0}, {"move", 0}, {"rules", 0}, {"rule", 0}, {"and", 0},
	{"classic", 0}, {"normal", 0}, {"standard", 0}, {"none", 0},
}

// Has reports whether e holds every rule of other.
func (e Extras) Has(other Extras) bool { return e&other == other }

// Names returns the rules' names, such as "diagonal" and "anti-knight".
func (e Extras) Names() []string {
	var names []string
	for _, known := range extraNames {
		if e.Has(known.extras) {
			names = append(names, known.name)
			e &^= known.extras
		}
	}
	return names
}

// ParseExtras reads a list of rules such as "Diagonal, anti knight". It
// forgives case, spaces and punctuation, but never skips a word that it does
// not know: a rule left out in silence would give a wrong verdict.
func ParseExtras(list string) (Extras, error) {
	var extras Extras
	for item := range strings.SplitSeq(list, ",") {
		rest := strings.Map(lowerAlphanumeric, item)
		for rest != "" {
			extra, after, ok := cutSpelling(rest)
			if !ok {
				return 0, fmt.Errorf("unknown rule %.40q; the rules are diagonal, anti-knight and anti-king", strings.TrimSpace(item))
			}
			extras, rest = extras|extra, after
		}
	}
	return extras, nil
}

func lowerAlphanumeric(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return unicode.ToLower(r)
	}
	return -1
}

func cutSpelling(text string) (extras Extras, rest string, ok bool) {
	for _, s := range spellings {
		if rest, ok := strings.CutPrefix(text, s.word); ok {
			return s.extras, rest, true
		}
	}
	return 0, text, false
}
