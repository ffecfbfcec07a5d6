package boardcodec

import (
	"errors"
	"math"
	"slices"
	"strings"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

const (
	spoilerFlag   = "s"
	uncheckedFlag = "u"
	unsureSymbol  = '?'
)

var extraFlags = []struct {
	extra validator.Extras
	flag  string
}{{validator.FallingDiagonal, "f"}, {validator.RisingDiagonal, "r"}, {validator.AntiKnight, "n"}, {validator.AntiKing, "k"}}

// EncodeExtras returns a letter for each extra rule. It never uses 'p', 's' or 'u'.
func EncodeExtras(extras validator.Extras) (flags string) {
	for _, e := range extraFlags {
		if extras.Has(e.extra) {
			flags += e.flag
		}
	}
	return flags
}

// DecodeExtras reads the letters of [EncodeExtras], and ignores any others.
func DecodeExtras(flags string) (extras validator.Extras) {
	for _, e := range extraFlags {
		if strings.Contains(flags, e.flag) {
			extras |= e.extra
		}
	}
	return extras
}

func fitsVersion1(r Record) bool {
	namesRules := len(r.Unchecked) > 0 && !slices.Equal(r.Unchecked, []source.Rule{source.OtherRules})
	hasMarks := r.Marks.Unchecked || len(r.Marks.Candidates) > 0
	return !namesRules && !hasMarks && r.Symbols == "" && r.Link == nil && len(r.Board.Rules().ClueKinds()) == 0
}

func encodeVersion1(r Record) string {
	rules := r.Board.Rules()
	text := []byte(EncodeExtras(rules.Extras()))
	if r.Spoiler {
		text = append(text, spoilerFlag...)
	}
	if len(r.Unchecked) > 0 {
		text = append(text, uncheckedFlag...)
	}
	text = append(text, ':')
	for cell := range rules.Cells() {
		switch digit := r.Board.Digit(cell); {
		case r.Board.Given(cell):
			text = append(text, byte('a'+digit-1))
		case slices.Contains(r.Unsure, cell):
			text = append(text, unsureSymbol)
		default:
			text = append(text, byte(validator.Symbol(digit)))
		}
	}
	if rules.Jigsaw() {
		text = append(text, ':')
		for cell := range rules.Cells() {
			text = append(text, byte('a'+rules.Region(cell)))
		}
	}
	return string(text)
}

func decodeVersion1(text string) (Record, error) {
	flags, rest, _ := strings.Cut(text, ":")
	cells, regions, _ := strings.Cut(rest, ":")
	rules, err := decodeRules(len(cells), regions)
	if err != nil {
		return Record{}, err
	}
	r := Record{Spoiler: strings.Contains(flags, spoilerFlag)}
	if strings.Contains(flags, uncheckedFlag) {
		r.Unchecked = []source.Rule{source.OtherRules}
	}
	digits, givens := []byte(cells), slices.Repeat([]byte{'.'}, len(cells))
	for i, symbol := range digits {
		if 'a' <= symbol && symbol <= 'p' {
			digits[i] = byte(validator.Symbol(int(symbol-'a') + 1))
			givens[i] = digits[i]
		} else if symbol == unsureSymbol {
			digits[i] = '.'
			r.Unsure = append(r.Unsure, validator.Cell{Row: i / rules.Size(), Col: i % rules.Size()})
		}
	}
	board, boardErr := validator.NewBoard(rules.With(DecodeExtras(flags)), string(digits))
	puzzle, puzzleErr := validator.NewBoard(rules, string(givens))
	r.Board, err = board.WithGivens(puzzle)
	return r, errors.Join(boardErr, puzzleErr, err)
}

// decodeSemicolons reads the second spelling of version 1.
func decodeSemicolons(text string) (validator.Board, error) {
	cells, rest, _ := strings.Cut(text, ";")
	names, regions, _ := strings.Cut(rest, ";")
	extras, extrasErr := validator.ParseExtras(names)
	rules, rulesErr := decodeRules(len(cells), regions)
	if err := errors.Join(extrasErr, rulesErr); err != nil {
		return validator.Board{}, err
	}
	return validator.NewBoard(rules.With(extras), cells)
}

// decodeRules returns the rules of a board with so many cells: its regions, or
// boxes if it has none.
func decodeRules(cells int, regions string) (validator.Rules, error) {
	size := int(math.Sqrt(float64(cells)))
	if regions == "" {
		return validator.Classic(size)
	}
	labels := make([]int, len(regions))
	for i := range labels {
		labels[i] = int(regions[i])
	}
	return validator.NewRules(size, labels)
}
