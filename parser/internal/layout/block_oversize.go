package layout

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"sudokubot/parser/internal/reason"
)

// readOversize reports whether fragments are a board above maxSize, as rows or on one
// line, and returns a near miss that names the size. Any other stage would find smaller
// boards in them.
func readOversize(fragments []fragment) (Grid, bool) {
	size, rows := commonest(fragments, func(f fragment) int {
		if n := f.counts; 3*n.words <= n.chars {
			return n.chars
		}
		return max(f.counts.words, f.counts.fields)
	})
	if root := int(math.Sqrt(float64(size))); len(fragments) == 1 && root*root == size {
		size, rows = root, root
	}
	// Below 20, it may be a 16x16 board with its labels.
	if size < 20 || 3*rows < 2*size {
		return Grid{}, false
	}
	var all uint64
	filled, repeats := 0, 0
	for i := range fragments {
		digits, n := oversizeDigits(&fragments[i])
		all, filled, repeats = all|digits, filled+n, repeats+n-bits.OnesCount64(digits)
	}
	isRandom := len(fragments) > 1 && 8*repeats > filled
	if distinct := bits.OnesCount64(all); distinct <= maxSize || distinct > size+1 || isRandom {
		return Grid{}, false
	}
	g := Grid{Size: size, Evidence: Likely}
	g.Fault = &Fault{Kind: BadSize, Why: reason.New("That board is {size}x{size}. I check boards up to {max}x{max}.", size, maxSize)}
	g.place(&fragments[0], &fragments[len(fragments)-1])
	return g, true
}

// oversizeDigits returns the set of numbers or letters in a row, and how many cells
// hold one.
func oversizeDigits(f *fragment) (digits uint64, filled int) {
	for w := range words(f.text) {
		cells, base := []string{w.text}, 10
		if len(w.text) != 2 {
			cells, base = strings.Split(w.text, ""), 36
		}
		for _, cell := range cells {
			if n, _ := strconv.ParseUint(cell, base, 6); n > 0 {
				digits, filled = digits|1<<n, filled+1
			}
		}
	}
	return digits, filled
}
