package layout

import (
	"strings"

	"sudokubot/parser/internal/markup"
)

// lineState is what the current line has shown so far.
type lineState struct {
	pieces       int
	words, rules bool
	brackets     bool
}

// Read takes a line, or the next part of one, without its line end.
// The line has the given number, and the text starts at offset.
func (r *Reader) Read(text string, line, offset int) {
	plain, at := markup.Strip(text, offset)
	if nestsTooDeeply(plain) {
		r.Flush()
		g := Grid{Evidence: Plausible, Fault: limitFault("That nests brackets more than %d deep, which no board does. Paste just the board.", MaxDepth)}
		g.Line, g.Fault.Line, g.Start, g.End = line, line, offset, offset+len(text)
		r.found = append(r.found, g)
		return
	}
	markRules(plain)
	markWords(plain)
	whole := piece{text: string(plain), at: at, line: line}
	for start := 0; start < len(whole.text); {
		end := start + strings.IndexAny(whole.text[start:], markup.Word+markup.Break)
		if end < start {
			end = len(whole.text)
		}
		if end > start {
			r.readStretch(whole, start, end)
		}
		if end < len(whole.text) && whole.text[end] == wordMark {
			r.noteWords()
		}
		start = end + 1
	}
}

func nestsTooDeeply(plain []byte) bool {
	depth := 0
	for _, c := range plain {
		switch c {
		case '[', '{':
			if depth++; depth > MaxDepth {
				return true
			}
		case ']', '}':
			depth = max(0, depth-1)
		}
	}
	return false
}

// readStretch reads the text between two words. It keeps a mark of either word,
// which tells a field that holds a note from an empty one.
func (r *Reader) readStretch(line piece, start, end int) {
	if start > 0 && line.text[start-1] == wordMark {
		start--
	}
	if end < len(line.text) && line.text[end] == wordMark {
		end++
	}
	stretch := line.slice(start, end)
	if strings.ContainsAny(stretch.text, brackets) && bracketsPartRows(stretch) {
		for {
			i := strings.IndexAny(stretch.text, brackets)
			if i < 0 {
				break
			}
			r.addParts(stretch.slice(0, i))
			r.noteBracket(stretch.text[i])
			stretch = stretch.slice(i+1, len(stretch.text))
		}
	}
	r.addParts(stretch)
}

func (r *Reader) addParts(p piece) {
	for _, part := range cutAtBreaks(nil, p, rowBreaks[:]) {
		r.add(part)
	}
}

func (r *Reader) noteWords() {
	r.line.words = true
	r.gap |= gapWords
	r.closed, r.atGridEnd = false, false
}

func (r *Reader) noteBracket(c byte) {
	r.line.brackets = true
	if isOneOf(c, "[({") {
		r.list = len(r.block) + 1
		return
	}
	if r.list > 0 {
		r.joinList()
	} else if r.closed {
		r.gap = r.gap.with(gapNest)
		r.settleIfWhole()
	}
	r.closed = true
}

// joinList makes one piece of a list that was wrapped over several lines, as
// printers of JSON and arrays do, unless those lines are a board's rows.
func (r *Reader) joinList() {
	start := r.list - 1
	r.list = 0
	list := r.block[start:]
	if len(list) < 2 || !isWrappedList(list) {
		return
	}
	joined := join(list)
	r.block, r.gap = r.block[:start], joined.gap
	r.add(joined)
}

// add takes the next piece that the line was cut into.
func (r *Reader) add(p piece) {
	m := measureOf(p.text)
	if m.chars == 0 && !isEmptyRow(p.text) {
		r.line.rules = r.line.rules || strings.Contains(p.text, markup.Rule)
		return
	}
	if m.chars < minRow && !strings.ContainsAny(p.text, "0123456789"+fieldDelimiters+markup.Blank) && strings.Contains(p.text, markup.Word) {
		return // such as "I", or a full stop
	}
	if p = plainNumbers(p); areDecimals(p.text) {
		r.noteWords()
		return
	}
	if p.gap = r.gap; strings.HasPrefix(strings.TrimLeft(p.text, " "), markup.Rule) {
		p.gap = p.gap.with(gapRule)
	}
	r.gap, r.proseLines, r.closed = 0, 0, false
	r.unfold(p)
}

// isEmptyRow reports whether a text without cells could be a row of a table.
func isEmptyRow(text string) bool {
	return strings.Trim(text, fieldDelimiters+" :") == "" &&
		(measureOf(text).fields >= minRow || strings.Contains(text, "| ") || strings.Contains(text, " |"))
}

// EndLine ends the line that Read was given.
func (r *Reader) EndLine() {
	line := r.line
	r.line = lineState{}
	r.gap = r.gap&^gapWords | gapLine
	switch kept := r.dropScraps(line); {
	case kept > 0:
		r.atGridEnd = r.atGridEnd || !isScrap(r.block[len(r.block)-1])
	case line.rules:
		r.gap = r.gap.with(gapRule)
	case line.words || line.pieces > 0:
		r.gap |= gapProse
		r.proseLines++
	case !line.brackets:
		r.gap = r.gap.with(gapEmptyLine)
	}
	if r.proseLines > 1 {
		r.Flush()
	}
	r.settleIfWhole()
}

// dropScraps drops the pieces of the line just ended that are too short for
// rows, unless they may be parts of a wrapped list. It returns how many remain.
func (r *Reader) dropScraps(line lineState) int {
	start := max(0, len(r.block)-line.pieces)
	if line.pieces == 1 && start < len(r.block) && !line.words && !line.brackets {
		r.block[start].bare = true
		return 1
	}
	kept, carried := start, gap(0)
	for i := start; i < len(r.block); i++ {
		p := r.block[i]
		if inList := r.list > 0 && i >= r.list-1; !inList && isScrap(p) {
			carried |= p.gap
			continue
		}
		if i == r.list-1 {
			r.list = kept + 1
		}
		p.gap, p.prefixed, carried = p.gap|carried, carried != 0, 0
		r.block[kept] = p
		kept++
	}
	r.block = r.block[:kept]
	r.list = min(r.list, kept+1)
	r.gap |= carried &^ gapWords
	return kept - start
}

// isScrap reports whether a piece is too short for a row. Between bars, spaces
// may be cells too.
func isScrap(p piece) bool {
	return measureOf(p.text).most() < minRow && !isEmptyRow(p.text) && strings.Count(singleBars(p.text), "|") < 2
}
