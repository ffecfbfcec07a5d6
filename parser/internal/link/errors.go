package link

import (
	"errors"
	"fmt"
)

// Limits on the data in a link. The most ornate puzzles stay far below them.
const (
	maxPacked   = 512 << 10
	maxUnpacked = 1 << 20
	maxDepth    = 32
)

// ErrNotPuzzle means that the text is no sudoku link at all.
var ErrNotPuzzle = errors.New("not a sudoku link")

// ErrTooLarge means that a link's data is past a limit of size or nesting.
var ErrTooLarge error = refusal("That link holds more than I unpack (1 MB, nested 32 deep). Paste the digits instead.")

// A refusal is an error in sentences for a person. It never quotes the link.
type refusal string

func (r refusal) Error() string { return string(r) }

const (
	errOnlyID   refusal = "That link holds only an id, not the puzzle, and I don't open links. Paste the digits or the long link instead."
	errDamaged  refusal = "That link is cut off or damaged. Paste the whole link, or the digits instead."
	errVersion  refusal = "That link is in a version that I can't read. Paste the digits instead."
	errShape    refusal = "That link's grid is not 4x4, 6x6, 9x9 or 16x16. Paste a board of one of those sizes instead."
	errSymbol   refusal = "That link has a cell that is no digit of its grid. Paste the board as digits from 1 instead."
	errRegions  refusal = "That link's puzzle has no standard boxes, and I can't use its regions. Paste a link in which every region has as many cells as a row."
	errNoJigsaw refusal = "That link is for a jigsaw puzzle, but does not spell out its regions. Paste a link that does, such as one from f-puzzles."
	errFog      refusal = "That link's puzzle has fog, and I might show digits that it hides. Paste the digits that you can see instead."
)

func errCellCount(count int) error {
	noun := "cells"
	if count == 1 {
		noun = "cell"
	}
	return refusal(fmt.Sprintf("That link has %d %s; I need 81. Paste the whole link, or the digits instead.", count, noun))
}
