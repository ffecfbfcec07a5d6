package layout

import "fmt"

// The symbols of a [Grid]'s cells, beside the digits 1-9 and A-G.
const (
	Empty  = '.'
	Query  = '?' // a blank, or a cell in doubt
	unread = '!'
)

// A Grid is a board as it was written, or a near miss.
type Grid struct {
	Size   int
	Cells  string // a symbol for each cell, in reading order
	Givens string // Cells without the player's entries; "" if the text does not tell
	Tall   bool   // 6x6, drawn with boxes of three rows by two columns
	Fault  *Fault // non-nil for a near miss, whose Cells are only evidence

	Evidence   Evidence
	Line       int
	Start, End int
}

// isNoise reports whether there is nothing to tell anybody about a grid.
func (g Grid) isNoise() bool { return g.Evidence == None }

// A Fault says what keeps a near miss from being a board.
type Fault struct {
	Kind      FaultKind
	Line, Row int // from 1; Row is 0 if no one row is at fault
	Message   string
}

// A FaultKind is a kind of [Fault].
type FaultKind int

// The kinds of fault.
const (
	RowLength FaultKind = iota
	RowCount
	CellCount
	BadCell
	TooLarge // a limit is passed, and what follows is not read
)

// sizes lists the sizes of boards, the most common first.
var sizes = [...]int{9, 16, 6, 4}

// boxShape returns the rows and columns of a box.
func boxShape(size int) (height, width int) {
	height = [...]int{4: 2, 6: 2, 9: 3, 16: 4}[size]
	return height, size / height
}

// slack is how many cells a row can be off by and still be taken for a row.
func slack(size int) int { return min(2, size/4) }

func distance(a, b int) int { return max(a-b, b-a) }

func near(n, target, slack int) bool { return distance(n, target) <= slack }

func rowLengthFault(row, cells, size int) *Fault {
	return &Fault{Kind: RowLength, Row: row,
		Message: fmt.Sprintf("Row %d has %s; I need %d. Use . for a blank.", row, plural(cells, "cell"), size)}
}

func misalignedFault(row int) *Fault {
	return &Fault{Kind: RowLength, Row: row,
		Message: fmt.Sprintf("Row %d does not line up with the boxes. Check its cells, and use . for a blank.", row)}
}

func rowCountFault(rows, size int) *Fault {
	if rows > 2*size-2 {
		return &Fault{Kind: RowCount,
			Message: fmt.Sprintf("I count %d rows; each board needs %d. Put a title above each board, and I can say which is off.", rows, size)}
	}
	return &Fault{Kind: RowCount,
		Message: fmt.Sprintf("I count %s; I need %d. Paste the whole board, one row to a line.", plural(rows, "row"), size)}
}

func bandFault(row int) *Fault {
	return &Fault{Kind: RowCount, Row: row,
		Message: fmt.Sprintf("The grid breaks after row %d, inside a box. Check for a row that is missing or doubled.", row)}
}

func cellCountFault(cells, size int) *Fault {
	return &Fault{Kind: CellCount,
		Message: fmt.Sprintf("I count %d cells; I need %d. Use . for a blank.", cells, size*size)}
}

func badCellFault(row, column int, text string, size int) *Fault {
	what := "something"
	if len(text) == 1 && ' ' < text[0] && text[0] <= '~' {
		what = fmt.Sprintf("%q", text)
	}
	return &Fault{Kind: BadCell, Row: row,
		Message: fmt.Sprintf("Row %d has %s in column %d, where I need a digit from 1 to %d. Use . for a blank.", row, what, column, size)}
}

func limitFault(format string, limit int) *Fault {
	return &Fault{Kind: TooLarge, Message: fmt.Sprintf(format, limit)}
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
