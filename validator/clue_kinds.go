package validator

import (
	"slices"

	"sudokubot/validator/internal/constraint"
)

// A clueKind is all that the package knows about one kind of clue.
type clueKind struct {
	shape      shape
	values     func(size int) valueRange // nil if the kind takes no Value
	conditions func(c placedClue) []condition
}

// clueKinds has an entry for each kind. A clue is met when all its conditions
// are, and each condition knows how to check a board and how to prune a search.
//
// To add a kind, give it a constant and an entry here, and a case in the tests'
// obviouslyHolds. The property tests then cover it.
var clueKinds = map[ClueKind]clueKind{
	Killer:         {asSet, values(0, maxValue, 0), killer},
	Sum:            {asSet, values(1, maxValue, 0), addsUp},
	ExtraRegion:    {asSet, nil, noRepeats},
	Disjoint:       {asSet, nil, noRepeats},
	Quadruple:      {asCorner, nil, quadruple},
	Even:           {asOneCell, nil, withRemainder(0)},
	Odd:            {asOneCell, nil, withRemainder(1)},
	Minimum:        {asCellAndNeighbours, nil, firstAgainstRest(less)},
	Maximum:        {asCellAndNeighbours, nil, firstAgainstRest(greater)},
	KropkiWhite:    {asTwoCells, values(1, maxSize, 1), neighbours(differBy)},
	KropkiBlack:    {asTwoCells, values(1, maxSize, 2), neighbours(inRatio)},
	X:              {asTwoCells, values(10, 10, 10), addsUp},
	V:              {asTwoCells, values(5, 5, 5), addsUp},
	GreaterThan:    {asOrderedPair, nil, firstAgainstRest(greater)},
	Nonconsecutive: {asExemptPairs, values(1, maxSize, 1), nowhere(differBy)},
	NegativeRatio:  {asExemptPairs, values(1, maxSize, 2), nowhere(inRatio)},
	NegativeXV:     {asExemptPairs, values(1, 2*maxSize, 0), nowhere(addUpTo)},
	Thermo:         {asDirectedLine, nil, risingBy(1)},
	SlowThermo:     {asDirectedLine, nil, risingBy(0)},
	Arrow:          {asBulbAndShaft, values(1, 3, 1), arrow},
	Whisper:        {asLine, whisperGaps, neighbours(differByAtLeast)},
	Renban:         {asLine, nil, renban},
	Nabner:         {asLine, nil, nabner},
	Palindrome:     {asLine, nil, palindrome},
	RegionSum:      {asLine, values(0, 1, 0), regionSum},
	Between:        {asLine, nil, between},
	Lockout:        {asLine, lockoutGaps, lockout},
	Entropic:       {asLineOfThirds, nil, cycling(3, func(digit, size int) int { return (digit - 1) / (size / 3) })},
	Modular:        {asLine, nil, cycling(3, func(digit, _ int) int { return digit % 3 })},
	Parity:         {asLine, nil, cycling(2, func(digit, _ int) int { return digit % 2 })},
	Zipper:         {asLine, nil, zipper},
	DoubleArrow:    {asLineWithMiddle, nil, doubleArrow},
	LittleKiller:   {asWholeDiagonal, values(1, maxValue, 0), addsUp},
	Sandwich:       {asWholeRowOrColumn, values(0, maxValue, 0), sandwich},
	XSum:           {asWholeRowOrColumn, values(1, maxValue, 0), xSum},
	Skyscraper:     {asWholeRowOrColumn, upToSize, skyscraper},
	NumberedRoom:   {asWholeRowOrColumn, upToSize, numberedRoom},
	ColumnIndexer:  {asIndexerLine, upToSize, indexer},
	RowIndexer:     {asIndexerLine, upToSize, indexer},
	Clone:          {asCopies, values(2, maxCells, 2), clone},
	EqualSums:      {asCopies, values(2, maxCells, 2), equalSums},
}

