package listing

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"sudokubot/parser/internal/layout"
)

const (
	minObjects    = 16
	maxObjectSize = 400 // without its spaces
)

// An objectList is cells such as {"value": 5, "given": true}, in one list or in a list
// for each row.
type objectList struct {
	cells   []cell
	placed  int   // cells that have coordinates
	rowEnds []int // in cells

	object  []byte // that is being read, without its spaces, quotes and braces
	depth   int    // of braces, with 0 between objects
	skipped int    // bytes since the last cell that are not punctuation of a list
}

func (l *objectList) reset() list {
	*l = objectList{cells: l.cells[:0], rowEnds: l.rowEnds[:0], object: l.object[:0]}
	return l
}

func (l *objectList) read(text string) (own, seen int) {
	for ; seen < len(text); seen++ {
		cells := len(l.cells)
		if len(l.object) == 0 && startsCoordinate(text, seen) || !l.add(text[seen]) {
			return own, seen
		}
		if len(l.cells) > cells {
			own = seen + 1
		}
	}
	// On a line of their own, a cell's pencil marks would pass for a row.
	if text != "\n" && l.depth > 0 && len(l.cells) > 2 {
		own = seen
	}
	return own, seen
}

// add takes the next byte, and reports whether the list goes on.
func (l *objectList) add(c byte) bool {
	switch {
	case c <= ' ' || c == '"' || c == '\'' || c == '\\':
	case l.depth == 0:
		return l.addBetween(c)
	case c == '{' && bytes.HasSuffix(l.object, []byte(":")), c == '}' && l.depth > 1: // as in pos: {row: 0, col: 0}
		l.object = append(l.object, ',')
		if l.depth++; c == '}' {
			l.depth -= 2
		}
	case c == '{': // so this was a wrapper around a row
		l.object, l.depth = l.object[:0], 1
		return l.atRowEnd()
	case c == '}':
		return l.endObject()
	case len(l.object) == maxObjectSize, len(l.object) == 0 && isDigit(c):
		return false
	default:
		l.object = append(l.object, c)
	}
	return true
}

func (l *objectList) endObject() bool {
	c, isPlaced, ok := readObject(string(l.object))
	if l.depth, l.skipped = 0, 0; ok {
		l.cells = append(l.cells, c)
	}
	if isPlaced {
		l.placed++
	}
	return ok && len(l.cells) < maxCells
}

func (l *objectList) atRowEnd() bool {
	return len(l.rowEnds) > 0 && l.rowEnds[len(l.rowEnds)-1] == len(l.cells)
}

// addBetween takes a byte that is in no object. A type's name may stand before each
// object, as in Cell{value: 5}, and a field or two of a wrapper between rows.
func (l *objectList) addBetween(c byte) bool {
	const maxSkipped = 16
	switch c {
	case '{':
		l.object, l.depth = l.object[:0], 1
	case ']':
		// A second bracket ends the board, and so does one after more cells than a row has.
		if l.atRowEnd() || len(l.rowEnds) == 0 && len(l.cells) > 16 {
			return false
		}
		l.rowEnds = append(l.rowEnds, len(l.cells))
	case ',', '[':
	default:
		l.skipped++
		return l.skipped <= maxSkipped && (isLetter(c) || l.atRowEnd())
	}
	return true
}

func (l *objectList) certain() bool {
	return slices.ContainsFunc(l.cells, func(c cell) bool { return c.text != "" })
}

func (l *objectList) board() (b board) {
	if len(l.cells) < minObjects-1 || !l.certain() {
		return b
	}
	if l.placed == len(l.cells) {
		return place(l.cells, false)
	}
	start := 0
	for _, end := range append(l.rowEnds, len(l.cells)) {
		if end > start {
			b.rows, start = append(b.rows, l.cells[start:end]), end
		}
	}
	return b
}

// A role is what a key of an object says about a cell.
type role int

const (
	other role = iota
	digit
	row
	column
	given
	editable
	pencilMarks
	variant // such as the cell's region, without which the board would be misjudged
)

