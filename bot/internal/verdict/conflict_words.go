package verdict

import (
	"strconv"

	"sudokubot/bot/internal/msg"
	"sudokubot/validator"
)

// Each kind of group has whole sentences of its own, since "in row 3" and "in
// box 3" differ by more than the noun in other languages.

func (r Result) describeConflict(c validator.Conflict) msg.Text {
	size := r.Board.Size()
	digit, times, number, cells := r.digitName(c.Digit), len(c.Cells), c.Index+1, CellList(c.Cells, size)
	byCount := func(twice, more msg.Text) msg.Text {
		if times == 2 {
			return twice
		}
		return more
	}
	switch c.Kind {
	case validator.Row:
		return byCount(msg.New("{digit} appears twice in row {row}: {cells}", digit, number, cells),
			msg.Plural("{digit} appears {count} time in row {row}: {cells}", "{digit} appears {count} times in row {row}: {cells}", digit, times, number, cells))
	case validator.Column:
		return byCount(msg.New("{digit} appears twice in column {column}: {cells}", digit, number, cells),
			msg.Plural("{digit} appears {count} time in column {column}: {cells}", "{digit} appears {count} times in column {column}: {cells}", digit, times, number, cells))
	case validator.Box:
		box := boxName(size, c.Index)
		return byCount(msg.New("{digit} appears twice in box {box}: {cells}", digit, box, cells),
			msg.Plural("{digit} appears {count} time in box {box}: {cells}", "{digit} appears {count} times in box {box}: {cells}", digit, times, box, cells))
	case validator.Region:
		return byCount(msg.New("{digit} appears twice in region {region}: {cells}", digit, number, cells),
			msg.Plural("{digit} appears {count} time in region {region}: {cells}", "{digit} appears {count} times in region {region}: {cells}", digit, times, number, cells))
	case validator.Diagonal:
		if c.Index == 0 {
			return msg.New("{digit} repeats on the diagonal from the top left: {cells}", digit, cells)
		}
		return msg.New("{digit} repeats on the diagonal from the top right: {cells}", digit, cells)
	case validator.KnightMove:
		return msg.New("{digit} appears twice a knight's move apart: {cells}", digit, cells)
	default:
		return msg.New("{digit} appears twice a king's move apart: {cells}", digit, cells)
	}
}

// describeDeadEnd says plainly why a valid board has no solution, if there is a
// reason that gives no digit away. Otherwise it returns the zero Text.
func (r Result) describeDeadEnd() msg.Text {
	board := r.Board
	end, found := validator.FindDeadEnd(board)
	if !found || !validator.Check(board).Valid() {
		return msg.Text{}
	}
	if end.Digit == 0 {
		return msg.New("{cell} has no digit left.", end.Cell)
	}
	digit, number := r.digitName(end.Digit), end.Index+1
	switch end.Kind {
	case validator.Row:
		return msg.New("{digit} has no place in row {row}.", digit, number)
	case validator.Column:
		return msg.New("{digit} has no place in column {column}.", digit, number)
	case validator.Box:
		return msg.New("{digit} has no place in box {box}.", digit, boxName(board.Size(), end.Index))
	case validator.Region:
		return msg.New("{digit} has no place in region {region}.", digit, number)
	}
	if end.Index == 0 {
		return msg.New("{digit} has no place on the diagonal from the top left.", digit)
	}
	return msg.New("{digit} has no place on the diagonal from the top right.", digit)
}

// boxName numbers a box, and says where it is at the sizes where that is natural.
func boxName(size, index int) msg.Text {
	number := index + 1
	places := [...]msg.Text{
		msg.New("{box} (top left)", number), msg.New("{box} (top middle)", number), msg.New("{box} (top right)", number),
		msg.New("{box} (middle left)", number), msg.New("{box} (centre)", number), msg.New("{box} (middle right)", number),
		msg.New("{box} (bottom left)", number), msg.New("{box} (bottom middle)", number), msg.New("{box} (bottom right)", number),
	}
	switch size {
	case 4:
		return places[[]int{0, 2, 6, 8}[index]]
	case 6:
		return places[[]int{0, 2, 3, 5, 6, 8}[index]]
	case 9:
		return places[index]
	}
	return msg.Raw(strconv.Itoa(number))
}
