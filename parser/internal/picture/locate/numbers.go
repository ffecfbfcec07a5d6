package locate

import (
	"image"
	"math"
	"slices"
)

func abs(v int) int { return max(v, -v) }

func round(v float64) int { return int(math.Round(v)) }

func count[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

func distinct(values []int) []int { return slices.Compact(slices.Sorted(slices.Values(values))) }

// medianOf returns the middle one of the items' values. There must be an item.
func medianOf[T any, V int | float64](items []T, value func(T) V) V {
	values := make([]V, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	return median(values)
}

// median sorts values, and returns the middle one.
func median[V int | float64](values []V) V {
	slices.Sort(values)
	return values[len(values)/2]
}

// A vec is a place or a direction in a picture. A pixel's centre is half a pixel from its corner.
type vec struct{ x, y float64 }

func toVec(p image.Point) vec { return vec{float64(p.X), float64(p.Y)} }

func (a vec) plus(b vec) vec              { return vec{a.x + b.x, a.y + b.y} }
func (a vec) minus(b vec) vec             { return vec{a.x - b.x, a.y - b.y} }
func (a vec) times(k float64) vec         { return vec{a.x * k, a.y * k} }
func (a vec) cross(b vec) float64         { return a.x*b.y - a.y*b.x }
func (a vec) length() float64             { return math.Sqrt(a.x*a.x + a.y*a.y) }
func (a vec) toward(b vec, t float64) vec { return a.plus(b.minus(a).times(t)) }
