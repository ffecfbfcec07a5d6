package parser

import (
	"strings"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/link"
	"sudokubot/parser/internal/listing"
	"sudokubot/validator"
)

// A finder leads text through the readers of links, grids and footers, and passes
// what they find to a filter.
type finder struct {
	grids  listing.Reader
	filter filter

	line, offset int // of the text that comes next

	// last is the newest find. It waits for a footer until the next comes.
	last    find
	hasLast bool
	footer  *footer // that is being read

	undecoded   undecoded
	linkDecoder link.Decoder
	links       int // that were read
}

// A find is a match that is not yet filtered.
type find struct {
	Match
	evidence layout.Evidence
	queries  []validator.Cell // written as ?, and taken for plain blanks so far

	size         int  // of a grid, even if it is a near miss
	needsRegions bool // its size has no boxes, and no footer has given it regions
}

func newFinder(o options, yield func(*Match) bool) *finder {
	return &finder{line: 1, filter: filter{asked: !o.unasked, yield: yield}}
}

// read takes more text. Unless that ends with a line end, the next continues its
// last line.
func (f *finder) read(text string) {
	for text != "" && !f.filter.stopped {
		line, lineEnd := cutLine(text)
		if !f.readRounded(line) && !f.readRecord(line) {
			f.readText(line, f.offset)
		}
		if lineEnd != "" {
			f.endLine()
		}
		size := len(line) + len(lineEnd)
		text, f.offset = text[size:], f.offset+size
	}
}

// cutLine returns the first line of a text, and its \n, \r\n or \r if it has one.
func cutLine(text string) (line, lineEnd string) {
	end := strings.IndexAny(text, "\r\n")
	if end < 0 {
		return text, ""
	} else if strings.HasPrefix(text[end:], "\r\n") {
		return text[:end], "\r\n"
	}
	return text[:end], text[end : end+1]
}

// readText reads a line, or part of one: its footers, and the rest around them.
func (f *finder) readText(text string, offset int) {
	f.filter.lookForName(text)
	f.undecoded.note(text, f.line)
	for text != "" && !f.filter.stopped {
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

// flush reads the grids that are under way.
func (f *finder) flush() {
	f.grids.Flush()
	f.takeGrids()
}

func (f *finder) takeGrids() {
	for _, g := range f.grids.Take() {
		if g.Evidence > layout.None {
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
		f.undecoded.explain(&f.last)
		f.last.requireRegions()
		f.filter.consider(&f.last)
	}
}

// finish ends the input.
func (f *finder) finish() {
	f.endLine()
	f.endFooter()
	f.flush()
	f.release()
	if f.undecoded.mayHideBoard(f.filter.sawBoard) {
		f.add(&find{evidence: layout.Plausible, Match: Match{Line: f.undecoded.first, Start: f.offset, End: f.offset, Err: &Error{}}})
		f.release()
	}
	f.filter.finish()
}
