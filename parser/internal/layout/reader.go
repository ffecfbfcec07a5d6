package layout

import (
	"slices"
	"strings"

	"sudokubot/parser/internal/markup"
	"sudokubot/parser/internal/reason"
)

// Limits on what is held in memory.
const (
	// maxStack is how many boards may follow each other with nothing between.
	// They cannot be told apart before the last row is counted.
	maxStack = 1000

	maxBlockFragments = 2 * maxSize * (maxStack + 1)
	maxBlockBytes     = 2 << 20
)

// A Reader finds the grids in text that it is given line by line.
// The zero value is ready to use.
type Reader struct {
	found []Grid

	block      []fragment        // may yet make a grid
	separator  fragmentSeparator // since the last fragment
	proseLines int               // since the last fragment
	joining    []fragment        // strings that wait for the next to be added with +

	listStart int  // 1 + the index in block at which the innermost open list starts, or 0
	closed    bool // a bracket has closed since the last fragment or word

	atGridEnd bool // no prose has come since the last fragment that could be a row
	runStart  int  // where the fragments since the last prose start

	budget   budget
	stopped  bool // by the budget
	shortRun int  // fragments in a row that were too short for rows

	seen      lineContents
	digitLine *line  // the last line that had a digit or pencil marks
	hadLists  bool   // the last line had lists of candidates
	plain     []byte // workspace
}

// lineContents is what the current line has shown so far.
type lineContents struct {
	fragments                int
	prose, borders, brackets bool
}

// Read takes a line, or the next part of one, without its line end.
// The line has the given number, and the text starts at offset.
func (r *Reader) Read(text string, number, offset int) {
	// More short lines than a board has cells are no board, so need no closer look.
	isOneMore := r.shortRun > 2*maxSize*maxSize && len(text) < minSize && !isBracket.occursIn(text)
	if text == "" || r.stopped || isOneMore {
		return
	}
	l := &line{source: text, number: number, offset: offset}
	r.plain, l.offsets = markup.Strip(r.plain[:0], text)
	r.hadLists = markLists(r.plain, r.hadLists)
	if l.text = mark(r.plain, r.block); hasDigit(l.text) || strings.Contains(l.text, markup.Marks) {
		if r.digitLine != nil {
			r.digitLine.next = l
		}
		r.digitLine = l
	}
	r.cutLine(l)
}

// EndLine ends the line that Read was given.
func (r *Reader) EndLine() {
	seen := r.seen
	r.seen = lineContents{}
	r.separator = r.separator&^inlineProse | lineEnd
	switch kept := r.dropShortFragments(seen); {
	case kept > 0:
		r.atGridEnd = r.atGridEnd || !r.block[len(r.block)-1].isTooShort()
	case seen.borders:
		r.separator = r.separator.with(borderLine)
	case len(r.joining) > 0:
	case seen.prose || seen.fragments > 0:
		r.separator |= proseLine
		r.proseLines++
	case !seen.brackets:
		r.separator = r.separator.with(emptyLine)
	}
	if r.proseLines > 1 {
		r.Flush()
	}
	r.flushIfOneBoard()
}

// dropShortFragments drops the fragments of the line just ended that are too short
// for rows, unless they may be parts of a wrapped list or damaged rows of a 4x4 board.
// It returns how many remain.
func (r *Reader) dropShortFragments(seen lineContents) int {
	start := max(0, len(r.block)-seen.fragments)
	if seen.fragments == 1 && start < len(r.block) && !seen.prose && !seen.brackets {
		r.block[start].alone = true
		return 1
	}
	kept, carried := start, fragmentSeparator(0)
	for i := start; i < len(r.block); i++ {
		f := r.block[i]
		inList := r.listStart > 0 && i >= r.listStart-1
		lacksOneCell := f.counts.chars == minSize-1 && kept > 0 && r.block[kept-1].counts.chars == minSize
		if !inList && !lacksOneCell && f.isTooShort() {
			carried |= f.separator
			continue
		}
		if i == r.listStart-1 {
			r.listStart = kept + 1
		}
		f.separator |= carried
		r.block[kept], kept, carried = f, kept+1, 0
	}
	r.block = r.block[:kept]
	r.listStart = min(r.listStart, kept+1)
	r.separator |= carried &^ inlineProse
	return kept - start
}

