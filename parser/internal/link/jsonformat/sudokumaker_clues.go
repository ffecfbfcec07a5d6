package jsonformat

import (
	"cmp"
	"maps"
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// makerKinds gives the kind of clue for each type of constraint.
var makerKinds = map[int]validator.ClueKind{
	14:                  validator.Disjoint,
	makerNonconsecutive: validator.Nonconsecutive,
	100:                 validator.Even,
	101:                 validator.Odd,
	102:                 validator.Maximum,
	103:                 validator.Minimum,
	makerDifference:     validator.KropkiWhite,
	makerRatio:          validator.KropkiBlack,
	makerXV:             validator.X,      // or V, by its value
	300:                 validator.Thermo, // or a slow one
	301:                 validator.Killer,
	302:                 validator.Clone,
	303:                 validator.Quadruple,
	305:                 validator.ExtraRegion,
	400:                 validator.Renban,
	401:                 validator.Whisper,
	402:                 validator.Palindrome,
	403:                 validator.Between,
	404:                 validator.RegionSum,
	406:                 validator.Entropic, // or another of digitGroupings
	407:                 validator.Lockout,
	408:                 validator.Arrow,
	409:                 validator.DoubleArrow,
	500:                 validator.LittleKiller,
	501:                 validator.Sandwich,
	502:                 validator.XSum,
	503:                 validator.Skyscraper,
	600:                 validator.RowIndexer,
	601:                 validator.ColumnIndexer,
}

var makerExtras = map[int]validator.Extras{10: validator.FallingDiagonal, 11: validator.RisingDiagonal, 12: validator.AntiKing, 13: validator.AntiKnight}

// makerUnread names the other types that are known.
var makerUnread = map[int]source.Rule{
	304:  source.Cages,        // look-and-say
	405:  source.Lines,        // sequences
	504:  source.OutsideClues, // numbered rooms
	1000: source.CustomCode,
	4000: source.Fog, 4001: source.Fog,
}

// readClues needs the regions.
func (r *makerReader) readClues() {
	for _, id := range slices.Sorted(maps.Keys(r.byType)) {
		switch kind := makerKinds[id]; kind {
		case validator.Disjoint:
			r.AddDisjointGroups()
		case validator.Even, validator.Odd, validator.Maximum, validator.Minimum, validator.RowIndexer, validator.ColumnIndexer:
			r.AddAtCells(kind, r.markedCells(id))
		default:
			for _, constraint := range r.byType[id] {
				r.readConstraint(kind, constraint)
			}
		}
	}
	r.readNegativeRules()
}

func (r *makerReader) readConstraint(kind validator.ClueKind, constraint value) {
	switch kind {
	case validator.ExtraRegion:
		if cells := constraint.Get("cells"); cells.IsSet() {
			r.Add(kind, r.cells(cells), 0)
		}
	case validator.Clone: // the cells of a group all hold one digit
		for group := range constraint.Get("groups").Items {
			r.Add(kind, r.cells(group), group.Len())
		}
	case validator.Thermo:
		if constraint.Get("slow").IsSet() {
			kind = validator.SlowThermo
		}
		r.addLines(kind, constraint.Get("thermometers"), 0)
	case validator.Whisper, validator.Palindrome, validator.Between, validator.Lockout, validator.DoubleArrow:
		r.addLines(kind, constraint.Get("lines"), optionalNumber(constraint.Get("minDifference")))
	case validator.Entropic:
		r.readGroupLines(constraint)
	case validator.Renban:
		for _, shape := range r.shapes(constraint) {
			r.Add(kind, slices.Concat(shape...), 0)
		}
	case validator.RegionSum:
		for _, shape := range r.shapes(constraint) {
			r.AddRegionSum(shape, constraint.Get("singleRegionTotals").IsSet())
		}
	default:
		for _, clue := range r.clues(constraint) {
			r.readClue(kind, clue)
		}
	}
}

func (r *makerReader) readClue(kind validator.ClueKind, clue value) {
	label := clue.Get("value")
	switch kind {
	case validator.KropkiWhite, validator.KropkiBlack:
		r.Add(kind, r.edge(clue.Get("edge")), optionalNumber(label))
	case validator.X:
		if number(label) == 5 {
			kind = validator.V
		}
		r.Add(kind, r.edge(clue.Get("edge")), cmp.Or(number(label), builder.BadValue))
	case validator.Killer:
		if label.IsSet() {
			r.AddCage(r.cells(clue.Get("cells")), number(label))
		} else {
			r.AddCage(r.cells(clue.Get("cells")), 0)
		}
	case validator.Quadruple:
		r.AddQuadruple(r.corner(clue.Get("corner")), listOf(clue.Get("digits"), digit))
	case validator.Arrow:
		r.AddArrow(r.cells(clue.Get("bulbCells")), listOf(clue.Get("arrows"), r.cells))
	case validator.LittleKiller:
		slope, _ := clue.Get("diagonal").Int() // 1 if it rises, and -1 if it falls
		r.AddOutside(kind, r.outerCell(clue.Get("outerCell")), number(label), validator.Cell{Row: -slope, Col: 1}, validator.Cell{Row: slope, Col: -1})
	case validator.Sandwich, validator.XSum, validator.Skyscraper:
		r.AddOutside(kind, r.outerCell(clue.Get("outerCell")), number(label))
	}
}

func (r *makerReader) addLines(kind validator.ClueKind, lines value, clueValue int) {
	for line := range lines.Items {
		r.Add(kind, r.cells(line), clueValue)
	}
}

// shapes groups a constraint's lines, since those that share a cell are one clue.
func (r *makerReader) shapes(constraint value) [][][]validator.Cell {
	if constraint.Get("lines").Len() >= maxList {
		r.Unread(source.Lines)
		return nil
	}
	return builder.Touching(listOf(constraint.Get("lines"), r.cells))
}

// digitGroupings gives each digit's group, for the lines that cycle through groups.
var digitGroupings = []struct {
	kind    validator.ClueKind
	groupOf func(digit, size int) int
}{
	{validator.Entropic, func(digit, size int) int { return (digit - 1) * 3 / size }},
	{validator.Modular, func(digit, _ int) int { return digit % 3 }},
	{validator.Parity, func(digit, _ int) int { return digit % 2 }},
}

// readGroupLines takes lines and their groups of digits, as masks with a bit for each digit.
func (r *makerReader) readGroupLines(constraint value) {
	allDigits := 1<<(r.Size+1) - 2
	groups := listOf(constraint.Get("groups"), func(mask value) int { return number(mask) & allDigits })
	slices.Sort(groups)
	for _, grouping := range digitGroupings {
		masks := map[int]int{}
		for digit := 1; digit <= r.Size; digit++ {
			masks[grouping.groupOf(digit, r.Size)] |= 1 << digit
		}
		if slices.Equal(groups, slices.Sorted(maps.Values(masks))) {
			r.addLines(grouping.kind, constraint.Get("lines"), 0)
			return
		}
	}
	r.Unread(source.Lines)
}

func (r *makerReader) readNegativeRules() {
	blackDots := r.markedPairs(makerRatio, func(constraint, _ value) bool { return constraint.Get("overrideNegativeDifferences").IsSet() })
	whiteDots := r.markedPairs(makerDifference, func(constraint, _ value) bool { return constraint.Get("overrideNegativeRatios").IsSet() })
	if len(r.byType[makerNonconsecutive]) > 0 {
		consecutive := r.markedPairs(makerDifference, func(_, clue value) bool { return cmp.Or(optionalNumber(clue.Get("value")), 1) == 1 })
		r.Add(validator.Nonconsecutive, slices.Concat(consecutive, blackDots), 0)
	}
	r.addNegative(validator.Nonconsecutive, makerDifference, blackDots)
	r.addNegative(validator.NegativeRatio, makerRatio, whiteDots)
	r.addNegative(validator.NegativeXV, makerXV, nil)
}

// addNegative bans the values that one type of constraint lists, except across
// its own marks and some other pairs.
func (r *makerReader) addNegative(kind validator.ClueKind, id int, exempt []validator.Cell) {
	var banned []int
	for _, constraint := range r.byType[id] {
		banned = append(banned, listOf(constraint.Get("negative"), optionalNumber)...)
	}
	exempt = slices.Concat(exempt, r.markedPairs(id, func(_, _ value) bool { return true }))
	for _, n := range distinct(banned) {
		r.Add(kind, exempt, n)
	}
}

func (r *makerReader) markedCells(id int) (cells []validator.Cell) {
	for _, constraint := range r.byType[id] {
		cells = append(cells, r.cells(constraint.Get("cells"))...)
	}
	return cells
}

// markedPairs lists, two by two, the cells beside some of the marks of one type.
func (r *makerReader) markedPairs(id int, wanted func(constraint, clue value) bool) (pairs []validator.Cell) {
	for _, constraint := range r.byType[id] {
		for _, clue := range r.clues(constraint) {
			if wanted(constraint, clue) {
				pairs = append(pairs, r.edge(clue.Get("edge"))...)
			}
		}
	}
	return pairs
}
