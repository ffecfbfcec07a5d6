package infer

import (
	"cmp"
	"math"
	"slices"

	"sudokubot/parser/source"
	"sudokubot/validator"
)

// pathsFor returns the lines whose colour fits a statement at least as well as it does any rival.
func (s *scene) pathsFor(st *statement) (paths []*path) {
	fits := map[source.Colour]bool{}
	for _, p := range s.paths {
		if p.cells == nil || p.Head > 0 || p.isTwin || isWhite(p.Colour) {
			continue
		}
		if _, known := fits[p.Colour]; !known {
			d := st.distance(p.Colour)
			isRival := func(other *statement) bool {
				return st.colour != "" && other.colour != "" && other.distance(p.Colour) < d
			}
			fits[p.Colour] = d < farHue && !slices.ContainsFunc(s.statements, isRival)
		}
		if choose(s.anyColour, p.by == nil && !st.isIn(s.data), p.isFreeFor(st) && fits[p.Colour]) {
			paths = append(paths, p)
		}
	}
	return paths
}

// takeShapes claims a statement's lines, and groups those that end on each other. One
// that ends away from the middle of a cell is drawn so as to stay apart.
func (s *scene) takeShapes(st *statement) (shapes [][][]cell) {
	var joinable [][]cell
	isOffCentre := func(p source.Point) bool { return !isWhole(p.Row+0.5, 0.05) || !isWhole(p.Col+0.5, 0.05) }
	for _, p := range s.pathsFor(st) {
		if p.by = st.kind; isOffCentre(p.Points[0]) || isOffCentre(p.Points[len(p.Points)-1]) {
			shapes = append(shapes, [][]cell{p.cells})
		} else {
			joinable = append(joinable, p.cells)
		}
	}
	return append(shapes, branching(joinEnds(joinable))...)
}

func (s *scene) takeLines(st *statement) [][]cell { return slices.Concat(s.takeShapes(st)...) }

func cellsOfLines(s *scene, st *statement) { s.AddAtCells(st.clue, slices.Concat(s.takeLines(st)...)) }

// addLines makes each of a statement's lines a clue.
func (s *scene) addLines(st *statement, value int) {
	for _, line := range s.takeLines(st) {
		s.Add(st.clue, line, value)
	}
}

func plainLines(s *scene, st *statement) { s.addLines(st, 0) }

func lineTotals(s *scene, st *statement) {
	if totals := st.numbers(); len(totals) == 1 {
		s.addLines(st, totals[0])
	}
}

var isDutch = patternOf("dutch")

func whispers(s *scene, st *statement) {
	const dutchGap = 4
	s.addLines(st, cmp.Or(st.numberAfter("atleast"), st.number(), choose(st.matches(isDutch), dutchGap, 0)))
}

func renbans(s *scene, st *statement) {
	for _, shape := range s.takeShapes(st) {
		s.Add(st.clue, slices.Concat(shape...), 0)
	}
}

func regionSums(s *scene, st *statement) {
	if !s.data.Boxless() {
		for _, shape := range s.takeShapes(st) {
			s.AddRegionSum(shape, false)
		}
	}
}

// claimShapes claims all that is drawn in the middle of a cell, but for its colour.
func (s *scene) claimShapes(st *statement, c cell) {
	for _, sh := range s.shapes {
		if len(sh.cells) == 1 && sh.cells[0] == c && sh.by == nil && sh.Text == "" && !sh.isShading() {
			sh.by = st.kind
		}
	}
}

// bulbs returns the shapes that could start or end a line, by their cells.
func (s *scene) bulbs() map[cell][]*shape {
	bulbs := map[cell][]*shape{}
	for _, sh := range s.shapes {
		isDiamond := math.Mod(sh.Angle, 90) != 0
		if len(sh.cells) == 1 && (sh.Rounded || isDiamond) && sh.Width >= 0.4 && max(sh.Width, sh.Height) <= 1.1 {
			bulbs[sh.cells[0]] = append(bulbs[sh.cells[0]], sh)
		}
	}
	return bulbs
}

// betweenEnds finds lines that run from one circle or diamond to the next.
func betweenEnds(s *scene, st *statement) {
	bulbs := s.bulbs()
	isEnd := func(c cell) bool { return bulbs[c] != nil }
	paths := s.pathsFor(st)
	var parts [][]cell
	for _, p := range paths {
		parts = append(parts, p.cells)
	}
	var covered cellSet
	for _, line := range joinEnds(parts) {
		if !isEnd(line[0]) || !isEnd(line[len(line)-1]) {
			continue
		}
		covered.add(line)
		for _, piece := range cutAt(line, isEnd) {
			if len(piece) > 2 || st.clue == validator.Lockout {
				s.Add(st.clue, piece, choose(st.clue == validator.Lockout, st.number(), 0))
			}
			s.claimShapes(st, piece[0])
			s.claimShapes(st, piece[len(piece)-1])
		}
	}
	claimWithin(st, paths, covered)
}

// claimWithin claims the paths that run only through some cells.
func claimWithin(st *statement, paths []*path, cells cellSet) {
	for _, p := range paths {
		if all(p.cells, cells.has) {
			p.by = st.kind
		}
	}
}

// maxBranching is how many lines may lie between a bulb and a tip.
const maxBranching = 12

