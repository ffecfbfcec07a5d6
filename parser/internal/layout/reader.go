package layout

import "slices"

// Limits on what is held in memory.
const (
	// MaxDepth is how deeply brackets may nest on one line.
	MaxDepth = 64
	// MaxStack is how many boards may follow each other with nothing between.
	// They cannot be told apart before the last row is counted.
	MaxStack = 1000

	maxBlockPieces = 2 * 16 * (MaxStack + 1)
	maxBlockBytes  = 2 << 20
)

// A Reader finds the grids in text that it is given line by line.
// The zero value is ready to use.
type Reader struct {
	found []Grid

	block      []piece // may yet make a grid
	gap        gap     // since the last piece
	proseLines int     // since the last piece

	list   int  // 1 + the index in block at which the innermost open list starts, or 0
	closed bool // a bracket has closed since the last piece or word

	atGridEnd bool // no prose has come since the last piece that could be a row
	runStart  int  // where the pieces since the last prose start
	line      lineState
}

// row adds a piece to the block.
func (r *Reader) row(p piece) {
	// Each piece keeps its whole line in memory, so the text between them counts too.
	if n := len(r.block); n >= maxBlockPieces || n > 0 && p.at[0]-r.block[0].at[0] >= maxBlockBytes {
		r.makeRoom()
	}
	r.block = append(r.block, p)
	r.line.pieces++
	if !r.atGridEnd {
		r.runStart = p.at[0]
	}
	r.atGridEnd = !isScrap(p)
}

// grid settles the rows of a board that was flattened to one piece, apart from all
// around them.
func (r *Reader) grid(rows []piece) {
	r.PassBoard()
	r.found = append(r.found, settleBlock(rows)...)
	r.runStart = rows[0].at[0]
}

// board ends the block with a grid that stood in one piece.
func (r *Reader) board(g Grid) {
	r.PassBoard()
	r.found = append(r.found, g)
}

// PassBoard ends the block at a board that stands in one piece, such as one that
// the caller has read itself.
func (r *Reader) PassBoard() {
	r.Flush()
	r.line.words, r.atGridEnd, r.runStart = true, true, 0
}

// Adjoins reports whether only cells and rules have come since a grid that ends at
// the offset, and perhaps a remark on its last line.
func (r *Reader) Adjoins(end int) bool { return r.atGridEnd && end > r.runStart }

// settleIfWhole settles the block if it is just one board, and the gap after it
// is greater than any within. A stream of boards is so answered as it arrives.
func (r *Reader) settleIfWhole() {
	const fewest, most = 4, 18
	if n := len(r.block); n < fewest || n > most || r.gap <= widestGap(r.block) || standBeside(r.block) {
		return
	}
	if t := bestTable(r.block); t.isOneBoard() && !areSmallBoards(r.block) {
		r.found = append(r.found, t.grids()...)
		r.dropBlock(len(r.block))
	}
}

// makeRoom settles a block that has grown too large: up to its last great gap,
// if that frees enough.
func (r *Reader) makeRoom() {
	end, widest := len(r.block), widestGap(r.block)
	for i := end - 1; i > len(r.block)/2; i-- {
		if r.block[i].gap == widest {
			end = i
			break
		}
	}
	r.found = append(r.found, settleBlock(r.block[:end])...)
	r.dropBlock(end)
}

// Flush settles all that was read, as at the end of the text.
func (r *Reader) Flush() {
	if len(r.block) > 0 {
		r.found = append(r.found, settleBlock(r.block)...)
		r.dropBlock(len(r.block))
	}
}

// dropBlock drops the first n pieces of the block.
func (r *Reader) dropBlock(n int) {
	r.block = slices.Delete(r.block, 0, n)
	r.list = 0
}

// Take returns the grids that were settled since the last call, in reading
// order. They are good until the next call of another method.
func (r *Reader) Take() []Grid {
	found := r.found
	r.found = r.found[:0]
	return found
}
