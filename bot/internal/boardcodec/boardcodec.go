// Package boardcodec writes a board with its rules as text, for the ids of
// buttons and the rows of the store, and reads it back.
//
// Old messages and databases hold this text, so every version must stay readable.
//
// Version 1 is short enough for an id, and is written whenever it says everything:
//
//	FLAGS:CELLS[:REGIONS]
//
// A cell is its symbol if it is an entry or a blank, 'a' to 'p' if it is a
// given, or '?' if it is unsure. Regions are 'a' to 'p' too. The flags are a
// letter for each extra rule, 's' for a spoiler, and 'u' for unchecked rules
// whose names are not known. Older databases also hold a second
// spelling, with no givens:
//
//	CELLS[;EXTRA,EXTRA[;REGIONS]]
//
// Version 2 is a JSON object that holds a version 1 text and what that has no
// room for: clues, the names of unchecked rules, pencil marks, symbols, and what
// a link says.
package boardcodec

import (
	"fmt"
	"strings"

	"sudokubot/parser"
)

// A Record is a board and what is known about where it came from. It keeps neither
// the match's place nor its link's Published, Hidden and Proposal.
type Record struct {
	parser.Match
	Spoiler bool // it came behind a spoiler
}

// Encode returns the text of a record. Equal records have equal texts.
func Encode(r Record) string {
	if fitsVersion1(r) {
		return encodeVersion1(r)
	}
	return encodeVersion2(r)
}

// Decode reads the text of any version.
func Decode(text string) (r Record, err error) {
	switch {
	case isVersion2(text):
		r, err = decodeVersion2(text)
	case strings.Contains(text, ":"):
		r, err = decodeVersion1(text)
	default:
		r.Board, err = decodeSemicolons(text)
	}
	if err != nil {
		return Record{}, fmt.Errorf("a stored board is damaged: %w", err)
	}
	return r, nil
}

// FitsID reports whether text may go in a button's id that has room for so many
// characters. Anybody can read an id, so text that could give a solution away
// never fits: keep it in the store, and put its key in the id.
func FitsID(text string, room int) bool { return len(text) <= room && !isVersion2(text) }
