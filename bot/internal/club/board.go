package club

import (
	"fmt"
	"math"
	"strings"

	"sudokubot/bot/internal/club/canonical"
	"sudokubot/bot/internal/store"
	"sudokubot/validator"
)

// encodeBoard writes a board as it is kept in the store and in buttons: its
// cells, then if it has any, ";" and its extra rules, ";" and its regions.
func encodeBoard(b validator.Board) string {
	rules := b.Rules()
	var regions []byte
	if rules.Jigsaw() {
		for cell := range rules.Cells() {
			regions = append(regions, byte('a'+rules.Region(cell)))
		}
	}
	return strings.TrimRight(b.String()+";"+strings.Join(rules.Extras().Names(), ",")+";"+string(regions), ";")
}

// decodeBoard reads what [encodeBoard] wrote.
func decodeBoard(text string) (validator.Board, error) {
	cells, rest, _ := strings.Cut(text, ";")
	extras, regions, _ := strings.Cut(rest, ";")
	rules, err := decodeRules(int(math.Sqrt(float64(len(cells)))), extras, regions)
	if err != nil {
		return validator.Board{}, fmt.Errorf("a kept board is damaged: %w", err)
	}
	return validator.NewBoard(rules, cells)
}

func decodeRules(size int, extraNames, regions string) (validator.Rules, error) {
	rules, err := validator.Classic(size)
	if err != nil {
		return rules, err
	}
	extras, err := validator.ParseExtras(extraNames)
	if err != nil || regions == "" {
		return rules.With(extras), err
	}
	labels := make([]int, len(regions))
	for i := range labels {
		labels[i] = int(regions[i] - 'a')
	}
	return rules.With(extras).WithRegions(labels)
}

func formOf(b validator.Board) store.Form {
	return store.Form{Text: canonical.Form(b), Version: canonical.Version}
}

// filled counts a board's digits, which for a puzzle are its clues.
func filled(b validator.Board) int { return b.Size()*b.Size() - b.Empty() }

// withoutEntries returns the givens of a board that knows them, and otherwise the board.
func withoutEntries(b validator.Board) validator.Board {
	if givens, known := b.Puzzle(); known && filled(givens) > 0 {
		return givens
	}
	return b
}