// A placedClue is a clue on a layout, with its cells as indexes.
type placedClue struct {
	*layout
	cells  []uint8
	value  int
	digits []int
}

func (l *layout) conditions(c Clue) []condition {
	cells := make([]uint8, len(c.Cells))
	for i, cell := range c.Cells {
		cells[i] = uint8(l.index(cell))
	}
	return clueKinds[c.Kind].conditions(placedClue{l, cells, c.Value, c.Digits})
}

func noRepeats(c placedClue) []condition { return []condition{distinct(c.cells)} }
func quadruple(c placedClue) []condition { return []condition{contains{c.cells, c.digits}} }

func killer(c placedClue) []condition {
	if c.value == 0 {
		return noRepeats(c)
	}
	return []condition{distinct(c.cells), cageTotal{c.cells, c.value}}
}

func withRemainder(remainder int) func(placedClue) []condition {
	return func(c placedClue) []condition {
		var digits constraint.Digits
		for digit := 2 - remainder; digit <= c.size; digit += 2 {
			digits |= constraint.Only(digit)
		}
		return []condition{digitIn{c.cells[0], digits}}
	}
}

// A pairTest says whether two digits go together under a clue's Value.
type pairTest func(x, y, value int) bool

func less(x, y, _ int) bool              { return x < y }
func greater(x, y, _ int) bool           { return x > y }
func equal(x, y, _ int) bool             { return x == y }
func addUpTo(x, y, sum int) bool         { return x+y == sum }
func inRatio(x, y, ratio int) bool       { return x == ratio*y || y == ratio*x }
func differBy(x, y, gap int) bool        { return max(x-y, y-x) == gap }
func differByAtLeast(x, y, gap int) bool { return max(x-y, y-x) >= gap }

// linked returns the condition that each cell and the next pass a test.
func (c placedClue) linked(test pairTest, cells ...uint8) chain {
	return chain{cells, 1, func(x, y, distance int) bool { return distance > 1 || test(x, y, c.value) }}
}

func neighbours(test pairTest) func(placedClue) []condition {
	return func(c placedClue) []condition { return []condition{c.linked(test, c.cells...)} }
}

func firstAgainstRest(test pairTest) func(placedClue) []condition {
	return func(c placedClue) (all []condition) {
		for _, other := range c.cells[1:] {
			all = append(all, c.linked(test, c.cells[0], other))
		}
		return all
	}
}

// nowhere bans a relation between all side neighbours but the clue's pairs.
func nowhere(test pairTest) func(placedClue) []condition {
	return func(c placedClue) (all []condition) {
		var exempt [maxCells]cellSet
		for pair := range slices.Chunk(c.cells, 2) {
			exempt[pair[0]].add(int(pair[1]))
		}
		allowed := constraint.NewRelation(c.size, func(x, y int) bool { return !test(x, y, c.value) })
		for i := range c.size * c.size {
			for _, step := range []Cell{{0, 1}, {1, 0}} {
				if next := c.cell(i).plus(step); c.contains(next) && !exempt[i].has(c.index(next)) {
					all = append(all, unmarkedPair{uint8(i), uint8(c.index(next)), &allowed})
				}
			}
		}
		return all
	}
}

func palindrome(c placedClue) (all []condition) {
	for i, cell := range c.cells[:len(c.cells)/2] {
		all = append(all, c.linked(equal, cell, c.cells[len(c.cells)-1-i]))
	}
	return all
}

func clone(c placedClue) (all []condition) {
	lists := slices.Collect(slices.Chunk(c.cells, len(c.cells)/c.value))
	for _, place := range transpose(lists) {
		all = append(all, chain{place, 1, equal})
	}
	return all
}

func risingBy(step int) func(placedClue) []condition {
	return func(c placedClue) []condition {
		all := []condition{chain{c.cells, 1, func(x, y, distance int) bool { return y-x >= step*distance }}}
		if step > 0 {
			all = append(all, distinct(withoutRepeats(c.cells))) // no new rule, but it helps the search
		}
		return all
	}
}

