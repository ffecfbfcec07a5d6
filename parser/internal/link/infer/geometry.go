package infer

import (
	"cmp"
	"math"
	"slices"

	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/source"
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
// A line that is drawn twice, as for an outline, counts once.
func joinEnds(all [][]cell) (joined [][]cell) {
	slices.SortFunc(all, func(a, b []cell) int { return slices.CompareFunc(a, b, compareCells) })
	all = slices.CompactFunc(all, slices.Equal)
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

func compareCells(a, b cell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// cellsAlong lists the cells that a line passes, as its points mark only the bends.
func (s *scene) cellsAlong(points []source.Point) (cells []cell) {
	if followsGrid(points) {
		return nil
	}
	for i, p := range points {
		if isWhole(p.Row, 0.01) && isWhole(p.Col, 0.01) && 0 < i && i < len(points)-1 {
			continue // it crosses a corner
		}
		to := cellAt(p)
		if !s.Contains(to) {
			return nil
		}
		if cells == nil {
			cells = []cell{to}
		}
		for at := cells[len(cells)-1]; at != to; cells = append(cells, at) {
			rows, cols := to.Row-at.Row, to.Col-at.Col
			steps := gcd(max(rows, -rows), max(cols, -cols))
			at = cell{Row: at.Row + rows/steps, Col: at.Col + cols/steps}
		}
	}
	return choose(len(cells) > 1, cells, nil)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// followsGrid reports whether a line runs only along the borders of cells.
func followsGrid(points []source.Point) bool {
	for i, p := range points[1:] {
		if q := points[i]; !(p.Row == q.Row && isWhole(p.Row, 0.06) || p.Col == q.Col && isWhole(p.Col, 0.06)) {
			return false
		}
	}
	return true
}

func isWhole(x, within float64) bool { return math.Abs(x-math.Round(x)) <= within }

func cellAt(p source.Point) cell {
	return cell{Row: int(math.Floor(p.Row)), Col: int(math.Floor(p.Col))}
}

// cellsAround returns the cells at a point: one, two beside an edge, or four around a corner.
func cellsAround(p source.Point) []cell { return cellsWithin(p, 0.2, 0.2) }

// cellsWithin returns the cells that are at most so far from a point, in reading order.
func cellsWithin(p source.Point, rows, cols float64) []cell {
	return block(cellAt(source.Point{Row: p.Row - rows, Col: p.Col - cols}), cellAt(source.Point{Row: p.Row + rows, Col: p.Col + cols}))
}

// block returns the cells of a rectangle.
func block(first, last cell) (cells []cell) {
	for row := first.Row; row <= last.Row; row++ {
		for col := first.Col; col <= last.Col; col++ {
			cells = append(cells, cell{Row: row, Col: col})
		}
	}
	return cells
}

func distance(p, q source.Point) float64 { return math.Hypot(p.Row-q.Row, p.Col-q.Col) }

// A cellSet holds cells of the board, as a mask for each row.
type cellSet [builder.MaxSize]uint16

func setOfCells(cells []cell) (set cellSet) {
	set.add(cells)
	return set
}

func (s *cellSet) add(cells []cell) {
	for _, c := range cells {
		s[c.Row] |= 1 << c.Col
	}
}

func (s cellSet) has(c cell) bool { return s[c.Row]>>c.Col&1 != 0 }