// roles holds keys in lower case, without underscores or an "is" in front.
var roles = map[string]role{
	"value": digit, "val": digit, "v": digit, "digit": digit, "number": digit, "num": digit, "n": digit,
	"cellvalue": digit, "currentvalue": digit,
	"row": row, "r": row, "y": row, "rowindex": row,
	"column": column, "col": column, "c": column, "x": column, "colindex": column, "columnindex": column,
	"given": given, "fixed": given, "locked": given, "initial": given, "original": given,
	"readonly": given, "prefilled": given, "clue": given,
	"editable":   editable,
	"candidates": pencilMarks, "notes": pencilMarks, "marks": pencilMarks, "pencilmarks": pencilMarks,
	"options": pencilMarks, "possibles": pencilMarks, "possibilities": pencilMarks, "possiblevalues": pencilMarks,
	"possible": pencilMarks, "possiblenumbers": pencilMarks, "domain": pencilMarks, "hints": pencilMarks,
	"region": variant, "cage": variant,
}

func roleOf(key string) role {
	return roles[strings.TrimPrefix(strings.ReplaceAll(strings.ToLower(key), "_", ""), "is")]
}

// readObject reads the fields of an object, given without quotes or spaces. The text
// of the cell is "" if it has no value.
func readObject(fields string) (c cell, isPlaced, ok bool) {
	var hasRow, hasColumn, hasOther, isGiven bool
	for fields != "" {
		var key, value string
		key, value, fields = cutField(fields)
		index, err := strconv.Atoi(value)
		switch isIndex := err == nil && 0 <= index && index < maxCells; roleOf(key) {
		case digit:
			if c.text != "" || cellText(value) == "" {
				return c, false, false
			}
			c.text = cellText(value)
		case row:
			c.row, hasRow = index, isIndex
		case column:
			c.column, hasColumn = index, isIndex
		case given:
			isGiven = strings.EqualFold(value, "true")
		case editable:
			isGiven = strings.EqualFold(value, "false")
		case variant:
			return c, false, false
		case other:
			hasOther = true
		case pencilMarks:
			if strings.HasPrefix(value, "[") {
				c.marks |= layout.ListedMarks(value)
			} else if cellText(value) != blank {
				c.marks = layout.OtherMarks
			}
			continue
		}
		if mayHoldRow(value) {
			return c, false, false
		}
	}
	if isGiven && c.text != "" && c.text != blank {
		c.text += givenMark
	}
	ok = c.text != "" || !hasOther
	return c, ok && hasRow && hasColumn, ok
}

// cutField returns the first key and value of some fields, and the fields after them.
func cutField(fields string) (key, value, rest string) {
	depth, end := 0, 0
	for ; end < len(fields) && (depth > 0 || fields[end] != ','); end++ {
		switch fields[end] {
		case '[', '(':
			depth++
		case ']', ')':
			depth--
		}
	}
	field := strings.TrimLeft(fields[:end], ":.") // Ruby's :value and C's .value
	sign := strings.IndexAny(field+":", ":=")
	return field[:sign], strings.TrimLeft(field[sign:], ":=>"), fields[min(len(fields), end+1):]
}

// cellText returns a value as a cell, or "" if it is a longer number or may be a row.
func cellText(value string) string {
	if inner, ok := strings.CutPrefix(value, "Some("); ok {
		value = strings.TrimSuffix(inner, ")")
	}
	switch value = strings.TrimSuffix(value, ".0"); value {
	case "", "0", ".", "-1", "null", "None", "nil", "undefined", "NaN":
		return blank
	}
	switch {
	case len(value) <= 2:
		return value
	case !strings.ContainsAny(value, "0123456789."):
		return unreadable
	}
	return ""
}

// mayHoldRow reports whether a value could be a row or a board, in which case its
// object is a record about that, and no cell.
func mayHoldRow(value string) bool {
	return len(value) >= len("[1,2,3,4]") && !strings.ContainsFunc(value, func(r rune) bool { return r < 0x80 && isLetter(byte(r)) })
}
