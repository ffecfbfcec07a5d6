package constraint

import (
	"context"
	"math"
	"slices"
)

// shortEquation is the number of terms up to which a derived equation is always
// worth enforcing.
const shortEquation = 5

// enforceEquations adds propagators for the model's equations, and for useful
// ones that follow from them.
//
// An area made of whole houses has a known sum. Taking away the equations that
// lie mostly within it leaves a few cells inside and a few outside, which
// players call innies and outies.
func (m *Model) enforceEquations(ctx context.Context) error {
	if len(m.equations) == 0 {
		return nil
	}
	all := slices.Concat(m.equations, m.joinedEquations(ctx))
	buffer := make([]Term, 0, m.size*m.size)
	for _, area := range m.areas() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if e := m.remainder(area, buffer); m.isUseful(e) && !slices.ContainsFunc(all, e.equal) {
			all = append(all, equation{slices.Clone(e.terms), e.total})
		}
	}
	for _, e := range all {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.enforce(e)
	}
	return nil
}

// areas returns each run of houses that do not overlap, such as rows 2 to 4.
func (m *Model) areas() (areas []cellSet) {
	seen := map[cellSet]bool{}
	for i := range m.houses {
		var area cellSet
		for _, house := range m.houses[i:] {
			if !area.and(house).empty() {
				break
			}
			if area = area.or(house); !seen[area] {
				seen[area] = true
				areas = append(areas, area)
			}
		}
	}
	return areas
}

// remainder starts with an area's sum, and takes away or adds each equation
// that makes it shorter. The result uses the buffer's memory.
func (m *Model) remainder(area cellSet, buffer []Term) equation {
	var weights [maxCells]int
	for cell := range area.all {
		weights[cell] = 1
	}
	rest := equation{terms: buffer, total: area.count() / m.size * upTo(m.size).sum()}
	shortened := false
	for _, e := range m.equations {
		for _, sign := range [...]int{-1, 1} {
			saving := 0
			for _, t := range e.terms {
				saving += abs(weights[t.Cell]) - abs(weights[t.Cell]+sign*t.Weight)
			}
			if saving <= 0 {
				continue
			}
			for _, t := range e.terms {
				weights[t.Cell] += sign * t.Weight
			}
			rest.total += sign * e.total
			shortened = true
		}
	}
	if !shortened {
		return equation{} // 0 = 0; the houses say the rest already
	}
	for cell, weight := range weights[:m.size*m.size] {
		if weight != 0 {
			rest.terms = append(rest.terms, Term{Cell(cell), weight})
		}
	}
	return rest
}

// isUseful reports whether a derived equation is likely to rule out more than
// it costs: it is short, or its total is near the least or the greatest possible.
func (m *Model) isUseful(e equation) bool {
	if len(e.terms) <= shortEquation {
		return true
	}
	if len(e.terms) > 3*m.size {
		return false
	}
	return slices.Min(m.slack(e)) < m.size
}

// slack returns how far an equation's total is above the least sum of its terms, and below the greatest.
func (m *Model) slack(e equation) []int {
	least, greatest := 0, 0
	for cells, weight := range m.peerSets(e.terms) {
		low, high := weight*upTo(cells.count()).sum(), weight*Range(m.size-cells.count()+1, m.size).sum()
		least, greatest = least+min(low, high), greatest+max(low, high)
	}
	return []int{e.total - least, greatest - e.total}
}

// joinedEquations adds up sums that run through the same houses, such as two diagonals side
// by side. Their digits must differ there, so they have less slack together than apart.
func (m *Model) joinedEquations(ctx context.Context) (joined []equation) {
	long := slices.DeleteFunc(slices.Clone(m.equations), func(e equation) bool {
		isWeighted := slices.ContainsFunc(e.terms, func(t Term) bool { return t.Weight != 1 })
		return isWeighted || len(e.terms) <= 2 || m.largePeerSet(setOf(e.cells()...)).count() == len(e.terms)
	})
	for side := range 2 {
		slack := func(e equation) int { return m.slack(e)[side] }
		for _, first := range long {
			best := first
			for sum, ok := first, true; ok && ctx.Err() == nil; sum, ok = tightestJoin(sum, long, slack) {
				if slack(sum) <= slack(best) {
					best = sum
				}
			}
			if !best.equal(first) && slack(best) < 2*m.size && !slices.ContainsFunc(joined, best.equal) {
				joined = append(joined, best)
			}
		}
	}
	return joined
}

// tightestJoin adds to e the equation on other cells that leaves the least slack, if any gains by it.
func tightestJoin(e equation, others []equation, slack func(equation) int) (best equation, ok bool) {
	cells, own, least := setOf(e.cells()...), slack(e), math.MaxInt
	for _, other := range others {
		if !setOf(other.cells()...).and(cells).empty() {
			continue
		}
		sum := equation{slices.Concat(e.terms, other.terms), e.total + other.total}
		if s := slack(sum); s < least && s < own+slack(other) {
			best, least, ok = sum, s, true
		}
	}
	slices.SortFunc(best.terms, func(a, b Term) int { return int(a.Cell) - int(b.Cell) })
	return best, ok
}

func abs(n int) int { return max(n, -n) }
