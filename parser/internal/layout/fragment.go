package layout

import (
	"strings"

	"sudokubot/parser/internal/markup"
)

// A line is a line of the input as plain text, with its borders and prose marked.
type line struct {
	text    string
	source  string // as it was written; "" for a line that was joined from several
	number  int
	offset  int // in the input
	offsets markup.Offsets
	next    *line // the next that has a digit or pencil marks

	unclaimed   []byte // the text, with the rows of grids written over
	largestGrid int    // the size of the largest of those
}

// written returns a part of the line as it was written, or "".
func (l *line) written(start, end int) string {
	if l.source == "" {
		return ""
	}
	return l.source[l.offsets.Source(start):l.offsets.Source(end)]
}

// A fragmentSeparator is the set of things that stand between two fragments. Values
// are ordered: a block is divided at its greatest separator first.
type fragmentSeparator uint16

const (
	sideGap     fragmentSeparator = 1 << iota // as between boards side by side
	inlineProse                               // on the second fragment's line
	lineEnd
	borderLine
	borderLines // two or more
	emptyLine
	emptyLines // two or more
	proseLine
	listEnd  // the bracket that closes a list of rows
	listEnds // two or more
	nextColumn
)

// with adds to a separator. A second border, empty line or bracket makes it greater.
func (s fragmentSeparator) with(more fragmentSeparator) fragmentSeparator {
	return s | more | (s&more&(borderLine|emptyLine|listEnd))<<1
}

// A fragment is a part of a line that may hold cells: a row, some of one, or several.
type fragment struct {
	text   string
	line   *line
	start  int // in the line's text
	counts cellCounts

	separator fragmentSeparator // from the fragment before
	rewritten bool              // its words are all cells, and its text is no longer the line's
	alone     bool              // it is all that its line holds
}

// slice returns a part of the fragment, with no separator before it.
func (f *fragment) slice(start, end int) fragment {
	text := f.text[start:end]
	return fragment{text: text, line: f.line, start: f.start + start, counts: countCells(text), rewritten: f.rewritten}
}

// offset returns the place in the input of an index in the fragment's text.
func (f *fragment) offset(i int) int { return f.line.offset + f.line.offsets.Source(f.start+i) }

func (f *fragment) followsProse() bool { return f.separator&inlineProse != 0 }

var isEmptyRowChar = setOf(fieldDelimiters + ` :"`)

// isEmptyRow reports whether the fragment is a row of a table with nothing in it.
func (f *fragment) isEmptyRow() bool {
	text := f.text
	if strings.Count(text, "|") > 1 { // it may follow a comment sign
		text = strings.TrimPrefix(text, markup.Word)
	}
	return isEmptyRowChar.trim(text) == "" && (isDelimiter.count(text) >= minSize-1 || strings.Contains(text, "| ") || strings.Contains(text, " |"))
}

// isTooShort reports whether the fragment cannot be a row. Between bars, spaces may
// be cells too.
func (f *fragment) isTooShort() bool {
	return f.counts.max() < minSize && !f.isEmptyRow() && strings.Count(f.text, "|") < 2
}

var isFrame = setOf(" |/:=\"" + brackets + markup.Border + markup.Word)

// span returns the place in the input from the fragment's first cell to its last.
func (f *fragment) span() (start, end int) {
	cells := isFrame.trim(f.text)
	start = strings.Index(f.text, cells)
	return f.offset(start), f.offset(start + len(cells))
}

// cutAtAny returns the parts of the fragment between any of the separators.
func (f *fragment) cutAtAny(separators *charSet) (parts []fragment) {
	from := 0
	for i := range len(f.text) {
		if separators[f.text[i]] {
			parts, from = append(parts, f.slice(from, i)), i+1
		}
	}
	return append(parts, f.slice(from, len(f.text)))
}

// join makes one fragment of several, on a line of its own.
func join(fragments []fragment, between string) fragment {
	first := &fragments[0]
	joined := &line{number: first.line.number, offset: first.offset(0)}
	var text strings.Builder
	for i := range fragments {
		f := &fragments[i]
		if i > 0 {
			text.WriteString(between)
		}
		for k := range len(f.text) + 1 {
			joined.offsets = joined.offsets.With(text.Len()+k, f.offset(k)-joined.offset)
		}
		text.WriteString(strings.ReplaceAll(f.text, markup.Word, " "))
	}
	joined.text = text.String()
	return fragment{text: joined.text, line: joined, counts: countCells(joined.text), separator: first.separator}
}
