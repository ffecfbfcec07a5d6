package locate

import (
	"cmp"
	"image"
	"slices"
)

// A plane is the flat surface on which a lattice lies. Its unit is the lattice's
// cell, and its origin is the lattice's seed.
type plane struct {
	perspective
	crossings int             // how many of the lattice's lie on it
	extent    image.Rectangle // of the cells between those
}

// plane fits one to a lattice that was traced in a picture shrunk by a factor. It
// leaves out the worst crossings until the rest agree, as long as they are most.
func (l *lattice) plane(factor int) (p plane, ok bool) {
	const minCrossings = 8
	tolerance := max(1.5, l.seed.pitch()/45) * float64(factor)
	var matches []match
	for y, row := range &l.nodes {
		for x, n := range &row {
			if n.found {
				matches = append(matches, match{vec{float64(x - latticeReach), float64(y - latticeReach)}, n.at.times(float64(factor))})
			}
		}
	}
	miss := func(m match) float64 { return p.at(m.page).minus(m.picture).length() }
	for len(matches) >= max(minCrossings, l.found/3) {
		if p.perspective, ok = fitPerspective(matches); !ok {
			break
		}
		slices.SortFunc(matches, func(a, b match) int { return cmp.Compare(miss(a), miss(b)) })
		if miss(matches[len(matches)-1]) <= tolerance {
			for _, m := range matches {
				p.extent = p.extent.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(m.page.x), int(m.page.y))))
			}
			p.crossings, p.extent.Max = len(matches), p.extent.Max.Sub(image.Pt(1, 1))
			return p, true
		}
		matches = matches[:len(matches)-1-len(matches)/20]
	}
	return p, false
}

func (p plane) middle() vec { return toVec(p.extent.Min.Add(p.extent.Max)).times(0.5) }

// pitch is the side of the middle cell, in pixels.
func (p plane) pitch() float64 {
	at := func(across, down float64) vec { return p.at(p.middle().plus(vec{across, down})) }
	return basis{right: at(0.5, 0).minus(at(-0.5, 0)), down: at(0, 0.5).minus(at(0, -0.5))}.pitch()
}

// mesh divides the plane's extent into a number of cells each way.
func (p plane) mesh(size int) mesh {
	m := newMesh(size)
	for i := range m.nodes {
		across, down := float64(i%(size+1)*p.extent.Dx())/float64(size), float64(i/(size+1)*p.extent.Dy())/float64(size)
		m.nodes[i] = p.at(vec{float64(p.extent.Min.X) + across, float64(p.extent.Min.Y) + down})
	}
	return m
}

// bestPlanes returns the few that account for most of the picture.
func bestPlanes(planes []plane) []plane {
	const maxPlanes = 2
	area := func(p plane) float64 { return float64(p.crossings) * p.pitch() * p.pitch() }
	slices.SortStableFunc(planes, func(a, b plane) int { return cmp.Compare(area(b), area(a)) })
	return planes[:min(len(planes), maxPlanes)]
}
