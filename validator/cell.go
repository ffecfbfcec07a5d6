package validator

import "strconv"

const (
	maxSize  = 16
	maxCells = maxSize * maxSize
)

// A Cell is a place on a board, counted from 0 at the top left.
type Cell struct {
	Row, Col int
}

// String names the cell as solvers do: the top left cell is "r1c1".
func (c Cell) String() string {
	return "r" + strconv.Itoa(c.Row+1) + "c" + strconv.Itoa(c.Col+1)
}

// cellSet holds cells by their index in reading order.
type cellSet [maxCells / 64]uint64

func (s *cellSet) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s *cellSet) remove(i int)   { s[i/64] &^= 1 << (i % 64) }
func (s *cellSet) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }
