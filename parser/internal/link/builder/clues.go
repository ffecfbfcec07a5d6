package builder

import (
	"cmp"
	"slices"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// BadValue is the Value of a clue whose number cannot be read. No kind takes it.
const BadValue = -1

// Add adds a clue. One that turns out not to fit its kind or the board is named
// as unread, so a reader need not check its cells or its value.
func (b *Builder) Add(kind validator.ClueKind, cells []validator.Cell, value int) {
	b.add(validator.Clue{Kind: kind, Cells: cells, Value: value})
}

func (b *Builder) add(clue validator.Clue) {
	cells := b.clueCells + len(clue.Cells)
	if clue.Kind.IsNegative() {
		cells += b.Size * b.Size
	}
	if len(b.clues) == validator.MaxClues || cells > validator.MaxClueCells {
		b.Unread(NameOf(clue.Kind))
		return
	}
	b.clues, b.clueCells = append(b.clues, clue), cells
}

// ClueCount returns how many clues were added, and how many cells they have.
func (b *Builder) ClueCount() (clues, cells int) { return len(b.clues), b.clueCells }

// PairsOf lists, two by two, the cells beside the dots or letters of some kinds.
func (b *Builder) PairsOf(kinds ...validator.ClueKind) (cells []validator.Cell) {
	for _, clue := range b.clues {
		if slices.Contains(kinds, clue.Kind) && len(clue.Cells) == 2 {
			cells = append(cells, clue.Cells...)
		}
	}
	return cells
}

// AllowRepeatsInCages leaves only the totals of the killer cages so far.
func (b *Builder) AllowRepeatsInCages() {
	b.clues = slices.DeleteFunc(b.clues, func(c validator.Clue) bool { return c.Kind == validator.Killer && c.Value == 0 })
	for i, clue := range b.clues {
		if clue.Kind == validator.Killer {
			b.clues[i].Kind = validator.Sum
		}
	}
}

// Rules returns the rules of a builder that [From] made, and names what did not fit.
func (b *Builder) Rules() (validator.Rules, []source.Rule) {
	plain, _ := b.rules() // its regions are those of valid rules
	rules := b.withClues(plain)
	return rules, b.unread
}

// withClues adds the clues that fit to some rules, and names the rest.
func (b *Builder) withClues(rules validator.Rules) validator.Rules {
	if clued, err := rules.WithClues(b.clues); err == nil {
		return clued
	}
	b.clues = slices.DeleteFunc(b.clues, func(clue validator.Clue) bool {
		_, err := rules.WithClues([]validator.Clue{clue})
		if err != nil {
			b.Unread(NameOf(clue.Kind))
		}
		return err != nil
	})
	clued, _ := rules.WithClues(b.clues) // each fits, and add has kept to the limits
	return clued
}

// AddCage adds a killer cage. If its total is [BadValue], its digits still differ.
func (b *Builder) AddCage(cells []validator.Cell, total int) {
	if total == BadValue {
		b.Unread(source.KillerCages)
	}
	b.Add(validator.Killer, cells, max(total, 0))
}

// AddQuadruple adds a circle on a corner, with the digits in it.
func (b *Builder) AddQuadruple(cells []validator.Cell, digits []int) {
	b.add(validator.Clue{Kind: validator.Quadruple, Cells: cells, Digits: digits})
}

// AddArrow adds a clue for each line. A line starts inside the bulb, which is
// read from left to right or downwards.
func (b *Builder) AddArrow(bulb []validator.Cell, lines [][]validator.Cell) {
	const maxBulb = 3
	if len(lines) == 0 || len(bulb) > maxBulb || !isStraight(bulb) {
		b.Unread(source.Arrows)
		return
	}
	slices.SortFunc(bulb, func(a, b validator.Cell) int { return cmp.Compare(a.Row+a.Col, b.Row+b.Col) })
	for _, line := range lines {
		if len(line) == 0 || !slices.Contains(bulb, line[0]) {
			b.Unread(source.Arrows)
			continue
		}
		b.Add(validator.Arrow, slices.Concat(bulb, line[1:]), len(bulb))
	}
}

// isStraight reports whether cells share a row or a column.
func isStraight(cells []validator.Cell) bool {
	return !slices.ContainsFunc(cells, func(c validator.Cell) bool { return c.Row != cells[0].Row }) ||
		!slices.ContainsFunc(cells, func(c validator.Cell) bool { return c.Col != cells[0].Col })
}

var sides = []validator.Cell{{Row: -1}, {Col: -1}, {Col: 1}, {Row: 1}}

// AddAtCells adds a clue at each of some cells: odd, even, an indexer, a minimum or
// a maximum. The last two skip neighbours with the same mark, so pass all at once.
func (b *Builder) AddAtCells(kind validator.ClueKind, marked []validator.Cell) {
	isMarked := map[validator.Cell]bool{}
	for _, at := range marked {
		isMarked[at] = true
	}
	for _, at := range marked {
		cells, value := []validator.Cell{at}, 0
		switch kind {
		case validator.ColumnIndexer:
			cells, value = b.path(validator.Cell{Row: at.Row}, validator.Cell{Col: 1}), at.Col+1
		case validator.RowIndexer:
			cells, value = b.path(validator.Cell{Col: at.Col}, validator.Cell{Row: 1}), at.Row+1
		case validator.Minimum, validator.Maximum:
			for _, side := range sides {
				if next := plus(at, side); b.Contains(next) && !isMarked[next] {
					cells = append(cells, next)
				}
			}
		}
		b.Add(kind, cells, value)
	}
}

// AddOutside adds a clue that is written just outside the grid. It applies to the
// cells that one of the steps leads through, or else to its row or column.
func (b *Builder) AddOutside(kind validator.ClueKind, at validator.Cell, value int, steps ...validator.Cell) {
	if steps == nil {
		steps = sides
	}
	var cells []validator.Cell
	if !b.Contains(at) {
		for _, step := range steps {
			cells = append(cells, b.path(plus(at, step), step)...)
		}
	}
	b.Add(kind, cells, value)
}

// path lists the cells from one to the edge of the board.
func (b *Builder) path(from, step validator.Cell) []validator.Cell {
	cells := make([]validator.Cell, 0, b.Size)
	for c := from; b.Contains(c); c = plus(c, step) {
		cells = append(cells, c)
	}
	return cells
}

func plus(c, step validator.Cell) validator.Cell {
	return validator.Cell{Row: c.Row + step.Row, Col: c.Col + step.Col}
}

// AddDisjointGroups adds a group for each place in a box. Set the regions first:
// sites disagree on the places in a jigsaw, so there the rule is left unread.
func (b *Builder) AddDisjointGroups() {
	rules, err := b.rules()
	if err != nil || rules.Jigsaw() || rules.Boxless() {
		b.Unread(source.DisjointGroups)
		return
	}
	groups, places := make([][]validator.Cell, b.Size), make([]int, b.Size)
	for c := range rules.Cells() {
		place := &places[rules.Region(c)]
		groups[*place] = append(groups[*place], c)
		*place++
	}
	for _, group := range groups {
		b.Add(validator.Disjoint, group, 0)
	}
}

// AddRegionSum adds a region-sum line, which may branch. With wholeRegions, all
// its cells in one region are one piece. Set the regions first.
func (b *Builder) AddRegionSum(shape [][]validator.Cell, wholeRegions bool) {
	switch {
	case wholeRegions:
		b.Add(validator.RegionSum, slices.Concat(shape...), 1)
	case len(shape) == 1 && !meetsItself(shape[0]):
		b.Add(validator.RegionSum, shape[0], 0)
	case slices.ContainsFunc(slices.Concat(shape...), func(c validator.Cell) bool { return !b.Contains(c) }):
		b.Unread(source.Lines)
	default:
		for _, clue := range regionSums(shape, b.regionOf) {
			b.add(clue)
		}
	}
}
