// Package listing reads boards whose text does not show them as one grid: cells as
// objects or by coordinate, and saved games in several layers.
//
// Each such listing is taken out of the text and rewritten as plain rows. Package
// layout reads those, and all the rest of the text, so its rules hold for both.
package listing

import (
	"cmp"
	"slices"
	"strings"

	"sudokubot/parser/internal/layout"
)

// A list is a listing that is being read.
type list interface {
	// read takes the text that comes next, in which a line end is \n. It returns how
	// much of that is the listing's own, and how much it has looked at. If that is not
	// all, the listing has ended.
	read(text string) (own, seen int)
	// certain reports whether what was read can be nothing but a listing.
	certain() bool
	// board returns what was listed.
	board() board
}

// A board is the cells of a listing, with what is wrong with them.
type board struct {
	rows  [][]cell // nil if there is no board
	fault *layout.Fault
}

// A cell is what a listing says of one cell.
type cell struct {
	text        string
	marks       layout.Marks
	row, column int // as they were written, if they were
}

// A Reader is a [layout.Reader] that also reads listings. The zero value is ready to use.
type Reader struct {
	layout.Reader
	waiting []layout.Grid // to be taken

	open             list
	line, start, end int // of the open listing

	// Code has many braces that start no listing, so these are used again.
	objects     objectList
	coordinates coordinateList
}

// MayHoldBoard reports whether a text is worth reading. It does not allocate.
func MayHoldBoard(text string) bool {
	return layout.MayHoldGrid(text) || strings.Count(text, "{") >= minObjects || mayHoldCoordinates(text)
}

// Read takes a line, or the next part of one, without its line end.
// The line has the given number, and the text starts at offset.
func (r *Reader) Read(text string, line, offset int) {
	rest := 0 // where the text that is in no listing starts
	for i := 0; i < len(text); {
		if r.open == nil {
			if i = r.begin(text, i); r.open == nil {
				break
			}
			r.line, r.start = line, offset+i
		}
		own, seen := r.open.read(text[i:])
		if own > 0 {
			r.end = offset + i + own
		}
		if own > 0 && r.open.certain() {
			r.Reader.Read(text[rest:i], line, offset+rest)
			r.Reader.PassBoard()
			rest = i + own
		}
		if i += seen; i < len(text) {
			r.close()
		}
	}
	r.Reader.Read(text[rest:], line, offset+rest)
}

// begin opens the first listing that starts in text[i:], and returns where it does.
func (r *Reader) begin(text string, i int) int {
	for ; i < len(text) && r.open == nil; i++ {
		switch c := text[i]; {
		case c == '{':
			r.open = r.objects.reset()
		case startsCoordinate(text, i):
			r.open = r.coordinates.reset()
		case c == 'p' && strings.HasPrefix(text[i:], pzprHeader):
			r.open = &pzprFile{}
		case c == '[' && i == 0 && slices.Contains(extraSections, strings.TrimSpace(text)):
			r.open = &extraSection{}
		}
	}
	return i - 1
}

// close ends the open listing, if there is one.
func (r *Reader) close() {
	if r.open == nil {
		return
	}
	b := r.open.board()
	if s, ok := r.open.(*extraSection); ok && len(r.waiting) > 0 {
		s.addMarksTo(&r.waiting[len(r.waiting)-1])
	}
	r.open = nil
	for _, g := range b.grids() {
		g.Line, g.Start, g.End = r.line, r.start, r.end
		if g.Fault = cmp.Or(b.fault, g.Fault); g.Fault != nil {
			g.Fault.Line = r.line
		}
		r.waiting = append(r.waiting, g)
	}
}

// grids has package layout read the cells as lists. They are spaced, so that a number
// of two digits is never two cells.
func (b board) grids() []layout.Grid {
	if b.rows == nil {
		return nil
	}
	var reader layout.Reader
	var marks []layout.Marks
	offset := 0
	for i, row := range b.rows {
		var texts []string
		for _, c := range row {
			texts, marks = append(texts, cmp.Or(c.text, blank)), append(marks, c.marks)
		}
		line := "[ " + strings.Join(texts, ", ") + " ]"
		reader.Read(line, i+1, offset)
		reader.EndLine()
		offset += len(line) + 1
	}
	reader.Flush()
	grids := reader.Take()
	if len(grids) == 1 && len(grids[0].Cells) == len(marks) && slices.Max(marks) > 0 {
		grids[0].Marks = marks
	}
	return grids
}

// EndLine ends the line that Read was given.
func (r *Reader) EndLine() {
	if r.open != nil {
		if _, seen := r.open.read("\n"); seen == 0 {
			r.close()
		}
	}
	r.Reader.EndLine()
}

// Flush reads all that is under way, as at the end of the text.
func (r *Reader) Flush() {
	r.close()
	r.Reader.Flush()
}

// PassBoard is [layout.Reader.PassBoard].
func (r *Reader) PassBoard() {
	r.close()
	r.Reader.PassBoard()
}

// Take returns the grids that were found since the last call, in reading order.
// They are good until the next call of another method.
func (r *Reader) Take() []layout.Grid {
	found := r.Reader.Take()
	if len(r.waiting) == 0 && r.open == nil {
		return found
	}
	found = append(r.waiting, found...)
	slices.SortStableFunc(found, func(a, b layout.Grid) int { return cmp.Compare(a.Start, b.Start) })
	// What was found within the open listing comes after it, and a board waits for its marks.
	ready := len(found)
	_, isSection := r.open.(*extraSection)
	for r.open != nil && ready > 0 && (isSection || found[ready-1].Start >= r.start) {
		ready--
	}
	r.waiting = found[ready:]
	return found[:ready:ready]
}

// How cells other than numbers are written for package layout.
const (
	blank      = "null"
	givenMark  = "!"  // after the number
	unreadable = "§@" // for a word, which would be passed over as prose
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isAlnum(c byte) bool  { return isDigit(c) || isLetter(c) }
