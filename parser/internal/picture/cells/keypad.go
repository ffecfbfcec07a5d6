package cells

import (
	"image"
	"slices"

	"sudokubot/parser/internal/picture/layer"
)

// A keypad has, for each digit from 1, the middle of the place where an app marks it.
type keypad []image.Rectangle

// key returns the digit whose ninth of a cell a mark lies in.
func (m mark) key() int {
	at := centre(m.Bounds).Mul(3).Div(layer.Side)
	return 1 + 3*at.Y + at.X
}

func (m mark) isInMiddleRow() bool { return (m.key()-1)/3 == 1 }

// findKeypad returns nil unless the marks are read as the digits of their places.
func (s *screenshot) findKeypad(marks [][]mark) (pad keypad) {
	const samples, minDigits = 2, 3 // of each place; of places
	var sampled [10]int             // by key
	right, wrong := map[int]bool{}, 0
	var xs, ys, heights []int // of the marks that are in their places; xs and ys from the middle
	for i := range marks {
		if !slices.ContainsFunc(marks[i], func(m mark) bool { return !m.isInMiddleRow() }) {
			continue // they may be centre marks
		}
		for _, m := range marks[i] {
			key, at := m.key(), centre(m.Bounds)
			if sampled[key] == samples {
				continue
			}
			if digit := s.readMark(i, m); digit == key {
				sampled[key]++
				right[key], heights = true, append(heights, m.Bounds.Dy())
				if key%3 != 2 {
					xs = append(xs, abs(at.X-layer.Side/2))
				}
				if !m.isInMiddleRow() {
					ys = append(ys, abs(at.Y-layer.Side/2))
				}
			} else if digit > 1 {
				sampled[key]++
				wrong++
			}
		}
	}
	if s.size != 9 || len(right) < minDigits || wrong > len(heights)/8 || len(xs) == 0 || len(ys) == 0 {
		return nil
	}
	half := image.Pt(median(heights)/4+1, median(heights)/3+1)
	for key := range 9 {
		at := image.Pt(layer.Side/2+(key%3-1)*median(xs), layer.Side/2+(key/3-1)*median(ys))
		pad = append(pad, image.Rectangle{at.Sub(half), at.Add(half)})
	}
	return pad
}

// readKeypad returns the digits whose places hold anything at all, since an app may
// highlight a mark in any way. It returns nil if a mark is out of place, as centre marks are.
func (s *screenshot) readKeypad(i int, pad keypad, marks []mark) (digits []int) {
	for key, place := range pad {
		if !s.pixels[i].IsBare(place) {
			digits = append(digits, key+1)
		}
	}
	// A cursor or a ring covers places too, but with no blob of a mark's size.
	if 2*len(marks) < len(digits) {
		return nil
	}
	isConfirmed := false // by one mark that is read as its key, in case the cell is cut askew
	for _, m := range marks {
		mayBeCentred := m.isInMiddleRow() && slices.Contains(digits, 5)
		if !slices.Contains(digits, m.key()) || mayBeCentred && !(centre(m.Bounds).In(pad[m.key()-1].Inset(-1)) && m.Bounds.Dx() <= m.Bounds.Dy()*5/4) {
			return nil
		}
		if mayBeCentred || !isConfirmed {
			digit := s.readMark(i, m)
			if isConfirmed = isConfirmed || digit == m.key(); digit > 1 && digit != m.key() {
				return nil
			}
		}
	}
	return digits
}
