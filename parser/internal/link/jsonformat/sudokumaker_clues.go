package jsonformat

import (
	"cmp"
	"maps"
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

type makerClueReader func(r *makerReader, constraint value)

// makerClues holds a reader for each type of constraint that is checked.
var makerClues = map[int]makerClueReader{
	0:                   makerReadElsewhere, // the givens
	makerRegions:        makerReadElsewhere,
	10:                  makerExtra(validator.FallingDiagonal),
	11:                  makerExtra(validator.RisingDiagonal),
	12:                  makerExtra(validator.AntiKing),
	13:                  makerExtra(validator.AntiKnight),
	makerDisjoint:       makerReadElsewhere,
	makerNonconsecutive: makerReadElsewhere,
	100:                 makerMarks(validator.Even),
	101:                 makerMarks(validator.Odd),
	makerMaximum:        makerReadElsewhere,
	makerMinimum:        makerReadElsewhere,
	makerDifference:     makerDots(validator.KropkiWhite),
	makerRatio:          makerDots(validator.KropkiBlack),
	makerXV:             (*makerReader).readXV,
	300:                 (*makerReader).readThermometers,
	301:                 (*makerReader).readCages,
	302:                 (*makerReader).readClones,
	303:                 (*makerReader).readQuadruples,
	305:                 (*makerReader).readExtraRegion,
	400:                 (*makerReader).readRenbans,
	401:                 makerLines(validator.Whisper),
	402:                 makerLines(validator.Palindrome),
	403:                 makerLines(validator.Between),
	makerRegionSum:      makerReadElsewhere,
	406:                 (*makerReader).readGroupLines,
	407:                 makerLines(validator.Lockout),
	408:                 (*makerReader).readArrows,
	409:                 makerLines(validator.DoubleArrow),
	500:                 (*makerReader).readLittleKillers,
	501:                 makerOutside(validator.Sandwich),
	502:                 makerOutside(validator.XSum),
	503:                 makerOutside(validator.Skyscraper),
	600:                 makerIndexers(validator.RowIndexer),
	601:                 makerIndexers(validator.ColumnIndexer),
	makerRowsColumns:    makerReadElsewhere,
}

// makerUnread names the other types that are known.
var makerUnread = map[int]source.Rule{
	304:  source.Cages,        // look-and-say
	405:  source.Lines,        // sequences
	504:  source.OutsideClues, // numbered rooms
	1000: source.CustomCode,
	4000: source.Fog, 4001: source.Fog,
}

func makerReadElsewhere(*makerReader, value) {}

func makerExtra(extra validator.Extras) makerClueReader {
	return func(r *makerReader, _ value) { r.Extras |= extra }
}

func makerMarks(kind validator.ClueKind) makerClueReader {
	return func(r *makerReader, constraint value) {
		for cell := range slices.Chunk(r.cells(constraint.Get("cells")), 1) {
			r.Add(kind, cell, 0)
		}
	}
}

func makerDots(kind validator.ClueKind) makerClueReader {
	return func(r *makerReader, constraint value) {
		for _, clue := range r.clues(constraint, "clues") {
			r.Add(kind, r.edge(clue.Get("edge")), optionalNumber(clue.Get("value")))
		}
	}
}

func makerLines(kind validator.ClueKind) makerClueReader {
	return func(r *makerReader, constraint value) {
		r.addLines(kind, constraint.Get("lines"), optionalNumber(constraint.Get("minDifference")))
	}
}

func makerOutside(kind validator.ClueKind) makerClueReader {
	return func(r *makerReader, constraint value) {
		for _, clue := range r.clues(constraint, "clues") {
			r.AddOutside(kind, r.outerCell(clue.Get("outerCell")), number(clue.Get("value")))
		}
	}
}

func makerIndexers(kind validator.ClueKind) makerClueReader {
	return func(r *makerReader, constraint value) {
		for _, c := range r.cells(constraint.Get("cells")) {
			r.AddIndexer(kind, c)
		}
	}
}

func (r *makerReader) addLines(kind validator.ClueKind, lines value, clueValue int) {
	for line := range lines.Items {
		r.Add(kind, r.cells(line), clueValue)
	}
}

func (r *makerReader) readXV(constraint value) {
	for _, clue := range r.clues(constraint, "clues") {
		kind, total := validator.X, number(clue.Get("value"))
		if total == 5 {
			kind = validator.V
		}
		r.Add(kind, r.edge(clue.Get("edge")), cmp.Or(total, builder.BadValue))
	}
}

func (r *makerReader) readThermometers(constraint value) {
	kind := validator.Thermo
	if constraint.Get("slow").IsSet() {
		kind = validator.SlowThermo
	}
	r.addLines(kind, constraint.Get("thermometers"), 0)
}

func (r *makerReader) readCages(constraint value) {
	for _, cage := range r.clues(constraint, "cages") {
		total := 0
		if v := cage.Get("value"); v.IsSet() {
			total = number(v)
		}
		r.AddCage(r.cells(cage.Get("cells")), total)
	}
}

// readClones takes groups of cells that all hold one digit.
func (r *makerReader) readClones(constraint value) {
	for group := range constraint.Get("groups").Items {
		r.Add(validator.Clone, r.cells(group), group.Len())
	}
}

func (r *makerReader) readQuadruples(constraint value) {
	for _, clue := range r.clues(constraint, "clues") {
		r.AddQuadruple(r.corner(clue.Get("corner")), listOf(clue.Get("digits"), digit))
	}
}

func (r *makerReader) readExtraRegion(constraint value) {
	if cells := constraint.Get("cells"); cells.IsSet() {
		r.Add(validator.ExtraRegion, r.cells(cells), 0)
	}
}

// readRenbans takes lines that share a cell for one.
func (r *makerReader) readRenbans(constraint value) {
	for _, shape := range builder.Touching(r.lines(constraint)) {
		r.Add(validator.Renban, slices.Concat(shape...), 0)
	}
}

// readRegionSumLines takes lines that share a cell for one. It needs the regions.
func (r *makerReader) readRegionSumLines(constraint value) {
	for _, shape := range builder.Touching(r.lines(constraint)) {
		r.AddRegionSum(shape, constraint.Get("singleRegionTotals").IsSet())
	}
}

func (r *makerReader) lines(constraint value) [][]validator.Cell {
	if constraint.Get("lines").Len() >= maxList {
		r.Unread(source.Lines)
		return nil
	}
	return listOf(constraint.Get("lines"), r.cells)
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

func (r *makerReader) readArrows(constraint value) {
	for _, clue := range r.clues(constraint, "bulbsWithArrows") {
		r.AddArrow(r.cells(clue.Get("bulbCells")), listOf(clue.Get("arrows"), r.cells))
	}
}

func (r *makerReader) readLittleKillers(constraint value) {
	for _, clue := range r.clues(constraint, "clues") {
		slope, _ := clue.Get("diagonal").Int() // 1 if it rises, and -1 if it falls
		r.AddOutside(validator.LittleKiller, r.outerCell(clue.Get("outerCell")), number(clue.Get("value")),
			validator.Cell{Row: -slope, Col: 1}, validator.Cell{Row: slope, Col: -1})
	}
}

// readWholeGridRules reads the rules that depend on the regions, or on all the
// marks of a kind.
func (r *makerReader) readWholeGridRules() {
	if len(r.byType[makerDisjoint]) > 0 {
		r.AddDisjointGroups()
	}
	for _, constraint := range r.byType[makerRegionSum] {
		r.readRegionSumLines(constraint)
	}
	r.AddExtremes(validator.Maximum, r.markedCells(makerMaximum))
	r.AddExtremes(validator.Minimum, r.markedCells(makerMinimum))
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
		for _, clue := range r.clues(constraint, "clues") {
			if wanted(constraint, clue) {
				pairs = append(pairs, r.edge(clue.Get("edge"))...)
			}
		}
	}
	return pairs
}
