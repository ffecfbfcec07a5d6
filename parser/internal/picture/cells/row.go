package cells

import (
	"image"
	"slices"

	"sudokubot/parser/internal/picture/layer"
	"sudokubot/parser/internal/picture/raster"
)

// isInRow reports whether a mark lies across the middle of its cell.
func (m mark) isInRow() bool {
	off := centre(m.Bounds).Y - layer.Side/2
	return off >= -4 && off <= 5
}

// readRow returns the centre marks of cell i, or nil. It reports whether the cell has
// other marks, or ones that it cannot read.
func (s *screenshot) readRow(i int, inks []raster.Colour, own []mark) (digits []int, others bool) {
	inks = slices.DeleteFunc(s.shown(i, inks, image.Rect(0, 0, layer.Side, layer.Side)), func(ink raster.Colour) bool { return ink.Distance(s.pixels[i].Paper) < minInkContrast })
	var row []mark
	var bounds image.Rectangle
	marks, whole := s.findMarks(i, inks, layer.Tolerances[0]), false
	for _, t := range layer.Tolerances {
		row = s.addToRow(i, row, s.findMarks(i, inks, t))
		if bounds, whole = s.isWholeRow(i, row, inks, own); whole || len(row) == 0 && len(s.tints[i]) == 1 {
			break
		}
	}
	for _, m := range row {
		digits = append(digits, m.digit)
	}
	var above, below bool
	for _, m := range marks {
		if at := centre(m.Bounds); !at.In(bounds) && !s.isCageSum(m) && m.Bounds.Dx() > 2 {
			inLine := at.X > bounds.Min.X && at.X < bounds.Max.X
			others, above, below = true, above || inLine && at.Y < bounds.Min.Y, below || inLine && at.Y > bounds.Max.Y
		}
	}
	isAlone := s.pixels[i].IsBare(image.Rect(8, 8, layer.Side-8, bounds.Min.Y-4)) && s.pixels[i].IsBare(image.Rect(8, bounds.Max.Y+4, layer.Side-8, layer.Side-8))
	mayBeKeypad := !isAlone && (slices.Equal(digits, []int{5}) || slices.Equal(digits, []int{4, 5, 6}))
	if !whole || above && below || mayBeKeypad {
		return nil, others || len(row) > 0
	}
	return digits, others
}

// addToRow adds the marks that can be read and that a row lacks, in order from the left.
func (s *screenshot) addToRow(i int, row, marks []mark) []mark {
	for _, m := range marks {
		for _, m.Blob = range m.Split(s.maxWidth(float32(m.Bounds.Dy()))) {
			isRead := func(other mark) bool { return centre(m.Bounds).In(other.Bounds) || centre(other.Bounds).In(m.Bounds) }
			if !m.isInRow() || slices.ContainsFunc(row, isRead) {
				continue
			}
			if m.digit = s.readMark(i, m); m.digit != 0 {
				row = append(row, m)
			}
		}
	}
	slices.SortFunc(row, func(a, b mark) int { return a.Bounds.Min.X - b.Bounds.Min.X })
	return row
}

// isWholeRow reports whether a row has all the centre marks of cell i: rising, evenly spaced and centred.
func (s *screenshot) isWholeRow(i int, row []mark, inks []raster.Colour, own []mark) (bounds image.Rectangle, whole bool) {
	whole = len(row) > 0 && s.Aspect < 1.2 // wider cells squeeze the marks together
	for n, m := range row {
		if bounds = bounds.Union(m.Bounds); n > 0 {
			before, height := row[n-1], m.Bounds.Dy()
			pitch := centre(m.Bounds).X - centre(before.Bounds).X
			isNext := pitch <= height*9/8 && abs(pitch-centre(row[1].Bounds).X+centre(row[0].Bounds).X) <= height/4
			whole = whole && m.digit > before.digit && isNext && abs(height-before.Bounds.Dy()) <= 2
		}
	}
	// A mark that is missed at one end leaves the row off centre, but one at each end does not.
	left := image.Rect(bounds.Min.X-bounds.Dy()*2/3, bounds.Min.Y+2, bounds.Min.X-2, bounds.Max.Y-2)
	right := left.Add(image.Pt(bounds.Max.X+2-left.Min.X, 0))
	hasInk := func(end image.Rectangle) bool { return len(s.shown(i, inks, end)) > 0 }
	hasBlob := func(end image.Rectangle) bool {
		return slices.ContainsFunc(own, func(m mark) bool { return m.isInRow() && m.Bounds.Overlaps(end) })
	}
	if !whole || abs(bounds.Min.X+bounds.Max.X-layer.Side) > bounds.Dy()/2 || hasBlob(left) && hasBlob(right) {
		return bounds, false
	}
	return bounds, (row[0].digit == 1 || !hasInk(left)) && (row[len(row)-1].digit == s.size || !hasInk(right))
}

func abs(n int) int { return max(n, -n) }

// isCageSum reports whether a mark may be the setter's, and not the player's.
func (s *screenshot) isCageSum(m mark) bool {
	const grey = 12
	return s.Puzzle != nil && m.key() <= 2 && style{ink: m.layer.Ink([]layer.Blob{m.Blob})}.saturation() < grey
}
