package flat

import (
	"math/bits"
	"slices"
)

const maxCodeWidth = 15

// A code is a symbol's Huffman code, reversed for writing low bits first.
type code struct {
	bits  uint16
	width uint8
}

// buildCodes gives a code to each symbol that occurs.
func buildCodes(codes []code, counts []int) {
	// A leaf has its count above its symbol, so that leaves sort by count.
	const symbolBits = 9
	leaves := make([]int, 0, mainSymbols)
	for symbol, count := range counts {
		if count > 0 || symbol < 2 { // a code needs two symbols at least
			leaves = append(leaves, count<<symbolBits|symbol)
		}
	}
	slices.Sort(leaves)

	var tree tree
	for floor := 1; ; floor *= 2 {
		// Rare symbols are made commoner until no code is too wide.
		for i, leaf := range leaves {
			tree[i].weight = max(leaf>>symbolBits, floor)
		}
		if tree.build(len(leaves)) <= maxCodeWidth {
			break
		}
	}
	for i, leaf := range leaves {
		codes[leaf&(1<<symbolBits-1)].width = tree[i].depth
	}
	assignBits(codes)
}

// A tree has the leaves, lightest first, and then the nodes that join them.
type tree [2 * mainSymbols]struct {
	weight int
	parent uint16
	depth  uint8
}

// build joins the two lightest nodes until one is left, and returns the depth.
// The joined nodes come out in order of weight too, so no heap is needed.
func (t *tree) build(leaves int) (depth uint8) {
	leaf, joined, root := 0, leaves, 2*leaves-2
	for parent := leaves; parent <= root; parent++ {
		t[parent].weight = 0
		for range 2 {
			lightest := &joined
			if leaf < leaves && (joined == parent || t[leaf].weight <= t[joined].weight) {
				lightest = &leaf
			}
			t[*lightest].parent = uint16(parent)
			t[parent].weight += t[*lightest].weight
			*lightest++
		}
	}
	for i := root - 1; i >= 0; i-- {
		t[i].depth = t[t[i].parent].depth + 1
		depth = max(depth, t[i].depth)
	}
	return depth
}

// assignBits numbers the codes as deflate demands: by width, then by symbol.
func assignBits(codes []code) {
	var count, next [maxCodeWidth + 1]uint16
	for _, c := range codes {
		count[c.width]++
	}
	for width := 2; width <= maxCodeWidth; width++ {
		next[width] = (next[width-1] + count[width-1]) << 1
	}
	for i, c := range codes {
		codes[i].bits = bits.Reverse16(next[c.width]) >> (16 - c.width)
		next[c.width]++
	}
}
