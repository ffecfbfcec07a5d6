package learn

import (
	"slices"
	"testing"
)

// Package validator tests this search on sudoku. The puzzles here are harder
// than most of those, so that restarts and pruning come into play.

// pandiagonal returns a Latin square in which no digit repeats on a diagonal
// either, even one that wraps round an edge. Its first row is filled in.
func pandiagonal(size int) Puzzle {
	p := Puzzle{Size: size, Digits: make([]uint8, size*size)}
	for n := range size {
		p.Digits[n] = uint8(n + 1)
		var row, column, falling, rising []uint8
		for i := range size {
			row = append(row, uint8(n*size+i))
			column = append(column, uint8(i*size+n))
			falling = append(falling, uint8(i*size+(n+i)%size))
			rising = append(rising, uint8(i*size+(n-i+size)%size))
		}
		p.Groups = append(p.Groups, row, column, falling, rising)
	}
	return p
}

// Such squares exist only at sizes that 2 and 3 do not divide, and at a prime
// size below 13 there are size-3 of them.
func TestPandiagonalSquares(t *testing.T) {
	for size, want := range map[int]int{5: 2, 7: 4, 9: 0, 11: 8, 12: 0} {
		times := map[string]int{}
		_, err := Search(t.Context(), pandiagonal(size), func(digits []uint8) bool {
			times[string(digits)]++
			return times[string(digits)] == 1
		})
		if len(times) != want || err != nil {
			t.Errorf("size %d: %d squares, want %d (error: %v)", size, len(times), want, err)
		}
	}
}

func TestLearntClausesAreBounded(t *testing.T) {
	p := pandiagonal(16)
	s := newSearch(p)
	s.start(p.requirements())
	for range 3 * maxLearnt {
		if !s.step(func([]uint8) bool { return false }) {
			t.Fatal("the search ended, and so shows nothing")
		}
		// Between two chances to prune, each level can add one clause at most.
		if learnt := len(s.clauses) - s.required; learnt > maxLearnt+len(p.Digits) {
			t.Fatalf("%d learnt clauses", learnt)
		}
	}
}

func TestLuby(t *testing.T) {
	var got []int
	for n := range 16 {
		got = append(got, luby(n+1))
	}
	if want := []int{1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
