// Package boardtest generates boards of every size and rule for property tests.
package boardtest

import (
	"flag"
	"slices"

	"pgregory.net/rapid"

	"sudokubot/validator"
)

// Property tests draw the same cases in every run. -rapid.seed draws others, and 0 random ones.
func init() { _ = flag.Set("rapid.seed", "1") }

// ClueKinds lists every kind of clue.
var ClueKinds = []validator.ClueKind{
	validator.Killer, validator.ExtraRegion, validator.Disjoint, validator.Quadruple, validator.Even, validator.Odd,
	validator.Minimum, validator.Maximum, validator.KropkiWhite, validator.KropkiBlack, validator.X, validator.V,
	validator.Nonconsecutive, validator.NegativeRatio, validator.NegativeXV, validator.Thermo, validator.SlowThermo,
	validator.Arrow, validator.Whisper, validator.Renban, validator.Nabner, validator.Palindrome, validator.RegionSum,
	validator.Between, validator.Lockout, validator.Entropic, validator.Modular, validator.Parity, validator.Zipper,
	validator.DoubleArrow, validator.LittleKiller, validator.Sandwich, validator.XSum, validator.Skyscraper,
	validator.ColumnIndexer, validator.RowIndexer, validator.Clone,
	validator.Sum, validator.GreaterThan, validator.NumberedRoom, validator.EqualSums,
}

// Rules generates rules without clues: with boxes, jigsaw regions or neither,
// and with any extras.
func Rules() *rapid.Generator[validator.Rules] {
	return rapid.Custom(func(t *rapid.T) validator.Rules {
		size := rapid.IntRange(4, 16).Draw(t, "size")
		rules, err := validator.Classic(size)
		if err != nil || rapid.Bool().Draw(t, "irregular") {
			var labels []int
			if shift := rapid.IntRange(0, size-1).Draw(t, "shift"); shift > 0 {
				for i := range size * size {
					labels = append(labels, (i+shift)/size%size) // each region is a row, shifted
				}
			}
			rules = must(validator.NewRules(size, labels))
		}
		return rules.With(validator.Extras(rapid.Uint32().Draw(t, "extras")))
	})
}

// RulesWithClues generates [Rules] with a few clues of any kinds.
func RulesWithClues() *rapid.Generator[validator.Rules] {
	return rapid.Custom(func(t *rapid.T) validator.Rules {
		rules := Rules().Draw(t, "rules")
		var clues []validator.Clue
		for range rapid.IntRange(1, 6).Draw(t, "clues") {
			if kind := rapid.SampledFrom(ClueKinds).Draw(t, "kind"); kind != validator.Entropic || rules.Size()%3 == 0 {
				clues = append(clues, Clue(rules, kind).Draw(t, "clue"))
			}
		}
		return must(rules.WithClues(clues))
	})
}

// Clue generates clues of a kind that the rules can take.
func Clue(rules validator.Rules, kind validator.ClueKind) *rapid.Generator[validator.Clue] {
	return rapid.Custom(func(t *rapid.T) validator.Clue {
		return rapid.SampledFrom(fittingClues(t, rules, kind)).Draw(t, "clue")
	})
}

// fittingClues tries a kind on a few shapes and values, and returns those that it takes.
func fittingClues(t *rapid.T, rules validator.Rules, kind validator.ClueKind) (clues []validator.Clue) {
	n := rapid.IntRange(0, rules.Size()-1).Draw(t, "line")
	line := rules.Group(rapid.SampledFrom([]validator.Kind{validator.Row, validator.Column}).Draw(t, "along"), n)
	if rapid.Bool().Draw(t, "reversed") {
		slices.Reverse(line)
	}
	var diagonal []validator.Cell
	for i := range rules.Size() - n {
		diagonal = append(diagonal, validator.Cell{Row: i, Col: n + i})
	}
	value := rapid.IntRange(1, 4).Draw(t, "value")
	for _, cells := range [][]validator.Cell{line[:1], line[1:3], line[:4], line, diagonal} {
		for _, clue := range []validator.Clue{{}, {Value: value}, {Digits: []int{value, 1}}} {
			clue.Kind, clue.Cells = kind, cells
			if _, err := rules.WithClues([]validator.Clue{clue}); err == nil {
				clues = append(clues, clue)
			}
		}
	}
	return clues
}

// Board generates boards with blanks, givens and entries. Most are invalid.
func Board(rules validator.Rules) *rapid.Generator[validator.Board] {
	return rapid.Custom(func(t *rapid.T) validator.Board {
		size := rules.Size()
		digits := slices.Repeat([]byte{'.'}, size*size)
		givens := slices.Clone(digits)
		for i, digit := range rapid.SliceOfN(rapid.IntRange(-size, size), size*size, size*size).Draw(t, "digits") {
			digits[i] = byte(validator.Symbol(max(digit, -digit)))
			givens[i] = byte(validator.Symbol(max(digit, 0)))
		}
		return must(must(validator.NewBoard(rules, string(digits))).WithGivens(must(validator.NewBoard(rules, string(givens)))))
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