// cycling is for a line whose digits take their classes in turn.
func cycling(classes int, classOf func(digit, size int) int) func(placedClue) []condition {
	return func(c placedClue) []condition {
		return []condition{chain{c.cells, classes, func(x, y, distance int) bool {
			return (classOf(x, c.size) == classOf(y, c.size)) == (distance%classes == 0)
		}}}
	}
}

func renban(c placedClue) []condition {
	cells := withoutRepeats(c.cells)
	return []condition{distinct(cells), run(cells)}
}

func nabner(c placedClue) []condition {
	cells := withoutRepeats(c.cells)
	return []condition{distinct(cells), chain{cells, c.size, func(x, y, _ int) bool { return differByAtLeast(x, y, 2) }}}
}

func between(c placedClue) []condition {
	return []condition{dependsOnEnds{c.cells, func(x, y int) constraint.Digits {
		return constraint.Range(min(x, y)+1, max(x, y)-1)
	}}}
}

func lockout(c placedClue) []condition {
	outside := func(x, y int) constraint.Digits {
		if !differByAtLeast(x, y, c.value) {
			return 0
		}
		return constraint.Range(1, c.size) &^ constraint.Range(min(x, y), max(x, y))
	}
	return []condition{c.linked(differByAtLeast, c.cells[0], c.cells[len(c.cells)-1]), dependsOnEnds{c.cells, outside}}
}

func addsUp(c placedClue) []condition { return []condition{hasTotal(c.cells, c.value)} }

func arrow(c placedClue) []condition {
	return []condition{equalAmounts{{cells: c.cells[:c.value], decimal: true}, {cells: c.cells[c.value:]}}}
}

func doubleArrow(c placedClue) []condition {
	last := len(c.cells) - 1
	return []condition{equalAmounts{{cells: []uint8{c.cells[0], c.cells[last]}}, {cells: c.cells[1:last]}}}
}

func equalSums(c placedClue) []condition {
	var sums equalAmounts
	for list := range slices.Chunk(c.cells, len(c.cells)/c.value) {
		sums = append(sums, amount{cells: list})
	}
	return []condition{sums}
}

func zipper(c placedClue) []condition {
	var sums equalAmounts
	half := len(c.cells) / 2
	if len(c.cells)%2 == 1 {
		sums = append(sums, amount{cells: c.cells[half : half+1]})
	}
	for i := half - 1; i >= 0; i-- {
		sums = append(sums, amount{cells: []uint8{c.cells[i], c.cells[len(c.cells)-1-i]}})
	}
	return []condition{sums}
}

func regionSum(c placedClue) []condition {
	cells := c.cells
	isLoop := cells[0] == cells[len(cells)-1]
	if isLoop {
		cells = cells[1:]
	}
	if c.value == 1 { // gather each region's cells
		cells = withoutRepeats(cells)
		slices.SortStableFunc(cells, func(a, b uint8) int { return int(c.regionOf[a]) - int(c.regionOf[b]) })
	}
	var pieces equalAmounts
	for i, cell := range cells {
		if i == 0 || c.regionOf[cell] != c.regionOf[cells[i-1]] {
			pieces = append(pieces, amount{})
		}
		pieces[len(pieces)-1].cells = append(pieces[len(pieces)-1].cells, cell)
	}
	endsMeet := isLoop && c.regionOf[cells[0]] == c.regionOf[cells[len(cells)-1]]
	if last := len(pieces) - 1; endsMeet && last > 0 {
		pieces[0].cells = append(pieces[last].cells, pieces[0].cells...)
		pieces = pieces[:last]
	}
	return []condition{pieces}
}

// withoutRepeats returns each cell once, where it first comes.
func withoutRepeats[C comparable](cells []C) (once []C) {
	for _, cell := range cells {
		if !slices.Contains(once, cell) {
			once = append(once, cell)
		}
	}
	return once
}
