package parser

import (
	"sudokubot/parser/internal/listing"
	"sudokubot/parser/internal/reason"
	"sudokubot/parser/source"
	"sudokubot/validator"
)

// maxText is the size of the longest text for Find, and of the longest line for Scan
// that is not a list of many items. docs/formats.md lists all the limits.
const maxText = 1 << 20

// A Match is one board, or one near miss, found in the input.
type Match struct {
	// Board has the size, extra rules, regions and givens that its source shows.
	Board validator.Board
	// Err is non-nil for a near miss. Board is then meaningless, except that a whole
	// grid is kept if only its rules are at fault; without boxes, if it lacks regions.
	Err *Error

	// Line is the first line of the match, from 1.
	Line int
	// Start and End are byte offsets in the text given to [Find], or in the text
	// that [Decode] would make of the file given to [Scan]. The spans of boards that
	// stand side by side overlap. For a picture, they and Line are 0.
	Start, End int

	// Unchecked names the rules that the puzzle has and Board's rules lack, in a
	// few plain lower-case words each.
	Unchecked []source.Rule
	// Unsure lists the cells in doubt, in reading order. They are blank in Board.
	Unsure []validator.Cell
	// Picture reports whether the board was read from an image.
	Picture bool
	// OtherPuzzle reports that an image shows another puzzle than the one that was
	// given [WithPuzzle]. It was then read without that one.
	OtherPuzzle bool
	// Link is what a puzzle link says beside its board, or nil for other input.
	Link *source.Link
	// Marks are the pencil marks that the input shows.
	Marks source.Marks
	// Symbols is how the digits were written, if not as usual.
	Symbols source.Symbols
}

// An Option changes how input is read.
type Option func(options) options

type options struct {
	unasked bool
	puzzle  *Match
}

func gather(opts []Option) (o options) {
	for _, opt := range opts {
		o = opt(o)
	}
	return o
}

// Unasked says that nobody asked for a check, as when a bot reads a channel. It
// leaves out what may be something else: a grid with no digit, or with one digit
// in more than 16 cells; a block with repeats that is not 9x9 or 16x16, unless it
// has boxes or labels or the text says "sudoku"; and a near miss that is more than
// a cell or two, or one row, from a puzzle. Beside a board that is reported, these
// are too.
func Unasked() Option {
	return func(o options) options {
		o.unasked = true
		return o
	}
}

// WithPuzzle gives [Scan] the puzzle that a picture probably shows. Its size,
// regions, givens and drawing help to read the picture; a solution never does.
func WithPuzzle(puzzle Match) Option {
	return func(o options) options {
		o.puzzle = &puzzle
		return o
	}
}

// Parse reads the one board in a text. Its error is an [*Error]: the first near
// miss, or one that says that there is no board or more than one.
//
// A link's board has the clues that the link holds as data. If the link has
// further rules, the board comes with an error whose code is [UncheckedRules],
// since it could keep all its own rules and still be wrong. [Find] names them.
func Parse(text string, opts ...Option) (validator.Board, error) {
	matches := Find(text, opts...)
	for _, m := range matches {
		if m.Err != nil {
			return validator.Board{}, m.Err
		}
	}
	switch len(matches) {
	case 0:
		return validator.Board{}, newError(NoBoard, 0,
			reason.New("I found no sudoku board. Paste nine rows of nine cells, or all 81 on one line, with . for a blank."))
	case 1:
		if m := matches[0]; m.Link != nil && len(m.Unchecked) > 0 {
			return m.Board, newError(UncheckedRules, m.Line, reason.New("That puzzle has rules that its board does not hold: {rules}.", source.Join(m.Unchecked)))
		}
		return matches[0].Board, nil
	}
	return validator.Board{}, newError(SeveralBoards, matches[1].Line, reason.New("I found {boards} boards; I need just one.", len(matches)))
}

// Find returns the boards and near misses in a text, in reading order. A limit
// that the text passes is the last Match, with the code [TooLarge].
//
// For ordinary chat, Find returns nil and does not allocate.
func Find(text string, opts ...Option) []Match {
	if len(text) > maxText {
		return []Match{{Line: 1, End: len(text), Err: newError(TooLarge, 0,
			reason.New("That text is longer than I read ({max} MB). Send it as a file, or paste just the board.", maxText>>20))}}
	}
	if !MayHoldBoard(text) {
		return nil
	}
	var matches []Match
	f := newFinder(gather(opts), func(m *Match) bool {
		matches = append(matches, *m)
		return true
	})
	f.read(text)
	f.finish()
	return matches
}

// MayHoldBoard reports whether [Find] could return anything for a text. It is a
// quick look that says no to ordinary chat: its cost is linear, it does not
// allocate, and it unpacks no link.
func MayHoldBoard(text string) bool {
	return len(text) > maxText || listing.MayHoldBoard(text) || mayHoldLink(text)
}
