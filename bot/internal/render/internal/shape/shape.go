// Package shape builds flat shapes, text included, and turns them into masks.
// It knows nothing of sudoku. X runs to the right and Y downwards.
package shape

import (
	"math"
	"slices"
)

// A Point is a place, or a step from one place to another.
type Point struct{ X, Y float64 }

// Pt is shorthand for Point{x, y}.
func Pt(x, y float64) Point { return Point{x, y} }

func (p Point) Add(q Point) Point   { return Point{p.X + q.X, p.Y + q.Y} }
func (p Point) Sub(q Point) Point   { return Point{p.X - q.X, p.Y - q.Y} }
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }
func (p Point) Len() float64        { return math.Hypot(p.X, p.Y) }

// Turned returns the step after a quarter turn clockwise.
func (p Point) Turned() Point { return Point{-p.Y, p.X} }

// WithLen returns a step of another length in the same direction. A zero step stays zero.
func (p Point) WithLen(length float64) Point {
	if p == (Point{}) {
		return p
	}
	return p.Mul(length / p.Len())
}

// Mean returns the middle of some points.
func Mean(points ...Point) (sum Point) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(points)))
}

// A Shape is a list of polygons. Outlines run clockwise and holes the other
// way, so appending one shape to another gives their union.
type Shape [][]Point

// Bounds returns the corners of the smallest rectangle around a shape; for an empty one, 0, 0.
func (s Shape) Bounds() (from, to Point) {
	if len(s) == 0 {
		return from, to
	}
	from, to = s[0][0], s[0][0]
	for _, polygon := range s {
		for _, p := range polygon {
			from, to = Point{min(from.X, p.X), min(from.Y, p.Y)}, Point{max(to.X, p.X), max(to.Y, p.Y)}
		}
	}
	return from, to
}

// Placed returns a copy that is scaled, and then moved by offset.
func (s Shape) Placed(scale float64, offset Point) Shape {
	placed := make(Shape, len(s))
	for i, polygon := range s {
		placed[i] = make([]Point, len(polygon))
		for j, p := range polygon {
			placed[i][j] = p.Mul(scale).Add(offset)
		}
	}
	return placed
}

// Rotated returns a copy that is turned clockwise around 0, 0.
func (s Shape) Rotated(degrees float64) Shape {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	rotated := s.Placed(1, Point{})
	for _, polygon := range rotated {
		for i, p := range polygon {
			polygon[i] = p.Mul(cos).Add(p.Turned().Mul(sin))
		}
	}
	return rotated
}

// Thickened returns the shape with about width more on every side.
func (s Shape) Thickened(width float64) (thick Shape) {
	for i := 0; i < len(unitDisc[0]); i += len(unitDisc[0]) / 8 {
		thick = append(thick, s.Placed(1, unitDisc[0][i].Mul(width))...)
	}
	return thick
}

// Rect returns the rectangle with two opposite corners.
func Rect(a, b Point) Shape {
	left, top, right, bottom := min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)
	return Shape{{{left, top}, {right, top}, {right, bottom}, {left, bottom}}}
}

var (
	unitSquare  = Rect(Point{-1, -1}, Point{1, 1})
	unitDiamond = Shape{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}
	unitDisc    = func() Shape {
		corners := make([]Point, 32)
		for i := range corners {
			corners[i].Y, corners[i].X = math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(len(corners)))
		}
		return Shape{corners}
	}()
)

// Square returns a square whose sides are radius from its centre.
func Square(centre Point, radius float64) Shape { return unitSquare.Placed(radius, centre) }

// Diamond returns a square on its corner, whose corners are radius from its centre.
func Diamond(centre Point, radius float64) Shape { return unitDiamond.Placed(radius, centre) }

// Disc returns a filled circle.
func Disc(centre Point, radius float64) Shape { return unitDisc.Placed(radius, centre) }

// Frame returns the outline of a square with round corners.
func Frame(centre Point, radius, cornerRadius, width float64) Shape {
	square := func(grow float64) Shape {
		return RoundRect(Point{radius + grow, radius + grow}, cornerRadius+grow).Placed(1, centre)
	}
	return square(width / 2).WithHole(square(-width / 2))
}

// RoundRect returns a rectangle from -reach to reach, with round corners.
func RoundRect(reach Point, cornerRadius float64) Shape {
	corners := make([]Point, len(unitDisc[0]))
	for i, p := range unitDisc[0] {
		corners[i] = Point{math.Copysign(reach.X-cornerRadius, p.X), math.Copysign(reach.Y-cornerRadius, p.Y)}.Add(p.Mul(cornerRadius))
	}
	return Shape{corners}
}

// WithHole returns the shape less a polygon that lies inside it.
func (s Shape) WithHole(hole Shape) Shape {
	reversed := slices.Clone(hole[0])
	slices.Reverse(reversed)
	return append(slices.Clip(s), reversed)
}

// Segment returns a straight line with flat ends.
func Segment(from, to Point, width float64) Shape {
	side := to.Sub(from).Turned().WithLen(width / 2)
	return Shape{{from.Sub(side), to.Sub(side), to.Add(side), from.Add(side)}}
}

// Line returns a line through points, with round ends and bends.
func Line(width float64, points ...Point) (s Shape) {
	for i, p := range points {
		s = append(s, Disc(p, width/2)...)
		if i > 0 {
			s = append(s, Segment(points[i-1], p, width)...)
		}
	}
	return s
}

// Dashes returns a dashed segment that repeats about once in period. It starts
// and ends with half a dash, so that segments join into one dashed line.
func Dashes(from, to Point, width, period float64) (s Shape) {
	const halfDash = 0.3 // of a period
	step := to.Sub(from)
	count := max(1, math.Round(step.Len()/period))
	at := func(periods float64) Point { return from.Add(step.Mul(min(max(periods/count, 0), 1))) }
	for i := 0.0; i <= count; i++ {
		s = append(s, Segment(at(i-halfDash), at(i+halfDash), width)...)
	}
	return s
}

// Chevron returns an arrowhead. The step runs from the middle of its back to its tip.
func Chevron(tip, step Point, width float64) Shape {
	back := tip.Sub(step)
	return Line(width, back.Add(step.Turned()), tip, back.Sub(step.Turned()))
}
