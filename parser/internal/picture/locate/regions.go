package locate

import (
	"cmp"
	"math"
	"slices"
)

// Regions returns the areas that bold lines enclose and that have as many cells as a
// row, each in reading order. A selection may hide some. It finds none in a photo.
func (g *Grid) Regions() (regions [][]int) {
	if g.borders == nil {
		return nil
	}
	size := g.Size()
	all := slices.Concat(slices.Concat(g.borders[0].at...), slices.Concat(g.borders[1].at...))
	slices.SortFunc(all, func(a, b border) int { return cmp.Compare(math.Abs(a.weight), math.Abs(b.weight)) })
	boldness, ok := boldnessScale(all[len(all)/4].weight, all[len(all)*7/8].weight)
	if !ok {
		return nil
	}
	// Each thin border merges the areas on its two sides.
	areas := make([]int, size*size)
	for i := range areas {
		areas[i] = i
		row, col := i/size, i%size
		if col > 0 && boldness(g.borders[0].at[col][row]) < 0.5 {
			replace(areas, areas[i], areas[i-1])
		}
		if row > 0 && boldness(g.borders[1].at[row][col]) < 0.5 {
			replace(areas, areas[i], areas[i-size])
		}
	}
	cells := make([][]int, len(areas))
	for i, area := range areas {
		cells[area] = append(cells[area], i)
	}
	return slices.DeleteFunc(cells, func(area []int) bool { return len(area) != size })
}

func replace(values []int, from, to int) {
	for i, v := range values {
		if v == from {
			values[i] = to
		}
	}
}
