package infer

import (
	"maps"
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

var (
	repeatsInCages = patternOf("cage & repeat & !diagonal|arrow|line")
	cageTotals     = patternOf("killer|cage & killer|sum")
)

func (s *scene) cagesMayRepeat() bool { return s.text.says(repeatsInCages) }

// cages finds killer cages, or sums if the text lets their digits repeat.
func cages(s *scene, st *statement) {
	if s.cagesMayRepeat() != (st.clue == validator.Sum) {
		return
	}
	if st.clue == validator.Sum {
		s.AllowRepeatsInCages()
	}
	for _, c := range s.cages {
		total := valueOf(c.Label)
		if c.Label == "" && st.matches(cageTotals) {
			total = st.number()
		}
		isStated := total == 0 && st.clue == validator.Killer || total > 0 && s.text.says(cageTotals)
		if c.isFreeFor(st) && isStated {
			c.by = st.kind
			s.Add(st.clue, c.Cells, total)
		}
	}
}

// shading claims the coloured cells that fit a statement, and returns them by colour.
func (s *scene) shading(st *statement) (byColour [][]cell) {
	cells := map[source.Colour][]cell{}
	for _, sh := range s.take(st, func(sh *shape) bool {
		return sh.isShading() && s.Contains(sh.cells[0]) && !isWhite(sh.Fill) && !st.isIn(s.data) && (s.anyColour || st.distance(sh.Fill) < farHue)
	}) {
		if !slices.Contains(cells[sh.Fill], sh.cells[0]) {
			cells[sh.Fill] = append(cells[sh.Fill], sh.cells[0])
		}
	}
	for _, colour := range slices.Sorted(maps.Keys(cells)) {
		byColour = append(byColour, cells[colour])
	}
	return byColour
}

// areas splits cells into those that are connected by their sides, each in reading order.
func areas(cells []cell) (all [][]cell) {
	var pairs [][]cell
	for _, c := range cells {
		pairs = append(pairs, []cell{c})
		for _, next := range []cell{{Row: c.Row + 1, Col: c.Col}, {Row: c.Row, Col: c.Col + 1}} {
			if slices.Contains(cells, next) {
				pairs = append(pairs, []cell{c, next})
			}
		}
	}
	for _, touching := range builder.Touching(pairs) {
		area := slices.Concat(touching...)
		slices.SortFunc(area, compareCells)
		all = append(all, slices.Compact(area))
	}
	return all
}

func extraRegions(s *scene, st *statement) {
	for _, cells := range s.shading(st) {
		for _, region := range choose(len(cells) <= s.Size, [][]cell{cells}, areas(cells)) {
			s.Add(st.clue, region, 0)
		}
	}
}

// clones finds areas of one colour and one shape.
func clones(s *scene, st *statement) {
	for _, cells := range s.shading(st) {
		copies := areas(cells)
		isCopy := func(area []cell) bool {
			return slices.EqualFunc(area, copies[0], func(a, b cell) bool {
				return a.Row-area[0].Row == b.Row-copies[0][0].Row && a.Col-area[0].Col == b.Col-copies[0][0].Col
			})
		}
		if len(copies) < 2 || !all(copies, isCopy) {
			s.Unread(source.Clones)
			continue
		}
		s.Add(st.clue, slices.Concat(copies...), len(copies))
	}
}

var centreBox = patternOf("centre box")

// magicSquares finds 3x3 areas that are shaded, or a box that the text names.
func magicSquares(s *scene, st *statement) {
	squares := areas(slices.Concat(s.shading(st)...))
	if box := choose(st.matches(centreBox), 5, st.numberAfter("box")) - 1; squares == nil && s.Size == 9 && box >= 0 {
		first := cell{Row: box / 3 * 3, Col: box % 3 * 3}
		squares = append(squares, block(first, cell{Row: first.Row + 2, Col: first.Col + 2}))
	}
	for _, square := range squares {
		var threes []cell
		if slices.Equal(square, block(square[0], cell{Row: square[0].Row + 2, Col: square[0].Col + 2})) {
			for _, place := range "012" + "345" + "678" + "036" + "147" + "258" + "048" + "246" {
				threes = append(threes, square[place-'0'])
			}
		}
		s.Add(st.clue, threes, 8)
	}
}

func shadedCells(s *scene, st *statement) { s.AddAtCells(st.clue, slices.Concat(s.shading(st)...)) }

// The rules below are only written, and have nothing drawn.

func extra(s *scene, st *statement) {
	if all(st.words, func(word string) bool { return !otherTerms[word] || isWeak(word) }) {
		s.Extras, st.found = s.Extras|st.extras, true
	}
}

func onlyAsData(*scene, *statement) {}

func disjointGroups(s *scene, _ *statement) { s.AddDisjointGroups() }

func negativeDots(s *scene, st *statement) {
	own := choose(st.clue == validator.Nonconsecutive, validator.KropkiWhite, validator.KropkiBlack)
	explainsOwn := func(other *statement) bool { return other.clue == own && other.isFull }
	if !st.isIn(s.data) && (!st.matches(allGiven) || s.PairsOf(own) != nil || slices.ContainsFunc(s.statements, explainsOwn)) {
		s.Add(st.clue, s.PairsOf(validator.KropkiWhite, validator.KropkiBlack), 0)
	}
}

var allGiven = patternOf("allgiven")

func negativeSums(s *scene, st *statement) {
	sums := st.numbers()
	for letter, sum := range map[string]int{"x": 10, "v": 5} {
		if slices.Contains(st.words, letter) || slices.Contains(st.words, "xv") {
			sums = append(sums, sum)
		}
	}
	for _, sum := range choose(st.isIn(s.data), nil, sums) {
		s.Add(st.clue, s.PairsOf(validator.X, validator.V), sum)
	}
}
