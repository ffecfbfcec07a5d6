package screenshot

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

// medianOf returns the middle one of the items' values. There must be an item.
func medianOf[T any, V int | uint8 | float64](items []T, value func(T) V) V {
	values := make([]V, len(items))
	for i, item := range items {
		values[i] = value(item)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func centre(r image.Rectangle) (x, y float64) {
	return float64(r.Min.X+r.Max.X) / 2, float64(r.Min.Y+r.Max.Y) / 2
}

// middle returns the central part of r, of the given share of each side.
func middle(r image.Rectangle, share float64) image.Rectangle {
	margin := image.Pt(round(float64(r.Dx())*(1-share)/2), round(float64(r.Dy())*(1-share)/2))
	return image.Rectangle{r.Min.Add(margin), r.Max.Sub(margin)}
}
