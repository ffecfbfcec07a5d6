package locate

import (
	"cmp"
	"image"
	"slices"

	"sudokubot/parser/internal/picture/raster"
)

const (
	// tracePixels is the size to which a picture is shrunk to trace its lines.
	tracePixels = 1_100_000
	// maxProbes bounds the crossings that are looked for in one pass over a picture.
	maxProbes = 3000
)

// traced yields the grids whose lines can be traced: those of dark lines,
// largest first, and then those of light lines.
func (s *search) traced(yield func(candidate) bool) {
	factor := s.pic.FactorFor(tracePixels)
	gray := s.pic.Gray(s.pic.Bounds, factor)
	if min(gray.Rect.Dx(), gray.Rect.Dy()) < 4*minPitch {
		return
	}
	for range 2 {
		for _, c := range s.traceDarkLines(gray) {
			if c.mesh = c.mesh.moved(func(p vec) vec { return p.times(float64(factor)) }); !yield(c) {
				return
			}
		}
		raster.Invert(gray)
	}
}

// traceDarkLines grows a lattice from each enclosed area, until the area is
// in a flawless grid or several lattices have been through it.
func (s *search) traceDarkLines(gray *image.Gray) (found []candidate) {
	const maxTries = 3
	var lattices []*lattice
	probes := 0
	for _, area := range enclosedAreas(gray) {
		// If the thin lines are too faint to enclose anything, the area is a box.
		for _, seed := range [...]basis{area, area.firstOf(classic)} {
			settled := slices.ContainsFunc(found, func(c candidate) bool { return c.flawless() && c.mesh.contains(seed.at(0.5, 0.5)) })
			tries := count(lattices, func(l *lattice) bool { return l.hasCell(seed) })
			if settled || tries >= maxTries || probes > maxProbes || seed.pitch() < minPitch {
				break
			}
			l := growLattice(gray, seed)
			probes, lattices = probes+l.probes, append(lattices, l)
			if c, ok := l.candidate(); ok {
				found = append(found, c)
				break
			}
			// Only its digits can prove such a grid, and a variant has too few.
			if c, ok := l.asBoxes(); ok && s.puzzle == nil {
				found = append(found, c)
			}
		}
	}
	s.lattices = append(s.lattices, lattices...)
	return bestFirst(found)
}

func (c candidate) flawless() bool {
	return c.boxed && len(c.covered) == 0 && c.shape.Size() >= classic.Size()
}

// bestFirst keeps the best of the candidates in each place, and sorts them by the size of their cells.
func bestFirst(all []candidate) (best []candidate) {
	rank := func(c candidate) int {
		if c.boxed {
			return 1000*c.shape.Size() - len(c.covered)
		}
		return 100*c.shape.Size() - len(c.covered)
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(rank(b), rank(a)) })
	for _, c := range all {
		if !slices.ContainsFunc(best, func(b candidate) bool { return b.mesh.contains(c.mesh.centre()) }) {
			best = append(best, c)
		}
	}
	slices.SortStableFunc(best, func(a, b candidate) int { return cmp.Compare(b.mesh.cellArea(), a.mesh.cellArea()) })
	return best
}
