package locate

import (
	"cmp"
	"image"
	"slices"
)

// minNodes is the fewest crossings that may be a part of a grid.
const minNodes = 8

// A placement is a square of a lattice's cells.
type placement struct {
	corner image.Point
	size   int
	arms   int // how many of the lattice's arms lie within it
}

// candidate returns the grid that the lattice holds. A lattice without one
// gives a candidate without a shape if it may be a part of a puzzle.
func (l *lattice) candidate() (c candidate, ok bool) {
	if l.found < minNodes {
		return c, false
	}
	for _, shape := range shapes {
		for i, p := range l.placements(shape.Size()) {
			m := l.mesh(p)
			if !m.isWithin(l.gray.Rect) {
				continue
			}
			lines := measureLines(l.gray, m)
			reached, open := lines.sides(l.gray, m)
			// In a large grid of uneven lines, some small part may seem to have boxes.
			isPart := shape.Size() < classic.Size() && count(open[:], func(open bool) bool { return open }) >= 2
			if !reached || isPart {
				continue
			}
			found := candidate{mesh: m, shape: shape, boxed: lines.haveBoxes(shape, open), covered: distinct(append(lines.covered(), m.kinked()...))}
			if found.boxed {
				return found, true
			}
			if i == 0 && shape == classic && open == [4]bool{} {
				c = found
			}
		}
	}
	if c.shape != (Shape{}) {
		return c, true
	}
	c.mesh = l.mesh(placement{corner: image.Pt(latticeReach, latticeReach), size: 1})
	width, height := c.mesh.cellSize()
	return c, l.mayBePartOfPuzzle() && max(width, height) < 1.4*min(width, height)
}

// asBoxes takes three of the lattice's cells by three for the boxes of a grid whose thin lines do not show.
func (l *lattice) asBoxes() (c candidate, ok bool) {
	places := l.placements(classic.BoxRows)
	if len(places) == 0 || l.seed.pitch() < 6*minPitch {
		return c, false
	}
	boxes := l.mesh(places[0])
	m := newMesh(classic.Size(), func(col, row int) vec { return boxes.at(float64(col)/3, float64(row)/3) })
	return candidate{mesh: m, shape: classic}, boxes.isEven() && m.isWithin(l.gray.Rect)
}

// mayBePartOfPuzzle reports whether the lattice has as many full crossings as
// half of a 9x9 grid, or more, but not as many as a tiled floor.
func (l *lattice) mayBePartOfPuzzle() bool {
	crossings := 0
	for _, row := range l.nodes {
		crossings += count(row[:], func(n node) bool { return n.found && n.armCount() == len(directions) })
	}
	return crossings >= 24 && crossings <= 100
}

// placements returns the squares of a size that the lattice fills best, best first.
func (l *lattice) placements(size int) (found []placement) {
	const maxPlacements = 12
	minShare := 0.55
	if size < classic.Size() { // a few lines may make a small grid by accident
		minShare = 0.8
		if l.found > 2*(size+1)*(size+1) { // it would be a part of a larger one
			return nil
		}
	}
	for y := l.extent.Min.Y - 1; y+size <= l.extent.Max.Y; y++ {
		for x := l.extent.Min.X - 1; x+size <= l.extent.Max.X; x++ {
			p := placement{corner: image.Pt(x, y), size: size}
			p.arms = l.armsWithin(image.Rect(x, y, x+size+1, y+size+1))
			// Only the inner nodes are sure to be there: a grid may have no outer line.
			if float64(p.arms) >= minShare*float64(4*(size-1)*(size-1)) {
				found = append(found, p)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b placement) int { return cmp.Compare(b.arms, a.arms) })
	return found[:min(len(found), maxPlacements)]
}

func (l *lattice) armsWithin(area image.Rectangle) (arms int) {
	for p, n := range l.foundIn(area) {
		for direction, arm := range n.arms {
			if arm && p.Add(directions[direction]).In(area) {
				arms++
			}
		}
	}
	return arms
}

// mesh fills in the nodes that are missing or stray from their neighbours.
func (l *lattice) mesh(p placement) mesh {
	const maxStray = 0.2 // in cells
	return newMesh(p.size, func(col, row int) vec {
		at := p.corner.Add(image.Pt(col, row))
		n, predicted := l.node(at), l.predict(at)
		if n.found && (n.armCount() >= 3 || n.at.minus(predicted.origin).length() < maxStray*predicted.pitch()) {
			return n.at
		}
		return predicted.origin
	})
}
