package club

import (
	"errors"
	"fmt"
	"strings"

	"sudokubot/bot/internal/club/canonical"
	"sudokubot/bot/internal/store"
	"sudokubot/bot/internal/verdict"
	"sudokubot/validator"
)

// encodeBoard writes a board as it is kept in the store and in buttons: its
// cells, then if it has any, ";" and its extra rules, ";" and its regions.
func encodeBoard(b validator.Board) string {
	extras := strings.Join(b.Rules().Extras().Names(), ",")
	return strings.TrimRight(b.String()+";"+extras+";"+verdict.RegionLetters(b.Rules()), ";")
}

// decodeBoard reads what [encodeBoard] wrote.
func decodeBoard(text string) (validator.Board, error) {
	cells, rest, _ := strings.Cut(text, ";")
	names, regions, _ := strings.Cut(rest, ";")
	extras, extrasErr := validator.ParseExtras(names)
	rules, rulesErr := verdict.RulesFor(len(cells), regions)
	if err := errors.Join(extrasErr, rulesErr); err != nil {
		return validator.Board{}, fmt.Errorf("a kept board is damaged: %w", err)
	}
	return validator.NewBoard(rules.With(extras), cells)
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
