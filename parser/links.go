package parser

import (
	"errors"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/link"
	"sudokubot/parser/internal/link/builder"
	"sudokubot/parser/internal/markup"
	"sudokubot/parser/internal/reason"
)

// maxLinks bounds the links of one input, each of which may unpack to a thousand times its size.
const maxLinks = 200

// mayHoldLink reports whether a text has a puzzle link, readable or not. It
// unpacks nothing.
func mayHoldLink(text string) bool {
	for start, end := range markup.Links(text) {
		if link.IsPuzzle(text[start:end]) {
			return true
		}
	}
	return false
}

// readBody reads the puzzle links in a text, and the grids between them.
func (f *finder) readBody(text string, offset int) {
	from := 0
	for start, end := range markup.Links(text) {
		decoded, err := f.linkDecoder.Decode(text[start:end])
		if errors.Is(err, link.ErrNotPuzzle) {
			continue
		}
		f.grids.Read(text[from:start], f.line, offset+from)
		f.flush()
		from = end
		found := f.linkFind(decoded, err, offset+start, offset+end)
		f.add(&found)
		if found.isLimit() {
			return
		}
	}
	f.grids.Read(text[from:], f.line, offset+from)
	f.takeGrids()
}

// ReadLookup reads what SudokuPad answered when asked for a short link's id. The
// puzzle has the place and the URL of the short link, and the answer in its
// Link.LongURL. If the answer cannot be read, the Match has an Err.
func ReadLookup(short Match, answer string) Match {
	decoded, err := link.DecodeLookup(answer)
	m := linkMatch(decoded, err, short.Line)
	m.Start, m.End = short.Start, short.End
	m.Link.URL, m.Link.LongURL = short.Link.URL, decoded.URL
	return m
}

func linkMatch(l builder.Puzzle, err error, line int) Match {
	m := Match{Board: l.Board, Unchecked: l.Unchecked, Marks: l.Marks, Line: line, Link: new(l.Link)}
	switch why, _ := errors.AsType[reason.Sentence](err); {
	case why == reason.LinkTooLarge:
		m.Err = newError(TooLarge, line, why)
	case err != nil:
		m.Err = newError(BadLink, line, why)
	}
	return m
}

func (f *finder) linkFind(l builder.Puzzle, err error, start, end int) find {
	found := find{evidence: layout.Sure, Match: linkMatch(l, err, f.line)}
	found.Start, found.End = start, end
	if f.links++; f.links > maxLinks && !found.isLimit() {
		found.Link = nil
		found.Err = newError(TooLarge, f.line, reason.New("That is more links than I unpack at once. Send up to {limit} at a time.", maxLinks))
	}
	// Most Penpa links are to other kinds of puzzle, and an empty board has nothing
	// to check, so neither is reported unasked.
	if errors.Is(err, reason.LinkPenpa) && !found.isLimit() || found.Err == nil && l.Board.Empty() == l.Board.Size()*l.Board.Size() {
		found.evidence = layout.Plausible
	}
	return found
}

// PlayURL returns a link that opens the same puzzle without entries or a stored
// solution, always on a known puzzle site. That is url itself if it can be. A
// puzzle with fog keeps its solution, which SudokuPad needs and does not show.
// PlayURL reports false if there is no such link.
func PlayURL(url string) (string, bool) { return link.PlayURL(url) }
