package parser

import (
	"strings"

	"sudokubot/parser/internal/layout"
	"sudokubot/validator"
)

// A finder leads text through the readers of links, grids and footers, and passes
// what they find to a judge.
type finder struct {
	grids layout.Reader
	judge judge

	line, offset int // of the text that comes next

	// last is the newest find. It waits for a footer until the next comes.
	last    find
	hasLast bool
	footer  *footer // that is being read
	links   int     // that were unpacked
}

// A find is a match that is not yet judged.
type find struct {
	Match
	evidence layout.Evidence
	queries  []validator.Cell // written as ?, and taken for plain blanks so far
}

func newFinder(o options, yield func(*Match) bool) *finder {
	return &finder{line: 1, judge: judge{asked: !o.unasked, yield: yield}}
}

// read takes more text. Unless that ends with a line end, the next continues its
// last line.
func (f *finder) read(text string) {
	for text != "" && !f.judge.stopped {
		line, lineEnd := cutLine(text)
		if lineEnd == "" || !f.readPlainLine(line) {
			f.readText(line, f.offset)
		}
		if lineEnd != "" {
			f.endLine()
		}
		size := len(line) + len(lineEnd)
		text, f.offset = text[size:], f.offset+size
	}
}

func cutLine(text string) (line, lineEnd string) {
	// One search would be slow, and two without a bound quadratic.
	for from := 0; from < len(text); from += 128 {
		window := text[from:min(len(text), from+128)]
		end := strings.IndexByte(window, '\n')
		if end >= 0 {
			window = window[:end]
		}
		if cr := strings.IndexByte(window, '\r'); cr >= 0 {
			end = cr
		}
		if end < 0 {
			continue
		}
		if end += from; strings.HasPrefix(text[end:], "\r\n") {
			return text[:end], "\r\n"
		}
		return text[:end], text[end : end+1]
	}
	return text, ""
}

// readPlainLine is the fast path for collections: a line of just 81 digits and
// dots. It reports whether the line was one.
func (f *finder) readPlainLine(line string) bool {
	if len(line) != 81 || f.footer != nil {
		return false
	}
	zeros := strings.Contains(line, "0")
	if zeros && strings.Contains(line, ".") {
		return false
	}
	board, err := validator.NewBoard(validator.Rules{}, line)
	if err != nil {
		return false
	}
	f.grids.PassBoard()
	f.takeGrids()
	f.add(&find{
		Match:    Match{Board: board, Line: f.line, Start: f.offset, End: f.offset + len(line)},
		evidence: layout.Weigh(line, 9, !strings.Contains(line, ".")),
	})
	return true
}

// readText reads a line, or part of one: its footers, and the rest around them.
func (f *finder) readText(text string, offset int) {
	f.judge.lookForName(text)
	for text != "" && !f.judge.stopped {
		size := 0
		if f.footer != nil {
			size = f.readFooter(text, offset)
		} else if size = footerStart(text); size < 0 {
			f.readBody(text, offset)
			return
		} else {
			f.readBody(text[:size], offset)
			size += f.startFooter(text[size:], offset+size)
		}
		text, offset = text[size:], offset+size
	}
}

func (f *finder) endLine() {
	f.grids.EndLine()
	f.takeGrids()
	f.line++
}

// flush settles the grids that are under way.
func (f *finder) flush() {
	f.grids.Flush()
	f.takeGrids()
}

func (f *finder) takeGrids() {
	for _, g := range f.grids.Take() {
		if g.Evidence > layout.None || g.Fault != nil && g.Fault.Kind == layout.TooLarge {
			found := findOf(g)
			f.add(&found)
		}
	}
}

// add takes the next find.
func (f *finder) add(found *find) {
	f.release()
	f.last, f.hasLast = *found, true
	if found.isLimit() {
		f.release()
	}
}

// release lets the last find go, unless its footer is being read.
func (f *finder) release() {
	if f.hasLast && f.footer == nil {
		f.hasLast = false
		f.judge.consider(&f.last)
	}
}

// finish ends the input.
func (f *finder) finish() {
	f.endLine()
	f.endFooter()
	f.flush()
	f.release()
	f.judge.finish()
}