// addRow adds a fragment to the block.
func (r *Reader) addRow(f fragment) {
	if r.isFull(&f) {
		r.makeRoom()
	}
	if r.stopsAt(&f) {
		return
	}
	r.block = append(r.block, f)
	r.seen.fragments++
	if !r.atGridEnd {
		r.runStart = f.offset(0)
	}
	if r.atGridEnd = !f.isTooShort(); r.atGridEnd {
		r.shortRun = 0
	} else {
		r.shortRun++
	}
}

// isFull reports whether the block must be read before it takes a fragment. Only a
// stack of boards may grow long: the budget knows nothing of a block until it is read.
func (r *Reader) isFull(next *fragment) bool {
	const checkEvery, sample = 1024, 4 * maxSize
	n := len(r.block)
	if n == 0 {
		return false
	}
	// Each fragment keeps its line and those after it in memory, so they count too.
	if n >= maxBlockFragments || next.line.offset-r.block[0].line.offset >= maxBlockBytes {
		return true
	}
	if last := r.block[max(0, n-sample):]; n%checkEvery == 0 && !areSmallBoards(last) {
		t := bestTable(last)
		return 2*t.sound < sample || !hasBoxes(t.size) || n > 2*t.size*(maxStack+1)
	}
	return false
}

// stopsAt reports whether the budget is spent before a fragment. It then ends the reading.
func (r *Reader) stopsAt(f *fragment) bool {
	if !r.stopped && r.budget.isSpent(f.line.offset+f.start) {
		r.stopped = true
		r.Flush()
		g := Grid{Evidence: Plausible}
		g.Fault = &Fault{Kind: TooLarge, Why: reason.New("I stopped reading, because so much of that looks like a board and is not one. Send just the boards.")}
		g.place(f, f)
		r.report(g)
	}
	return r.stopped
}

// addBoard ends the block with a grid that stood in one fragment.
func (r *Reader) addBoard(g Grid) {
	r.PassBoard()
	r.report(g)
}

// addFlattened reads rows that stood in one fragment, and reports whether they make
// any grid. If so, that ends the block.
func (r *Reader) addFlattened(rows []fragment) bool {
	r.budget.charge(rows...)
	grids := readBlock(rows)
	if len(grids) > 0 {
		r.PassBoard()
		r.report(grids...)
		r.runStart = rows[0].offset(0)
	}
	return len(grids) > 0
}

// report is the one way out for grids. They are those of one block, in reading order.
func (r *Reader) report(grids ...Grid) {
	account(grids)
	for i := range grids {
		r.budget.refund(&grids[i])
	}
	r.found = append(r.found, grids...)
}

// PassBoard ends the block at a board that stands in one piece, such as one that
// the caller has read itself.
func (r *Reader) PassBoard() {
	r.Flush()
	r.seen.prose, r.atGridEnd, r.runStart = true, true, 0
}

// Adjoins reports whether only cells and borders have come since a grid that ends at
// the offset, and perhaps a remark on its last line.
func (r *Reader) Adjoins(end int) bool { return r.atGridEnd && end > r.runStart }

// flushIfOneBoard reads the block if it is just one board, and the separator after it
// is greater than any within. A stream of boards is so answered as it arrives.
func (r *Reader) flushIfOneBoard() {
	if !hasBoxes(len(r.block)) || r.separator <= greatestSeparator(r.block) || mayStandSideBySide(r.block) {
		return
	}
	if t := bestTable(r.block); t.isOneBoard() && !areSmallBoards(r.block) {
		r.endBlock(len(r.block), t.grids())
	}
}

// makeRoom reads a block that has grown too large: up to its last great separator,
// if that frees enough.
func (r *Reader) makeRoom() {
	end, greatest := len(r.block), greatestSeparator(r.block)
	for i := end - 1; i > len(r.block)/2; i-- {
		if r.block[i].separator == greatest {
			end = i
			break
		}
	}
	r.endBlock(end, readBlock(r.block[:end]))
}

// Flush reads all that is under way, as at the end of the text.
func (r *Reader) Flush() {
	r.endJoining()
	if len(r.block) > 0 {
		r.endBlock(len(r.block), readBlock(r.block))
	}
}

// endBlock drops the first n fragments of the block, and reports the grids that they made.
func (r *Reader) endBlock(n int, grids []Grid) {
	r.report(grids...)
	r.budget.charge(r.block[:n]...)
	r.block = slices.Delete(r.block, 0, n)
	r.listStart, r.shortRun = 0, 0
}

// Take returns the grids that were found since the last call, in reading order.
// They are good until the next call of another method.
func (r *Reader) Take() []Grid {
	found := r.found
	r.found = r.found[:0]
	return found
}
