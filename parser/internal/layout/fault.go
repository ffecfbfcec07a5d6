package layout

import (
	"strconv"
	"strings"

	"sudokubot/parser/internal/reason"
)

// A Fault says what keeps a near miss from being a board.
type Fault struct {
	Kind      string
	Line, Row int // from 1; Row is 0 if no one row is at fault
	Why       reason.Sentence
}

// The kinds of fault, by the codes that package parser gives them.
const (
	RowLength = "row-length"
	RowCount  = "row-count"
	CellCount = "cell-count"
	BadCell   = "bad-cell"
	BadSize   = "bad-size"
	TooLarge  = "too-large" // a limit is passed, and what follows is not read
)

func rowLengthFault(row, cells, size int) *Fault {
	return &Fault{Kind: RowLength, Row: row, Why: reason.Plural(
		"Row {row} has {count} cell; I need {size}. Use . for a blank.",
		"Row {row} has {count} cells; I need {size}. Use . for a blank.", row, cells, size)}
}

func misalignedFault(row int) *Fault {
	return &Fault{Kind: RowLength, Row: row,
		Why: reason.New("Row {row} does not line up with the boxes. Check its cells, and use . for a blank.", row)}
}

func leftoverFault(row int) *Fault {
	return &Fault{Kind: RowLength, Row: row,
		Why: reason.New("There are more cells beside row {row}, so I can't tell where the board ends. Paste just the board.", row)}
}

func extraLineFault(row, line int) *Fault {
	return &Fault{Kind: RowCount, Line: line,
		Why: reason.New("There is an extra line of cells after row {row}. Take it out, or make it a whole row.", row)}
}

func rowCountFault(rows, size int) *Fault {
	if rows > 2*size-2 {
		return &Fault{Kind: RowCount,
			Why: reason.New("I count {rows} rows; each board needs {size}. Put a title above each board, and I can say which is off.", rows, size)}
	}
	return &Fault{Kind: RowCount, Why: reason.Plural(
		"I count {count} row; I need {size}. Paste the whole board, one row to a line.",
		"I count {count} rows; I need {size}. Paste the whole board, one row to a line.", rows, size)}
}

func bandFault(row int) *Fault {
	return &Fault{Kind: RowCount, Row: row,
		Why: reason.New("The grid breaks after row {row}, inside a box. Check for a row that is missing or doubled.", row)}
}

// CellCountFault says that a board of the size has too few or too many cells.
func CellCountFault(cells, size int) *Fault {
	return &Fault{Kind: CellCount, Why: reason.New("I count {cells} cells; I need {need}. Use . for a blank.", cells, size*size)}
}

// badCellFault quotes the cell if it is a short number or one printable character.
func badCellFault(row, column int, text string, size int) *Fault {
	const maxDigits = 6
	f := &Fault{Kind: BadCell, Row: row}
	switch {
	case len(text) == 1 && ' ' < text[0] && text[0] <= '~' && !isDigit(text[0]):
		text = strconv.Quote(text)
	case len(text) > maxDigits || !isNumber(strings.TrimPrefix(text, "-")):
		f.Why = reason.New("I can't read row {row}, column {column}. I need a digit from 1 to {size} there. Use . for a blank.", row, column, size)
		return f
	}
	f.Why = reason.New("Row {row} has {value} in column {column}, where I need a digit from 1 to {size}. Use . for a blank.", row, text, column, size)
	return f
}
