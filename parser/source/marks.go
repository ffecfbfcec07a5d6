package source

import "sudokubot/validator"

// Marks are a player's pencil marks.
type Marks struct {
	// Candidates has the marks that were read for sure and are meant to list every
	// digit that their cell may hold, in reading order.
	Candidates []Candidates
	// Unchecked reports that other marks were seen: corner marks, sparse notes,
	// or marks that could not be read.
	Unchecked bool
}

// Candidates are the digits that a player still allows in one blank cell.
type Candidates struct {
	Cell   validator.Cell
	Digits []int // rising
}
