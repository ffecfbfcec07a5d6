package link

import (
	"compress/zlib"
	"encoding/base32"
	"io"
	"strings"
)

const coachPrefix = "SCv7_32_"

// readCoachLink reads sudoku.coach/en/play/... and its like.
func readCoachLink(a address) (*draft, error) {
	for page, field := range a.fields {
		switch {
		case field == "":
		case isCoachState(field):
			return readCoachState(field)
		case page == "s":
			return nil, errOnlyID
		case (page == "play" || page == "solver") && len(field) >= 4*4 && isCells(field):
			return readCoachCells(field)
		}
	}
	return nil, ErrNotPuzzle
}

// readCoachCells reads bare cells, which on this site may be a small board.
func readCoachCells(text string) (*draft, error) {
	for _, size := range [...]int{4, 6} {
		if len(text) == size*size && !strings.ContainsAny(text, digits[size+1:]) {
			d, err := newDraft(size)
			if err != nil {
				return nil, err
			}
			return d, d.fill(text, false)
		}
	}
	return readCells(text)
}

// isCoachState reports whether text starts as a state of any version does.
func isCoachState(text string) bool {
	version, ok := strings.CutPrefix(text, "SCv")
	rest := strings.TrimLeft(version, digits)
	return ok && rest != version && strings.HasPrefix(rest, "_")
}

func readCoachState(text string) (*draft, error) {
	state, err := unpackCoach(text)
	if err != nil {
		return nil, err
	}
	size, ok := state.get("gridSize").integer()
	if !ok {
		return nil, errDamaged
	}
	d, err := newDraft(size)
	if err != nil {
		return nil, err
	}
	// Givens go last, since no entry can replace one.
	for _, key := range [...]string{"userDigits", "givenDigits"} {
		if symbols := state.get(key); symbols.isSet() {
			if err := d.fill(symbols.text(), key == "givenDigits"); err != nil {
				return nil, err
			}
		}
	}
	constraints := state.get("givenConstraints")
	for constraint := range constraints.items {
		d.declare(constraint.get("type").text())
	}
	if constraints.isSet() && !constraints.isList() {
		d.leaveUnchecked(otherRules)
	}
	return d, d.setCoachRegions(state.get("regions"))
}

// setCoachRegions takes a number for each cell. No list at all means boxes,
// but an empty one means a puzzle without any regions.
func (d *draft) setCoachRegions(regions value) error {
	switch {
	case regions.isList() && regions.count() == len(d.cells):
		for region := range regions.items {
			label, ok := region.integer()
			if !ok || label < 0 {
				return errRegions
			}
			d.regions = append(d.regions, label)
		}
	case regions.isList():
		return errRegions
	case regions.isSet():
		return d.setRegions(regions.text())
	}
	return nil
}

// unpackCoach undoes base32hex and zlib.
func unpackCoach(text string) (value, error) {
	packed, ok := strings.CutPrefix(text, coachPrefix)
	if !ok {
		return "", errVersion
	}
	if len(packed) > maxPacked {
		return "", ErrTooLarge
	}
	// Zeros fill the last group of eight, and zlib stops before it gets to them.
	packed = strings.ToUpper(strings.TrimRight(packed, "="))
	packed += "0000000"[:-len(packed)&7]
	unzipped, err := zlib.NewReader(base32.NewDecoder(base32.HexEncoding, strings.NewReader(packed)))
	if err != nil {
		return "", errDamaged
	}
	data, err := io.ReadAll(io.LimitReader(unzipped, maxUnpacked+1))
	if len(data) > maxUnpacked {
		return "", ErrTooLarge
	}
	if err != nil {
		return "", errDamaged
	}
	return parseObject(string(data))
}
