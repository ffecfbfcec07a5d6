package link

import (
	"slices"
	"strings"
)

// fpuzzlesStart is `{"size"` in lz-string, with which the site starts its data.
const fpuzzlesStart = "N4IgzglgXgpi"

// fpuzzlesPlain lists the keys that say nothing of extra rules.
var fpuzzlesPlain = []string{
	"size", "grid", "title", "author", "ruleset", "solution", "id", "successMessage",
	"highlightConflicts", "disabledlogic", "truecandidatesoptions",
}

func readFPuzzlesLink(a address) (*draft, error) {
	if packed := a.param("load"); packed != "" {
		return readFPuzzles(packed)
	}
	if a.param("id") != "" {
		return nil, errOnlyID
	}
	return nil, ErrNotPuzzle
}

func readFPuzzles(packed string) (*draft, error) {
	puzzle, err := unpackLZ(packed)
	if err != nil {
		return nil, err
	}
	d, cells, err := readGrid(puzzle.get("grid"))
	if err != nil {
		return nil, err
	}
	if size, ok := puzzle.get("size").integer(); ok && size != d.size() {
		return nil, errDamaged
	}
	d.regions = d.boxes()
	for i, c := range cells {
		d.cells[i] = cell{c.get("value").digit(), c.get("given").isSet()}
		// A cell has a region only if that is not its box; null is none at all.
		if region := c.get("region"); region != "" {
			var ok bool
			if d.regions[i], ok = region.integer(); !ok {
				return nil, errRegions
			}
		}
	}
	d.addFPuzzlesRules(puzzle)
	return d, nil
}

func (d *draft) addFPuzzlesRules(puzzle value) {
	for key, v := range puzzle.members {
		switch {
		case !v.isSet() || slices.Contains(fpuzzlesPlain, key):
		case key == "metadata":
			d.addMetadata(v)
		case key == "cage":
			for cage := range v.items {
				d.addCosmeticCage(cage)
			}
		default:
			d.declare(key)
		}
	}
	d.noteProse(string(puzzle.get("ruleset")))
}

// addCosmeticCage notes a cage that is only drawn. SudokuPad also uses them to
// carry notes such as "solution: ...", and to mark the lights in fog.
func (d *draft) addCosmeticCage(cage value) {
	switch label := cage.get("value", "v").text(); {
	case label == "FOW" || label == "FOGLIGHT" || strings.HasPrefix(label, "foglight:"):
		d.leaveUnchecked(fog)
	case cage.get("cells", "ce").isSet() && !strings.Contains(label, ": "):
		d.leaveUnchecked(cages)
	}
}

// readGrid takes a list of rows. It returns an empty draft of their size, and
// their cells in reading order.
func readGrid(rows value) (*draft, []value, error) {
	if !rows.isList() {
		return nil, nil, errDamaged
	}
	d, err := newDraft(rows.count())
	if err != nil {
		return nil, nil, err
	}
	cells := make([]value, 0, len(d.cells))
	for row := range rows.items {
		if row.count() != d.size() {
			return nil, nil, errShape
		}
		for c := range row.items {
			if !c.isObject() && c.isSet() {
				return nil, nil, errDamaged
			}
			cells = append(cells, c)
		}
	}
	return d, cells, nil
}
