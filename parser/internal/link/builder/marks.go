package builder

import "sudokubot/parser/source"

// marks returns the player's pencil marks in blank cells.
func (b *Builder) marks() source.Marks {
	marks := source.Marks{Unchecked: b.HasOtherMarks}
	for i, c := range b.Cells {
		var digits []int
		for digit := 1; digit <= b.Size; digit++ {
			if c.Candidates>>digit&1 != 0 {
				digits = append(digits, digit)
			}
		}
		if digits != nil && c.Digit == 0 {
			marks.Candidates = append(marks.Candidates, source.Candidates{Cell: b.CellAt(i), Digits: digits})
		}
	}
	return marks
}
