package verdict

import (
	"fmt"
	"strconv"
	"strings"

	"sudokubot/bot/internal/msg"
	"sudokubot/validator"
)

// digitName gives a large digit both ways: the grid shows a letter, and the
// paste may have had a number.
func digitName(digit int) string {
	if digit > 9 {
		return fmt.Sprintf("%c (%d)", validator.Symbol(digit), digit)
	}
	return strconv.Itoa(digit)
}

// digitName names a digit as the board was written.
func (r Result) digitName(digit int) string {
	if r.Symbols != "" {
		return string(r.Symbols.Of(digit))
	}
	return digitName(digit)
}

// CellList names up to limit cells, and counts the rest.
func CellList(cells []validator.Cell, limit int) msg.Text {
	list := strings.Join(cellNames(cells[:min(len(cells), limit)]), ", ")
	if len(cells) > limit {
		return msg.New("{cells} and {count} more", list, len(cells)-limit)
	}
	return msg.Raw(list)
}

func cellNames(cells []validator.Cell) []string {
	names := make([]string, len(cells))
	for i, cell := range cells {
		names[i] = cell.String()
	}
	return names
}

func digitList(digits []int) (list string) {
	for _, digit := range digits {
		list += ", " + digitName(digit)
	}
	return strings.TrimPrefix(list, ", ")
}
