package infer

import (
	"slices"
	"sudokubot/parser/internal/link/builder"
)

// branching groups the lines of which one ends on another. Lines that only cross stay apart.
func branching(all [][]cell) [][][]cell {
	isEnd := map[cell]bool{}
	for _, line := range all {
		isEnd[line[0]], isEnd[line[len(line)-1]] = true, true
	}
	return builder.MeetingAt(all, func(c cell) bool { return isEnd[c] })
}

// joinEnds makes one line of any two that end in a cell where no third one ends.
func joinEnds(all [][]cell) (joined [][]cell) {
	ends := map[cell][]int{}
	for i, line := range all {
		for _, c := range []cell{line[0], line[len(line)-1]} {
			ends[c] = append(ends[c], i)
		}
	}
	taken := make([]bool, len(all))
	for i, line := range all {
		if taken[i] {
			continue
		}
		taken[i] = true
		for range 2 { // once for each end
			line = reversed(line)
			for {
				meeting := ends[line[len(line)-1]]
				at := slices.IndexFunc(meeting, func(j int) bool { return !taken[j] })
				if len(meeting) != 2 || at < 0 {
					break
				}
				next := all[meeting[at]]
				if taken[meeting[at]] = true; next[0] != line[len(line)-1] {
					next = reversed(next)
				}
				line = append(line, next[1:]...)
			}
		}
		joined = append(joined, line)
	}
	return joined
}

// cutAt splits a line at some cells, each of which ends one piece and starts the next.
func cutAt(line []cell, at func(cell) bool) (pieces [][]cell) {
	start := 0
	for i := 1; i < len(line); i++ {
		if at(line[i]) || i == len(line)-1 {
			pieces, start = append(pieces, line[start:i+1]), i
		}
	}
	return pieces
}

// reversed returns a copy of a line, from its other end.
func reversed(line []cell) []cell {
	line = slices.Clone(line)
	slices.Reverse(line)
	return line
}
