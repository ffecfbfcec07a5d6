package jsonformat

import (
	"strconv"
	"strings"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
)

// Coach reads a sudoku.coach state. Its clues are named, and not read.
func Coach(state loosejson.Value) (*builder.Builder, error) {
	size, ok := state.Get("gridSize").Int()
	if !ok {
		return nil, reason.LinkDamaged
	}
	b, err := builder.New(size)
	if err != nil {
		return nil, err
	}
	// Givens go last, since no entry can replace one.
	for _, key := range [...]string{"userDigits", "givenDigits"} {
		if symbols := state.Get(key); symbols.IsSet() {
			if err := b.Fill(symbols.Text(), key == "givenDigits"); err != nil {
				return nil, err
			}
		}
	}
	readCoachMarks(b, state)
	constraints := state.Get("givenConstraints")
	if constraints.Len() > maxList {
		return nil, reason.LinkTooLarge
	}
	for constraint := range constraints.Items {
		declare(b, constraint.Get("type").Text())
	}
	if constraints.IsSet() && !constraints.IsList() {
		b.Unread(source.OtherRules)
	}
	return b, setCoachRegions(b, state.Get("regions"))
}

// setCoachRegions takes a number or a character for each cell. Nothing at all
// means boxes.
func setCoachRegions(b *builder.Builder, regions value) error {
	switch {
	case regions.IsList():
		return setRegionList(b, regions)
	case regions.IsSet():
		return b.SetRegions(regions.Text())
	}
	return nil
}

// readCoachMarks reads masks between dashes, with bit d for the digit d.
func readCoachMarks(b *builder.Builder, state value) {
	b.HasOtherMarks = strings.ContainsAny(state.Get("userBoxCandidates").Text(), "123456789")
	masks := strings.SplitN(state.Get("userCellCandidates").Text(), "-", len(b.Cells))
	for i, mask := range masks {
		b.Cells[i].Candidates, _ = strconv.Atoi(mask)
	}
}
