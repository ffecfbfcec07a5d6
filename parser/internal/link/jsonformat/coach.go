package jsonformat

import (
	"sudokubot/parser/internal/link/draft"
	"sudokubot/parser/internal/link/linkerr"
	"sudokubot/parser/internal/link/loosejson"
	"sudokubot/parser/source"
)

// Coach reads a sudoku.coach state. Its clues are named, and not read.
func Coach(state loosejson.Value) (*draft.Draft, error) {
	size, ok := state.Get("gridSize").Int()
	if !ok {
		return nil, linkerr.Damaged
	}
	d, err := draft.New(size)
	if err != nil {
		return nil, err
	}
	// Givens go last, since no entry can replace one.
	for _, key := range [...]string{"userDigits", "givenDigits"} {
		if symbols := state.Get(key); symbols.IsSet() {
			if err := d.Fill(symbols.Text(), key == "givenDigits"); err != nil {
				return nil, err
			}
		}
	}
	constraints := state.Get("givenConstraints")
	if constraints.Len() > maxList {
		return nil, linkerr.TooLarge
	}
	for constraint := range constraints.Items {
		declare(d, constraint.Get("type").Text())
	}
	if constraints.IsSet() && !constraints.IsList() {
		d.Unread(source.OtherRules)
	}
	return d, setCoachRegions(d, state.Get("regions"))
}

// setCoachRegions takes a number or a character for each cell. Nothing at all
// means boxes.
func setCoachRegions(d *draft.Draft, regions value) error {
	switch {
	case regions.IsList():
		return setRegionList(d, regions)
	case regions.IsSet():
		return d.SetRegions(regions.Text())
	}
	return nil
}