// growFromBulbs follows paths away from bulbs, also those that start on another
// path. It calls add with each, and with the whole way from the bulb to its end.
func growFromBulbs(paths []*path, bulbAt func(*path, cell) []cell, add func(p *path, bulb, way []cell)) {
	type route struct{ bulb, way []cell }
	type place struct {
		cell
		hue float64
	}
	reached := map[place]route{}
	for round := range maxBranching {
		paths = slices.DeleteFunc(paths, func(p *path) bool {
			ways := [][]cell{p.cells}
			if p.Head == 0 {
				ways = append(ways, reversed(p.cells))
			}
			for _, way := range ways {
				from := reached[place{way[0], hueOf(p.Colour)}]
				if round == 0 {
					from = route{bulbAt(p, way[0]), way[:1]}
				}
				if from.bulb == nil {
					continue
				}
				whole := slices.Concat(from.way, way[1:])
				for i := len(from.way); i < len(whole); i++ {
					reached[place{whole[i], hueOf(p.Colour)}] = route{from.bulb, whole[:i+1]}
				}
				add(p, from.bulb, whole)
				return true
			}
			return false
		})
	}
}

func thermometers(s *scene, st *statement) {
	bulbs := s.bulbs()
	bulbAt := func(p *path, c cell) []cell {
		isBulb := func(sh *shape) bool {
			return !isWhite(sh.Fill) && (s.anyColour || math.Abs(hueOf(sh.Fill)-hueOf(p.Colour)) < 20)
		}
		return choose(slices.ContainsFunc(bulbs[c], isBulb), []cell{c}, nil)
	}
	var pieces []*path
	whole := map[*path]*path{}
	for _, p := range s.pathsFor(st) {
		parts := [][]cell{p.cells}
		if isBulb := func(c cell) bool { return bulbAt(p, c) != nil }; !isBulb(p.cells[0]) && !isBulb(p.cells[len(p.cells)-1]) {
			parts = cutAt(p.cells, isBulb) // the bulb may be in the middle
		}
		for _, part := range parts {
			pieces = append(pieces, &path{Line: p.Line, cells: part})
			whole[pieces[len(pieces)-1]] = p
		}
	}
	growFromBulbs(pieces, bulbAt, func(p *path, bulb, way []cell) {
		whole[p].by = st.kind
		s.claimShapes(st, bulb[0])
		s.Add(st.clue, way, 0)
	})
}

// arrowBulb returns the cells of a circle in one cell, or of a pill over several. It is nil for any other shape.
func (sh *shape) arrowBulb() []cell {
	thickness, isPill := min(sh.Width, sh.Height), max(sh.Width, sh.Height) > 1.1
	if !sh.Rounded || thickness < 0.55 || thickness > 1.1 || sh.Text != "" || !isPill && len(sh.cells) > 1 {
		return nil
	}
	return cellsWithin(sh.Centre, max(sh.Height/2-0.3, 0), max(sh.Width/2-0.3, 0))
}

// arrows also follows lines like the first arrow, since some setters draw only the last step with a head.
func arrows(s *scene, st *statement) {
	bulbs, drawn := map[cell][]cell{}, map[cell][]*shape{}
	for _, sh := range s.shapes {
		cells := sh.arrowBulb()
		for _, c := range cells {
			drawn[c] = append(drawn[c], sh)
			if len(cells) > len(bulbs[c]) {
				bulbs[c] = cells
			}
		}
	}
	free := where(s.paths, func(p *path) bool { return p.cells != nil && p.isFreeFor(st) })
	heads := where(free, func(p *path) bool { return p.Head > 0 })
	shafts := where(free, func(p *path) bool {
		return p.Head == 0 && len(heads) > 0 && p.Colour == heads[0].Colour && math.Abs(p.Width-heads[0].Width) < 0.04
	})
	var covered cellSet
	growFromBulbs(slices.Concat(heads, shafts), func(_ *path, c cell) []cell { return bulbs[c] }, func(p *path, bulb, way []cell) {
		if p.Head > 0 {
			p.by = st.kind
			covered.add(way)
			s.AddArrow(slices.Clone(bulb), [][]cell{way})
			for _, sh := range drawn[way[0]] {
				sh.by = st.kind
			}
		}
	})
	claimWithin(st, shafts, covered)
}

// diagonalOf returns the diagonal that a line runs along from corner to corner, if any.
func (s *scene) diagonalOf(line source.Line) validator.Extras {
	size := float64(s.Size)
	first, last := line.Points[0], line.Points[len(line.Points)-1]
	switch {
	case math.Abs(first.Row-last.Row) < size-0.5 || line.Head > 0:
		return 0
	case all(line.Points, func(p source.Point) bool { return math.Abs(p.Row-p.Col) <= 0.1 }):
		return validator.FallingDiagonal
	case all(line.Points, func(p source.Point) bool { return math.Abs(p.Row+p.Col-size) <= 0.1 }):
		return validator.RisingDiagonal
	}
	return 0
}

var mainDiagonals, bothDiagonals = patternOf("main diagonal & !magic|positive|negative"), patternOf("both diagonal|both main & !magic")

func diagonals(s *scene, st *statement) {
	for _, p := range s.paths {
		if diagonal := s.diagonalOf(p.Line); diagonal != 0 {
			p.by, s.Extras, st.found = st.kind, s.Extras|diagonal, true
		}
	}
	if st.matches(bothDiagonals) || !st.found && !st.isIn(s.data) && st.matches(mainDiagonals) {
		s.Extras, st.found = s.Extras|validator.Diagonals, true
	}
}
