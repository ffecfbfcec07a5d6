package cells

import (
	"image"
	"maps"
	"slices"

	"sudokubot/parser/internal/picture/layer"
	"sudokubot/parser/internal/picture/raster"
	"sudokubot/parser/source"
)

// A mark is a blob of a pencil mark's size. It may be several that touch.
type mark struct {
	layer.Blob
	layer     *layer.Layer
	tolerance layer.Tolerance
	digit     int // once it is read
}

// readMarks finds the candidates of the blank cells. A mark that is missed would be
// blamed on the player, so a cell's list is kept only if nothing else can be there.
func (s *screenshot) readMarks() {
	s.readsMarks = true
	marks := make([][]mark, len(s.cells))
	for i := range s.cells {
		if !s.cells[i].filled() || s.cells[i].odds < plainOdds {
			marks[i] = s.findMarks(i, s.tints[i], layer.Tolerances[0])
		}
	}
	inks, pad := s.markInks(marks), s.findKeypad(marks)
	var lists []source.Candidates
	var marked, onKeypad int
	for i := range s.cells {
		s.takeBackDigit(i, pad, inks)
		if s.cells[i].state != blank || len(s.tints[i]) == 0 {
			continue
		}
		digits, others := s.readKeypad(i, pad, marks[i]), false
		if digits != nil {
			onKeypad++
		} else {
			digits, others = s.readRow(i, inks, marks[i])
		}
		if digits != nil || others {
			marked++
		}
		if digits != nil && s.size <= 9 {
			lists = append(lists, source.Candidates{Cell: s.place(i), Digits: digits})
		}
		s.marks.Unchecked = s.marks.Unchecked || others
	}
	if s.areFullLists(lists, marked) || onKeypad == 0 && s.areSomeLists(lists) {
		s.marks.Candidates = lists
	}
	s.marks.Unchecked = s.marks.Unchecked || len(s.marks.Candidates) < marked
}

// takeBackDigit looks for marks in a cell that seems to hold a digit. No app shows
// both, so a line or a highlight has then joined some of the marks.
func (s *screenshot) takeBackDigit(i int, pad keypad, inks []raster.Colour) {
	c := &s.cells[i]
	isPlain := c.odds >= plainOdds && c.handwrittenOdds() < 0.9
	if c.state == blank || c.covered || isPlain && pad == nil || s.size > 9 {
		return
	}
	marks := s.findMarks(i, s.tints[i], layer.Tolerances[0])
	hasMarks := slices.ContainsFunc(marks, func(m mark) bool {
		return pad != nil && slices.Contains([]int{3, 7, 9}, m.key()) && s.readMark(i, m) == m.key()
	})
	if !hasMarks && !isPlain {
		row, _ := s.readRow(i, inks, marks)
		hasMarks = len(row) > 1 || len(row) == 1 && s.minHeight > maxMarkPixels && (c.ink == nil || c.mean.Handwritten > 0.5)
	}
	if hasMarks {
		c.state = unsureIf(isPlain, blank)
	}
}

// findMarks returns the blobs of a mark's size that cell i has in some inks.
func (s *screenshot) findMarks(i int, inks []raster.Colour, t layer.Tolerance) (marks []mark) {
	const minHeight = 7
	for _, ink := range inks {
		l := s.pixels[i].Lift(ink, ink.Distance(s.pixels[i].Paper))
		for _, b := range l.Blobs(t) {
			if height := b.Bounds.Dy(); height >= minHeight && float32(height) <= maxMarkPixels && !b.IsCutOff() {
				marks = append(marks, mark{Blob: b, layer: l, tolerance: t})
			}
		}
	}
	return marks
}

// readMark returns the digit that a mark surely is, or 0.
func (s *screenshot) readMark(i int, m mark) int {
	if m.Bounds.Dx() > m.Bounds.Dy() {
		return 0
	}
	c := s.recognise(i, m.layer.Figure([]layer.Blob{m.Blob}, m.tolerance), m.Bounds)
	// A stroke of any digit or line may pass for a 1, unless another cell shows how that is drawn.
	if c.odds < plainOdds || c.class == 1 && len(s.tints[i]) > 1 && !s.hasTwin(c) {
		return 0
	}
	return s.alphabet[c.class]
}

// markInks returns the colours in which some mark can be read.
func (s *screenshot) markInks(marks [][]mark) (inks []raster.Colour) {
	for i := range marks {
		for _, m := range marks[i] {
			look := style{paper: s.pixels[i].Paper, ink: m.layer.Ink([]layer.Blob{m.Blob})}
			if !slices.ContainsFunc(inks, look.hasInk) && !s.isCageSum(m) && s.readMark(i, m) > 1 {
				inks = append(inks, look.ink)
			}
		}
	}
	return inks
}

// places counts the cells in which each digit is marked, for each box.
func (s *screenshot) places(lists []source.Candidates) map[image.Point]int {
	places := map[image.Point]int{}
	for _, list := range lists {
		for _, digit := range list.Digits {
			places[image.Pt(s.box(list.Cell.Row*s.size+list.Cell.Col), digit)]++
		}
	}
	return places
}

// areFullLists reports whether the player has marked every candidate of every blank cell.
// One digit may have been rubbed out of its last cell, or out of its box.
func (s *screenshot) areFullLists(lists []source.Candidates, marked int) bool {
	blanks, places := s.count(func(c *cell) bool { return c.state == blank }), s.places(lists)
	missing := blanks - len(places) // each box lacks a digit for each of its blanks
	isCrowded := slices.ContainsFunc(slices.Collect(maps.Values(places)), func(n int) bool { return n > 2 })
	return blanks-marked <= blanks/20 && (missing <= 0 || isCrowded && missing <= 1+blanks/10)
}

// areSomeLists tells centre marks that list the candidates of some cells from sparse
// notes, which are short, and mark a digit where it has two places in a box.
// A variant's players keep the centre for lists.
func (s *screenshot) areSomeLists(lists []source.Candidates) bool {
	places, marks, pairs := s.places(lists), 0, 0
	for _, n := range places {
		if marks += n; n == 2 {
			pairs++
		}
	}
	return s.Puzzle != nil && s.Puzzle.Drawing != nil || marks >= 2*len(lists) && 4*pairs < 3*len(places)
}
