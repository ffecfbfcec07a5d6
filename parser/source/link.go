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
	// Published reports that the data was exported to be played, and is not a
	// setter's working copy. If it has no rules text, its rules may be told elsewhere.
	Published bool

	// Solution is the full grid that the setter stored, or nil. It has the
	// board's rules, which it may break, and no givens.
	Solution *validator.Board

	// Fog reports that the puzzle starts hidden. The board then has only entries,
	// with no givens and no clues, and Match.Unchecked names the fog.
	Fog bool
	// Hidden has the givens and clues of a puzzle with fog. They are there to be
	// solved, and would spoil the puzzle if shown.
	Hidden *validator.Board

	// Drawing is what the setter drew, understood or not, or nil. It is nil under fog.
	Drawing *Drawing

	// Proposal is what the drawing and the text suggest. It is nil if that is just
	// the board's rules and Match.Unchecked. Under fog, its rules are for Hidden.
	Proposal *Proposal

	// Trust is for whoever tests the link by solving it. The parser leaves it Undecided.
	Trust Trust
}

// A Proposal is a reading of a puzzle's drawing and rules text. Only solving the
// puzzle can show that it is right.
type Proposal struct {
	// Rules are the board's rules, and those that the drawing and the text both support.
	Rules validator.Rules
	// Unexplained names what stays unchecked even if Rules leave exactly one solution.
	Unexplained []Rule
	// Questioned lists the board's own rules, as [RulesOf] names them or as
	// [Regions], to which the text may give another meaning.
	Questioned []Rule
}

// Trust says how a link's rules were settled. These values are stored.
type Trust string

// The degrees of trust.
const (
	Undecided    Trust = ""
	FromData     Trust = "data"         // the board has only rules that the link holds as data
	FromDrawing  Trust = "drawing"      // it also has rules of the Proposal
	Contradicted Trust = "contradicted" // the stored solution breaks rules in the data, which were dropped
	Unsolvable   Trust = "unsolvable"   // the rules in the data leave no solution, and were dropped
)
