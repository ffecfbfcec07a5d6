package builder

import (
	"slices"

	"sudokubot/validator"
)

// Touching groups the lines that share a cell, directly or through other lines.
func Touching(all [][]validator.Cell) [][][]validator.Cell {
	return MeetingAt(all, func(validator.Cell) bool { return true })
}

// MeetingAt is like [Touching], but only some cells join the lines that share them.
func MeetingAt(all [][]validator.Cell, joins func(validator.Cell) bool) (shapes [][][]validator.Cell) {
	through := map[validator.Cell][]int{}
	for i, line := range all {
		for _, c := range line {
			if joins(c) {
				through[c] = append(through[c], i)
			}
		}
	}
	taken := make([]bool, len(all))
	for first := range all {
		var shape [][]validator.Cell
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			if i := queue[0]; !taken[i] {
				taken[i], shape = true, append(shape, all[i])
				for _, c := range all[i] {
					queue = append(queue, through[c]...)
					delete(through, c)
				}
			}
		}
		if shape != nil {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// meetsItself reports whether a line comes to a cell twice, other than to close a loop.
func meetsItself(line []validator.Cell) bool {
	for i, c := range line {
		if first := slices.Index(line, c); first < i && i-first < len(line)-1 {
			return true
		}
	}
	return false
}

// regionSums returns clues that give one sum to all the pieces into which region
// borders cut a branching shape. Each ties a piece to one in another region.
func regionSums(shape [][]validator.Cell, regionOf func(validator.Cell) int) (clues []validator.Clue) {
	var parts, pieces [][]validator.Cell
	for _, line := range shape {
		for i, c := range line {
			if i == 0 || regionOf(c) != regionOf(line[i-1]) {
				parts = append(parts, nil)
			}
			parts[len(parts)-1] = append(parts[len(parts)-1], c)
		}
	}
	for _, touching := range Touching(parts) {
		pieces = append(pieces, slices.Concat(touching...))
	}
	for i, piece := range pieces {
		other := slices.IndexFunc(pieces, func(p []validator.Cell) bool { return regionOf(p[0]) != regionOf(piece[0]) })
		if i > 0 && other >= 0 {
			clues = append(clues, validator.Clue{Kind: validator.RegionSum, Cells: slices.Concat(pieces[other], piece), Value: 1})
		}
	}
	return clues
}
