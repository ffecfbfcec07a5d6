package link

import (
	"slices"
	"strings"

	"sudokubot/validator"
)

// sclLongKeys gives the full names of the shortened keys that hold drawings.
var sclLongKeys = map[string]string{"ca": "cages", "l": "lines", "a": "arrows", "o": "overlays", "u": "underlays"}

// readSCL reads SudokuPad's own format, which describes a drawing more than it
// does a puzzle. Its keys may be full or shortened.
func readSCL(packed string) (*draft, error) {
	puzzle, err := unpackLZ(packed)
	if err != nil {
		return nil, err
	}
	d, cells, err := readGrid(puzzle.get("cells", "ce"))
	if err != nil {
		return nil, err
	}
	for i, c := range cells {
		symbol, given := c.get("value", "v"), c.get("given")
		if symbol.text() == "0" {
			return nil, errSymbol // SudokuPad shows a zero, so it is no blank
		}
		d.cells[i] = cell{symbol.digit(), given == "" || given.isSet()}
	}
	prose := sclProse(puzzle)
	if regions := puzzle.get("regions", "re"); regions.isSet() {
		if err := d.setSCLRegions(regions); err != nil {
			return nil, err
		}
	} else if mentions(prose, "region", "latin", "irregular", "jigsaw") {
		return nil, errRegions
	}
	d.addSCLRules(puzzle)
	d.noteProse(prose)
	return d, nil
}

// sclProse returns the setter's wording of the rules.
func sclProse(puzzle value) string {
	var prose strings.Builder
	prose.WriteString(string(puzzle.get("metadata", "metaData").get("rules")))
	for cage := range puzzle.get("cages", "ca").items {
		if rules, ok := strings.CutPrefix(cage.get("value", "v").text(), "rules:"); ok {
			prose.WriteString(rules)
		}
	}
	return prose.String()
}

// setSCLRegions takes a list of cells for each region.
func (d *draft) setSCLRegions(regions value) error {
	d.regions = make([]int, len(d.cells))
	label := 0
	for region := range regions.items {
		label++
		cells := d.sclGroup(region)
		if cells == nil {
			return errRegions
		}
		for _, i := range cells {
			if d.regions[i] != 0 {
				return errRegions
			}
			d.regions[i] = label
		}
	}
	if label != d.size() {
		return errRegions
	}
	return nil
}

// sclGroup takes a list of [row, column] and returns the cells' indexes in
// order, or nil unless they are on the board and as many as a row has.
func (d *draft) sclGroup(list value) []int {
	size := d.size()
	if list.count() != size {
		return nil
	}
	var cells []int
	for pair := range list.items {
		if pair.count() != 2 {
			return nil
		}
		index := 0
		for coordinate := range pair.items {
			n, ok := coordinate.integer()
			if !ok || n < 0 || n >= size {
				return nil
			}
			index = index*size + n
		}
		cells = append(cells, index)
	}
	slices.Sort(cells)
	return cells
}

func (d *draft) addSCLRules(puzzle value) {
	for key, v := range puzzle.members {
		if long, ok := sclLongKeys[key]; ok {
			key = long
		}
		switch {
		case !v.isSet():
		case key == "cages":
			for cage := range v.items {
				d.addSCLCage(cage)
			}
		case key == "global":
			for word := range v.items {
				d.declare(word.text())
			}
		case strings.EqualFold(key, "metadata"):
			d.addMetadata(v)
		case extraKeys[key] != 0 || ruleKeys[key] != "":
			d.declare(key)
		}
	}
}

// addMetadata finds the rules among a puzzle's title, author and so on.
func (d *draft) addMetadata(metadata value) {
	for key, v := range metadata.members {
		if v.isSet() && (extraKeys[key] != 0 || key == "nonconsecutive") {
			d.declare(key)
		}
	}
}

// addSCLCage adds a cage. Besides killer cages, they carry notes and tell the
// site's checker of the rows, columns and diagonals.
func (d *draft) addSCLCage(cage value) {
	cells, label := cage.get("cells", "ce"), cage.get("value", "v").text()
	if key, setting, ok := strings.Cut(label, ": "); ok && extraKeys[key] != 0 && setting == "true" {
		d.declare(key)
	}
	_, hasSum := value(label).integer()
	unique := cage.get("unique").isSet()
	if !cells.isSet() || !hasSum && !unique {
		d.addCosmeticCage(cage)
		return
	}
	size, group := d.size(), d.sclGroup(cells)
	switch {
	case group == nil:
		d.leaveUnchecked(killerCages)
	case hasStep(group, 1) && group[0]%size == 0, hasStep(group, size), d.isRegion(group):
		// A row, a column or a box is checked anyway.
	case hasStep(group, size+1):
		d.extras |= validator.FallingDiagonal
	case hasStep(group, size-1) && group[0] == size-1:
		d.extras |= validator.RisingDiagonal
	case hasSum:
		d.leaveUnchecked(killerCages)
	default:
		d.leaveUnchecked(extraRegions)
	}
}

func (d *draft) isRegion(group []int) bool {
	return d.regions != nil && !slices.ContainsFunc(group, func(i int) bool { return d.regions[i] != d.regions[group[0]] })
}

// hasStep reports whether each index is step more than the one before.
func hasStep(indexes []int, step int) bool {
	for n, index := range indexes {
		if index != indexes[0]+n*step {
			return false
		}
	}
	return true
}
