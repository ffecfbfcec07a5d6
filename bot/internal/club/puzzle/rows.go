package puzzle

import (
	"cmp"
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"sudokubot/bot/internal/club/words"
	"sudokubot/bot/internal/msg"
	"sudokubot/validator"
)

// Rows are those that an answer must fill in: a bit for each, from the top. Zero means all.
type Rows uint16

var (
	rowSpan  = regexp.MustCompile(`(?i)(?:rows?|r)?\s*(\d{1,2})(?:\s*[-–]\s*r?(\d{1,2}))?`)
	rowsOnly = regexp.MustCompile(`^[\s,;]*(?:` + rowSpan.String() + `(?:[\s,;]+|$))*$`)
)

// ParseRows reads a list such as "1, 9" or "4-6". An error is a [msg.Text].
func (p Puzzle) ParseRows(text string) (Rows, error) {
	size := p.Board.Size()
	unclear := msg.New("`rows` takes numbers from 1 to {size}, such as `1, {size}` or `2-4`.", size)
	if !rowsOnly.MatchString(text) {
		return 0, unclear
	}
	var rows Rows
	for _, span := range rowSpan.FindAllStringSubmatch(text, -1) {
		first, _ := strconv.Atoi(span[1]) // the pattern takes only digits
		last, _ := strconv.Atoi(cmp.Or(span[2], span[1]))
		if first < 1 || last < first || last > size {
			return 0, unclear
		}
		for row := first; row <= last; row++ {
			rows |= 1 << (row - 1)
		}
	}
	if !strings.Contains(rows.cells(p.Board), ".") {
		return 0, msg.New("Those rows are already full. Choose a row that has an empty cell.")
	}
	return rows, nil
}

// list returns the rows' indexes on a board of a size.
func (r Rows) list(size int) (rows []int) {
	for row := range size {
		if r == 0 || r&(1<<row) != 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// cells returns a board's symbols in these rows.
func (r Rows) cells(b validator.Board) string { return r.cut(b.String(), b.Size()) }

// cut returns these rows of a whole board's symbols.
func (r Rows) cut(board string, size int) (cells string) {
	for _, row := range r.list(size) {
		cells += board[row*size:][:size]
	}
	return cells
}

// Ask says which rows an answer needs. It is zero for all.
func (r Rows) Ask() msg.Text {
	return words.If(r != 0, msg.New("You need to send only these rows: {rows}.", r))
}

// String lists the rows as people count them, as in "1, 9". It is empty for all.
func (r Rows) String() string {
	var numbers []string
	for _, row := range r.list(bits.Len16(uint16(r))) {
		numbers = append(numbers, strconv.Itoa(row+1))
	}
	return strings.Join(numbers, ", ")
}
