package layout

// Text that looks like rows is split in many ways, which costs far more than reading
// past it. These limits bound that work for a whole input.
const (
	// rowCost is what a fragment costs beside its bytes.
	rowCost = 16
	// freeWaste is how much any input may spend on rows that make no board. That is
	// about a thousand 9x9 near misses.
	freeWaste = 256 << 10
	// Each so many bytes of input allow one more.
	bytesPerWaste = 16
)

// A budget counts the work spent on rows that made no board.
type budget struct {
	waste int
}

// charge counts fragments that were read together. Short ones alone cost nothing, since
// no table is made of them.
func (b *budget) charge(fragments ...fragment) {
	if !mayHaveRows(fragments) {
		return
	}
	for i := range fragments {
		b.waste += len(fragments[i].text) + rowCost
	}
}

// refund takes back the cost of a board's rows, and of some headers and remarks. Its
// text counts thrice, since a line may be read whole, by its labels and as rows.
func (b *budget) refund(g *Grid) {
	if g.Fault == nil && g.Evidence > Faint {
		b.waste -= 3*(g.End-g.Start) + (g.Size+g.Size/2)*rowCost
	}
}

// isSpent reports whether the waste is too much for the input up to an offset.
func (b *budget) isSpent(offset int) bool { return b.waste > freeWaste+offset/bytesPerWaste }
