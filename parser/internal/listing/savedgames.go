package listing

import (
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/reason"
)

const pzprHeader = "pzprv3"

// A pzprFile is a game saved by puzz.link: the header, the word sudoku, the size, the
// rows of the givens, and the rows of the player's entries. A / may stand for a line end.
type pzprFile struct {
	words   int
	size    int // 0 until it is read
	cells   []cell
	rowEnds []int // in cells
}

func (f *pzprFile) read(text string) (own, seen int) {
	const separators = " \t\n/"
	for ; seen < len(text); seen++ {
		if c := text[seen]; strings.IndexByte(separators, c) >= 0 {
			if (c == '\n' || c == '/') && len(f.cells) > 0 && !slices.Contains(f.rowEnds, len(f.cells)) {
				f.rowEnds = append(f.rowEnds, len(f.cells))
			}
			continue
		}
		end := seen + 1
		for end < len(text) && strings.IndexByte(separators+"`\"'", text[end]) < 0 {
			end++
		}
		if !f.add(text[seen:end]) {
			break
		}
		own, seen = end, end-1
	}
	return own, seen
}

// add takes the next word, and reports whether it belongs to the file.
func (f *pzprFile) add(word string) bool {
	switch f.words++; f.words {
	case 1:
		return true
	case 2:
		return word == "sudoku"
	case 3:
		size, _ := strconv.Atoi(word)
		if 4 <= size && size*size <= maxCells {
			f.size = size
		}
		return f.size > 0
	}
	text, _, hasMarks := strings.Cut(word, "[")
	if _, err := strconv.ParseUint(text, 10, 8); err != nil && len(text) != 1 || len(f.cells) == 2*f.size*(f.size+1) {
		return false
	}
	if f.cells = append(f.cells, cell{text: text}); hasMarks {
		f.cells[len(f.cells)-1].marks = layout.OtherMarks // one for each corner
	}
	return true
}

func (f *pzprFile) certain() bool { return f.size > 0 }

func (f *pzprFile) board() (b board) {
	if f.size == 0 {
		return b
	}
	all := f.size * f.size
	cells := make([]cell, all)
	for i, c := range f.cells[:min(len(f.cells), 2*all)] {
		to := &cells[i%all]
		switch to.marks |= c.marks; {
		case c.text == "." || c.text == "+" || to.text != "":
		case c.text == "-":
			to.text = "?"
		case i < all:
			to.text = c.text + givenMark
		default:
			to.text = c.text
		}
	}
	if len(f.cells) != all && len(f.cells) != 2*all || slices.ContainsFunc(f.rowEnds, func(end int) bool { return end%f.size != 0 }) {
		b.fault = &layout.Fault{Kind: layout.CellCount,
			Why: reason.New("That pzprv3 file has too few or too many cells. It needs {size} rows of givens, then {size} rows of entries.", f.size)}
	}
	b.rows = slices.Collect(slices.Chunk(cells, f.size))
	return b
}

// extraSections head the parts of a SadMan saved game that are drawn like a board and are none.
var extraSections = []string{"[PencilMarks]", "[Colours]", "[Colors]"}

// An extraSection is such a heading and its nine lines.
type extraSection struct {
	lines int
	marks []layout.Marks
}

func (s *extraSection) read(text string) (own, seen int) {
	switch {
	case text == "\n":
		s.lines++
		return 0, 1
	case s.lines > 9, s.lines > 0 && strings.Trim(text, "0123456789., ") != "":
		return 0, 0
	case strings.Contains(text, ","): // only pencil marks have commas
		for field := range strings.SplitSeq(text, ",") {
			s.marks = append(s.marks, layout.PackedMarks(strings.TrimSpace(field)))
		}
	}
	return len(text), len(text)
}

// addMarksTo gives the section's pencil marks to the board above it.
func (s *extraSection) addMarksTo(g *layout.Grid) {
	if len(s.marks) == len(g.Cells) {
		g.Marks = s.marks
	} else if s.marks != nil {
		g.Marks = slices.Repeat([]layout.Marks{layout.OtherMarks}, len(g.Cells))
	}
}

func (s *extraSection) certain() bool { return true }
func (s *extraSection) board() board  { return board{} }
