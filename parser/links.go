package parser

import (
	"errors"
	"fmt"

	"sudokubot/parser/internal/layout"
	"sudokubot/parser/internal/link"
	"sudokubot/parser/internal/markup"
)

// mayHoldLink reports whether a text has a puzzle link, sound or not.
func mayHoldLink(text string) bool {
	for start, end := range markup.Links(text) {
		if _, err := link.Decode(text[start:end]); !errors.Is(err, link.ErrNotPuzzle) {
			return true
		}
	}
	return false
}

// readBody reads the puzzle links in a text, and the grids between them.
func (f *finder) readBody(text string, offset int) {
	from := 0
	for start, end := range markup.Links(text) {
		puzzle, err := link.Decode(text[start:end])
		if errors.Is(err, link.ErrNotPuzzle) {
			continue
		}
		f.grids.Read(text[from:start], f.line, offset+from)
		f.flush()
		from = end
		found := f.linkFind(puzzle, err, offset+start, offset+end)
		f.add(&found)
		if found.isLimit() {
			return
		}
	}
	f.grids.Read(text[from:], f.line, offset+from)
	f.takeGrids()
}

func (f *finder) linkFind(puzzle link.Puzzle, err error, start, end int) find {
	found := find{
		Match:    Match{Board: puzzle.Board, Unchecked: puzzle.Unchecked, Line: f.line, Start: start, End: end},
		evidence: layout.Sure,
	}
	f.links++
	switch {
	case errors.Is(err, link.ErrTooLarge):
		found.Err = &Error{Code: TooLarge, Line: f.line, Message: err.Error()}
	case f.links > maxLinks:
		found.Err = &Error{Code: TooLarge, Line: f.line,
			Message: fmt.Sprintf("That is more links than I unpack at once. Send up to %d at a time.", maxLinks)}
	case err != nil:
		found.Err = &Error{Code: BadLink, Line: f.line, Message: err.Error()}
	case puzzle.Board.Empty() == puzzle.Board.Size()*puzzle.Board.Size():
		found.evidence = layout.Plausible
	}
	return found
}
