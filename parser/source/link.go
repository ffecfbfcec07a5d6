package source

import "sudokubot/validator"

// A Link is what a puzzle link says beside its board. Its text is the setter's
// own, so treat it as any other user's text.
type Link struct {
	URL    string // as it was pasted
	Title  string
	Setter string
	Rules  string // in the setter's words

	// ShortID is set if the link holds nothing but a SudokuPad id. The Match is
	// then a near miss, since the parser fetches nothing.
	ShortID string

	// LongURL is set if the puzzle was looked up by a short link. It holds all the
	// data, with any stored solution, so it is not for posting.
	LongURL string

	// Solution is the full grid that the setter stored, or nil. It has the
	// board's rules, and no givens.
	Solution *validator.Board
	// Contradicted reports that Solution breaks the board's rules or differs from
	// a given. A rule may then mean something else, so a board that breaks it
	// need not be wrong. Match.Unchecked is not empty.
	Contradicted bool

	// MayBeComplete reports that Match.Unchecked names only rules text, colours
	// and pencil marks, which often just explain or decorate the board's rules.
	// They add nothing if the givens leave blanks and have exactly one solution.
	// The parser runs no solver to find out.
	MayBeComplete bool

	// Fog reports that the puzzle starts hidden. The board then has no digits
	// and no clues, and Match.Unchecked names the fog.
	Fog bool

	// Hidden has the givens and clues of a puzzle with fog. They are there to be
	// solved, and would spoil the puzzle if shown.
	Hidden *validator.Board

	// Drawing is what the setter drew, understood or not, or nil.
	Drawing *Drawing
}
